//! What a rule may ask about the place that the walk has reached, and where it reports.

use std::cell::{Ref, RefCell};
use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::advice::Search;
use super::damage::Damage;
use super::rules::Findings;
use super::surroundings::Surroundings;
use crate::diagnostic::{Diagnostic, ProblemCode, Words};
use crate::inference::Inference;
use crate::program::{Definition, Entity, FileId, Local, ModuleId, Program, Reference, Resolution, Role, Scope};
use crate::source::{Place, Source, Span, Symbol};
use crate::syntax::tree::{Expr, ModuleKind, Name, QualifiedName, Variable};

/// Why a file is being walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Validation,
    Linking,
    /// Code failed at this span while running, so nothing there is left unsaid for fear of repeating a message.
    Diagnosis(Span),
}

pub struct Context<'a> {
    pub program: &'a Program,
    pub inference: &'a Inference,
    pub file: FileId,
    pub purpose: Purpose,
    pub scope: Scope,
    pub surroundings: Surroundings<'a>,
    pub damage: Damage<'a>,
    pub search: Search,
    pub findings: Findings<'a>,
    /// The part of the file that was last asked about.
    names: RefCell<Arc<Resolution>>,
    problems: RefCell<Vec<Diagnostic>>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, file: FileId, purpose: Purpose) -> Self {
        static NOTHING_INFERRED: LazyLock<Inference> = LazyLock::new(Inference::default);
        Self {
            program,
            inference: &NOTHING_INFERRED,
            file,
            purpose,
            scope: program.scope_of_item(file, 0),
            surroundings: Surroundings::default(),
            damage: Damage::new(program, file),
            search: Search::for_text(&program.source(file).text),
            findings: Findings::default(),
            names: RefCell::default(),
            problems: RefCell::default(),
        }
    }

    pub fn knowing(self, inference: &'a Inference) -> Self {
        Self { inference, ..self }
    }

    pub fn report(&self, problems: impl IntoIterator<Item = Diagnostic>) {
        for problem in problems {
            self.problems.borrow_mut().push(problem);
        }
    }

    pub fn into_problems(self) -> Vec<Diagnostic> {
        self.problems.into_inner()
    }

    pub fn error(&self, code: ProblemCode, span: Span, message: Words) -> Diagnostic {
        Diagnostic::error(code, self.place(span), message)
    }

    pub fn warning(&self, code: ProblemCode, span: Span, message: Words) -> Diagnostic {
        Diagnostic::warning(code, self.place(span), message)
    }

    pub fn source(&self) -> &'a Source {
        self.program.source(self.file)
    }

    pub fn place(&self, span: Span) -> Place {
        self.program.place(self.file, span)
    }

    /// A place in the file where a module is written, unless that is the library's.
    pub fn place_in(&self, module: ModuleId, span: Span) -> Option<Place> {
        (!self.program.is_library(module)).then(|| self.program.place(self.program[module].scope.file, span))
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.source().slice(span)
    }

    /// Scripts and prompt entries may have statements, variables, tests and redefinitions at their top level.
    pub fn is_script(&self) -> bool {
        matches!(self.program[self.file].role, Role::Script | Role::Entry)
    }

    /// What the names mean around a place of this file.
    pub fn names_at(&self, span: Span) -> Ref<'_, Resolution> {
        if !self.names.borrow().span.contains(span) {
            self.names.replace(self.program.resolution_at(self.file, span.start));
        }
        Ref::map(self.names.borrow(), |names| &**names)
    }

    pub fn reference(&self, name: Name) -> Option<Reference> {
        self.names_at(name.span).reference(name).copied()
    }

    pub fn meaning(&self, name: Name) -> Option<Definition> {
        self.reference(name)?.definition
    }

    /// What an expression means, if it is just a name.
    pub fn meaning_of(&self, expr: &Expr) -> Option<Definition> {
        self.names_at(expr.span).reference_in(expr)?.definition
    }

    /// What a qualified name means, or one after `new`, `inherits` or `catch`.
    pub fn entity(&self, name: &QualifiedName) -> Option<Entity> {
        self.names_at(name.span).entity(name)
    }

    pub fn module_named(&self, name: &QualifiedName) -> Option<ModuleId> {
        self.entity(name)?.module()
    }

    /// The local that a name of this file declares.
    pub fn local_at(&self, offset: u32) -> Option<Local> {
        self.names_at(Span::new(offset, offset + 1)).local_at(offset).copied()
    }

    /// The declaration of a variable or a constant of any kind.
    pub fn variable(&self, definition: Definition) -> Option<&'a Variable> {
        match definition {
            Definition::Local(local) => self.surroundings.variable(local).filter(|_| local.file == self.file),
            Definition::Field(field) => self.program.field(field),
            Definition::Entity(Entity::Global(global)) => Some(&self.program[global].tree),
            Definition::Entity(_) | Definition::Method(_) => None,
        }
    }

    /// The named object that an expression names.
    pub fn named_object(&self, expr: &Expr) -> Option<ModuleId> {
        self.names_at(expr.span).named_object(self.program, expr)
    }

    pub fn kind_of(&self, module: ModuleId) -> ModuleKind {
        self.program[module].tree.kind
    }

    /// What to call a module in a message.
    pub fn name_of(&self, module: ModuleId) -> &'static str {
        match self.kind_of(module) {
            ModuleKind::Describe => "describe",
            _ => self.program[module].name().map_or("object", Symbol::as_str),
        }
    }

    /// What to call the objects of a module. An object literal goes by its superclass, if it has one.
    pub fn object_name(&self, module: ModuleId) -> &'static str {
        let named = self.program.nearest_named(module);
        self.name_of(if self.program[named].linearization.len() > 1 { named } else { module })
    }

    /// Where to point at a whole module: its name or, if it has none, its keyword.
    pub fn heading_of(&self, module: ModuleId) -> Span {
        let tree = &self.program[module].tree;
        tree.name.map_or_else(|| keyword_at(tree.span, "object"), |name| name.span)
    }

    /// As much of a span as is on its first line, which is enough to point at it.
    pub fn first_line(&self, span: Span) -> Span {
        let end = span.end.min(self.source().line_around(span.start).end);
        Span::new(span.start, span.start + self.text(Span::new(span.start, end)).trim_end().len() as u32)
    }
}

/// The span of the keyword that a piece of code starts with.
pub fn keyword_at(span: Span, keyword: &str) -> Span {
    Span::new(span.start, span.end.min(span.start + keyword.len() as u32))
}

/// Answers that are worked out once for each key, which keeps a walk linear.
pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn get_or(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let answer = work_out();
            self.0.borrow_mut().insert(key, answer.clone());
            answer
        })
    }
}
