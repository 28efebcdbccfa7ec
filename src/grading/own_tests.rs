//! Judges the tests that a student wrote: how much of the code they run, and how many faults in it they notice.

use crate::engine::Session;
use crate::engine::project::Project;
use crate::program::Unit;
use crate::testing::mutation::{Judged, Mutation, Verdict};
use crate::testing::{Conditions, Suite, coverage};

/// A submission with more mutants is judged on some, evenly spread, so that the class doesn't wait for it.
const MAX_MUTANTS: u64 = 1000;
const MIN_MUTANTS: u64 = 20;
/// One whose tests are slow, or whose code is huge, gets as many as fit in these steps.
const STEPS_FOR_MUTANTS: u64 = 2_000_000_000;
/// What parsing a byte again costs.
const STEPS_PER_BYTE: u64 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct OwnTests {
    /// From 0 to 100.
    pub coverage: usize,
    pub mutants: usize,
    pub caught: usize,
}

/// The figures, and the mutants that no test noticed.
pub fn judge(units: Vec<Unit>, conditions: Conditions) -> (OwnTests, Vec<Judged>) {
    let largest = units.iter().map(|unit| unit.tree.source.text.len() as u64).max().unwrap_or(0);
    let project = Project::link(units);
    let choice = |session: &Session| Suite::new(session, &project.files, project.definitions());
    let Some(mutation) = Mutation::new(&project, &choice, conditions) else { return Default::default() };

    let affordable = STEPS_FOR_MUTANTS / (1 + mutation.steps() + largest * STEPS_PER_BYTE);
    let mutants = mutation.mutants();
    let stride = mutants.len().div_ceil(affordable.clamp(MIN_MUTANTS, MAX_MUTANTS) as usize).max(1);
    let mut judged: Vec<Judged> = mutants.into_iter().step_by(stride).map(|mutant| mutation.judge(mutant)).collect();

    let caught = judged.iter().filter(|it| it.verdict == Verdict::Caught).count();
    judged.retain(|it| it.verdict.is_missed());
    // A fault that a test runs and misses teaches more than one in code that none runs.
    judged.sort_by_key(|it| it.verdict == Verdict::Unreached);
    let coverage = coverage::total(&coverage::of(&project, &mutation.reached())).percent();
    (OwnTests { coverage, mutants: caught + judged.len(), caught }, judged)
}
