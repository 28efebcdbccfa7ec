//! The entries of a set or a dictionary, in the order in which they were added, with an index by hash.
//!
//! The index chains the entries themselves. A general hash table takes twice the instructions for a search here, and
//! needs hashes so well mixed that consecutive numbers miss the processor's cache.

use std::collections::VecDeque;

use super::ranks::Ranks;
use crate::vm::{ClassId, Value};

/// What an entry costs, with its share of the index and of the room to spare.
pub(super) const WORDS_PER_ENTRY: usize = 5;
pub(super) const WORDS_PER_TABLE: usize = 24;

/// The end of a chain.
const NONE: u32 = u32::MAX;

/// The key of an entry that was removed.
const GAP: Value = Value::DECLINED;

/// How many of a tag's bits are the hash's. The two above them are the key's kind.
const HASH_BITS: u32 = 30;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A removed entry leaves a gap, so that the others keep their positions until there are too many gaps.
    entries: Vec<Entry>,
    /// The first entry of each chain. It is empty, or a power of two that is at least twice the entries.
    index: Vec<u32>,
    /// The positions of the entries that aren't hashed, in order. Any but the first may have become a gap.
    loose: VecDeque<u32>,
    /// How many entries aren't hashed, and how many of those are indexed records.
    loose_length: usize,
    records: usize,
    length: usize,
    /// Every entry before this position is a gap.
    first: usize,
    /// It covers the entries only as far as [`Self::key_ranked`] has needed.
    ranks: Ranks,
    /// A list of each [`Part`], kept for as long as that is cheap, and never past a collection.
    pub(super) listed: [Option<Value>; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Keys,
    Values,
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

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    key: Value,
    value: Value,
    tag: u32,
    next: u32,
}

#[inline(always)]
fn tag(hash: u32, kind: KeyKind) -> u32 {
    hash & ((1 << HASH_BITS) - 1) | (kind as u32) << HASH_BITS
}

impl Entry {
    fn is(&self, kind: KeyKind) -> bool {
        self.tag >> HASH_BITS == kind as u32
    }
}

/// Whether one can stand for the other. The rest of a table follows from these.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.has_entries_of(other) && self.index.len() == other.index.len() && self.listed == other.listed
    }
}

impl Table {
    pub(super) const EMPTY: Self = Self {
        entries: Vec::new(),
        index: Vec::new(),
        loose: VecDeque::new(),
        loose_length: 0,
        records: 0,
        length: 0,
        first: 0,
        ranks: Ranks::EMPTY,
        listed: [None; 2],
    };

    pub fn len(&self) -> usize {
        self.length
    }

    pub(super) fn has_entries_of(&self, other: &Self) -> bool {
        self.entries == other.entries
    }

    /// Each key and its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        self.iter_from(self.first)
    }

    /// The same, from a position on.
    pub fn iter_from(&self, position: usize) -> impl Iterator<Item = (Value, Value)> {
        self.entries[position..].iter().filter(|entry| entry.key != GAP).map(|entry| (entry.key, entry.value))
    }

    /// The key that has this many before it, which must be fewer than all.
    pub(super) fn key_ranked(&mut self, rank: usize) -> Value {
        if self.first + self.length == self.entries.len() {
            return self.entries[self.first + rank].key;
        }
        self.entries[self.ranks.len()..].iter().for_each(|entry| self.ranks.push(entry.key != GAP));
        self.entries[self.ranks.position_of(rank as u32)].key
    }

    #[inline]
    pub(super) fn key_at(&self, position: usize) -> Value {
        self.entries[position].key
    }

    /// Whether some entries are hashed.
    pub fn has_hashed_keys(&self) -> bool {
        self.loose_length < self.length
    }

    /// The position and the key of each loose entry, in order. A position is good until an entry is added or removed.
    pub fn loose_keys(&self) -> impl Iterator<Item = (usize, Value)> {
        let keys = self.loose.iter().map(|&position| (position as usize, self.key_at(position as usize)));
        keys.filter(|&(_, key)| key != GAP)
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
        self.records == self.loose_length && self.loose_keys().next().is_none_or(|(_, key)| key.is(class))
    }

    #[inline(always)]
    pub(in crate::vm) fn value_mut(&mut self, position: usize) -> &mut Value {
        self.listed[Part::Values as usize] = None;
        &mut self.entries[position].value
    }

    /// The position of the indexed key that is this very word.
    #[inline(always)]
    pub(super) fn find_word(&self, hash: u32, key: Value) -> Option<usize> {
        self.find_in_chain(hash, |entry| entry.key == key)
    }

    /// The position of the entry of this kind and hash whose key passes the test.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, kind: KeyKind, is_it: impl Fn(Value) -> bool) -> Option<usize> {
        self.find_in_chain(hash, |entry| entry.tag == tag(hash, kind) && is_it(entry.key))
    }

    #[inline(always)]
    fn find_in_chain(&self, hash: u32, is_it: impl Fn(&Entry) -> bool) -> Option<usize> {
        let mut position = *self.index.get(hash as usize & self.index.len().wrapping_sub(1))? as usize;
        loop {
            let entry = self.entries.get(position)?;
            if is_it(entry) {
                return Some(position);
            }
            position = entry.next as usize;
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Value, value: Value, hash: u32, kind: KeyKind) {
        if 2 * self.entries.len() >= self.index.len() {
            self.rebuild();
        }
        self.entries.push(Entry { key, value, tag: tag(hash, kind), next: NONE });
        self.length += 1;
        self.register(self.entries.len() - 1);
    }

    pub(super) fn remove(&mut self, position: usize) {
        let removed = self.entries[position];
        self.entries[position] = Entry { key: GAP, value: Value::BLANK, tag: tag(0, KeyKind::Loose), next: NONE };
        if !removed.is(KeyKind::Loose) {
            let bucket = removed.tag as usize & (self.index.len() - 1);
            let mut link = &mut self.index[bucket];
            while *link as usize != position {
                let earlier = *link as usize;
                link = &mut self.entries[earlier].next;
            }
            *link = removed.next;
        }
        if !removed.is(KeyKind::Hashed) {
            self.loose_length -= 1;
            self.records -= usize::from(removed.is(KeyKind::Record));
            while self.loose.pop_front_if(|&mut front| self.entries[front as usize].key == GAP).is_some() {}
        }
        self.ranks.vacate(position);
        self.length -= 1;
        self.first += self.entries[self.first..].iter().take_while(|entry| entry.key == GAP).count();
        if self.entries.len() > 4 * self.length + 8 {
            self.rebuild();
        }
    }

    /// Closes the gaps, and makes an index with room for at least half as many entries again.
    #[inline(never)]
    fn rebuild(&mut self) {
        self.entries.retain(|entry| entry.key != GAP);
        self.index = vec![NONE; (3 * self.length + 8).next_power_of_two()];
        self.loose.clear();
        (self.loose_length, self.records, self.first, self.ranks) = (0, 0, 0, Ranks::EMPTY);
        (0..self.length).for_each(|position| self.register(position));
    }

    #[inline(always)]
    fn register(&mut self, position: usize) {
        let entry = &mut self.entries[position];
        if !entry.is(KeyKind::Hashed) {
            self.loose.push_back(position as u32);
            self.loose_length += 1;
            self.records += usize::from(entry.is(KeyKind::Record));
        }
        if !entry.is(KeyKind::Loose) {
            let bucket = entry.tag as usize & (self.index.len() - 1);
            entry.next = std::mem::replace(&mut self.index[bucket], position as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_list_through_additions_and_removals() {
        let mut random = fastrand::Rng::with_seed(11);
        let (mut table, mut list) = (Table::default(), Vec::new());
        for turn in 0..20_000 {
            let number = random.u32(..if turn % 4_000 < 2_000 { 300 } else { 20 });
            // Few hashes, so that the chains are long.
            let (key, hash) = (Value::count(number as usize), number % 7);
            let found = table.find(hash, KeyKind::Hashed, |other| other == key);
            assert_eq!(found.is_some(), list.contains(&key));
            if let Some(position) = found {
                table.remove(position);
                list.retain(|&other| other != key);
            } else {
                table.push(key, Value::NULL, hash, KeyKind::Hashed);
                list.push(key);
            }
            assert!(table.len() == list.len() && table.iter().map(|(key, _)| key).eq(list.iter().copied()));
            if let Some(rank) = random.choice(0..list.len()) {
                assert_eq!(table.key_ranked(rank), list[rank]);
            }
        }
    }
}
