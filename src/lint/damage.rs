//! Knows what an earlier mistake may have hidden, so that its absence isn't reported as a second mistake.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::context::Memo;
use crate::diagnostic::{Diagnostic, ProblemCode};
use crate::program::{Entity, FileId, ModuleId, Program};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{File, Import, Item, Member, Method};

/// What is still reported in a definition that has a syntax error. Other rules need all of it to be right.
const UNKNOWN_NAMES: [ProblemCode; 5] = [
    ProblemCode::MissingReference,
    ProblemCode::ShouldReferenceToObjects,
    ProblemCode::MissingParentheses,
    ProblemCode::MethodShouldExist,
    ProblemCode::UnknownMessage,
];

pub struct Damage<'a> {
    program: &'a Program,
    file: FileId,
    imports: OnceCell<Imports>,
    /// The files of the program that have syntax errors.
    broken: OnceCell<Vec<FileId>>,
    unread: Memo<FileId, Rc<Unread<'a>>>,
    whole: Memo<ModuleId, bool>,
}

/// What went wrong with a file's imports.
#[derive(Default)]
struct Imports {
    /// The last names of those that name nothing.
    failed: FxHashSet<Symbol>,
    /// Some text at the top level didn't parse, and may have been meant as one.
    may_be_unread: bool,
    /// The imported files that have syntax errors.
    broken: FxHashSet<FileId>,
}

/// The parts of a file that the parser skipped or had to guess at.
struct Unread<'a> {
    /// In order, and apart from each other.
    spans: Vec<Span>,
    /// The words there that might have declared something, which leaves out those after a dot.
    words: FxHashSet<&'a str>,
}

impl<'a> Unread<'a> {
    fn of(file: &'a File) -> Self {
        let mut spans = file.unread.clone();
        spans.dedup_by(|next, kept| {
            let overlaps = next.start <= kept.end;
            kept.end = kept.end.max(if overlaps { next.end } else { 0 });
            overlaps
        });
        let is_apart = |character: char| !crate::syntax::is_name_part(character) && character != '.';
        let paths = spans.iter().flat_map(|&span| file.source.slice(span).split(is_apart));
        Self { words: paths.filter_map(|path| path.split('.').next()).collect(), spans }
    }

    fn touches(&self, span: Span) -> bool {
        let first = self.spans.get(self.spans.partition_point(|unread| unread.end < span.start));
        first.is_some_and(|unread| unread.start <= span.end)
    }
}

impl<'a> Damage<'a> {
    pub fn new(program: &'a Program, file: FileId) -> Self {
        Self {
            program,
            file,
            imports: OnceCell::new(),
            broken: OnceCell::new(),
            unread: Memo::default(),
            whole: Memo::default(),
        }
    }

    pub fn has_syntax_errors(&self, file: FileId) -> bool {
        self.program[file].tree.has_errors()
    }

    /// Whether the parser had to guess at part of an item.
    pub fn touches(&self, item: &Item) -> bool {
        let (span, mut errors) = (item.span(), self.program[self.file].tree.errors());
        errors.any(|error| error.place.span.start <= span.end && span.start <= error.place.span.end)
            || self.unread(self.file).touches(span)
    }

    /// Whether a rule's problem may be only an effect of a syntax error in the same definition.
    pub fn accounts_for(&self, problem: &Diagnostic) -> bool {
        let (items, span) = (&self.program[self.file].tree.items, problem.place.span);
        if UNKNOWN_NAMES.contains(&problem.code) {
            return self.unread(self.file).touches(span);
        }
        let item = items[..items.partition_point(|item| item.span().start <= span.start)].last();
        item.is_some_and(|item| item.span().contains(span) && self.touches(item))
    }

    /// Whether the parser warned of something in a method, or anywhere if there is none. Such code was read in a way
    /// that its author didn't mean, so its lost values aren't mistakes of their own.
    pub fn is_misread(&self, method: Option<&Method>) -> bool {
        let mut problems = self.program[self.file].tree.problems.iter();
        problems.any(|problem| method.is_none_or(|method| method.span.contains(problem.place.span)))
    }

    /// Whether the parser had something to say of the line with an offset.
    pub fn is_line_misread(&self, offset: u32) -> bool {
        let file = &self.program[self.file].tree;
        file.problems.iter().any(|problem| file.source.line(problem.place.span.start) == file.source.line(offset))
    }

    /// Whether all of a module's members are known, its inherited ones included.
    pub fn is_whole(&self, module: ModuleId) -> bool {
        let is_sound =
            |&id: &ModuleId| self.has_its_supertypes(id) && !self.has_syntax_errors(self.program[id].scope.file);
        self.whole.get_or(module, || self.program[module].linearization.iter().all(is_sound))
    }

    /// Whether a mistake may have cost a module a field or a method with this name.
    pub fn may_have(&self, module: ModuleId, name: Symbol) -> bool {
        let may_have =
            |&id: &ModuleId| !self.has_its_supertypes(id) || self.is_unread_in(self.program[id].scope.file, name);
        !self.is_whole(module) && self.program[module].linearization.iter().any(may_have)
    }

    /// Whether a name would likely mean something, were it not for a syntax error or a failed import.
    pub fn may_hide(&self, name: Symbol) -> bool {
        let imports = self.imports.get_or_init(|| self.survey_imports());
        imports.broken.iter().chain([&self.file]).any(|&file| self.is_unread_in(file, name))
            || imports.failed.contains(&name)
            || (imports.may_be_unread || !imports.failed.is_empty()) && !self.program.namesakes(name).is_empty()
    }

    /// Whether any file at all has this word where it couldn't be read.
    pub fn may_hide_anywhere(&self, name: Symbol) -> bool {
        let broken =
            self.broken.get_or_init(|| self.program.files().filter(|&it| self.has_syntax_errors(it)).collect());
        broken.iter().any(|&file| self.is_unread_in(file, name))
    }

    /// Whether a package may define more than it seems to.
    pub fn is_unread(&self, package: Entity) -> bool {
        self.program.file_of(package).is_some_and(|file| self.has_syntax_errors(file))
    }

    fn unread(&self, file: FileId) -> Rc<Unread<'a>> {
        self.unread.get_or(file, || Rc::new(Unread::of(&self.program[file].tree)))
    }

    fn is_unread_in(&self, file: FileId, name: Symbol) -> bool {
        self.unread(file).words.contains(name.as_str())
    }

    fn has_its_supertypes(&self, id: ModuleId) -> bool {
        let module = &self.program[id];
        let is_inherited = |parent: &Option<ModuleId>| parent.is_some_and(|parent| module.inherits(parent));
        let unread = &self.program[module.scope.file].tree.unread;
        let has_broken_heading = matches!(module.tree.members.first(), Some(Member::Malformed))
            && unread.binary_search_by_key(&module.tree.span.start, |span| span.start).is_ok();
        !module.is_cyclic && module.supertypes.iter().all(is_inherited) && !has_broken_heading
    }

    fn survey_imports(&self) -> Imports {
        let (program, mut imports) = (self.program, Imports::default());
        for (index, item) in program[self.file].tree.items.iter().enumerate() {
            imports.may_be_unread |= matches!(item, Item::Malformed(_));
            let Item::Import(import @ Import { name, .. }) = item else { continue };
            match program.resolve_import(program.scope_of_item(self.file, index), import) {
                Some(target) => imports.broken.extend(program.file_of(target).filter(|&it| self.has_syntax_errors(it))),
                None => imports.failed.extend(name.parts.last().map(|part| part.symbol)),
            }
        }
        imports
    }
}
