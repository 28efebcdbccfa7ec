//! The entries of sets and dictionaries, in the order in which they were added.
//!
//! A key whose `==` is built in is *hashed*. Any other is *loose*: only the library can compare it, by sending it
//! messages. Loose keys that are [records](KeyKind::Record) of one class are indexed too, by their fields. Every
//! `owner` here must be an instance with set or dictionary storage.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Heap;
use crate::vm::{ClassId, Value};

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A removed entry leaves a gap, so that the others keep their positions until there are too many gaps.
    entries: Vec<Entry>,
    hashed: HashTable<u32>,
    /// In order.
    loose: VecDeque<u32>,
    /// The loose keys that are records, as long as they are of one class.
    records: HashTable<u32>,
    /// Every entry before this position is a gap.
    first: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    Hashed,
    /// A loose key whose `==` compares its fields, all of them constant and hashable.
    Record,
    Loose,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Value,
    value: Value,
    hash: u64,
}

const GAP: Entry = Entry { key: Value::DECLINED, value: Value::BLANK, hash: 0 };

/// What an entry costs, with its share of the index and of the room to spare.
const WORDS_PER_ENTRY: usize = 5;
const WORDS_PER_TABLE: usize = 16;

static EMPTY: Table = Table {
    entries: Vec::new(),
    hashed: HashTable::new(),
    loose: VecDeque::new(),
    records: HashTable::new(),
    first: 0,
};

impl Table {
    pub fn len(&self) -> usize {
        self.hashed.len() + self.loose.len()
    }

    /// Each key and its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        self.entries[self.first..].iter().filter(|entry| entry.key != GAP.key).map(|entry| (entry.key, entry.value))
    }

    /// The position and the key of each loose entry, in order. A position is good until an entry is removed.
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
        self.records.len() == self.loose.len() && self.loose_keys().next().is_none_or(|(_, key)| key.is(class))
    }

    fn remove(&mut self, position: usize) {
        let hash = std::mem::replace(&mut self.entries[position], GAP).hash;
        for index in [&mut self.hashed, &mut self.records] {
            if let Ok(found) = index.find_entry(hash, |&found| found as usize == position) {
                found.remove();
            }
        }
        if let Ok(found) = self.loose.binary_search(&(position as u32)) {
            self.loose.remove(found);
        }
        self.first += self.entries[self.first..].iter().take_while(|entry| entry.key == GAP.key).count();
        if self.entries.len() > 2 * self.len() + 8 {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut kept = 0;
        let renumber = |entry: &Entry| {
            kept += u32::from(entry.key != GAP.key);
            kept.wrapping_sub(1)
        };
        let positions: Vec<u32> = self.entries.iter().map(renumber).collect();
        let indexed = self.hashed.iter_mut().chain(&mut self.records).chain(&mut self.loose);
        indexed.for_each(|position| *position = positions[*position as usize]);
        self.entries.retain(|entry| entry.key != GAP.key);
        self.hashed.shrink_to(2 * self.hashed.len(), |&position| self.entries[position as usize].hash);
        self.first = 0;
    }
}

impl Heap {
    #[inline]
    pub fn table(&self, owner: Value) -> &Table {
        let table = self.slot(owner, 0);
        if table.is(ClassId::TABLE) { self.table_behind(table) } else { &EMPTY }
    }

    /// The position of the hashed entry whose key is identical to this one.
    #[inline(always)]
    pub fn table_find(&mut self, owner: Value, key: Value) -> Option<usize> {
        self.find_entry(owner, key).map(|(position, _)| position)
    }

    /// The value of the hashed entry whose key is identical to this one.
    #[inline(always)]
    pub fn table_get(&mut self, owner: Value, key: Value) -> Option<Value> {
        self.find_entry(owner, key).map(|(_, value)| value)
    }

    #[inline(always)]
    fn find_entry(&mut self, owner: Value, key: Value) -> Option<(usize, Value)> {
        let hash = self.hash(key);
        let table = self.table(owner);
        for &position in table.hashed.iter_hash(hash) {
            let entry = &table.entries[position as usize];
            if entry.key == key || entry.hash == hash && self.is_same_text(entry.key, key) {
                return Some((position as usize, entry.value));
            }
        }
        None
    }

    #[cold]
    #[inline(never)]
    fn is_same_text(&self, a: Value, b: Value) -> bool {
        self.identical(a, b)
    }

    /// The position of the indexed record whose fields are identical to this one's.
    pub fn table_find_record(&mut self, owner: Value, key: Value) -> Option<usize> {
        let hash = self.hash_of_fields(key);
        let table = self.table(owner);
        let is_it = |&position: &u32| {
            let fields = self.slots(table.entries[position as usize].key);
            fields.iter().zip(self.slots(key)).all(|(&a, &b)| self.identical(a, b))
        };
        table.records.find(hash, is_it).map(|&position| position as usize)
    }

    /// Adds an entry at the end. The caller has made sure that the key isn't there.
    pub fn table_add(&mut self, owner: Value, key: Value, value: Value, kind: KeyKind) {
        let hash = match kind {
            KeyKind::Hashed => Some(self.hash(key)),
            KeyKind::Record if self.table(owner).indexes_records_of(key.class()) => Some(self.hash_of_fields(key)),
            _ => None,
        };
        self.charge(WORDS_PER_ENTRY);
        let Table { entries, hashed, loose, records, .. } = self.table_mut(owner);
        let position = entries.len() as u32;
        entries.push(Entry { key, value, hash: hash.unwrap_or(0) });
        if kind != KeyKind::Hashed {
            loose.push_back(position);
        }
        if let Some(hash) = hash {
            let index = if kind == KeyKind::Hashed { hashed } else { records };
            index.insert_unique(hash, position, |&position| entries[position as usize].hash);
        }
    }

    #[inline(always)]
    pub fn table_set(&mut self, owner: Value, position: usize, value: Value) {
        let index = self.slot(owner, 0).payload() as usize;
        self.tables[index].entries[position].value = value;
    }

    pub fn table_remove(&mut self, owner: Value, position: usize) {
        self.table_mut(owner).remove(position);
    }

    pub fn table_clear(&mut self, owner: Value) {
        self.set_slot(owner, 0, Value::BLANK);
    }

    pub(super) fn keys_snapshot(&mut self, owner: Value) -> (Value, u32) {
        let keys: Vec<Value> = self.table(owner).iter().map(|(key, _)| key).collect();
        (self.new_array(&keys), keys.len() as u32)
    }

    #[inline]
    pub(in crate::vm) fn table_behind(&self, table: Value) -> &Table {
        &self.tables[table.payload() as usize]
    }

    #[inline]
    fn table_mut(&mut self, owner: Value) -> &mut Table {
        if !self.slot(owner, 0).is(ClassId::TABLE) {
            self.charge(WORDS_PER_TABLE);
            self.set_slot(owner, 0, Value::new(ClassId::TABLE, self.tables.len() as u32));
            self.tables.push(Table::default());
        }
        let index = self.slot(owner, 0).payload() as usize;
        &mut self.tables[index]
    }

    /// Counts memory that is outside `words` towards the next collection.
    fn charge(&mut self, words: usize) {
        self.table_words += words;
        self.threshold = self.threshold.saturating_sub(words);
        if self.wants_collection() {
            self.fuel = 0;
        }
    }

    fn hash_of_fields(&mut self, record: Value) -> u64 {
        let slots = 0..self.slots(record).len() as u32;
        slots.fold(0, |hash, slot| FxBuildHasher.hash_one((hash, self.hash(self.element(record, slot)))))
    }

    /// It doesn't depend on where an object is, so it outlives a collection.
    #[inline(always)]
    fn hash(&mut self, key: Value) -> u64 {
        let bits = match self.identity(key) {
            0 if key.is(ClassId::STRING) => self.hash_text(key).into(),
            0 if !key.is_object() => key.bits(),
            identity => identity.into(),
        };
        // Folding the product spreads every bit of the key over both ends of the hash, which the index uses.
        let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }

    /// Works a string's hash out, and keeps it in its header.
    #[inline(never)]
    fn hash_text(&mut self, string: Value) -> u32 {
        let hash = FxBuildHasher.hash_one(self.bytes_of(string)) as u32;
        let header = &mut self.words[string.payload() as usize];
        *header = Value::raw(hash, header.payload());
        hash
    }
}
