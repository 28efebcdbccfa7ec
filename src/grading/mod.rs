//! Runs a teacher's tests on one submission, as fairly as can be, and keeps what a report needs of it.

mod mark;
mod names;

use std::ops::ControlFlow;
use std::time::Duration;

pub use mark::{Mark, TestMark, most_failed};

use crate::diagnostic::{Diagnostic, Words, words};
use crate::engine::project::{self, Checks, Project};
use crate::engine::{Failure, FailureKind, Session};
use crate::program::{FileId, Program, Role, Unit};
use crate::source::Symbol;
use crate::testing::{Outcome, Status, Suite, TestListener};
use crate::vm::Budgets;
use names::Use;

/// Once this many of its tests have run out of time, a submission is taken to be endless.
const TIMEOUTS_ALLOWED: usize = 2;
/// The most time that each later test of an endless submission gets, so that the class doesn't wait for it.
const SHORT_TIMEOUT: Duration = Duration::from_secs(1);

/// The teacher's tests, parsed once for the whole class.
pub struct Exam {
    /// The tests, and the files that the teacher wrote to support them.
    units: Vec<Unit>,
    /// The teacher's own solution, which no submission gets to use.
    pub set_aside: Vec<String>,
}

/// All that came of grading one submission. It holds on to the sources, so only its [`Mark`] is kept.
pub struct Grade {
    pub outcomes: Vec<Outcome>,
    /// What the tests need and didn't load.
    pub problem: Option<Words>,
    /// The syntax and linking errors in the files that the tests reach.
    pub load_errors: Vec<Diagnostic>,
    pub set_up_failures: Vec<Failure>,
    /// Each name that was not where the tests import it from, with the file that has it.
    pub found_elsewhere: Vec<(Symbol, String)>,
    /// What `wlk lint` finds in the submission.
    pub lint: Vec<Diagnostic>,
}

impl Exam {
    /// If the tests find all that they import beside them, that is a solution. If not, it is there to support them.
    pub fn new(units: Vec<Unit>) -> Self {
        let project = Project::link_alone(units.clone());
        let tests = project.files.iter().zip(&units).filter(|(_, unit)| is_test(unit));
        let reached = project.program.reachable_from(&tests.map(|(&file, _)| file).collect::<Vec<_>>());
        let is_solved = !reached.iter().any(|&file| project.has_dangling_import(file));
        let (kept, set_aside): (Vec<_>, Vec<_>) = (project.files.iter().zip(units))
            .partition(|(file, unit)| is_test(unit) || !is_solved && reached.contains(file));
        Self {
            units: kept.iter().map(|(_, unit)| names::with_imports(unit, &[])).collect(),
            set_aside: set_aside.iter().map(|(_, unit)| path(unit).to_owned()).collect(),
        }
    }

    pub fn syntax_errors(&self) -> Vec<Diagnostic> {
        self.units.iter().flat_map(|unit| &unit.tree.problems).filter(|it| it.is_error()).cloned().collect()
    }

    /// Whether a test has an import that starts with this folder's name.
    pub fn imports_from(&self, folder: &str) -> bool {
        self.units.iter().any(|unit| project::imports_from(&unit.tree.source, folder))
    }

    pub fn count_tests(&self, session: impl FnOnce(Program) -> Session) -> usize {
        let Project { program, files } = Project::link_alone(self.units.clone());
        Suite::new(&session(program), &files, Vec::new()).titles().count()
    }

    /// Grades on a session that `session` makes, with its own host and budgets.
    pub fn grade(&self, submission: Vec<Unit>, session: impl FnOnce(Program) -> Session) -> Grade {
        let own = Project::link(submission.clone());
        let lint = own.problems(&own.files, Checks::Everything);
        let is_teachers = |unit: &Unit| self.units.iter().any(|teachers| path(teachers) == path(unit));
        let work: Vec<Unit> =
            submission.into_iter().filter(|unit| !path(unit).ends_with(".wtest") && !is_teachers(unit)).collect();
        let is_empty = !work.iter().any(|unit| path(unit).ends_with(".wlk"));

        let Linked { project, found_elsewhere, missing } = self.link(&work);
        let (exam, handed_in) = project.files.split_at(self.units.len());
        let reached = project.program.reachable_from(exam);
        let needed: Vec<FileId> = reached.iter().copied().filter(|file| handed_in.contains(file)).collect();
        let load_errors = project.problems(&needed, Checks::Linking);
        let world = reached.into_iter().filter(|&file| !project.is_script(file)).collect();

        let mut session = session(project.program.clone());
        let mut record = Record::default();
        let _ = Suite::new(&session, exam, world).run(&mut session, &mut record);
        let Record { mut outcomes, set_up_failures, .. } = record;
        outcomes.iter_mut().for_each(|outcome| deny_accidental_pass(outcome, &missing));

        let problem = if is_empty {
            Some(words!("there is no .wlk file", "no hay ningún archivo .wlk"))
        } else if outcomes.iter().all(|outcome| outcome.failure.is_none()) {
            None
        } else {
            let set_up =
                set_up_failures.first().map(|failure| Words::verbatim(&failure.class).because(&failure.message));
            let syntax = load_errors.first().map(placed);
            syntax.or_else(|| names::complaint(&missing)).or(set_up)
        };
        Grade { outcomes, problem, load_errors, set_up_failures, found_elsewhere, lint }
    }

    /// Links the tests with a submission, and again with more imports if it has their names in other files.
    fn link(&self, work: &[Unit]) -> Linked {
        let link = |exam: Vec<Unit>| Project::link_alone(exam.into_iter().chain(work.iter().cloned()).collect());
        let project = link(self.units.clone());
        let (exam, handed_in) = project.files.split_at(self.units.len());
        let (mut units, mut found_elsewhere, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (&file, unit) in exam.iter().zip(&self.units) {
            let (found, lost): (Vec<Use>, Vec<Use>) =
                names::unresolved(&project.program, file, handed_in).into_iter().partition(|it| it.definers.len() == 1);
            let imports: Vec<(Symbol, String)> =
                found.into_iter().map(|mut it| (it.name, it.definers.remove(0))).collect();
            units.push(if imports.is_empty() { unit.clone() } else { names::with_imports(unit, &imports) });
            found_elsewhere.extend(imports);
            missing.extend(lost);
        }
        found_elsewhere.sort_by(|one, other| (&one.1, one.0.as_str()).cmp(&(&other.1, other.0.as_str())));
        found_elsewhere.dedup();
        Linked { project: if found_elsewhere.is_empty() { project } else { link(units) }, found_elsewhere, missing }
    }
}

struct Linked {
    project: Project,
    found_elsewhere: Vec<(Symbol, String)>,
    missing: Vec<Use>,
}

#[derive(Default)]
struct Record {
    outcomes: Vec<Outcome>,
    set_up_failures: Vec<Failure>,
    timeouts: usize,
}

impl TestListener for Record {
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        self.set_up_failures.extend(failures);
        ControlFlow::Continue(())
    }

    fn attend(&mut self, session: &mut Session, run: &mut dyn FnMut(&mut Session)) {
        if self.timeouts >= TIMEOUTS_ALLOWED {
            let budgets = session.budgets();
            session.set_budgets(Budgets { time: budgets.time.map(|time| time.min(SHORT_TIMEOUT)), ..budgets });
        }
        run(session);
    }

    fn ended(&mut self, outcome: Outcome) {
        self.timeouts += usize::from(outcome.failure.as_ref().is_some_and(|it| it.kind == FailureKind::OutOfTime));
        self.outcomes.push(outcome);
    }
}

/// `assert.throwsException { pepita.volar(999) }` holds when there is no pepita at all, or when her `volar` doesn't
/// parse, and neither deserves a point.
fn deny_accidental_pass(outcome: &mut Outcome, missing: &[Use]) {
    if outcome.status() == Status::Errored {
        return;
    }
    let title = &outcome.title;
    let is_in_test = |it: &&Use| it.owner == title.place.span && it.place.source.path == title.file();
    if let Some(Use { name, place, .. }) = missing.iter().find(is_in_test) {
        let message =
            words!("the test needs `{name}`, which wasn't found", "el test necesita `{name}`, que no se encontró");
        outcome.failure = Some(Failure::verdict(FailureKind::Exception, message, place.clone()));
    } else if outcome.failure.is_none() {
        let broken = outcome.warnings.iter().position(|warning| warning.kind == FailureKind::BrokenCode);
        outcome.failure = broken.map(|index| outcome.warnings.remove(index));
    }
}

fn placed(problem: &Diagnostic) -> Words {
    Words::verbatim(&format!("{}:{}", problem.place.source.path, problem.place.line())).because(&problem.message)
}

fn is_test(unit: &Unit) -> bool {
    unit.role == Role::Script || path(unit).ends_with(".wtest")
}

fn path(unit: &Unit) -> &str {
    &unit.tree.source.path
}
