//! What the machine needs from outside, and how much a program may use.

use std::time::Duration;

/// The clock, randomness, the console and Ctrl-C.
pub trait Host {
    fn print(&mut self, text: &str);
    /// A line without its end, or nothing once the input is over.
    fn read_line(&mut self) -> Option<String>;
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
    pub memory_bytes: usize,
    /// Collects garbage at every chance, to bring out the collector's faults in tests.
    pub stress_collector: bool,
}

impl Budgets {
    /// Enough for any honest exercise, and little enough for a classroom's computer.
    pub const DEFAULT_MEMORY_BYTES: usize = 1 << 30;
}

impl Default for Budgets {
    fn default() -> Self {
        Self { time: None, memory_bytes: Self::DEFAULT_MEMORY_BYTES, stress_collector: false }
    }
}
