//! Finds, adds and removes the keys of sets and dictionaries.
//!
//! Every `owner` here must be an instance with set or dictionary storage.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Heap;
use super::table::{KeyKind, Part, Table, WORDS_PER_ENTRY, WORDS_PER_TABLE};
use crate::vm::{ClassId, Value};

static EMPTY: Table = Table::EMPTY;

impl Heap {
    #[inline]
    pub fn table(&self, owner: Value) -> &Table {
        let table = self.slot(owner, 0);
        if table.is(ClassId::TABLE) { self.table_behind(table) } else { &EMPTY }
    }

    /// The position of the hashed entry whose key is identical to this one.
    #[inline(always)]
    pub fn table_find(&mut self, owner: Value, key: Value) -> Option<usize> {
        if !key.is_object() {
            return self.table(owner).find(hash_word(key), KeyKind::Hashed, |other| other == key);
        }
        let hash = self.hash(key);
        self.table(owner).find(hash, KeyKind::Hashed, |other| other == key || self.is_same_text(other, key))
    }

    /// The same with its table, at less cost if it is there.
    #[inline(always)]
    pub(in crate::vm) fn table_entry(&mut self, owner: Value, key: Value) -> Option<(&mut Table, usize)> {
        let table = Some(self.slot(owner, 0)).filter(|table| table.is(ClassId::TABLE))?.payload() as usize;
        match self.tables[table].find_word(self.kept_hash(key), key) {
            Some(position) => Some((&mut self.tables[table], position)),
            None if key.is(ClassId::STRING) => self.find_text(owner, key).map(|at| (&mut self.tables[table], at)),
            None => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn find_text(&mut self, owner: Value, key: Value) -> Option<usize> {
        self.table_find(owner, key)
    }

    /// Gives a hashed key its value, if it is there or is a number or a string, and answers whether it did.
    #[inline(never)]
    pub(in crate::vm) fn table_put(&mut self, owner: Value, key: Value, value: Value) -> bool {
        match self.table_find(owner, key) {
            Some(position) => self.table_set(owner, position, value),
            None if key.is(ClassId::NUMBER) || key.is(ClassId::STRING) => {
                self.table_add(owner, key, value, KeyKind::Hashed)
            }
            None => return false,
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn is_same_text(&self, a: Value, b: Value) -> bool {
        self.identical(a, b)
    }

    /// The position of the indexed record whose fields are identical to this one's.
    pub fn table_find_record(&mut self, owner: Value, key: Value) -> Option<usize> {
        let hash = self.hash_of_fields(key);
        let has_same_fields =
            |other| self.slots(other).iter().zip(self.slots(key)).all(|(&a, &b)| self.identical(a, b));
        self.table(owner).find(hash, KeyKind::Record, has_same_fields)
    }

    /// Adds an entry at the end. The caller has made sure that the key isn't there.
    #[inline(always)]
    pub fn table_add(&mut self, owner: Value, key: Value, value: Value, kind: KeyKind) {
        let (hash, kind) = match kind {
            KeyKind::Hashed => (self.hash(key), kind),
            // Only the records of one class are indexed, since those of two may be equal.
            KeyKind::Record if self.table(owner).indexes_records_of(key.class()) => (self.hash_of_fields(key), kind),
            _ => (0, KeyKind::Loose),
        };
        self.charge(WORDS_PER_ENTRY);
        let table = self.table_mut(owner);
        table.push(key, value, hash, kind);
        let [keys, values] = table.listed;
        keys.inspect(|&keys| self.list_push(keys, key));
        values.inspect(|&values| self.list_push(values, value));
    }

    #[inline(always)]
    pub fn table_set(&mut self, owner: Value, position: usize, value: Value) {
        let index = self.slot(owner, 0).payload() as usize;
        *self.tables[index].value_mut(position) = value;
    }

    pub fn table_remove(&mut self, owner: Value, position: usize) {
        let table = self.table_mut(owner);
        let (key, listed) = (table.key_at(position), std::mem::take(&mut table.listed));
        table.remove(position);
        if let [Some(keys), _] = listed {
            self.remove_listed(owner, key, keys, listed);
        }
    }

    /// A list loses its first or its last element at no cost. After any other removal it is made anew when needed.
    #[inline(never)]
    fn remove_listed(&mut self, owner: Value, key: Value, keys: Value, listed: [Option<Value>; 2]) {
        if let Some(index) = [0, self.list_length(keys) - 1].into_iter().find(|&end| self.list(keys)[end] == key) {
            listed.into_iter().flatten().for_each(|list| self.list_remove(list, index));
            self.table_mut(owner).listed = listed;
        }
    }

    /// A new list of the keys or of the values.
    pub fn table_list(&mut self, owner: Value, part: Part) -> Value {
        let listed = self.listed(owner, part);
        self.list_slice(listed, 0..self.list_length(listed))
    }

    /// The key that has this many before it, which must be fewer than all.
    pub fn table_key_ranked(&mut self, owner: Value, rank: usize) -> Value {
        self.table_mut(owner).key_ranked(rank)
    }

    pub fn table_clear(&mut self, owner: Value) {
        self.set_slot(owner, 0, Value::BLANK);
    }

    /// The table's own list of its keys or of its values, which only it may change.
    pub(super) fn listed(&mut self, owner: Value, part: Part) -> Value {
        let table = self.table(owner);
        if let Some(list) = table.listed[part as usize] {
            return list;
        }
        let elements: Vec<Value> = table.iter().map(|(key, value)| [key, value][part as usize]).collect();
        // A collection drops the list, and the identities of later objects must not tell when that happened.
        let last_identity = self.last_identity;
        let list = self.new_list(&elements);
        self.last_identity = last_identity;
        if !elements.is_empty() {
            self.table_mut(owner).listed[part as usize] = Some(list);
        }
        list
    }

    #[inline]
    pub(in crate::vm) fn table_behind(&self, table: Value) -> &Table {
        &self.tables[table.payload() as usize]
    }

    #[inline(always)]
    fn table_mut(&mut self, owner: Value) -> &mut Table {
        if !self.slot(owner, 0).is(ClassId::TABLE) {
            self.give_table(owner);
        }
        let index = self.slot(owner, 0).payload() as usize;
        &mut self.tables[index]
    }

    #[inline(never)]
    fn give_table(&mut self, owner: Value) {
        self.charge(WORDS_PER_TABLE);
        self.set_slot(owner, 0, Value::new(ClassId::TABLE, self.tables.len() as u32));
        self.tables.push(Table::default());
    }

    fn hash_of_fields(&mut self, record: Value) -> u32 {
        let slots = 0..self.slots(record).len() as u32;
        slots.fold(0, |hash, slot| FxBuildHasher.hash_one((hash, self.hash(self.element(record, slot)))) as u32)
    }

    /// It doesn't depend on where an object is, so it outlives a collection.
    #[inline(always)]
    fn hash(&mut self, key: Value) -> u32 {
        match self.kept_hash(key) {
            0 if key.is(ClassId::STRING) => self.hash_text(key),
            hash => hash,
        }
    }

    /// The same, but 0 for a string that has yet to be hashed.
    #[inline(always)]
    fn kept_hash(&self, key: Value) -> u32 {
        match self.identity(key) {
            _ if !key.is_object() => hash_word(key),
            hash if key.is(ClassId::STRING) => hash,
            identity => mixed(identity.into()),
        }
    }

    /// Works a string's hash out, and keeps it in its header.
    #[inline(never)]
    fn hash_text(&mut self, string: Value) -> u32 {
        let hash = mixed(FxBuildHasher.hash_one(self.bytes_of(string)));
        let header = &mut self.words[string.payload() as usize];
        *header = Value::raw(hash, header.payload());
        hash
    }
}

/// Near numbers get near buckets, which the processor's cache likes.
#[inline(always)]
fn hash_word(key: Value) -> u32 {
    let (count, stretch) = key.count_and_stretch();
    count.wrapping_add(mixed(stretch))
}

/// Spreads every bit over the low ones, which the index uses. WebAssembly has no wider product.
#[inline(always)]
fn mixed(bits: u64) -> u32 {
    ((bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}
