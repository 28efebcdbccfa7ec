//! Runs a teacher's tests on one submission, as fairly as can be, and keeps what a report needs of it.

mod accidents;
mod advice;
mod exam;
mod mark;
mod names;
mod own_tests;
pub mod roster;
mod rubric;
mod submission;

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

pub use exam::Exam;
pub use mark::{Mark, TestMark, most_failed, passed};
pub use own_tests::OwnTests;
pub use rubric::{Points, Rubric};
pub use submission::Submission;
#[cfg(feature = "playground")]
pub use submission::unwrap_folders;

use crate::diagnostic::{Diagnostic, Language, Words, words};
use crate::engine::project::{Checks, Project};
use crate::engine::{Failure, Session};
use crate::program::{FileId, Unit};
use crate::source::{Source, Symbol};
use crate::testing::mutation::Judged;
use crate::testing::{Outcome, Proctor, Suite, TestListener};
use exam::Linked;

/// Of the files that couldn't be read, how many a row names.
const MAX_UNREAD_NAMED: usize = 3;

/// All that came of grading one submission. It holds on to the sources, so only its [`Mark`] is kept.
///
/// Its advice is for the student, and none of it is to change the teacher's files.
pub struct Grade {
    pub outcomes: Vec<Outcome>,
    /// What the tests need and didn't load.
    pub problem: Option<Words>,
    /// The allowances that were made, and what was left out at no cost.
    pub notes: Vec<Words>,
    /// The syntax and linking errors in the files that the tests reach.
    pub load_errors: Vec<Diagnostic>,
    pub set_up_failures: Vec<Failure>,
    /// What `wlk lint` finds in the files that the student wrote.
    pub lint: Vec<Diagnostic>,
    /// These count all that it finds in the submission.
    pub lint_errors: usize,
    pub lint_warnings: usize,
    pub own_tests: Option<OwnTests>,
    /// The faults that the student's own tests didn't notice.
    pub missed: Vec<Judged>,
}

impl Exam {
    pub fn grade(&self, submission: Submission) -> Grade {
        let is_work = |unit: &&Unit| !path(unit).ends_with(".wtest") && !self.has_path(path(unit));
        let work: Vec<Unit> = submission.written.iter().filter(is_work).cloned().collect();
        let is_written = |unit: &Unit| !submission.untouched.iter().any(|it| it == path(unit));
        let is_empty = !work.iter().any(|unit| path(unit).ends_with(".wlk") && is_written(unit));

        let Linked { project, exam, found_elsewhere, missing } = self.link(&work);
        let reached = project.program.reachable_from(&exam);
        let handed_in = &project.files[exam.len()..];
        let needed: Vec<FileId> = reached.iter().copied().filter(|file| handed_in.contains(file)).collect();
        let mut load_errors = project.problems(&needed, Checks::Linking);
        let world = reached.into_iter().filter(|&file| !project.is_script(file)).collect();

        let mut record =
            Record { proctor: Proctor::new(self.conditions), outcomes: Vec::new(), set_up_failures: Vec::new() };
        let mut session = record.proctor.session(project.program.clone());
        session.machine_mut().examine(exam.clone(), self.rubric.aliases.clone());
        let _ = Suite::new(&session, &exam, world).run(&mut session, &mut record);
        let Record { mut outcomes, mut set_up_failures, .. } = record;
        outcomes.iter_mut().for_each(|outcome| accidents::deny_pass(outcome, &missing, &project.program, &exam));

        let mut notes = relocations(&found_elsewhere);
        notes.extend(session.machine().used_aliases().map(about_alias));
        notes.extend(joined(&submission.superseded));
        let unread = joined(&submission.unread);
        let problem = if is_empty {
            let why = unread.or_else(|| submission.about_starters());
            why.or(Some(words!("there is no .wlk file", "no hay ningún archivo .wlk")))
        } else if outcomes.iter().all(|outcome| outcome.failure.is_none()) {
            notes.extend(submission.about_starters().into_iter().chain(unread));
            None
        } else {
            notes.extend(submission.about_starters());
            let paths: FxHashSet<&str> = needed.iter().map(|&file| &*project.program.source(file).path).collect();
            let (used, unused): (Vec<_>, Vec<_>) = work.iter().partition(|unit| paths.contains(path(unit)));
            notes.extend(joined(&submission::rivals(&used, &unused)));
            let set_up = set_up_failures.first().map(|it| Words::verbatim(&it.class).because(&it.message));
            let unloaded = load_errors.first().map(placed).or_else(|| names::complaint(&missing)).or(set_up);
            joined(&Vec::from_iter(unread.into_iter().chain(unloaded)))
        };

        let own = Project::link(submission.handed_in);
        let mut lint = own.problems(&own.files, Checks::Everything);
        let lint_errors = lint.iter().filter(|problem| problem.is_error()).count();
        let lint_warnings = lint.len() - lint_errors;

        let is_teachers = |source: &Source| self.has_copy_of(source) || submission.untouched.contains(&source.path);
        [&mut lint, &mut load_errors].into_iter().for_each(|problems| advice::for_problems(problems, &is_teachers));
        let failures = outcomes.iter_mut().filter_map(|outcome| outcome.failure.as_mut()).chain(&mut set_up_failures);
        failures.for_each(|failure| advice::for_failure(failure, &is_teachers));

        let judged = self.judges_own_tests.then(|| own_tests::judge(submission.written, self.conditions));
        let (own_tests, missed) = judged.unzip();
        let missed = missed.unwrap_or_default();
        Grade {
            outcomes,
            problem,
            notes,
            load_errors,
            set_up_failures,
            lint,
            lint_errors,
            lint_warnings,
            own_tests,
            missed,
        }
    }
}

struct Record {
    proctor: Proctor,
    outcomes: Vec<Outcome>,
    set_up_failures: Vec<Failure>,
}

impl TestListener for Record {
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        self.set_up_failures.extend(failures);
        ControlFlow::Continue(())
    }

    fn attend(&mut self, session: &mut Session, is_isolated: bool, run: &mut dyn FnMut(&mut Session)) {
        self.proctor.prepare(session, is_isolated);
        run(session);
    }

    fn is_accident(thrown: &Failure, expected: &str) -> bool {
        accidents::is_accident_for_text(thrown, expected)
    }

    fn ended(&mut self, mut outcome: Outcome) {
        self.proctor.note(&mut outcome);
        self.outcomes.push(outcome);
    }
}

/// A sentence for each file that had names which the tests import from another.
fn relocations(found_elsewhere: &[(Symbol, String)]) -> Vec<Words> {
    let sentence = |found: &[(Symbol, String)]| {
        let (names, file) = (found.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "), &found[0].1);
        words!(
            "found in {file}, which the tests don't import: {names}",
            "se encontró en {file}, y no en el archivo que nombran los tests: {names}"
        )
    };
    found_elsewhere.chunk_by(|one, next| one.1 == next.1).map(sentence).collect()
}

fn about_alias((message, alias): (Symbol, Symbol)) -> Words {
    words!("`{alias}` was taken for `{message}`", "se aceptó `{alias}` en lugar de `{message}`")
}

/// The first few of some remarks, as one.
fn joined(remarks: &[Words]) -> Option<Words> {
    let more = if remarks.len() > MAX_UNREAD_NAMED { "; …" } else { "" };
    let text = |language| {
        remarks.iter().take(MAX_UNREAD_NAMED).map(|it| it.get(language)).collect::<Vec<_>>().join("; ") + more
    };
    (!remarks.is_empty()).then(|| Words::new(text(Language::English), text(Language::Spanish)))
}

fn placed(problem: &Diagnostic) -> Words {
    Words::verbatim(&format!("{}:{}", problem.place.source.path, problem.place.line())).because(&problem.message)
}

fn path(unit: &Unit) -> &str {
    &unit.tree.source.path
}
