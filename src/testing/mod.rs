//! Chooses a project's tests and runs them, each on a world of its own.

mod conditions;
pub mod coverage;
pub mod mutation;
pub mod script;
pub mod suspects;

use std::ops::ControlFlow;

pub use conditions::{Conditions, Proctor};
pub use script::as_it_looks;

use crate::engine::{Failure, FailureKind, Session, TestCase, project};
use crate::program::{FileId, Role};
use crate::source::Place;
use script::Statement;

/// A statement is named by its code, up to this many characters.
const MAX_NAME_LENGTH: usize = 200;

/// Tests that are ready to run.
pub struct Suite {
    rounds: Vec<Round>,
}

/// Steps that start from one fresh world: all the `.wtest` files, or one script.
struct Round {
    set_up: Vec<FileId>,
    steps: Vec<Step>,
    is_script: bool,
}

struct Step {
    title: Title,
    action: Action,
    /// A statement that is not counted is still run, and is heard of only if it goes wrong.
    is_counted: bool,
}

enum Action {
    Test(TestCase),
    Statement(Statement),
}

/// What a test is called, and where it is.
#[derive(Clone, Debug)]
pub struct Title {
    pub place: Place,
    pub describe: Option<String>,
    pub name: String,
}

/// How one test ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub title: Title,
    pub failure: Option<Failure>,
    /// Exceptions that the test survived, but probably shouldn't have.
    pub warnings: Vec<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    /// An assertion or an expectation didn't hold.
    Failed,
    /// Any other exception, or a budget that ran out.
    Errored,
}

/// How many tests ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub errored: usize,
}

/// Whoever follows a run as it goes.
pub trait TestListener {
    /// A fresh world is about to be set up.
    fn world_starts(&mut self) {}

    /// Hears of the objects that couldn't be made, and says whether to go on without them.
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()>;

    /// A test, or a statement of a script, is about to run. A test is isolated: it has a world of its own.
    fn starts(&mut self, _title: &Title, _is_isolated: bool) {}

    /// What runs next has nothing behind it: it is a test, or a statement that follows no other statement.
    fn starts_afresh(&mut self, _session: &mut Session) {}

    /// Runs it. This is the place to watch it run.
    fn attend(&mut self, session: &mut Session, _is_isolated: bool, run: &mut dyn FnMut(&mut Session)) {
        run(session);
    }

    /// Whether an exception is to satisfy no `// throws:` with this text, even if it has the text.
    fn is_accident(_thrown: &Failure, _expected: &str) -> bool {
        false
    }

    fn ended(&mut self, outcome: Outcome);

    /// Whether to go on after the test that has just ended.
    fn wants_more(&self) -> bool {
        true
    }
}

/// Which tests the command line asks for.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A piece of `file.describe.test`.
    pub text: Option<String>,
    pub file: Option<String>,
    pub describe: Option<String>,
    pub test: Option<String>,
}

impl Suite {
    /// The tests of some files. Those outside scripts run on a world where the files of `world` are set up.
    pub fn new(session: &Session, files: &[FileId], world: Vec<FileId>) -> Self {
        let (scripts, others): (Vec<FileId>, Vec<FileId>) =
            files.iter().partition(|&&file| session.program()[file].role == Role::Script);
        let steps: Vec<Step> = others.iter().flat_map(|&file| session.tests(file)).map(Step::of_test).collect();
        let tests = (!steps.is_empty()).then_some(Round { set_up: world, steps, is_script: false });
        Self { rounds: tests.into_iter().chain(scripts.iter().map(|&file| Round::of_script(session, file))).collect() }
    }

    /// The tests that will be counted.
    pub fn titles(&self) -> impl Iterator<Item = &Title> {
        self.counted().map(|step| &step.title)
    }

    pub fn keep(&mut self, filter: &Filter) {
        if !filter.is_empty() {
            self.retain(|step| filter.matches(&step.title));
        }
    }

    /// Keeps just the first test that is marked `only`, if any is, and answers how many others that leaves out.
    ///
    /// It is the first in the official tool's order, where the least nested tests come before the rest.
    pub fn obey_only(&mut self) -> usize {
        let is_only = |step: &Step| matches!(&step.action, Action::Test(test) if test.is_only);
        let marked = self.counted().filter(|step| is_only(step)).map(|step| &step.title);
        let Some(first) = marked.min_by_key(|title| (title.depth(), title.file())).map(|title| title.place.clone())
        else {
            return 0;
        };
        let others = self.counted().count() - 1;
        self.retain(|step| step.title.file() == first.source.path && step.title.place.span == first.span);
        others
    }

    /// Runs the tests on a session that has run nothing yet. It breaks off on Ctrl-C, or if the listener says so.
    pub fn run(&self, session: &mut Session, listener: &mut impl TestListener) -> ControlFlow<()> {
        let blank = session.snapshot();
        for round in &self.rounds {
            session.restore(blank.clone());
            listener.world_starts();
            let failures = session.set_up(&round.set_up);
            let is_interrupted = failures.iter().any(Failure::is_interruption);
            if !failures.is_empty() && listener.world_failed(failures).is_break() || is_interrupted {
                return ControlFlow::Break(());
            }
            if !round.is_script {
                session.settle();
            }
            let mut follows_statement = false;
            for step in &round.steps {
                let is_statement = matches!(step.action, Action::Statement(_));
                if !(follows_statement && is_statement) {
                    listener.starts_afresh(session);
                }
                follows_statement = is_statement;
                step.run(session, listener)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn counted(&self) -> impl Iterator<Item = &Step> {
        self.rounds.iter().flat_map(|round| &round.steps).filter(|step| step.is_counted)
    }

    fn retain(&mut self, mut is_wanted: impl FnMut(&Step) -> bool) {
        self.rounds.retain_mut(|round| {
            for step in &mut round.steps {
                step.is_counted = step.is_counted && is_wanted(step);
            }
            // A script's earlier statements build the world that its later ones are checked on.
            let end = round.steps.iter().rposition(|step| step.is_counted).map_or(0, |last| last + 1);
            round.steps.truncate(end);
            round.steps.retain(|step| step.is_counted || matches!(step.action, Action::Statement(_)));
            !round.steps.is_empty()
        });
    }
}

impl Round {
    fn of_script(session: &Session, file: FileId) -> Self {
        let statements = script::statements(session.program(), file).into_iter().map(Step::of_statement);
        let mut steps: Vec<Step> = statements.chain(session.tests(file).into_iter().map(Step::of_test)).collect();
        steps.sort_by_key(|step| step.title.place.span.start);
        Self { set_up: project::surroundings(session.program(), file), steps, is_script: true }
    }
}

impl Step {
    fn of_test(test: TestCase) -> Self {
        let title = Title { place: test.place.clone(), describe: test.describe.clone(), name: test.name.clone() };
        Self { title, action: Action::Test(test), is_counted: true }
    }

    fn of_statement(statement: Statement) -> Self {
        Self { title: Title::of(&statement), is_counted: statement.is_check(), action: Action::Statement(statement) }
    }

    fn run<L: TestListener>(&self, session: &mut Session, listener: &mut L) -> ControlFlow<()> {
        let is_isolated = matches!(self.action, Action::Test(_));
        listener.starts(&self.title, is_isolated);
        let mut failure = None;
        listener.attend(session, is_isolated, &mut |session| {
            failure = match &self.action {
                Action::Test(test) => session.run_test(test).err(),
                Action::Statement(statement) => {
                    statement.run(session, L::is_accident).err().map(|miss| miss.into_failure())
                }
            };
        });
        let is_interrupted = failure.as_ref().is_some_and(Failure::is_interruption);
        let is_left_out = matches!(&self.action, Action::Statement(statement) if statement.is_check());
        if self.is_counted || is_interrupted || failure.is_some() && !is_left_out {
            listener.ended(Outcome { title: self.title.clone(), failure, warnings: session.take_warnings() });
        }
        if is_interrupted || !listener.wants_more() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Title {
    /// A statement's code on one line, with its expectation.
    pub fn of(statement: &Statement) -> Self {
        let Place { source, span } = &statement.place;
        let span = statement.expectation.as_ref().map_or(*span, |expectation| span.to(expectation.span));
        let words = source.slice(span).split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
        Self { place: statement.place.clone(), describe: None, name: words.skip(1).take(MAX_NAME_LENGTH).collect() }
    }

    pub fn file(&self) -> &str {
        &self.place.source.path
    }

    /// How many folders and describes it is in.
    fn depth(&self) -> usize {
        self.file().matches('/').count() + usize::from(self.describe.is_some())
    }

    /// The file as an import would name it: `src/aves.wtest` is `src.aves`.
    pub fn package(&self) -> String {
        self.file().rsplit_once('.').map_or(self.file(), |(stem, _)| stem).replace('/', ".")
    }

    /// Such as `src.aves.Pepita.vuela`.
    pub fn qualified(&self) -> String {
        let describe = self.describe.as_ref().map_or_else(String::new, |describe| format!("{describe}."));
        format!("{}.{describe}{}", self.package(), self.name)
    }
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        [&self.text, &self.file, &self.describe, &self.test].iter().all(|part| part.is_none())
    }

    pub fn matches(&self, title: &Title) -> bool {
        // The official tool shows names in quotes, and takes them back with or without.
        let plain = |text: &str| text.replace('"', "");
        let holds =
            |part: &Option<String>, test: &dyn Fn(&str) -> bool| part.as_ref().is_none_or(|it| test(&plain(it)));
        holds(&self.text, &|text| plain(&title.qualified()).contains(text))
            && holds(&self.file, &|file| names_file(file, title))
            && holds(&self.describe, &|name| title.describe.as_deref().is_some_and(|it| plain(it) == name))
            && holds(&self.test, &|name| plain(&title.name) == name)
    }
}

/// A file goes by its path or its package, with or without its folders and its extension.
fn names_file(name: &str, title: &Title) -> bool {
    let name = format!(".{}", name.replace(['/', '\\'], ".").trim_start_matches('.'));
    [title.package(), title.file().replace('/', ".")].iter().any(|whole| format!(".{whole}").ends_with(&name))
}

impl Outcome {
    pub fn status(&self) -> Status {
        match self.failure.as_ref().map(|failure| &failure.kind) {
            None => Status::Passed,
            Some(FailureKind::Assertion { .. }) => Status::Failed,
            Some(_) => Status::Errored,
        }
    }
}

impl Tally {
    pub fn of(statuses: impl IntoIterator<Item = Status>) -> Self {
        let mut tally = Self::default();
        for status in statuses {
            match status {
                Status::Passed => tally.passed += 1,
                Status::Failed => tally.failed += 1,
                Status::Errored => tally.errored += 1,
            }
        }
        tally
    }

    pub fn total(self) -> usize {
        self.passed + self.failed + self.errored
    }

    pub fn is_all_passed(self) -> bool {
        self.passed == self.total()
    }
}
