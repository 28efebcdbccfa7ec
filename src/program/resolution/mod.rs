//! Says what each name in the code refers to. Lint, the compiler, inference and the editor all read this one answer.
//!
//! Code is resolved a [part](parts) at a time, when it is first asked about, since most of the library never is.

mod inline;
mod occurrences;
mod parts;
mod resolver;
mod sight;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub use inline::InlineLoop;
pub use occurrences::Occurrence;

use super::{Entity, FileId, MemberId, ModuleId, Program};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Name, QualifiedName};

/// Anything that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Local(LocalId),
    Field(MemberId),
    /// No plain name refers to one: which methods answer a message is for `inference` to say.
    Method(MemberId),
    Entity(Entity),
}

/// A local, by where its name is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId {
    pub file: FileId,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub id: LocalId,
    pub name: Name,
    pub kind: LocalKind,
    /// From the end of its declaration to the end of its block.
    pub sight: Span,
    pub is_assigned: bool,
    /// A closure or an object literal names it.
    pub is_captured: bool,
    /// One names it before it has its value, as a recursive closure does.
    pub is_captured_ahead: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Parameter,
    /// The name after `catch`.
    Caught,
    Const,
    Var,
}

/// One mention of a name. Each part of a qualified name is one.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub name: Name,
    pub usage: Usage,
    pub definition: Option<Definition>,
    /// For a field, which of the modules around the code has it.
    ///
    /// For a name that means nothing, the class or mixin around it. What it means then depends on the concrete class:
    /// it is a field if a subclass or a sibling mixin declares one.
    pub holder: Option<ModuleId>,
    /// It names a local whose declaration is still to come, and no closure puts the reading off.
    pub is_early: bool,
}

/// What a name is mentioned for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Read,
    /// The left side of an assignment.
    Assigned,
    /// After `new`, `inherits` or `catch`.
    Class,
    /// The `energia` of `new Ave(energia = 1)` or of `inherits Ave(energia = 1)`.
    Argument,
    /// A part of an import, or of a qualified name.
    Path,
}

/// The locals and the references of one part of a file, the closures and object literals in it included.
#[derive(Debug, Default)]
pub struct Resolution {
    /// The part's text.
    pub span: Span,
    /// In the order of the text, as are the rest.
    locals: Vec<Local>,
    references: Vec<Reference>,
    /// Where `self` and `super` are written.
    selves: Vec<u32>,
    /// The module that the part is in, and its object literals.
    modules: Vec<ModuleId>,
}

/// The parts resolved since the program last changed. Copies of a program share them until one of them does.
#[derive(Clone, Debug, Default)]
pub(super) struct Resolutions(Arc<Mutex<ByPart>>);

type ByPart = FxHashMap<(FileId, Span), Arc<Resolution>>;

impl Program {
    /// What the names mean in the method, field, test or statement that holds an offset.
    pub fn resolution_at(&self, file: FileId, offset: u32) -> Arc<Resolution> {
        self.part_at(file, offset).map(|part| self.resolution_of(part)).unwrap_or_default()
    }

    /// The resolution of each part of a file that lies in a span, in order.
    pub fn resolutions_in(&self, file: FileId, span: Span) -> impl Iterator<Item = Arc<Resolution>> {
        self.parts_in(file, span).into_iter().map(|part| self.resolution_of(part))
    }

    fn resolution_of(&self, part: parts::Part) -> Arc<Resolution> {
        let known = || self.resolutions.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (part.scope.file, part.span);
        let found = known().get(&key).cloned();
        found.unwrap_or_else(|| {
            let resolution = Arc::new(resolver::resolve(self, part));
            known().insert(key, Arc::clone(&resolution));
            resolution
        })
    }

    pub fn local(&self, id: LocalId) -> Option<Local> {
        self.resolution_at(id.file, id.offset).local_at(id.offset).copied()
    }
}

impl Resolution {
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    pub fn references_in(&self, code: Span) -> &[Reference] {
        let before = |offset| self.references.partition_point(|it| it.name.span.start < offset);
        &self.references[before(code.start)..before(code.end.max(code.start))]
    }

    pub fn reference(&self, name: Name) -> Option<&Reference> {
        let first = self.references.partition_point(|it| it.name.span.start < name.span.start);
        let mut here = self.references[first..].iter().take_while(|it| it.name.span.start == name.span.start);
        here.find(|it| it.name.symbol == name.symbol)
    }

    /// The reference that an expression is, if it is just a name.
    pub fn reference_in(&self, expr: &Expr) -> Option<&Reference> {
        match &expr.kind {
            ExprKind::Reference(symbol) => self.reference(Name { symbol: *symbol, span: expr.span }),
            ExprKind::Qualified(name) => self.reference(*name.parts.last()?),
            _ => None,
        }
    }

    /// What a name after `new`, `inherits` or `catch` means, or an import's.
    pub fn entity(&self, name: &QualifiedName) -> Option<Entity> {
        self.reference(*name.parts.last()?)?.entity()
    }

    pub fn module(&self, name: &QualifiedName) -> Option<ModuleId> {
        self.entity(name)?.module()
    }

    /// The named object that an expression names.
    pub fn named_object(&self, program: &Program, expr: &Expr) -> Option<ModuleId> {
        self.reference_in(expr)?.entity()?.module().filter(|&module| program[module].is_named_object())
    }

    /// The local whose declared name starts at an offset.
    pub fn local_at(&self, offset: u32) -> Option<&Local> {
        self.locals.binary_search_by_key(&offset, |local| local.id.offset).ok().map(|index| &self.locals[index])
    }

    /// The references that a piece of code, such as a closure, makes to the locals and the fields around it.
    pub fn captures<'a>(
        &'a self,
        program: &'a Program,
        file: FileId,
        code: Span,
    ) -> impl Iterator<Item = &'a Reference> {
        let is_outside = move |place: FileId, offset: u32| place != file || !code.range().contains(&(offset as usize));
        self.references_in(code).iter().filter(move |reference| match (reference.definition, reference.holder) {
            (Some(Definition::Local(local)), _) => is_outside(local.file, local.offset),
            (_, Some(holder)) => is_outside(program[holder].scope.file, program[holder].tree.span.start),
            _ => false,
        })
    }

    /// Whether a piece of code has a `self` or a `super`.
    pub fn uses_self(&self, code: Span) -> bool {
        self.selves.get(self.selves.partition_point(|&offset| offset < code.start)).is_some_and(|&it| it < code.end)
    }
}

impl Reference {
    pub fn entity(&self) -> Option<Entity> {
        match self.definition? {
            Definition::Entity(entity) => Some(entity),
            _ => None,
        }
    }

    /// Whether it names nothing that code can use. The name of a file or a folder counts as nothing.
    pub fn is_unknown(&self) -> bool {
        matches!(self.definition, None | Some(Definition::Entity(Entity::Package(_))))
    }

    pub fn symbol(&self) -> Symbol {
        self.name.symbol
    }
}
