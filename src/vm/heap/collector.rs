//! Collects garbage by copying what can be reached into an empty heap, breadth first and without recursion.

use super::{Heap, RAW, Table};
use crate::vm::{ClassId, Value};

/// In place of an object's size, says that it has been copied. The header's other half is then its new place.
const MOVED: u32 = u32::MAX;

/// A spare half larger than this many words is given back to the system.
const MOST_SPARE: usize = 1 << 20;

struct Copier {
    old: Vec<Value>,
    new: Vec<Value>,
    old_tables: Vec<Table>,
    new_tables: Vec<Table>,
}

impl Heap {
    /// Keeps what the roots reach, and updates them to where it now is.
    pub(in crate::vm) fn collect<'a>(
        &mut self,
        roots: impl IntoIterator<Item = &'a mut [Value]>,
        spare: &mut Vec<Value>,
    ) {
        let (old, old_tables) = (std::mem::take(&mut self.words), std::mem::take(&mut self.tables));
        let mut copier = Copier { old, new: std::mem::take(spare), old_tables, new_tables: Vec::new() };
        roots.into_iter().flatten().for_each(|root| *root = copier.forward(*root));
        self.reported.iter_mut().for_each(|root| *root = copier.forward(*root));
        let (mut place, mut table) = (0, 0);
        while place < copier.new.len() || table < copier.new_tables.len() {
            place = copier.scan_objects(place);
            table = copier.scan_tables(table);
        }
        if copier.old.capacity() <= MOST_SPARE {
            copier.old.clear();
            *spare = copier.old;
        }
        (self.words, self.tables) = (copier.new, copier.new_tables);
        self.table_words = self.tables.iter().map(Table::words).sum();
        self.live_bytes = self.bytes();
        self.plan_collection();
    }
}

impl Copier {
    /// Where a value now is. An object is copied the first time that it is met.
    #[inline(always)]
    fn forward(&mut self, value: Value) -> Value {
        if value.is_object() {
            self.copy(value)
        } else if value.is(ClassId::TABLE) {
            self.move_table(value.payload() as usize)
        } else {
            value
        }
    }

    #[inline]
    fn copy(&mut self, value: Value) -> Value {
        let place = value.payload() as usize;
        let header = self.old[place];
        if header.payload() == MOVED {
            return Value::raw(value.high(), header.high());
        }
        let new_place = self.new.len() as u32;
        self.new.extend_from_slice(&self.old[place..=place + (header.payload() & !RAW) as usize]);
        self.old[place] = Value::raw(new_place, MOVED);
        Value::raw(value.high(), new_place)
    }

    /// A table has one owner, so it is met once.
    #[inline(never)]
    fn move_table(&mut self, index: usize) -> Value {
        self.new_tables.push(std::mem::take(&mut self.old_tables[index]));
        Value::new(ClassId::TABLE, self.new_tables.len() as u32 - 1)
    }

    fn scan_objects(&mut self, mut place: usize) -> usize {
        while let Some(header) = self.new.get(place) {
            let shape = header.payload();
            let slots = place + 1..place + 1 + (shape & !RAW) as usize;
            place = slots.end;
            if shape & RAW == 0 {
                for slot in slots {
                    self.new[slot] = self.forward(self.new[slot]);
                }
            }
        }
        place
    }

    fn scan_tables(&mut self, first: usize) -> usize {
        let last = self.new_tables.len();
        for index in first..last {
            let mut table = std::mem::take(&mut self.new_tables[index]);
            table.values_mut().for_each(|value| *value = self.forward(*value));
            self.new_tables[index] = table;
        }
        last
    }
}
