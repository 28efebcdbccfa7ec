//! Where objects live: one vector of words, filled from the front and compacted by the collector.
//!
//! An object is a header and then its slots, and a value points at the header. Allocating never collects; it only
//! runs the fuel out, so that the next safe point does.

mod collector;
mod difference;
mod lists;
mod loops;
mod memo;
mod ranks;
mod strings;
mod table;
mod tables;
mod texts;

pub use difference::Difference;
use memo::{Memo, WATCHED};
pub use table::{KeyKind, Part, Table};
use texts::Buffer;

use super::{Budgets, ClassId, Fault, Stop, Value};
use crate::bytecode::{FunctionId, Slot};

/// How many calls and loop turns go by between two looks at the clock and at Ctrl-C.
const FUEL: i32 = 4096;

/// The most steps that one piece of a native's work counts for.
const MOST_SPENT: usize = 1 << 24;

/// The heap is collected no sooner than this many words, which fit in a processor's cache.
const FIRST_THRESHOLD: usize = 1 << 16;

/// Places are 32 bits, and a header needs one more of them.
const MAX_BYTES: usize = (u32::MAX as usize / 8).saturating_mul(size_of::<Value>());

#[derive(Clone, Debug)]
pub struct Heap {
    /// Exceptions that the program survived, kept until they are shown.
    pub reported: Vec<Value>,
    pub(super) words: Vec<Value>,
    tables: Vec<Table>,
    buffers: Vec<Buffer>,
    /// What the tables and the buffers take.
    outer_words: usize,
    memo: Memo,
    /// The length of `words` from which a collection is due.
    threshold: usize,
    /// The bytes in use after the last collection.
    live_bytes: usize,
    budget_bytes: usize,
    is_stressed: bool,
    last_identity: u32,
    fuel: i32,
    /// The steps that will have been taken when no fuel is left.
    steps_when_empty: u64,
}

impl Default for Heap {
    fn default() -> Self {
        Self {
            reported: Vec::new(),
            words: Vec::new(),
            tables: Vec::new(),
            buffers: vec![Buffer::default()],
            outer_words: 0,
            memo: Memo::default(),
            threshold: FIRST_THRESHOLD,
            live_bytes: 0,
            budget_bytes: Budgets::DEFAULT_MEMORY_BYTES,
            is_stressed: false,
            last_identity: 0,
            fuel: FUEL,
            steps_when_empty: FUEL as u64,
        }
    }
}

impl Heap {
    /// An object with these slots.
    #[inline(always)]
    pub(super) fn allocate(&mut self, class: ClassId, slots: &[Value]) -> Value {
        let (object, header) = self.next_object(class, slots.len());
        // Most objects have few slots, and a copy of a fixed size needs no call.
        match *slots {
            [a] => self.words.extend_from_slice(&[header, a]),
            [a, b] => self.words.extend_from_slice(&[header, a, b]),
            [a, b, c] => self.words.extend_from_slice(&[header, a, b, c]),
            _ => self.words.extend(std::iter::once(header).chain(slots.iter().copied())),
        }
        object
    }

    /// Writes a header. The caller then adds that many words.
    #[inline]
    fn start_object(&mut self, class: ClassId, words: usize) -> Value {
        // Only the arrays of lists start so. They are nobody's to see, so they take no identity.
        let last_identity = self.last_identity;
        let (object, header) = self.next_object(class, words);
        self.last_identity = last_identity;
        self.words.push(Value::raw(0, header.payload()));
        object
    }

    /// The object that is about to be written, and its header: its identity and its size.
    ///
    /// Equal strings are identical, so a string has no identity of its own. It keeps its hash there, once it has one.
    #[inline(always)]
    fn next_object(&mut self, class: ClassId, words: usize) -> (Value, Value) {
        let place = self.words.len();
        if place + 1 + words >= self.threshold {
            self.limit_fuel(0);
        }
        self.last_identity = self.last_identity.wrapping_add(1);
        let identity = if class == ClassId::STRING { 0 } else { self.last_identity };
        (Value::new(class, place as u32), Value::raw(identity, words as u32))
    }

    /// The word at an offset from an object's first slot.
    #[inline(always)]
    pub(super) fn element(&self, object: Value, index: u32) -> Value {
        self.words[object.payload() as usize + 1 + index as usize]
    }

    #[inline(always)]
    pub(super) fn slot(&self, object: Value, slot: Slot) -> Value {
        self.element(object, slot.into())
    }

    #[inline(always)]
    pub(super) fn set_slot(&mut self, object: Value, slot: Slot, value: Value) {
        let place = object.payload() as usize;
        self.words[place + 1 + usize::from(slot)] = value;
        if self.words[place].payload() & WATCHED != 0 {
            self.note_write(object);
        }
    }

    pub(super) fn slots(&self, object: Value) -> &[Value] {
        let place = object.payload() as usize;
        &self.words[place + 1..][..self.size_at(place)]
    }

    #[inline]
    fn size_at(&self, place: usize) -> usize {
        (self.words[place].payload() & !WATCHED) as usize
    }

    /// A field's value, unless it is still pending. The slot must be one of the object's class.
    #[inline]
    pub fn field(&self, object: Value, slot: Slot) -> Option<Value> {
        Some(self.slot(object, slot)).filter(|value| !value.is(ClassId::PENDING))
    }

    /// A number that an object keeps for life, in every copy of the world. It means nothing for a string.
    #[inline]
    pub fn identity(&self, value: Value) -> u32 {
        if value.is_object() { self.words[value.payload() as usize].high() } else { 0 }
    }

    /// The identity of the latest object.
    pub fn last_identity(&self) -> u32 {
        self.last_identity
    }

    /// What `===` answers: equal numbers are identical, and so are equal strings.
    #[inline]
    pub fn identical(&self, a: Value, b: Value) -> bool {
        if a == b {
            !a.is_nan()
        } else {
            a.is(ClassId::STRING) && b.is(ClassId::STRING) && self.bytes_of(a) == self.bytes_of(b)
        }
    }

    #[inline(always)]
    pub fn closure_function(&self, value: Value) -> Option<FunctionId> {
        value.is(ClassId::CLOSURE).then(|| FunctionId(self.slot(value, 0).payload()))
    }

    /// The memory in use, garbage included.
    pub fn bytes(&self) -> usize {
        (self.words.len() + self.outer_words) * size_of::<Value>()
    }

    /// The memory that has been taken since the last collection.
    pub fn new_bytes(&self) -> usize {
        self.bytes().saturating_sub(self.live_bytes)
    }

    pub fn budget_bytes(&self) -> usize {
        self.budget_bytes
    }

    /// Refuses to build something that the memory budget has no room for.
    ///
    /// What is in use may be garbage, so it is let go up to twice the budget; the next safe point settles it.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        let is_too_much = bytes > self.budget_bytes || self.bytes() + bytes > self.budget_bytes.saturating_mul(2);
        if is_too_much { Err(Stop::OutOfMemory.into()) } else { Ok(()) }
    }

    /// Counts memory that is outside `words` towards the next collection.
    #[inline]
    fn charge(&mut self, words: usize) {
        self.outer_words += words;
        self.threshold = self.threshold.saturating_sub(words);
        if self.wants_collection() {
            self.limit_fuel(0);
        }
    }

    /// Counts a native's work as this many calls, so that the budgets are looked at in time.
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.fuel = self.fuel.saturating_sub(steps.min(MOST_SPENT) as i32).max(i32::MIN / 2);
    }

    /// The calls, loop turns and natives' work that it took to get this world. It is the same on any computer.
    pub fn steps(&self) -> u64 {
        self.steps_when_empty.wrapping_add_signed(-i64::from(self.fuel))
    }

    /// Spends one step, and answers whether a safe point is due.
    #[inline(always)]
    pub(super) fn burn_fuel(&mut self) -> bool {
        self.fuel = self.fuel.wrapping_sub(1);
        self.fuel < 0
    }

    pub(super) fn refuel(&mut self) {
        (self.steps_when_empty, self.fuel) = (self.steps() + FUEL as u64, FUEL);
    }

    /// Has a safe point come after at most so many more steps.
    #[inline]
    pub(super) fn limit_fuel(&mut self, steps: u64) {
        let excess = (i64::from(self.fuel) - steps.min(FUEL as u64) as i64).max(0);
        self.fuel -= excess as i32;
        self.steps_when_empty -= excess as u64;
    }

    pub(super) fn obey(&mut self, budgets: &Budgets) {
        self.budget_bytes = budgets.memory_bytes.min(MAX_BYTES);
        self.is_stressed = budgets.stress_collector;
        self.plan_collection();
    }

    pub(super) fn wants_collection(&self) -> bool {
        self.words.len() >= self.threshold
    }

    /// A world that is already past its budget may go on for as long as it doesn't grow, so that it can be mended.
    pub(super) fn is_over_budget(&mut self) -> bool {
        let is_over = self.live_bytes > self.budget_bytes;
        self.live_bytes = self.live_bytes.min(self.budget_bytes);
        is_over
    }

    /// Lets the heap double, but not go far past its budget unnoticed.
    fn plan_collection(&mut self) {
        let [live, budget] = [self.live_bytes, self.budget_bytes].map(|bytes| bytes / size_of::<Value>());
        // Under stress a large heap still gets some slack, or the tests would take the square of its size.
        let due = if self.is_stressed {
            live + 1 + live.saturating_sub(1 << 12) / 4
        } else {
            // It is rounded so that a replay, whose stack may keep a little more alive, collects at the same steps.
            live + live.max(1).next_multiple_of(FIRST_THRESHOLD)
        };
        self.threshold = due.min(live.max(budget) + budget / 8).saturating_sub(self.outer_words);
    }
}
