//! Runs tests so that they end the same on any computer, however busy: with the same dice, and with time counted in steps.

use std::time::Duration;

use super::Outcome;
use crate::diagnostic::words;
use crate::engine::{FailureKind, Session};
use crate::program::Program;
use crate::vm::{Budgets, Host};

/// What a second of a test's time is taken to be. A modest computer takes that many well within one.
const STEPS_PER_SECOND: f64 = 25e6;
/// The clock still ends a test whose few steps are very slow, once it has taken this many times its time.
const CLOCK_MARGIN: u32 = 10;
/// Once this many of its tests have run out of time, a project is taken to be endless.
const TIMEOUTS_ALLOWED: usize = 2;
/// The most time that each later test of an endless project gets, so that the class doesn't wait for it.
const SHORT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Conditions {
    /// Makes a host that prints nowhere, reads nothing, and draws from a seed.
    pub host: fn(u64) -> Box<dyn Host>,
    pub seed: u64,
    /// As the user gave them.
    pub budgets: Budgets,
}

/// Holds one run of a suite to its conditions.
pub struct Proctor {
    conditions: Conditions,
    timeouts: usize,
}

impl Proctor {
    pub fn new(conditions: Conditions) -> Self {
        Self { conditions, timeouts: 0 }
    }

    pub fn session(&self, program: Program) -> Session {
        Session::new(program, (self.conditions.host)(self.conditions.seed), self.budgets())
    }

    /// What the next test may use.
    pub fn budgets(&self) -> Budgets {
        let steps = self.time().map(|time| (time.as_secs_f64() * STEPS_PER_SECOND).ceil() as u64);
        Budgets { steps, time: self.time().map(|time| time * CLOCK_MARGIN), ..self.conditions.budgets }
    }

    /// A test draws the same numbers whatever ran before it. A script's statement goes on from the last.
    pub fn prepare(&self, session: &mut Session, is_isolated: bool) {
        session.set_budgets(self.budgets());
        if is_isolated {
            session.machine_mut().host = (self.conditions.host)(self.conditions.seed);
        }
    }

    /// Counts a test that ran out of time, and says so in the seconds that the user gave, whichever limit it met.
    pub fn note(&mut self, outcome: &mut Outcome) {
        if let Some(failure) = outcome.failure.as_mut().filter(|it| it.kind == FailureKind::OutOfTime) {
            let seconds = self.time().unwrap_or_default().as_secs_f64();
            failure.message = words!("still running after {seconds} s", "seguía corriendo después de {seconds} s");
            self.timeouts += 1;
        }
    }

    fn time(&self) -> Option<Duration> {
        let is_endless = self.timeouts >= TIMEOUTS_ALLOWED;
        self.conditions.budgets.time.map(|time| if is_endless { time.min(SHORT_TIMEOUT) } else { time })
    }
}
