//! Cuts a machine off from the outside, for code that the tool runs and that the user must not notice.

use std::any::Any;
use std::time::Duration;

use super::host::Deadline;
use super::{Budgets, Driver, Host, Machine, Observer};

/// Steps of the golden ratio spread the draws evenly, so that code which draws until it is lucky ends.
const STRIDE: f64 = 0.618_033_988_749_895;
/// What is printed past this many bytes is dropped.
const MAX_PRINTED_BYTES: usize = 1 << 16;

/// What a sealed machine gets back when it is unsealed.
#[must_use]
pub struct Seal {
    budgets: Budgets,
    deadline: Deadline,
    driver: Option<Box<dyn Driver>>,
    observer: Option<Box<dyn Observer>>,
}

/// What sealed code asked of the outside.
#[derive(Default)]
pub struct Attempts {
    pub printed: String,
    /// How often it drew on chance or on the input.
    pub draws: usize,
}

/// A host that lets nothing through but the date.
#[derive(Default)]
struct Sealed {
    outer: Option<Box<dyn Host>>,
    attempts: Attempts,
}

impl Machine {
    /// Until it is unsealed nothing that runs is recorded, traced or heard outside, and the only clock is of steps.
    pub fn seal(&mut self, steps: u64) -> Seal {
        self.cover_host(|outer| Sealed { outer: Some(outer), ..Sealed::default() });
        let (driver, observer) = (self.driver.take(), self.observer.take());
        let seal = Seal { budgets: self.budgets, deadline: self.deadline, driver, observer };
        self.budgets = Budgets { time: None, steps: Some(steps), ..self.budgets };
        self.restart_clock();
        seal
    }

    pub fn unseal(&mut self, seal: Seal) -> Attempts {
        Seal { budgets: self.budgets, deadline: self.deadline, driver: self.driver, observer: self.observer } = seal;
        self.uncover_host(|it: Sealed| (it.outer.unwrap_or_else(|| Box::<Sealed>::default()), it.attempts))
    }

    fn take_host(&mut self) -> Box<dyn Host> {
        let stand_in: Box<dyn Host> = Box::<Sealed>::default();
        std::mem::replace(&mut self.host, stand_in)
    }

    /// Puts a host in front of the one that it has.
    pub fn cover_host<H: Host>(&mut self, cover: impl FnOnce(Box<dyn Host>) -> H) {
        let outer = self.take_host();
        self.host = Box::new(cover(outer));
    }

    /// Takes apart the host that was last put in front, into the one behind it and what there is to keep.
    pub fn uncover_host<H: Host, T>(&mut self, uncover: impl FnOnce(H) -> (Box<dyn Host>, T)) -> T {
        let cover = self.take_host();
        let Ok(cover) = (cover as Box<dyn Any>).downcast() else {
            unreachable!("hosts are taken off in the order that they went on")
        };
        let kept;
        (self.host, kept) = uncover(*cover);
        kept
    }
}

impl Host for Sealed {
    fn print(&mut self, text: &str) {
        let room = MAX_PRINTED_BYTES - self.attempts.printed.len();
        self.attempts.printed += &text[..text.floor_char_boundary(room)];
    }

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        self.attempts.draws += 1;
        None
    }

    fn random(&mut self) -> f64 {
        self.attempts.draws += 1;
        ((self.attempts.draws - 1) as f64 * STRIDE).fract()
    }

    fn today(&self) -> jiff::civil::Date {
        self.outer.as_ref().map_or(jiff::civil::Date::ZERO, |outer| outer.today())
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn take_interruption(&mut self) -> bool {
        false
    }
}
