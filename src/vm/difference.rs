//! Keeps of a world only what a later one doesn't have, so that a long row of similar worlds takes little room.

use super::{Value, World};

/// Words are compared so many at a time.
const BLOCK: usize = 64;

/// What [`World::subtract`] has taken out of a world's objects and globals.
pub struct Difference([Patch; 2]);

struct Patch {
    length: usize,
    /// The blocks that differ, each with where it starts.
    blocks: Vec<(usize, Box<[Value]>)>,
}

impl World {
    /// Leaves this world unusable until it is given to [`Difference::restore`].
    pub fn subtract(&mut self, later: &World) -> Difference {
        let words = Patch::between(std::mem::take(&mut self.heap.words), &later.heap.words);
        Difference([words, Patch::between(std::mem::take(&mut self.globals), &later.globals)])
    }
}

impl Difference {
    /// Makes a world whole again. `later` is the one that was subtracted from it.
    pub fn restore(self, world: &mut World, later: &World) {
        let [words, globals] = self.0;
        (world.heap.words, world.globals) = (words.applied_to(&later.heap.words), globals.applied_to(&later.globals));
    }

    pub fn bytes(&self) -> usize {
        let blocks = self.0.iter().flat_map(|patch| &patch.blocks);
        blocks.map(|block| size_of_val(block) + size_of_val(&*block.1)).sum()
    }
}

impl Patch {
    fn between(earlier: Vec<Value>, later: &[Value]) -> Self {
        let bytes: fn(&[Value]) -> &[u8] = bytemuck::cast_slice;
        let is_kept = |start: usize, block| later.get(start..).is_some_and(|it| bytes(it).starts_with(bytes(block)));
        let blocks = (0..).step_by(BLOCK).zip(earlier.chunks(BLOCK)).filter(|&(start, block)| !is_kept(start, block));
        Self { length: earlier.len(), blocks: blocks.map(|(start, block)| (start, block.into())).collect() }
    }

    fn applied_to(self, later: &[Value]) -> Vec<Value> {
        let mut words = later[..self.length.min(later.len())].to_vec();
        words.resize(self.length, Value::NULL);
        self.blocks.into_iter().for_each(|(start, block)| words[start..][..block.len()].copy_from_slice(&block));
        words
    }
}
