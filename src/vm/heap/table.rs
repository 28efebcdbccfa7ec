//! The entries of a set or a dictionary, in the order in which they were added, with an index by hash.
//!
//! The index is open addressing over the entries' positions. A general hash table takes twice the instructions for a
//! search here, and needs tombstones of its own where this one has the entries' gaps.

use std::collections::VecDeque;

use crate::vm::{ClassId, Value};

/// What an entry costs, with its share of the index and of the room to spare.
pub(super) const WORDS_PER_ENTRY: usize = 5;
pub(super) const WORDS_PER_TABLE: usize = 16;

/// A place in the index that no entry has.
const FREE: u32 = u32::MAX;

const GAP: Entry = Entry { key: Value::DECLINED, value: Value::BLANK, hash: 0, kind: KeyKind::Loose };

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A removed entry leaves a gap, so that the others keep their positions until there are too many gaps.
    entries: Vec<Entry>,
    /// Empty, or a power of two in size and at most half full.
    index: Vec<u32>,
    /// The positions of the entries that aren't hashed, in order.
    loose: VecDeque<u32>,
    /// How many of those are indexed records.
    records: usize,
    length: usize,
    /// Every entry before this position is a gap.
    first: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// Its `==` is built in.
    Hashed,
    /// A loose key whose `==` compares its fields, all of them constant and hashable. It is indexed by them.
    Record,
    /// Only the library can compare it, by sending it messages.
    Loose,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: Value,
    pub value: Value,
    pub hash: u32,
    pub kind: KeyKind,
}

impl Table {
    pub(super) const EMPTY: Self =
        Self { entries: Vec::new(), index: Vec::new(), loose: VecDeque::new(), records: 0, length: 0, first: 0 };

    pub fn len(&self) -> usize {
        self.length
    }

    /// Each key and its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        self.entries[self.first..].iter().filter(|entry| entry.key != GAP.key).map(|entry| (entry.key, entry.value))
    }

    /// The position and the key of each loose entry, in order. A position is good until an entry is added or removed.
    pub fn loose_keys(&self) -> impl ExactSizeIterator<Item = (usize, Value)> {
        self.loose.iter().map(|&position| (position as usize, self.entries[position as usize].key))
    }

    #[inline]
    pub fn value_at(&self, position: usize) -> Value {
        self.entries[position].value
    }

    /// The keys and the values, alternating.
    pub(in crate::vm) fn flat(&self) -> Vec<Value> {
        self.iter().flat_map(|(key, value)| [key, value]).collect()
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.iter_mut().flat_map(|entry| [&mut entry.key, &mut entry.value])
    }

    pub(super) fn words(&self) -> usize {
        WORDS_PER_TABLE + self.entries.len() * WORDS_PER_ENTRY
    }

    /// Whether every loose key is an indexed record of this class.
    pub fn indexes_records_of(&self, class: ClassId) -> bool {
        self.records == self.loose.len() && self.loose_keys().next().is_none_or(|(_, key)| key.is(class))
    }

    #[inline(always)]
    pub(super) fn value_mut(&mut self, position: usize) -> &mut Value {
        &mut self.entries[position].value
    }

    /// The position of the indexed entry with this hash whose key passes the test.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, is_it: impl Fn(&Entry) -> bool) -> Option<usize> {
        let mask = self.index.len().wrapping_sub(1);
        let mut place = hash as usize & mask;
        loop {
            let position = *self.index.get(place)? as usize;
            let entry = self.entries.get(position)?;
            if entry.hash == hash && is_it(entry) {
                return Some(position);
            }
            place = (place + 1) & mask;
        }
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry) {
        if 2 * self.entries.len() >= self.index.len() {
            self.rebuild();
        }
        self.entries.push(entry);
        self.length += 1;
        self.register(self.entries.len() - 1);
    }

    pub(super) fn remove(&mut self, position: usize) {
        self.records -= usize::from(std::mem::replace(&mut self.entries[position], GAP).kind == KeyKind::Record);
        self.length -= 1;
        if let Ok(found) = self.loose.binary_search(&(position as u32)) {
            self.loose.remove(found);
        }
        self.first += self.entries[self.first..].iter().take_while(|entry| entry.key == GAP.key).count();
        if self.entries.len() > 4 * self.length + 8 {
            self.rebuild();
        }
    }

    /// Closes the gaps, and makes an index with room for at least half as many entries again.
    #[inline(never)]
    fn rebuild(&mut self) {
        self.entries.retain(|entry| entry.key != GAP.key);
        self.index = vec![FREE; (3 * self.length + 5).next_power_of_two()];
        self.loose.clear();
        (self.records, self.first) = (0, 0);
        (0..self.length).for_each(|position| self.register(position));
    }

    #[inline(always)]
    fn register(&mut self, position: usize) {
        let Entry { hash, kind, .. } = self.entries[position];
        if kind != KeyKind::Hashed {
            self.loose.push_back(position as u32);
            self.records += usize::from(kind == KeyKind::Record);
        }
        if kind != KeyKind::Loose {
            let mask = self.index.len() - 1;
            let mut place = hash as usize & mask;
            while self.index[place] != FREE {
                place = (place + 1) & mask;
            }
            self.index[place] = position as u32;
        }
    }
}
