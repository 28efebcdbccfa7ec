//! An index of the visuals by cell, so that finding a visual's colliders doesn't look at all the others.
//!
//! It is the heap's memo: the heap tells which visuals and positions have been written to, and only those are placed
//! again. It also watches the visuals that rest off the board, for `collisions.wlk`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::locator::{Cell, Locator};
use crate::vm::{Call, Value};

/// Where the visuals go that must be asked for their position.
pub const UNKNOWN: Cell = Cell::MAX;

/// A visual, after its turn in the drawing order.
type Ranked = (u64, Value);

#[derive(Clone)]
pub struct Grid {
    /// The dictionaries that it is an index of: see `board.wlk`.
    tables: [Value; 2],
    locator: Locator,
    /// The turn and the cell of each visual on the board, by its word.
    spots: FxHashMap<u64, (u64, Cell)>,
    cells: FxHashMap<Cell, Vec<Ranked>>,
    turns: u64,
    /// The visuals that a position would take along if it changed, by its word.
    carried: FxHashMap<u64, Vec<Value>>,
    /// The resting visuals that wait for something to come to their cell.
    waiting: FxHashMap<Cell, Vec<Value>>,
    /// The resting visuals that have moved, have come back, or have got what they waited for.
    pub stirred: Vec<Value>,
}

impl Grid {
    /// Brings the index of a native's first two arguments up to date, and works on it.
    pub fn with<T>(call: &mut Call, work: impl FnOnce(&mut Self, &mut Call) -> T) -> T {
        let tables = [call.argument(0), call.argument(1)];
        let kept = call.heap.take_memo::<Self>().filter(|grid| grid.tables == tables);
        let mut kept = kept.unwrap_or_else(|| Arc::new(Self::new(call, tables)));
        let grid = Arc::make_mut(&mut kept);
        while let Some(written) = call.heap.next_written() {
            grid.place(call, written);
            grid.carried.remove(&written.bits()).into_iter().flatten().for_each(|visual| grid.place(call, visual));
        }
        let result = work(grid, call);
        call.heap.keep_memo(kept);
        result
    }

    fn new(call: &mut Call, tables: [Value; 2]) -> Self {
        let [shown, resting] = tables.map(|it| call.heap.table(it).iter().map(|(key, _)| key).collect::<Vec<_>>());
        let mut grid = Self {
            tables,
            locator: Locator::default(),
            spots: FxHashMap::with_capacity_and_hasher(shown.len(), Default::default()),
            cells: FxHashMap::with_capacity_and_hasher(shown.len(), Default::default()),
            turns: 0,
            carried: FxHashMap::default(),
            waiting: FxHashMap::default(),
            stirred: Vec::new(),
        };
        resting.into_iter().for_each(|visual| grid.place(call, visual));
        shown.into_iter().for_each(|visual| grid.add(call, visual));
        grid
    }

    pub fn add(&mut self, call: &mut Call, visual: Value) {
        let cell = self.follow(call, visual);
        self.turns += 1;
        self.spots.insert(visual.bits(), (self.turns, cell));
        self.enter(cell, (self.turns, visual));
        if call.heap.table_find(self.tables[1], visual).is_some() {
            self.stirred.push(visual);
        }
    }

    pub fn remove(&mut self, visual: Value) {
        if let Some((turn, cell)) = self.spots.remove(&visual.bits()) {
            self.leave(cell, turn);
        }
    }

    /// Notes where an object now is, if it is on the board or resting.
    pub fn place(&mut self, call: &mut Call, object: Value) {
        if let Some(&(turn, left)) = self.spots.get(&object.bits()) {
            let cell = self.follow(call, object);
            if cell != left {
                self.spots.insert(object.bits(), (turn, cell));
                self.leave(left, turn);
                self.enter(cell, (turn, object));
            }
        } else if let Some(position) = call.heap.table_find(self.tables[1], object) {
            let cell = self.follow(call, object);
            let row = call.heap.list(call.heap.table(self.tables[1]).value_at(position));
            let (has_moved, waits) = (row[0] != Value::number(cell as f64), row[1] == Value::TRUE);
            if has_moved || waits && !self.on(cell).is_empty() {
                self.stirred.push(object);
            } else if waits {
                self.waiting.entry(cell).or_default().push(object);
            }
        }
    }

    /// A visual's cell, or [`UNKNOWN`].
    pub fn cell_of(&mut self, call: &Call, visual: Value) -> Cell {
        self.locator.locate(call, visual).0.unwrap_or(UNKNOWN)
    }

    /// The visuals on a cell, in drawing order.
    pub fn on(&self, cell: Cell) -> &[Ranked] {
        self.cells.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Stirs those that wait on a cell.
    pub fn disturb(&mut self, cell: Cell) {
        if !self.waiting.is_empty() {
            self.stirred.extend(self.waiting.remove(&cell).into_iter().flatten());
        }
    }

    /// Answers a visual's cell, and has the heap tell when that may have changed.
    fn follow(&mut self, call: &mut Call, visual: Value) -> Cell {
        let (cell, changing) = self.locator.locate(call, visual);
        call.heap.watch(visual);
        if let Some(position) = changing {
            call.heap.watch(position);
            let carried = self.carried.entry(position.bits()).or_default();
            if carried.last() != Some(&visual) {
                carried.push(visual);
            }
        }
        cell.unwrap_or(UNKNOWN)
    }

    fn enter(&mut self, cell: Cell, ranked: Ranked) {
        let there = self.cells.entry(cell).or_default();
        there.insert(there.partition_point(|&(turn, _)| turn < ranked.0), ranked);
        self.disturb(cell);
    }

    fn leave(&mut self, cell: Cell, turn: u64) {
        if let Some(there) = self.cells.get_mut(&cell) {
            there.remove(there.partition_point(|&(other, _)| other < turn));
        }
    }
}
