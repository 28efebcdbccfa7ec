//! Knows what an earlier mistake may have hidden, so that its absence isn't reported as a second mistake.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::context::Memo;
use crate::diagnostic::Diagnostic;
use crate::program::{Entity, FileId, ModuleId, Program};
use crate::source::Symbol;
use crate::syntax::Node;
use crate::syntax::tree::{ExprKind, Import, Item, Member, Method};

pub struct Damage<'a> {
    program: &'a Program,
    file: FileId,
    imports: OnceCell<Imports<'a>>,
    whole: Memo<ModuleId, bool>,
}

/// What went wrong with a file's imports.
#[derive(Default)]
struct Imports<'a> {
    /// The last names of those that name nothing.
    failed: FxHashSet<Symbol>,
    /// Every word in the imported files that have syntax errors.
    unread: FxHashSet<&'a str>,
}

impl<'a> Damage<'a> {
    pub fn new(program: &'a Program, file: FileId) -> Self {
        Self { program, file, imports: OnceCell::new(), whole: Memo::default() }
    }

    pub fn has_syntax_errors(&self, file: FileId) -> bool {
        self.program[file].tree.problems.iter().any(Diagnostic::is_error)
    }

    /// Whether the parser had to guess at part of an item.
    pub fn touches(&self, item: &Item) -> bool {
        let span = item.span();
        let mut errors = self.program[self.file].tree.problems.iter().filter(|problem| problem.is_error());
        errors.any(|error| error.place.span.start <= span.end && span.start <= error.place.span.end)
            || self.has_syntax_errors(self.file) && holds_malformed(item)
    }

    /// Whether the parser warned of something in a method, or anywhere if there is none. Such code was read in a way
    /// that its author didn't mean, so its lost values aren't mistakes of their own.
    pub fn is_misread(&self, method: Option<&Method>) -> bool {
        let mut problems = self.program[self.file].tree.problems.iter();
        problems.any(|problem| method.is_none_or(|method| method.span.contains(problem.place.span)))
    }

    /// Whether all of a module's members are known, its inherited ones included.
    pub fn is_whole(&self, module: ModuleId) -> bool {
        let program = self.program;
        let is_sound = |&id: &ModuleId| {
            let ancestor = &program[id];
            let is_inherited = |parent: &Option<ModuleId>| parent.is_some_and(|parent| ancestor.inherits(parent));
            !ancestor.is_cyclic
                && ancestor.supertypes.iter().all(is_inherited)
                && !self.has_syntax_errors(ancestor.scope.file)
        };
        self.whole.get_or(module, || program[module].linearization.iter().all(is_sound))
    }

    /// Whether a name would likely mean something, were it not for a syntax error or a failed import.
    pub fn may_hide(&self, name: Symbol) -> bool {
        let imports = self.imports.get_or_init(|| self.survey_imports());
        self.has_syntax_errors(self.file)
            || imports.unread.contains(name.as_str())
            || imports.failed.contains(&name)
            || !imports.failed.is_empty() && !self.program.namesakes(name).is_empty()
    }

    /// Whether a package may define more than it seems to.
    pub fn is_unread(&self, package: Entity) -> bool {
        self.program.file_of(package).is_some_and(|file| self.has_syntax_errors(file))
    }

    fn survey_imports(&self) -> Imports<'a> {
        let (program, mut imports, mut seen) = (self.program, Imports::default(), FxHashSet::default());
        for (index, item) in program[self.file].tree.items.iter().enumerate() {
            let Item::Import(import @ Import { name, .. }) = item else { continue };
            let Some(target) = program.resolve_import(program.scope_of_item(self.file, index), import) else {
                imports.failed.extend(name.parts.last().map(|part| part.symbol));
                continue;
            };
            if let Some(file) = program.file_of(target).filter(|&it| self.has_syntax_errors(it) && seen.insert(it)) {
                imports.unread.extend(program.source(file).text.split(|it: char| !it.is_alphanumeric() && it != '_'));
            }
        }
        imports
    }
}

fn holds_malformed(item: &Item) -> bool {
    Node::of_item(item).is_some_and(|code| {
        code.any(|node| match node {
            Node::Module(module) => module.members.iter().any(|member| matches!(member, Member::Malformed)),
            Node::Expr(expr) => matches!(expr.kind, ExprKind::Malformed),
            Node::Block(_) | Node::Statement(_) => false,
        })
    })
}
