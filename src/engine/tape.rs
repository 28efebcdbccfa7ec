//! Records what a program reads from outside, and plays it back, so that a run can be repeated.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::vm::{Host, Machine};

/// Something that another run might have got otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    /// The bits of the number, which no format rounds.
    Chance(u64),
    Date(i16, i8, i8),
    Line(Option<Box<str>>),
}

/// How many readings and how many prints have gone by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TapeMark {
    readings: usize,
    prints: usize,
}

/// A run gets the readings that are ahead on the tape, and then new ones, which are added. Nothing is printed twice.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    readings: VecDeque<Reading>,
    /// How many earlier readings have been dropped.
    forgotten: usize,
    text_bytes: usize,
    place: TapeMark,
    printed: usize,
    /// Nothing is printed, and what isn't on the tape is made up.
    pub is_muted: bool,
    /// Ctrl-C is left for later.
    pub is_deaf: bool,
}

impl Tape {
    pub fn playing(readings: Vec<Reading>) -> Self {
        let text_bytes = readings.iter().map(Reading::text_bytes).sum();
        Self { readings: readings.into(), text_bytes, ..Self::default() }
    }

    pub fn into_readings(self) -> Vec<Reading> {
        self.readings.into()
    }

    pub fn mark(&self) -> TapeMark {
        self.place
    }

    pub fn wind_to(&mut self, mark: TapeMark) {
        self.place = mark;
    }

    /// Drops all that is ahead, so that what comes next is new.
    pub fn cut(&mut self) {
        let kept = self.place.readings.saturating_sub(self.forgotten).min(self.readings.len());
        self.text_bytes -= self.readings.drain(kept..).map(|it| it.text_bytes()).sum::<usize>();
        (self.place.readings, self.printed) = (self.forgotten + kept, self.place.prints);
    }

    /// Drops the last reading if it is a line that never came, as when Ctrl-C ends the wait for it.
    pub fn forget_missing_line(&mut self) {
        self.readings.pop_back_if(|last| *last == Reading::Line(None));
    }

    pub fn forget_before(&mut self, mark: TapeMark) {
        let count = mark.readings.saturating_sub(self.forgotten).min(self.readings.len());
        self.text_bytes -= self.readings.drain(..count).map(|it| it.text_bytes()).sum::<usize>();
        self.forgotten += count;
    }

    pub fn bytes(&self) -> usize {
        self.readings.len() * size_of::<Reading>() + self.text_bytes
    }

    /// Puts it between a machine and its host, until it is [ejected](Self::eject).
    pub fn insert(self, machine: &mut Machine) {
        machine.cover_host(|outer| Taped { outer, tape: RefCell::new(self) });
    }

    pub fn eject(machine: &mut Machine) -> Self {
        machine.uncover_host(|taped: Taped| (taped.outer, taped.tape.into_inner()))
    }

    fn next(&mut self, read: impl FnOnce() -> Reading) -> Option<&Reading> {
        let index = self.place.readings.checked_sub(self.forgotten)?;
        if index == self.readings.len() && !self.is_muted {
            let reading = read();
            self.text_bytes += reading.text_bytes();
            self.readings.push_back(reading);
        }
        self.readings.get(index).inspect(|_| self.place.readings += 1)
    }
}

impl Reading {
    fn text_bytes(&self) -> usize {
        if let Self::Line(Some(line)) = self { line.len() } else { 0 }
    }
}

impl Session {
    /// Does something with a tape between the program and the outside.
    pub fn with_tape<T>(&mut self, tape: &mut Tape, action: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::take(tape).insert(&mut self.machine);
        let result = action(self);
        *tape = Tape::eject(&mut self.machine);
        result
    }
}

/// A reading of the wrong kind, or out of range, means that the run has strayed. Any answer will do then.
struct Taped {
    outer: Box<dyn Host>,
    tape: RefCell<Tape>,
}

impl Host for Taped {
    fn print(&mut self, text: &str) {
        let tape = self.tape.get_mut();
        tape.place.prints += 1;
        if tape.place.prints > tape.printed && !tape.is_muted {
            tape.printed = tape.place.prints;
            self.outer.print(text);
        }
    }

    fn read_line(&mut self, patience: Option<Duration>) -> Option<String> {
        match self.tape.get_mut().next(|| Reading::Line(self.outer.read_line(patience).map(Box::from)))? {
            Reading::Line(line) => line.as_deref().map(str::to_owned),
            _ => None,
        }
    }

    fn random(&mut self) -> f64 {
        match self.tape.get_mut().next(|| Reading::Chance(self.outer.random().to_bits())) {
            Some(&Reading::Chance(bits)) if (0.0..1.0).contains(&f64::from_bits(bits)) => f64::from_bits(bits),
            _ => 0.5,
        }
    }

    fn today(&self) -> jiff::civil::Date {
        let read = || {
            let today = self.outer.today();
            Reading::Date(today.year(), today.month(), today.day())
        };
        match self.tape.borrow_mut().next(read) {
            Some(&Reading::Date(year, month, day)) => jiff::civil::Date::new(year, month, day).unwrap_or_default(),
            _ => jiff::civil::Date::ZERO,
        }
    }

    fn now(&self) -> Duration {
        self.outer.now()
    }

    fn take_interruption(&mut self) -> bool {
        !self.tape.get_mut().is_deaf && self.outer.take_interruption()
    }
}
