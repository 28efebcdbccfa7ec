//! Copies of a run at some of its moments, within a bound: close together near the present, and sparse far from it.

use std::collections::VecDeque;

use super::timeline::{Cursor, Time};
use crate::engine::TapeMark;
use crate::vm::Run;

/// More than these would only take memory, since a replay leaves new ones behind it.
const MAX_OPTIONAL: usize = 128;
/// With fewer, going back would be slow, and it is better to forget the oldest.
const MIN_OPTIONAL: usize = 8;

pub struct Checkpoint {
    pub cursor: Cursor,
    pub run: Run,
    pub tape: TapeMark,
    /// No replay from an earlier one leads to it.
    pub is_anchor: bool,
}

/// In order of time.
#[derive(Default)]
pub struct Checkpoints {
    all: VecDeque<Checkpoint>,
    bytes: usize,
}

impl Checkpoint {
    pub fn time(&self) -> Time {
        self.cursor.time
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.run.bytes()
    }
}

impl Checkpoints {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn get(&self, index: usize) -> Option<&Checkpoint> {
        self.all.get(index)
    }

    /// The last of those that pass a test, which must come before all that don't.
    pub fn last_where(&self, test: impl Fn(&Checkpoint) -> bool) -> Option<&Checkpoint> {
        self.all.get(self.all.partition_point(test).checked_sub(1)?)
    }

    pub fn first_from(&self, time: Time) -> Option<&Checkpoint> {
        self.all.get(self.all.partition_point(|it| it.time() < time))
    }

    pub fn insert(&mut self, checkpoint: Checkpoint) {
        self.bytes += checkpoint.bytes();
        self.all.insert(self.all.partition_point(|it| it.time() <= checkpoint.time()), checkpoint);
    }

    pub fn remove(&mut self, index: usize) {
        self.bytes -= self.all.remove(index).map_or(0, |it| it.bytes());
    }

    pub fn drop_after(&mut self, time: Time) {
        while self.all.back().is_some_and(|last| last.time() > time) {
            self.remove(self.all.len() - 1);
        }
    }

    /// Drops those that are least missed, which loses nothing but time, until they fit or few are left.
    pub fn thin(&mut self, now: Time, max_bytes: usize) {
        loop {
            let optional = (1..self.all.len().saturating_sub(1)).filter(|&index| !self.all[index].is_anchor);
            let most = if self.bytes > max_bytes { MIN_OPTIONAL } else { MAX_OPTIONAL };
            if self.all.len() <= most || optional.clone().count() <= most {
                return;
            }
            let steps = |index: usize| self.all[index].time().steps;
            let loss =
                |&it: &usize| (steps(it + 1) - steps(it - 1)) as f64 / (steps(it).abs_diff(now.steps) + 1) as f64;
            let Some(index) = optional.min_by(|a, b| loss(a).total_cmp(&loss(b))) else { return };
            self.remove(index);
        }
    }
}
