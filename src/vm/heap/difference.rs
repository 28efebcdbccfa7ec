//! Keeps of a world only what a later one doesn't have, so that a long row of similar worlds takes little room or time.

use std::mem::swap;

use super::{Buffer, Heap, Table};
use crate::vm::{Value, World};

/// How many values are compared, and kept, at a time. A table or a text may be long, so each is a block by itself.
const BLOCK: usize = 64;

/// What a world was before it caught up with another.
pub struct Difference {
    /// All but the rows that the patches are for.
    rest: World,
    values: [Patch<Value>; 3],
    tables: Patch<Table>,
    buffers: Patch<Buffer>,
}

struct Patch<T> {
    length: usize,
    /// The blocks that were replaced or cut off, in order, each with where it starts.
    blocks: Vec<(usize, Box<[T]>)>,
}

impl World {
    /// Becomes a copy of another world, by copying only what it lacks.
    pub fn catch_up(&mut self, later: &World) -> Difference {
        let values = [
            Patch::catch_up(&mut self.heap.words, &later.heap.words, BLOCK),
            Patch::catch_up(&mut self.globals, &later.globals, BLOCK),
            Patch::catch_up(&mut self.strings, &later.strings, BLOCK),
        ];
        let tables = Patch::catch_up(&mut self.heap.tables, &later.heap.tables, 1);
        let buffers = Patch::catch_up(&mut self.heap.buffers, &later.heap.buffers, 1);
        let (reported, memo) = (later.heap.reported.clone(), later.heap.memo.clone());
        let heap = Heap { words: Vec::new(), tables: Vec::new(), buffers: Vec::new(), reported, memo, ..later.heap };
        let mut rest = World { heap, globals: Vec::new(), strings: Vec::new(), ..*later };
        self.swap_all_but_rows(&mut rest);
        Difference { rest, values, tables, buffers }
    }

    /// Takes its last [`Self::catch_up`] back.
    pub fn fall_back(
        &mut self,
        Difference { mut rest, values: [words, globals, strings], tables, buffers }: Difference,
    ) {
        words.undo(&mut self.heap.words);
        globals.undo(&mut self.globals);
        strings.undo(&mut self.strings);
        tables.undo(&mut self.heap.tables);
        buffers.undo(&mut self.heap.buffers);
        self.swap_all_but_rows(&mut rest);
    }

    /// Whether it is an earlier world, untouched, with more at the end of its heap that nothing points to.
    pub(in crate::vm) fn extends(&self, earlier: &World) -> bool {
        let (now, then) = (&self.heap, &earlier.heap);
        are_same(&self.globals, &earlier.globals)
            && now.words.get(..then.words.len()).is_some_and(|words| are_same(words, &then.words))
            && now.tables.iter().zip(&then.tables).all(|(now, then)| now.has_entries_of(then))
            && now.buffers.iter().zip(&then.buffers).all(|(now, then)| now.text.starts_with(&then.text))
    }

    fn swap_all_but_rows(&mut self, other: &mut World) {
        swap(self, other);
        swap(&mut self.heap.words, &mut other.heap.words);
        swap(&mut self.globals, &mut other.globals);
        swap(&mut self.strings, &mut other.strings);
        swap(&mut self.heap.tables, &mut other.heap.tables);
        swap(&mut self.heap.buffers, &mut other.heap.buffers);
    }
}

impl Difference {
    pub fn bytes(&self) -> usize {
        let values: usize = self.values.iter().map(|patch| patch.bytes(|_| 1)).sum();
        values + self.tables.bytes(Table::words) + self.buffers.bytes(Buffer::words)
    }
}

/// It doesn't stop at the first difference, so that the processor compares several words at a time.
fn are_same<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
    ours.iter().zip(theirs).fold(ours.len() == theirs.len(), |is_same, (ours, theirs)| is_same & (ours == theirs))
}

impl<T: Clone + PartialEq> Patch<T> {
    fn catch_up(row: &mut Vec<T>, later: &[T], size: usize) -> Self {
        let (length, shared) = (row.len(), row.len().min(later.len()));
        let cut = (length > shared).then(|| (shared, row.drain(shared..).collect()));
        let pairs = row.chunks_mut(size).zip(later[..shared].chunks(size)).enumerate();
        let replaced = pairs.filter(|(_, (ours, theirs))| !are_same(ours, theirs)).map(|(index, (ours, theirs))| {
            let mut block: Box<[T]> = theirs.into();
            block.swap_with_slice(ours);
            (index * size, block)
        });
        let blocks = replaced.chain(cut).collect();
        row.extend_from_slice(&later[shared..]);
        Self { length, blocks }
    }

    fn undo(self, row: &mut Vec<T>) {
        row.truncate(self.length);
        for (start, mut block) in self.blocks {
            match row.get_mut(start..start + block.len()) {
                Some(ours) => ours.swap_with_slice(&mut block),
                None => row.extend(block),
            }
        }
    }

    fn bytes(&self, words_of: fn(&T) -> usize) -> usize {
        let words: usize = self.blocks.iter().flat_map(|(_, block)| block).map(words_of).sum();
        size_of_val(&*self.blocks) + words * size_of::<Value>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vm::{ClassId, KeyKind};

    #[test]
    fn falling_back_gives_each_earlier_world_whole() {
        let mut random = fastrand::Rng::with_seed(17);
        let (mut world, mut copy, mut past) = (World::default(), World::default(), Vec::new());
        for turn in 0..300 {
            match (random.u8(..12), random.choice(world.globals.clone())) {
                (0, _) => {
                    world.globals.truncate(random.usize(..40));
                    world.heap.collect([&mut world.globals[..]], &mut Vec::new());
                }
                (1..=4, Some(set)) => {
                    let text = world.heap.new_string(&format!("{turn:>0$}", random.usize(..400)));
                    world.heap.table_add(set, Value::count(turn), text, KeyKind::Hashed);
                }
                _ => world.globals.push(world.heap.allocate(ClassId::SET, &[Value::BLANK; 9])),
            }
            past.push((format!("{copy:?}"), copy.catch_up(&world)));
            assert_eq!(format!("{copy:?}"), format!("{world:?}"));
        }
        for (earlier, difference) in past.into_iter().rev() {
            copy.fall_back(difference);
            assert_eq!(format!("{copy:?}"), earlier);
        }
    }
}
