//! Lists: an array with room to spare, and a length.
//!
//! A snapshot is just the array and the length of the moment. Adding to the list doesn't disturb it, and any other
//! change first gives the list an array of its own. Every `list` here must be an instance with list storage.

use super::Heap;
use crate::bytecode::Slot;
use crate::vm::{ClassId, Value};

const ARRAY: Slot = 0;
/// The length in its low half, and in its high half whether a snapshot may be using the array.
const LENGTH: Slot = 1;

impl Heap {
    pub fn new_list(&mut self, elements: &[Value]) -> Value {
        let array = self.new_array(elements);
        self.allocate(ClassId::LIST, &[array, Value::raw(0, elements.len() as u32)])
    }

    /// A new list of values that are not in the heap, each made from its index.
    pub fn new_list_with(&mut self, length: usize, element: impl FnMut(usize) -> Value) -> Value {
        let array = self.start_object(ClassId::ARRAY, length as u32, length);
        self.words.extend((0..length).map(element));
        self.allocate(ClassId::LIST, &[array, Value::raw(0, length as u32)])
    }

    /// A new list with some of the elements of another.
    pub fn list_slice(&mut self, list: Value, range: std::ops::Range<usize>) -> Value {
        let first = self.list_start(list);
        let array = self.copy_words(first + range.start..first + range.end, range.len());
        self.allocate(ClassId::LIST, &[array, Value::raw(0, range.len() as u32)])
    }

    #[inline]
    pub fn list(&self, list: Value) -> &[Value] {
        match self.list_length(list) {
            0 => &[],
            length => &self.words[self.list_start(list)..][..length],
        }
    }

    #[inline]
    pub fn list_length(&self, list: Value) -> usize {
        self.slot(list, LENGTH).payload() as usize
    }

    #[inline(always)]
    pub fn list_get(&self, list: Value, index: i64) -> Option<Value> {
        ((index as u64) < self.list_length(list) as u64).then(|| self.element(self.slot(list, ARRAY), index as u32))
    }

    /// The elements, to be changed in place.
    pub fn list_mut(&mut self, list: Value) -> &mut [Value] {
        let length = self.list_length(list);
        if length == 0 {
            return &mut [];
        }
        if self.slot(list, LENGTH).high() != 0 {
            self.reallocate(list, length + 1);
        }
        let first = self.list_start(list);
        &mut self.words[first..][..length]
    }

    #[inline]
    pub fn list_push(&mut self, list: Value, element: Value) {
        let end = self.lengthen(list, 1);
        self.words[end] = element;
    }

    pub fn list_extend(&mut self, list: Value, elements: &[Value]) {
        if !elements.is_empty() {
            let end = self.lengthen(list, elements.len());
            self.words[end..][..elements.len()].copy_from_slice(elements);
        }
    }

    /// Adds some of the elements of a list, which may be the same one.
    pub fn list_extend_from(&mut self, list: Value, source: Value, range: std::ops::Range<usize>) {
        if !range.is_empty() {
            let first = self.list_start(source);
            let end = self.lengthen(list, range.len());
            self.words.copy_within(first + range.start..first + range.end, end);
        }
    }

    /// Removes the element at an index, which must be in the list.
    pub fn list_remove(&mut self, list: Value, index: usize) {
        let elements = self.list_mut(list);
        let length = elements.len() - 1;
        elements.copy_within(index + 1.., index);
        elements[length] = Value::BLANK;
        self.set_slot(list, LENGTH, Value::raw(0, length as u32));
        self.spend((length - index) / 64);
    }

    pub fn list_clear(&mut self, list: Value) {
        self.set_slot(list, ARRAY, Value::BLANK);
        self.set_slot(list, LENGTH, Value::BLANK);
    }

    #[inline]
    pub(super) fn list_snapshot(&mut self, list: Value) -> (Value, u32) {
        let length = self.list_length(list) as u32;
        self.set_slot(list, LENGTH, Value::raw(1, length));
        (self.slot(list, ARRAY), length)
    }

    pub(super) fn new_array(&mut self, elements: &[Value]) -> Value {
        let array = self.start_object(ClassId::ARRAY, elements.len() as u32, elements.len());
        self.words.extend_from_slice(elements);
        array
    }

    #[inline]
    fn list_start(&self, list: Value) -> usize {
        self.slot(list, ARRAY).payload() as usize + 1
    }

    /// Makes a list longer, and answers the place of its first new element.
    #[inline]
    fn lengthen(&mut self, list: Value, more: usize) -> usize {
        let (array, length) = (self.slot(list, ARRAY), self.list_length(list));
        if !array.is_object() || self.size_at(array.payload() as usize) < length + more {
            self.reallocate(list, (length + more).max(2 * length).max(4));
        }
        self.set_slot(list, LENGTH, Value::raw(self.slot(list, LENGTH).high(), (length + more) as u32));
        self.list_start(list) + length
    }

    #[inline(never)]
    fn reallocate(&mut self, list: Value, capacity: usize) {
        let (first, length) = (self.list_start(list), self.list_length(list));
        let array = self.copy_words(first..first + length, capacity);
        self.set_slot(list, ARRAY, array);
        self.set_slot(list, LENGTH, Value::raw(0, length as u32));
    }

    fn copy_words(&mut self, words: std::ops::Range<usize>, capacity: usize) -> Value {
        let array = self.start_object(ClassId::ARRAY, capacity as u32, capacity);
        let end = self.words.len() + capacity;
        if !words.is_empty() {
            self.words.extend_from_within(words);
        }
        self.words.resize(end, Value::BLANK);
        array
    }
}
