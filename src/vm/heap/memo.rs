//! Lets the natives keep an index over some objects, and learn which of those have changed since.
//!
//! The memo may hold values, so a collection drops it. Making it again costs no more than that collection did.

use std::any::Any;
use std::sync::Arc;

use super::Heap;
use crate::vm::Value;

/// In a header, says that the next write to a slot is to be noted.
pub(super) const WATCHED: u32 = 1 << 31;

#[derive(Clone, Debug, Default)]
pub(super) struct Memo {
    kept: Option<Arc<dyn Any + Send + Sync>>,
    written: Vec<Value>,
}

impl Heap {
    pub fn take_memo<T: Any + Send + Sync>(&mut self) -> Option<Arc<T>> {
        self.memo.kept.take()?.downcast().ok()
    }

    pub fn keep_memo<T: Any + Send + Sync>(&mut self, memo: Arc<T>) {
        self.memo.kept = Some(memo);
    }

    /// Has [`Self::next_written`] answer an object once, after the next write to one of its fields.
    pub fn watch(&mut self, object: Value) {
        if object.is_object() {
            let header = &mut self.words[object.payload() as usize];
            *header = Value::raw(header.high(), header.payload() | WATCHED);
        }
    }

    pub fn next_written(&mut self) -> Option<Value> {
        self.memo.written.pop()
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_write(&mut self, object: Value) {
        let header = &mut self.words[object.payload() as usize];
        *header = Value::raw(header.high(), header.payload() & !WATCHED);
        self.memo.written.push(object);
    }
}
