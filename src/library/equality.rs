//! Looks for a value without sending `==`, when it is certain what `==` would answer.

use crate::bytecode::{Class, Field};
use crate::vm::{Call, KeyKind, Value};

/// The library's classes whose `==` compares each field and does nothing else.
const RECORDS: [&str; 4] = ["Pair", "Date", "Position", "MutablePosition"];

/// Comparing this many values costs about as much as a call.
const COMPARISONS_PER_STEP: usize = 4;

pub enum Search {
    Found(usize),
    Absent,
    /// Only sending `==` can tell.
    Undecided,
}

impl From<Option<usize>> for Search {
    fn from(position: Option<usize>) -> Self {
        position.map_or(Self::Absent, Self::Found)
    }
}

impl Search {
    #[inline]
    pub fn or_else(self, slower: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Undecided) { slower() } else { self }
    }

    /// What a native that tells whether the value is there answers.
    #[inline]
    pub fn answer(self) -> Value {
        match self {
            Self::Found(_) => Value::TRUE,
            Self::Absent => Value::FALSE,
            Self::Undecided => Value::DECLINED,
        }
    }
}

/// The first of the candidates, each with its position, that equals a value which isn't hashable.
pub fn search_loose(call: &Call, wanted: Value, candidates: impl Iterator<Item = (usize, Value)>) -> Search {
    let class = call.class_of(wanted);
    if !is_record(call, class) {
        return Search::Undecided;
    }
    let slots = 0..class.fields.len() as u16;
    let field = |record, slot| call.heap.field(record, slot).filter(|&value| call.is_hashable(value));
    let are_equal = |candidate: Value| {
        if candidate.class() != wanted.class() {
            return None;
        }
        for slot in slots.clone() {
            if !call.heap.identical(field(wanted, slot)?, field(candidate, slot)?) {
                return Some(false);
            }
        }
        Some(true)
    };
    for (position, candidate) in candidates {
        match are_equal(candidate) {
            Some(false) => {}
            Some(true) => return Search::Found(position),
            None => return Search::Undecided,
        }
    }
    Search::Absent
}

/// How a set or a dictionary can find this key again.
#[inline]
pub fn key_kind(call: &Call, key: Value) -> KeyKind {
    if call.is_hashable(key) {
        return KeyKind::Hashed;
    }
    let class = call.class_of(key);
    let is_fixed =
        |field: &Field| field.is_const && call.heap.field(key, field.slot).is_some_and(|it| call.is_hashable(it));
    if is_record(call, class) && class.fields.values().all(is_fixed) { KeyKind::Record } else { KeyKind::Loose }
}

/// Counts a search among this many values against the time budget.
#[inline]
pub fn spend_on_search(call: &mut Call, candidates: usize) {
    call.heap.spend(candidates / COMPARISONS_PER_STEP);
}

fn is_record(call: &Call, class: &Class) -> bool {
    let program = call.program();
    program.is_library(class.module)
        && program[class.module].name().is_some_and(|name| RECORDS.contains(&name.as_str()))
}
