//! Judges tests by making small faults in the code, one at a time, and seeing whether any of them notices.

mod faults;

use std::ops::ControlFlow;

pub use faults::Fault;

use super::coverage::{self, Reached};
use super::{Conditions, Outcome, Proctor, Suite, TestListener};
use crate::diagnostic::{Edit, edited};
use crate::engine::project::{self, Project};
use crate::engine::{Failure, Session};
use crate::program::{FileId, Unit};
use crate::source::{Source, Span};
use crate::vm::Budgets;

/// A test that takes this many times its steps on the sound code, and these many more, is taken to be endless.
const SLOWDOWN_ALLOWED: u64 = 10;
const SPARE_STEPS: u64 = 200_000;

/// Picks the tests of a session, the same ones for every mutant.
pub type Choice<'a> = &'a (dyn Fn(&Session) -> Suite + Sync);

/// A project, and what its tests do on it while it is sound.
pub struct Mutation<'a> {
    project: &'a Project,
    choice: Choice<'a>,
    conditions: Conditions,
    baseline: Baseline,
}

/// The project with one fault.
pub struct Mutant {
    fault: Fault,
    edit: Edit,
    file: FileId,
    /// The statement that has to run for it to matter. A field's first value has none.
    statement: Option<Span>,
}

pub struct Judged {
    pub fault: Fault,
    pub edit: Edit,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A test that passed no longer does.
    Caught,
    Survived,
    /// It survived because no test that passes gets to it.
    Unreached,
    /// It doesn't parse, so it counts for nothing.
    Discarded,
    /// By Ctrl-C.
    Interrupted,
}

/// The run on the sound code.
struct Baseline {
    proctor: Proctor,
    tests: Vec<BaselineTest>,
    /// What ran outside any one test, and may leave its mark on all: setting the world up, and scripts.
    shared: Reached,
    set_up_steps: u64,
    is_interrupted: bool,
}

/// How a test, or a script's statement, went on the sound code.
struct BaselineTest {
    has_passed: bool,
    steps: u64,
    reached: Reached,
}

/// The run on one mutant.
struct Trial<'a> {
    baseline: &'a Baseline,
    mutant: &'a Mutant,
    proctor: Proctor,
    started: usize,
    verdict: Verdict,
}

impl<'a> Mutation<'a> {
    /// Runs the tests on the sound code. It answers nothing on Ctrl-C.
    pub fn new(project: &'a Project, choice: Choice<'a>, conditions: Conditions) -> Option<Self> {
        let proctor = Proctor::new(conditions);
        let mut session = proctor.session(project.program.clone());
        let mut baseline =
            Baseline { proctor, tests: Vec::new(), shared: Reached::default(), set_up_steps: 0, is_interrupted: false };
        let (_, set_up) = session.covering(|session| choice(session).run(session, &mut baseline));
        baseline.shared.extend(set_up);
        (!baseline.is_interrupted).then_some(Self { project, choice, conditions, baseline })
    }

    /// All that the tests run.
    pub fn reached(&self) -> Reached {
        self.baseline.tests.iter().flat_map(|test| &test.reached).chain(&self.baseline.shared).copied().collect()
    }

    /// The steps that it takes to run every test that passes.
    pub fn steps(&self) -> u64 {
        let passing = self.baseline.tests.iter().filter(|test| test.has_passed);
        passing.map(|test| test.steps).sum::<u64>() + self.baseline.set_up_steps
    }

    /// In the order of the files and of their text.
    pub fn mutants(&self) -> Vec<Mutant> {
        let of_file = |file: FileId| {
            let tree = &self.project.program[file].tree;
            let (mut statements, mut around) = (coverage::statements(tree).into_iter().peekable(), Vec::new());
            faults::faults(tree).into_iter().map(move |(fault, edit)| {
                let span = edit.place.span;
                around.extend(std::iter::from_fn(|| statements.next_if(|next| next.start <= span.start)));
                around.retain(|statement| statement.end > span.start);
                Mutant { fault, file, statement: around.iter().copied().rfind(|it| it.contains(span)), edit }
            })
        };
        coverage::files_under_test(self.project).flat_map(of_file).collect()
    }

    pub fn judge(&self, mutant: Mutant) -> Judged {
        Judged { verdict: self.verdict(&mutant), fault: mutant.fault, edit: mutant.edit }
    }

    fn verdict(&self, mutant: &Mutant) -> Verdict {
        let Some(units) = self.units_with(mutant) else { return Verdict::Discarded };
        if !self.baseline.tests.iter().any(|test| self.baseline.may_notice(test, mutant)) {
            return Verdict::Unreached;
        }
        let proctor = Proctor::new(self.conditions);
        let mut session = proctor.session(Project::link(units).program);
        let mut trial = Trial { baseline: &self.baseline, mutant, proctor, started: 0, verdict: Verdict::Survived };
        trial.allow(&mut session, self.baseline.set_up_steps);
        let _ = (self.choice)(&session).run(&mut session, &mut trial);
        trial.verdict
    }

    /// They link as the sound ones did, so that files keep their ids.
    fn units_with(&self, mutant: &Mutant) -> Option<Vec<Unit>> {
        let (program, source) = (&self.project.program, &mutant.edit.place.source);
        let text = edited(source, source.whole_span(), [&mutant.edit]);
        let faulty = project::unit(Source::new(&source.path, text), false);
        let sound = |file: FileId| Unit { tree: program[file].tree.clone(), role: program[file].role };
        let errors = |unit: &Unit| unit.tree.errors().count();
        let unit = |&file: &FileId| if file == mutant.file { faulty.clone() } else { sound(file) };
        (errors(&faulty) <= errors(&sound(mutant.file))).then(|| self.project.files.iter().map(unit).collect())
    }
}

impl Verdict {
    pub fn is_missed(self) -> bool {
        matches!(self, Self::Survived | Self::Unreached)
    }
}

impl Baseline {
    fn may_notice(&self, test: &BaselineTest, mutant: &Mutant) -> bool {
        let is_reached = |span| [&test.reached, &self.shared].iter().any(|it| it.contains(&(mutant.file, span)));
        test.has_passed && mutant.statement.is_none_or(is_reached)
    }
}

impl TestListener for Baseline {
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        self.is_interrupted |= failures.iter().any(Failure::is_interruption);
        ControlFlow::Continue(())
    }

    fn attend(&mut self, session: &mut Session, is_isolated: bool, run: &mut dyn FnMut(&mut Session)) {
        let before = session.steps();
        self.set_up_steps = self.set_up_steps.max(before);
        self.proctor.prepare(session, is_isolated);
        let ((), mut reached) = session.covering(run);
        let steps = if is_isolated { session.steps_of_last_test() } else { session.steps() - before };
        if !is_isolated {
            self.shared.extend(reached.drain());
        }
        self.tests.push(BaselineTest { has_passed: true, steps, reached });
    }

    fn ended(&mut self, mut outcome: Outcome) {
        self.proctor.note(&mut outcome);
        self.is_interrupted |= outcome.failure.as_ref().is_some_and(Failure::is_interruption);
        self.tests.last_mut().into_iter().for_each(|test| test.has_passed = outcome.failure.is_none());
    }
}

impl Trial<'_> {
    fn current(&self) -> &BaselineTest {
        &self.baseline.tests[self.started - 1]
    }

    /// Budgets for something that took so many steps on the sound code.
    fn allow(&self, session: &mut Session, steps: u64) {
        let (budgets, allowed) = (self.proctor.budgets(), steps.saturating_mul(SLOWDOWN_ALLOWED) + SPARE_STEPS);
        session.set_budgets(Budgets { steps: Some(allowed.min(budgets.steps.unwrap_or(u64::MAX))), ..budgets });
    }
}

impl TestListener for Trial<'_> {
    /// That an object couldn't be made is no merit of the tests, unless one of them then fails.
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        if failures.iter().any(Failure::is_interruption) {
            self.verdict = Verdict::Interrupted;
        }
        ControlFlow::Continue(())
    }

    fn attend(&mut self, session: &mut Session, is_isolated: bool, run: &mut dyn FnMut(&mut Session)) {
        self.started += 1;
        let test = self.current();
        if self.verdict == Verdict::Survived && (!is_isolated || self.baseline.may_notice(test, self.mutant)) {
            self.proctor.prepare(session, is_isolated);
            self.allow(session, test.steps);
            run(session);
            self.allow(session, self.baseline.set_up_steps);
        }
    }

    fn ended(&mut self, outcome: Outcome) {
        match outcome.failure {
            Some(failure) if failure.is_interruption() => self.verdict = Verdict::Interrupted,
            Some(_) if self.current().has_passed => self.verdict = Verdict::Caught,
            _ => {}
        }
    }
}
