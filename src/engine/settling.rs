//! Gives the unread fields of a world their values before its tests start.
//!
//! On the official Wollok, the initializer of an object that is older than a test sees the world as it was before
//! the test changed it. Reading such fields beforehand gives the same values. An initializer that changes anything,
//! fails or reaches outside the world is left for whoever reads its field.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use indexmap::IndexSet;

use super::Session;
use crate::bytecode::FunctionId;
use crate::vm::{Budgets, Host};

/// An initializer may make objects with unread fields of their own, without end.
const MAX_GENERATIONS: usize = 6;
const MAX_FIELDS: usize = 10_000;

/// How many times the machine may look at the clock while it tries one initializer.
const MAX_LOOKS: u64 = 100;

impl Session {
    /// Reads each unread field whose initializer does nothing but give a value.
    pub fn settle(&mut self) {
        if self.machine.world().unread().is_empty() {
            return;
        }
        self.set_up_library();

        let (budgets, was_reached) = (self.budgets(), Rc::new(Cell::new(false)));
        self.set_budgets(Budgets { time: Some(Duration::from_millis(MAX_LOOKS)), ..budgets });
        let today = self.machine.host.today();
        let host = self.replace_host(Box::new(Sealed { was_reached: Rc::clone(&was_reached), today, looks: 0 }));
        let mut left_alone: IndexSet<FunctionId> = IndexSet::new();
        for _ in 0..MAX_GENERATIONS {
            let unread = self.machine.world().unread();
            let initializers = unread.iter().map(|&(initializer, ..)| initializer);
            let untried: IndexSet<FunctionId> = initializers.filter(|it| !left_alone.contains(it)).collect();
            if untried.is_empty() || unread.len() > MAX_FIELDS {
                break;
            }
            // Each try copies the world, and most worlds need just this one.
            if !self.read_if_harmless(|it| untried.contains(&it), &was_reached) {
                left_alone.extend(untried.iter().filter(|&&one| !self.read_if_harmless(|it| it == one, &was_reached)));
            }
        }
        self.replace_host(host);
        self.set_budgets(budgets);
    }

    /// Reads all the fields that wait for some initializers, and takes that back unless nothing else came of it.
    fn read_if_harmless(&mut self, is_chosen: impl Fn(FunctionId) -> bool, was_reached: &Cell<bool>) -> bool {
        let before = self.snapshot();
        let waiting = before.unread().into_iter().filter(|&(initializer, ..)| is_chosen(initializer));
        let fields: Vec<_> = waiting.map(|(_, object, slot)| (object, slot)).collect();
        was_reached.set(false);
        self.machine.restart_clock();
        let is_harmless = fields.len() <= MAX_FIELDS
            && self.machine.read_fields(&fields).is_ok()
            && !was_reached.get()
            && self.heap().reported.len() == before.heap.reported.len()
            && self.machine.unread_in(&before, u32::MAX).is_some();
        if !is_harmless {
            self.restore(before);
        }
        is_harmless
    }
}

/// A host that lets nothing through, and notes that it was asked to. Its clock counts steps, so results repeat.
struct Sealed {
    was_reached: Rc<Cell<bool>>,
    today: jiff::civil::Date,
    looks: u64,
}

impl Host for Sealed {
    fn print(&mut self, _: &str) {
        self.was_reached.set(true);
    }

    fn read_line(&mut self) -> Option<String> {
        self.was_reached.set(true);
        None
    }

    fn random(&mut self) -> f64 {
        self.was_reached.set(true);
        0.0
    }

    fn today(&self) -> jiff::civil::Date {
        self.today
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.looks)
    }

    fn take_interruption(&mut self) -> bool {
        self.looks += 1;
        false
    }
}
