//! What the machine needs from outside, and how much a program may use.

use std::any::Any;
use std::time::Duration;

use super::{Fault, Heap, Stop};

/// The clock, randomness, the console and Ctrl-C.
pub trait Host: Any {
    fn print(&mut self, text: &str);
    /// A line without its end, or nothing once the input is over or the patience has run out.
    fn read_line(&mut self, patience: Option<Duration>) -> Option<String>;
    /// At least 0 and less than 1.
    fn random(&mut self) -> f64;
    fn today(&self) -> jiff::civil::Date;
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    /// Whether the user has asked to stop since this was last asked.
    fn take_interruption(&mut self) -> bool;
}

/// A program can't catch running out of these.
#[derive(Clone, Copy, Debug)]
pub struct Budgets {
    pub time: Option<Duration>,
    /// See [`Heap::steps`]. Unlike time, they run out at the same place on any computer.
    pub steps: Option<u64>,
    pub memory_bytes: usize,
    /// Collects garbage at every chance, to bring out the collector's faults in tests.
    pub stress_collector: bool,
}

impl Budgets {
    /// Enough for any honest exercise, and little enough for a classroom's computer.
    pub const DEFAULT_MEMORY_BYTES: usize = 1 << 30;
    /// Far more than an honest test takes, and little enough to wait for.
    pub const DEFAULT_TEST_TIME: Duration = Duration::from_secs(10);
}

impl Default for Budgets {
    fn default() -> Self {
        Self { time: None, steps: None, memory_bytes: Self::DEFAULT_MEMORY_BYTES, stress_collector: false }
    }
}

/// When the budgets of time and of steps will be used up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline {
    time: Option<Duration>,
    pub last_step: u64,
}

impl Deadline {
    pub const NEVER: Self = Self { time: None, last_step: u64::MAX };

    pub fn after(budgets: &Budgets, host: &dyn Host, heap: &Heap) -> Self {
        Self {
            time: budgets.time.and_then(|time| host.now().checked_add(time)),
            last_step: heap.steps().saturating_add(budgets.steps.unwrap_or(u64::MAX)),
        }
    }

    pub fn time_left(self, host: &dyn Host) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(host.now()))
    }

    pub fn poll(self, host: &mut dyn Host, heap: &Heap) -> Result<(), Fault> {
        if host.take_interruption() {
            Err(Stop::Interrupted.into())
        } else if heap.steps() > self.last_step {
            Err(Stop::OutOfSteps.into())
        } else if self.time.is_some_and(|time| host.now() >= time) {
            Err(Stop::OutOfTime.into())
        } else {
            Ok(())
        }
    }
}
