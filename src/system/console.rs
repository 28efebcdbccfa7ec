//! The real [`Host`]: where a program prints and reads, its dice, its clock and its Ctrl-C.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Stream, interruption, lines};
use crate::dialogue::append_keeping_end;
use crate::report::printable;
use crate::vm::Host;

/// Diverted output that nobody takes is dropped, oldest first, past this many bytes.
const MAX_DIVERTED_BYTES: usize = 1 << 20;

/// A handle on a program's surroundings. Its clones share them, so one can be kept while a session has another.
#[derive(Clone)]
pub struct Console(Rc<Shared>);

/// Answers a line that the user types, or nothing on Ctrl-C and Ctrl-D.
pub type Keyboard = Box<dyn Fn() -> Option<String>>;

/// Hears what a program prints.
pub type Listener = Box<dyn Fn(&str)>;

struct Shared {
    /// Without one the program is sealed off: it prints nowhere and reads nothing.
    stream: Option<Stream>,
    is_terminal: bool,
    /// Nobody was there to read what it last printed.
    is_unheard: Cell<bool>,
    diverted: RefCell<Option<String>>,
    keyboard: OnceCell<Keyboard>,
    listener: OnceCell<Listener>,
    seed: Option<u64>,
    dice: RefCell<fastrand::Rng>,
    started: Instant,
}

impl Console {
    /// A console that prints to a stream and reads standard input.
    pub fn new(stream: Stream, seed: Option<u64>) -> Self {
        Self::on(Some(stream), seed)
    }

    /// A console that prints nowhere, and whose input is over.
    pub fn sealed(seed: Option<u64>) -> Self {
        Self::on(None, seed)
    }

    fn on(stream: Option<Stream>, seed: Option<u64>) -> Self {
        Self(Rc::new(Shared {
            stream,
            is_terminal: stream.is_some_and(Stream::is_terminal),
            is_unheard: Cell::new(false),
            diverted: RefCell::default(),
            keyboard: OnceCell::new(),
            listener: OnceCell::new(),
            seed,
            dice: RefCell::new(seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)),
            started: Instant::now(),
        }))
    }

    /// From now on the program's lines come from here, and not straight from standard input.
    pub fn read_from(&self, keyboard: Keyboard) {
        _ = self.0.keyboard.set(keyboard);
    }

    /// From now on all that the program prints also goes here, at once.
    pub fn copy_to(&self, listener: Listener) {
        _ = self.0.listener.set(listener);
    }

    /// Keeps what the program prints for [`Self::take_diverted`], and gives it no input, until [`Self::restore`].
    pub fn divert(&self) {
        self.0.diverted.borrow_mut().get_or_insert_default();
    }

    pub fn take_diverted(&self) -> String {
        self.0.diverted.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Prints to the stream again. What was diverted and not taken is dropped.
    pub fn restore(&self) {
        self.0.diverted.take();
    }

    /// Writes to the stream alone.
    pub fn write(&self, text: &str) {
        if let Some(stream) = self.0.stream {
            stream.write(&if self.0.is_terminal { printable(text) } else { text.into() });
            self.0.is_unheard.set(stream == Stream::Output && Stream::is_output_closed());
        }
    }

    /// With a seed, starts its random choices over.
    pub fn reseed(&self) {
        if let Some(seed) = self.0.seed {
            self.0.dice.borrow_mut().seed(seed);
        }
    }
}

impl Host for Console {
    fn print(&mut self, text: &str) {
        if let Some(listener) = self.0.listener.get() {
            listener(text);
        }
        if let Some(kept) = self.0.diverted.borrow_mut().as_mut() {
            append_keeping_end(kept, text, MAX_DIVERTED_BYTES, "");
        } else {
            self.write(text);
        }
    }

    fn read_line(&mut self, patience: Option<Duration>) -> Option<String> {
        if self.0.stream.is_none() || self.0.diverted.borrow().is_some() {
            return None;
        }
        if let Some(keyboard) = self.0.keyboard.get() {
            return keyboard();
        }
        Some(interruption::waiting(|| lines::next(patience))?.trim_end_matches('\n').to_owned())
    }

    fn random(&mut self) -> f64 {
        self.0.dice.borrow_mut().f64()
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::ZonedDateTime::now().date()
    }

    fn now(&self) -> Duration {
        self.0.started.elapsed()
    }

    /// A program that prints for ever also stops once nobody reads it.
    fn take_interruption(&mut self) -> bool {
        interruption::take() || self.0.is_unheard.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_repeats_its_choices_from_each_reseeding() {
        let mut console = Console::sealed(Some(7));
        let first = [console.random(), console.random()];
        console.reseed();
        assert_ne!(first[0], first[1]);
        assert_eq!([console.random(), console.random()], first);
    }

    #[test]
    fn diverted_output_keeps_its_end_within_a_bound() {
        let console = Console::sealed(None);
        console.divert();
        console.clone().print(&"ñ".repeat(MAX_DIVERTED_BYTES));
        console.clone().print("fin");
        let kept = console.take_diverted();
        assert!(kept.len() <= MAX_DIVERTED_BYTES && kept.ends_with("ñfin"));
        assert_eq!(console.take_diverted(), "");
    }
}
