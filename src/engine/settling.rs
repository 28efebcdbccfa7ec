//! Gives the unread fields of a world their values before its tests start.
//!
//! On the official Wollok, the initializer of an object that is older than a test sees the world as it was before
//! the test changed it. Reading such fields beforehand gives the same values. An initializer that changes anything,
//! fails or reaches outside the world is left for whoever reads its field.

use indexmap::IndexSet;

use super::Session;
use crate::bytecode::FunctionId;

/// An initializer may make objects with unread fields of their own, without end.
const MAX_GENERATIONS: usize = 6;
const MAX_FIELDS: usize = 10_000;

/// How long one try may run.
const MAX_STEPS: u64 = 400_000;

impl Session {
    /// Reads each unread field whose initializer does nothing but give a value.
    pub fn settle(&mut self) {
        if self.machine.world().unread().is_empty() {
            return;
        }
        self.set_up_library();
        let mut left_alone: IndexSet<FunctionId> = IndexSet::new();
        for _ in 0..MAX_GENERATIONS {
            let unread = self.machine.world().unread();
            let initializers = unread.iter().map(|&(initializer, ..)| initializer);
            let untried: IndexSet<FunctionId> = initializers.filter(|it| !left_alone.contains(it)).collect();
            if untried.is_empty() || unread.len() > MAX_FIELDS {
                break;
            }
            // Each try copies the world, and most worlds need just this one.
            if !self.read_if_harmless(|it| untried.contains(&it)) {
                left_alone.extend(untried.iter().filter(|&&one| !self.read_if_harmless(|it| it == one)));
            }
        }
    }

    /// Reads all the fields that wait for some initializers, and takes that back unless nothing else came of it.
    fn read_if_harmless(&mut self, is_chosen: impl Fn(FunctionId) -> bool) -> bool {
        let before = self.snapshot();
        let waiting = before.unread().into_iter().filter(|&(initializer, ..)| is_chosen(initializer));
        let fields: Vec<_> = waiting.map(|(_, object, slot)| (object, slot)).collect();
        let (were_read, attempts) = self.sealed_but_covered(MAX_STEPS, |machine| {
            fields.len() <= MAX_FIELDS && machine.read_fields(&fields).is_ok()
        });
        let is_harmless = were_read
            && attempts.printed.is_empty()
            && attempts.draws == 0
            && self.heap().reported.len() == before.heap.reported.len()
            && self.machine.unread_in(&before, u32::MAX).is_some();
        if !is_harmless {
            self.restore(before);
        }
        is_harmless
    }
}
