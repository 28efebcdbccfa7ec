//! The entries typed at a prompt: links and runs each one, and remembers them so that they can be undone or saved.

mod boards;
mod checking;
mod completion;
mod inspection;
mod picture;
mod rehearsal;
mod running;
mod saving;
mod source;
#[cfg(test)]
mod tests;
mod undo;

use std::sync::Arc;

pub use completion::{Candidate, Completions};
pub use inspection::{Inspection, Message, Shelf, doc_comment};
pub use rehearsal::TrialSetup;
pub use undo::{MAX_UNDO_BYTES, Step, Undone};

use crate::diagnostic::Diagnostic;
use crate::engine::classroom::Exercise;
use crate::engine::trace::Trace;
use crate::engine::{Failure, Session};
use crate::program::{Entity, FileId, PackageId, Program, Role, Scope};
use crate::source::Source;
use crate::syntax::tree::{self, ExprKind, Item};
use crate::syntax::{self, Mode, Node};
use crate::vm::Value;
use checking::Findings;
use running::{Manner, Running};

/// What a prompt knows besides its world. It doesn't own the session, which a board borrows between entries.
pub struct Prompt {
    package: PackageId,
    /// The file whose names it sees.
    opened: Option<FileId>,
    /// The last entry that was linked, be it in force or not.
    latest: FileId,
    /// What has happened and has not been undone.
    records: Vec<Record>,
    /// The exercise whose board is set up.
    board: Option<&'static Exercise>,
    history: undo::History,
    last_trace: Option<Trace>,
    /// The latest entry, if it is paused.
    waiting: Option<Running>,
    first_looks: picture::FirstLooks,
}

enum Record {
    /// An entry that parsed, with what came of each item that was reached.
    Entry { file: FileId, results: Vec<ItemResult> },
    /// A board was opened.
    Spell,
}

/// A printed value, or nothing for void.
type ItemResult = Result<Option<String>, Box<Failure>>;

/// What came of an entry.
pub struct Answer {
    /// Its last item's value as the prompt prints it. Void has no text.
    pub result: Result<Option<String>, Setback>,
    /// What is wrong with the definitions that it made.
    pub remarks: Vec<Diagnostic>,
    /// The exceptions that it survived.
    pub warnings: Vec<Failure>,
}

/// Why an entry has no result.
pub enum Setback {
    /// It didn't parse, so none of it ran.
    Syntax(Vec<Diagnostic>),
    /// It has names that mean nothing, so none of it ran.
    Names(Vec<Diagnostic>),
    Failure(Box<Failure>),
}

impl Answer {
    pub fn is_interruption(&self) -> bool {
        matches!(&self.result, Err(Setback::Failure(failure)) if failure.is_interruption())
    }
}

impl Prompt {
    /// A prompt that sees a file's names or, without one, the classroom's.
    pub fn open(session: &mut Session, opened: Option<FileId>) -> Self {
        session.set_up_library();
        let package = session.program_mut().open_prompt(opened);
        let latest = session.program_mut().add_entry(package, parse(""));
        Self {
            package,
            opened,
            latest,
            records: Vec::new(),
            board: None,
            history: <_>::default(),
            last_trace: None,
            waiting: None,
            first_looks: picture::FirstLooks::take(session.lens()),
        }
    }

    /// Runs an entry. Nothing comes of one that is blank, or only a comment.
    pub fn enter(&mut self, session: &mut Session, text: &str) -> Option<Answer> {
        self.answer(session, text, Manner::Plain)
    }

    /// As [`Self::enter`], but a debugger may pause it. Then it fails with a pause, and waits to be resumed.
    pub fn enter_pausably(&mut self, session: &mut Session, text: &str) -> Option<Answer> {
        self.answer(session, text, Manner::Pausable)
    }

    /// As [`Self::enter`], and [`Self::last_trace`] then has its trace if it ran.
    pub fn trace(&mut self, session: &mut Session, text: &str) -> Option<Answer> {
        self.answer(session, text, Manner::Traced)
    }

    pub fn last_trace(&self) -> Option<&Trace> {
        self.last_trace.as_ref()
    }

    /// The package that its entries are in.
    pub fn package(&self) -> PackageId {
        self.package
    }

    pub fn opened(&self) -> Option<FileId> {
        self.opened
    }

    /// Where the next entry will look its names up.
    pub fn scope(&self, program: &Program) -> Scope {
        program.scope_of_item(self.latest, program[self.latest].tree.items.len())
    }

    /// The entries that have not been undone, in order.
    pub fn entries(&self) -> impl Iterator<Item = FileId> {
        self.records.iter().filter_map(|record| match record {
            Record::Entry { file, .. } => Some(*file),
            Record::Spell => None,
        })
    }

    /// Where a diagram starts: the user's named objects and variables that the entries have named or defined and,
    /// if a file is open, all that it sees.
    fn roots(&self, program: &Program) -> Vec<Entity> {
        let mut names = indexmap::IndexSet::new();
        for item in
            self.entries().chain(self.is_waiting().then_some(self.latest)).flat_map(|file| &program[file].tree.items)
        {
            let code = match item {
                Item::Statement(statement) => Some(Node::Statement(statement)),
                Item::Variable(variable) => variable.value.as_ref().map(Node::Expr),
                _ => None,
            };
            names.extend(match item {
                Item::Variable(variable) => Some(variable.name.symbol),
                Item::Module(module) => module.name.map(|name| name.symbol),
                _ => None,
            });
            code.into_iter().for_each(|code| {
                code.walk(|node| {
                    if let Node::Expr(tree::Expr { kind: ExprKind::Reference(name), .. }) = node {
                        names.insert(*name);
                    }
                    true
                });
            });
        }
        if self.opened.is_some() {
            names.extend(program.visible_names(self.scope(program)).into_iter().map(|(name, _)| name));
        }
        let entities = names.into_iter().filter_map(|name| program.lookup(self.scope(program), name));
        entities.filter(|&entity| is_users_value(program, entity)).collect()
    }

    fn answer(&mut self, session: &mut Session, text: &str, manner: Manner) -> Option<Answer> {
        self.waiting = None;
        let tree = parse(text);
        if tree.items.is_empty() && tree.problems.is_empty() {
            return None;
        }
        let (before, start) = (self.mark(session, Step::Typed(text.to_owned())), self.scope(session.program()));
        Some(match self.link(session, tree) {
            Ok(findings) => self.run(session, Running::new(before, findings, manner), None),
            Err(setback) => {
                session.forget_from(start);
                self.settle(session, before, false);
                // Its names may mean something once the files are read again.
                if matches!(setback, Setback::Names(_)) {
                    self.records.push(Record::Entry { file: self.latest, results: Vec::new() });
                }
                Answer { result: Err(setback), remarks: Vec::new(), warnings: session.take_warnings() }
            }
        })
    }

    fn link(&mut self, session: &mut Session, tree: Arc<tree::File>) -> Result<Findings, Setback> {
        let errors: Vec<Diagnostic> = tree.errors().cloned().collect();
        if !errors.is_empty() {
            return Err(Setback::Syntax(errors));
        }
        self.latest = session.program_mut().add_entry(self.package, tree);
        checking::check(session.program(), self.latest).map_err(Setback::Names)
    }
}

fn parse(text: &str) -> Arc<tree::File> {
    Arc::new(syntax::parse(Source::new("", text), Mode::Script))
}

/// Whether it is a test or a program, which a prompt runs on the spot and which gives it no name.
fn is_run_once(item: &Item) -> bool {
    matches!(item, Item::Test(_) | Item::Program(_))
        || matches!(item, Item::Module(module) if module.kind == tree::ModuleKind::Describe)
}

fn run_item(session: &mut Session, file: FileId, index: usize) -> Result<Value, Failure> {
    let tree = Arc::clone(&session.program()[file].tree);
    match &tree.items[index] {
        Item::Program(program) => session.run_program(file, program)?,
        Item::Import(import) => {
            let program = session.program();
            let target = program.resolve_import(program.scope_of_item(file, index), import);
            let files = program.reachable_from(target.and_then(|it| program.file_of(it)).as_slice());
            let files: Vec<FileId> = files.into_iter().filter(|&it| program[it].role == Role::Project).collect();
            session.set_up(&files).into_iter().next().map_or(Ok(()), Err)?;
        }
        item if is_run_once(item) => {
            session.tests(file).iter().filter(|test| test.item == index).try_for_each(|test| session.run_test(test))?;
        }
        _ => return session.run_item(file, index),
    }
    Ok(Value::VOID)
}

/// Whether it is a named object or a variable, and not the library's.
fn is_users_value(program: &Program, entity: Entity) -> bool {
    let has_value = match entity {
        Entity::Module(module) => program[module].is_named_object(),
        Entity::Global(_) => true,
        Entity::Package(_) => false,
    };
    has_value && program.file_of(entity).is_some_and(|file| program[file].role != Role::Library)
}
