//! A merge sort that stops at each comparison, since only Wollok code can apply the user's block.
//!
//! Its state is a list: the two elements to compare, a [`Progress`], and the elements twice. A pass reads the first
//! copy, which is sorted in runs of some length, and leaves the second sorted in runs twice as long.

use super::arguments;
use crate::vm::{Call, Fault, Native, Value};

/// The two elements and the progress.
const HEAD: usize = 6;

/// Two neighbouring runs, partly merged.
#[derive(Clone, Copy)]
struct Progress {
    /// The next element of each.
    left: usize,
    right: usize,
    /// Where the right one starts.
    middle: usize,
    run_length: usize,
}

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "startMerge" => start,
        "advance" => advance,
        _ => return None,
    })
}

impl Progress {
    fn starting(left: usize, run_length: usize) -> Self {
        Self { left, right: left + run_length, middle: left + run_length, run_length }
    }

    fn read(head: &[Value]) -> Self {
        let number = |index: usize| head[index].payload() as usize;
        Self { left: number(2), right: number(3), middle: number(4), run_length: number(5) }
    }

    fn head(self, runs: &[Value]) -> [Value; HEAD] {
        let (Self { left, right, middle, run_length }, word) = (self, |number| Value::raw(0, number as u32));
        [runs[right], runs[left], word(left), word(right), word(middle), word(run_length)]
    }
}

fn start(call: &mut Call) -> Result<Value, Fault> {
    let list = super::list::list_argument(call, 0)?;
    let size = call.heap.list_length(list);
    // A subclass may have told a size that it doesn't have.
    if size < 2 {
        return Err(arguments::needs(call, "sortedBy", ("a list", "una lista"), list));
    }
    call.heap.reserve(2 * size * size_of::<Value>())?;
    let elements = call.heap.list(list);
    let state = [&Progress::starting(0, 1).head(elements), elements, elements].concat();
    Ok(call.heap.new_list(&state))
}

/// Takes the answer to a comparison. It answers the sorted list after the last one, and null until then.
fn advance(call: &mut Call) -> Result<Value, Fault> {
    let (state, takes_right) = (call.argument(0), call.argument(1) == Value::TRUE);
    let (head, rows) = call.heap.list_mut(state).split_at_mut(HEAD);
    let (size, mut at) = (rows.len() / 2, Progress::read(head));
    let (runs, merged) = rows.split_at_mut(size);
    let (next, end) = (at.left + at.right - at.middle, size.min(at.middle + at.run_length));
    merged[next] = runs[if takes_right { at.right } else { at.left }];
    at.left += usize::from(!takes_right);
    at.right += usize::from(takes_right);
    if at.left == at.middle || at.right == end {
        // What remains of the right run is in its place already.
        merged[next + 1..][..at.middle - at.left].copy_from_slice(&runs[at.left..at.middle]);
        at = if end + at.run_length < size {
            Progress::starting(end, at.run_length)
        } else if 2 * at.run_length < size {
            runs.copy_from_slice(merged);
            Progress::starting(0, 2 * at.run_length)
        } else {
            return Ok(call.heap.list_slice(state, HEAD + size..HEAD + 2 * size));
        };
    }
    head.copy_from_slice(&at.head(runs));
    Ok(Value::NULL)
}
