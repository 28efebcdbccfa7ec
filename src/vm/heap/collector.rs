//! Collects garbage by copying what can be reached into an empty heap, breadth first and without recursion.

use super::strings::{COMMON, LENGTHS, PIECE};
use super::{Buffer, Heap, Memo, Table, WATCHED};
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
    old_buffers: Vec<Buffer>,
    new_buffers: Vec<Buffer>,
    /// For each old buffer, its new index, or 0 until it is met.
    moved_buffers: Vec<u32>,
}

impl Heap {
    /// Keeps what the roots reach, and updates them to where it now is.
    pub(in crate::vm) fn collect<'a>(
        &mut self,
        roots: impl IntoIterator<Item = &'a mut [Value]>,
        spare: &mut Vec<Value>,
    ) {
        let mut copier = Copier {
            old: std::mem::take(&mut self.words),
            new: std::mem::take(spare),
            old_tables: std::mem::take(&mut self.tables),
            new_tables: Vec::new(),
            moved_buffers: vec![0; self.buffers.len()],
            old_buffers: std::mem::take(&mut self.buffers),
            new_buffers: vec![Buffer::default()],
        };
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
        (self.words, self.tables, self.buffers) = (copier.new, copier.new_tables, copier.new_buffers);
        self.buffers[COMMON].text.shrink_to_fit();
        self.outer_words = self.tables.iter().map(Table::words).chain(self.buffers.iter().map(Buffer::words)).sum();
        (self.live_bytes, self.memo) = (self.bytes(), Memo::default());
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
        self.new.extend_from_slice(&self.old[place..=place + (header.payload() & !WATCHED) as usize]);
        self.old[place] = Value::raw(new_place, MOVED);
        if value.is(ClassId::STRING) {
            self.move_text(new_place as usize);
        }
        Value::raw(value.high(), new_place)
    }

    /// A short string's characters are copied. A long one's buffer is moved, the first time that it is met.
    #[inline(never)]
    fn move_text(&mut self, string: usize) {
        let bytes = self.new[string + 1 + usize::from(LENGTHS)].payload() as usize;
        let piece = &mut self.new[string + 1 + usize::from(PIECE)];
        let (buffer, start) = (piece.high() as usize, piece.payload() as usize);
        if buffer == COMMON {
            let common = &mut self.new_buffers[COMMON].text;
            *piece = Value::raw(COMMON as u32, common.len() as u32);
            return common.push_str(&self.old_buffers[COMMON].text[start..start + bytes]);
        }
        if self.moved_buffers[buffer] == 0 {
            self.moved_buffers[buffer] = self.new_buffers.len() as u32;
            self.new_buffers.push(std::mem::take(&mut self.old_buffers[buffer]));
        }
        *piece = Value::raw(self.moved_buffers[buffer], piece.payload());
    }

    /// A table has one owner, so it is met once.
    #[inline(never)]
    fn move_table(&mut self, index: usize) -> Value {
        self.old_tables[index].listed = [None; 2];
        self.new_tables.push(std::mem::take(&mut self.old_tables[index]));
        Value::new(ClassId::TABLE, self.new_tables.len() as u32 - 1)
    }

    fn scan_objects(&mut self, mut place: usize) -> usize {
        while let Some(header) = self.new.get(place) {
            let slots = place + 1..place + 1 + (header.payload() & !WATCHED) as usize;
            place = slots.end;
            for slot in slots {
                self.new[slot] = self.forward(self.new[slot]);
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
