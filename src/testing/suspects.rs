//! Finds, for a test that failed, the warnings about the code that it ran.
//!
//! Watching every test would slow all of them down, so the failed ones are run a second time, unseen.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Conditions, Outcome, Proctor, Suite, TestListener, Title};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode};
use crate::engine::{Failure, Session};
use crate::program::Program;
use crate::source::Span;
use crate::vm::Budgets;

/// The warnings that say that code doesn't do what it seems to. The others are about style.
const CHANGE_THE_RESULT: [ProblemCode; 10] = [
    ProblemCode::ClosureAfterParentheses,
    ProblemCode::DeclarationWithoutEquals,
    ProblemCode::DiscardedResult,
    ProblemCode::ElseWithCondition,
    ProblemCode::GetterMethodShouldReturnAValue,
    ProblemCode::IncrementOperator,
    ProblemCode::IndexInBrackets,
    ProblemCode::MissingReturn,
    ProblemCode::PossiblyReturningBlock,
    ProblemCode::ReversedAssignment,
];

const MAX_TESTS: usize = 20;
const MAX_SUSPECTS: usize = 3;
/// How far each test is followed.
const MAX_STEPS: u64 = 1_000_000;

/// Gives each failure its suspects. The suite is the one that the outcomes came from.
pub fn attach(
    outcomes: &mut [Outcome],
    warnings: &[Diagnostic],
    mut suite: Suite,
    program: &Program,
    conditions: Conditions,
) {
    let warnings: Vec<&Diagnostic> = warnings.iter().filter(|it| CHANGE_THE_RESULT.contains(&it.code)).collect();
    let has_failed = |outcome: &&mut Outcome| outcome.failure.as_ref().is_some_and(Failure::is_exception);
    let failed: Vec<&mut Outcome> = outcomes.iter_mut().filter(has_failed).take(MAX_TESTS).collect();
    if warnings.is_empty() || failed.is_empty() {
        return;
    }
    for step in suite.rounds.iter_mut().flat_map(|round| &mut round.steps) {
        step.is_counted = failed.iter().any(|outcome| is_same(&outcome.title, &step.title));
    }
    suite.retain(|_| true);
    let mut session = Proctor::new(conditions).session(program.clone());
    session.set_budgets(Budgets { steps: Some(MAX_STEPS), ..conditions.budgets });
    let _ = suite.run(&mut session, &mut Watcher { warnings, failed, met: Vec::new(), kept: 0 });
}

fn is_same(one: &Title, other: &Title) -> bool {
    Arc::ptr_eq(&one.place.source, &other.place.source) && one.place.span == other.place.span
}

struct Watcher<'a> {
    warnings: Vec<&'a Diagnostic>,
    failed: Vec<&'a mut Outcome>,
    /// The warnings of what has run on the present world.
    met: Vec<&'a Diagnostic>,
    /// How many of those a script's statements met. What a test meets is forgotten with its world.
    kept: usize,
}

impl TestListener for Watcher<'_> {
    fn world_starts(&mut self) {
        self.kept = 0;
    }

    fn world_failed(&mut self, _: Vec<Failure>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn attend(&mut self, session: &mut Session, is_isolated: bool, run: &mut dyn FnMut(&mut Session)) {
        self.met.truncate(self.kept);
        let ((), reached) = session.covering(run);
        for &warning in &self.warnings {
            let place = &warning.place;
            // A statement that starts on an earlier line may only hold the warning in a branch that didn't run.
            let holds_it = |span: Span| {
                span.start <= place.span.end
                    && place.span.start <= span.end
                    && place.source.line(span.start) == place.line()
            };
            let is_in_its_file = |file| Arc::ptr_eq(session.program().source(file), &place.source);
            let is_new = !self.met.iter().any(|&it| std::ptr::eq(it, warning));
            if is_new && reached.iter().any(|&(file, span)| is_in_its_file(file) && holds_it(span)) {
                self.met.push(warning);
            }
        }
        if !is_isolated {
            self.kept = self.met.len();
        }
    }

    fn ended(&mut self, again: Outcome) {
        let outcome = self.failed.iter_mut().find(|outcome| is_same(&outcome.title, &again.title));
        if let Some(failure) = outcome.and_then(|outcome| outcome.failure.as_mut()) {
            // A hint may have shown the same mend already.
            let edits = |hints: &[Hint]| -> Vec<Span> {
                hints.iter().flat_map(|hint| &hint.fix).flat_map(|fix| &fix.edits).map(|edit| edit.place.span).collect()
            };
            let shown = edits(&failure.hints);
            let is_news = |warning: &&&Diagnostic| shown.is_empty() || edits(&warning.hints) != shown;
            failure.suspects = self.met.iter().filter(is_news).take(MAX_SUSPECTS).map(|&it| it.clone()).collect();
        }
    }
}
