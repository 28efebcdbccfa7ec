//! The state of a loop that is compiled in place: three registers, for an array's elements or for a run of numbers.

use super::{Heap, Part};
use crate::bytecode::{Code, Iteration, Storage};
use crate::vm::{ClassId, Value};

/// How many turns are left; then an array and an index, or the next number and the step.
pub type LoopState = [Value; 3];

impl Heap {
    /// Starts going over a value, if it is of a kind that needs no message for that.
    #[inline(never)]
    pub(in crate::vm) fn start_loop(&mut self, source: Value, iteration: Iteration, code: &Code) -> Option<LoopState> {
        let class = source.class();
        let list = match (iteration, code[class].storage) {
            (Iteration::Times, _) => return numbers(1, source.as_integer().filter(|&turns| turns >= 0)?, 1),
            _ if class == ClassId::RANGE => {
                let [start, end, step] = [0, 1, 2].map(|slot| self.slot(source, slot).as_integer());
                return numbers(start?, end?, step?);
            }
            // A subclass may have a `forEach` of its own.
            (Iteration::ForEach, _) if class != ClassId::LIST && class != ClassId::SET => return None,
            (_, Storage::List) => source,
            (_, Storage::Set) => self.listed(source, Part::Keys),
            _ => return None,
        };
        let (array, indexes) = self.list_snapshot(list);
        Some([Value::raw(0, indexes.end - indexes.start), array, Value::raw(0, indexes.start)])
    }

    #[inline(always)]
    pub(in crate::vm) fn next_turn(&self, [left, source, stride]: &mut LoopState) -> Option<Value> {
        *left = Value::raw(0, left.payload().checked_sub(1)?);
        if source.is_object() {
            let index = std::mem::replace(stride, Value::raw(0, stride.payload().wrapping_add(1))).payload();
            Some(self.element(*source, index))
        } else {
            Some(std::mem::replace(source, source.plus_small(*stride)))
        }
    }
}

fn numbers(start: i64, end: i64, step: i64) -> Option<LoopState> {
    let turns = if (end - start).signum() == -step.signum() { 0 } else { (end - start).checked_div(step)? + 1 };
    // The number after the last is worked out too, and has to be small.
    Value::number((end + step) as f64).as_integer()?;
    Some([Value::raw(0, turns.try_into().ok()?), Value::number(start as f64), Value::number(step as f64)])
}
