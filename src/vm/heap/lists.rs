//! Lists: a stretch of an array that has room to spare.
//!
//! A loop's snapshot, a large slice and a copy are just the same stretch, or a part of it. A list that shares its array
//! may still lose an element at either end, and may grow over the slots that nobody has taken. Any other change first
//! gives it an array of its own. Every `list` here must be an instance with list storage.

use std::ops::Range;

use super::Heap;
use crate::bytecode::Slot;
use crate::vm::{ClassId, Value};

const ARRAY: Slot = 0;
/// The length in its low half. Its high half is the index in the array of the first element, with [`SHARED`].
const EXTENT: Slot = 1;

/// Says that a loop or another list may be using the array.
const SHARED: u32 = 1 << 30;

/// Fills the end of an array, which is in no list. It is no element, and no header either.
const FREE: Value = Value::new(ClassId::VOID, u32::MAX);

/// Sharing keeps removed elements alive, so fewer than these are copied.
const LEAST_SHARED: usize = 128;

impl Heap {
    pub fn new_list(&mut self, elements: &[Value]) -> Value {
        let array = self.start_object(ClassId::ARRAY, elements.len());
        self.words.extend_from_slice(elements);
        self.allocate(ClassId::LIST, &[array, Value::raw(0, elements.len() as u32)])
    }

    /// A new list of values that are not in the heap, each made from its index.
    pub fn new_list_with(&mut self, length: usize, element: impl FnMut(usize) -> Value) -> Value {
        let array = self.start_object(ClassId::ARRAY, length);
        self.words.extend((0..length).map(element));
        self.allocate(ClassId::LIST, &[array, Value::raw(0, length as u32)])
    }

    /// A new list with some of the elements of another.
    pub fn list_slice(&mut self, list: Value, range: Range<usize>) -> Value {
        let slots = self.share(list, range.clone()).unwrap_or_else(|| {
            let first = self.list_start(list);
            [self.copy_words(first + range.start..first + range.end, range.len()), Value::raw(0, range.len() as u32)]
        });
        self.allocate(ClassId::LIST, &slots)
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
        self.slot(list, EXTENT).payload() as usize
    }

    #[inline(always)]
    pub fn list_get(&self, list: Value, index: u64) -> Option<Value> {
        let [array, extent] = self.list_slots(list);
        (index < extent.payload().into()).then(|| self.element(array, offset(extent) + index as u32))
    }

    /// The elements, to be changed in place.
    pub fn list_mut(&mut self, list: Value) -> &mut [Value] {
        let length = self.list_length(list);
        if length == 0 {
            return &mut [];
        }
        if self.is_shared(list) {
            self.reallocate(list, length + 1);
        }
        let first = self.list_start(list);
        &mut self.words[first..][..length]
    }

    #[inline(always)]
    pub fn list_push(&mut self, list: Value, element: Value) {
        let [array, extent] = self.list_slots(list);
        let end = array.payload() as usize + 1 + (offset(extent) + extent.payload()) as usize;
        match self.words.get_mut(end) {
            Some(room) if *room == FREE && array.is_object() => {
                *room = element;
                self.list_slots_mut(list)[usize::from(EXTENT)] = Value::raw(extent.high(), extent.payload() + 1);
            }
            _ => self.list_extend(list, &[element]),
        }
    }

    #[inline(never)]
    pub fn list_extend(&mut self, list: Value, elements: &[Value]) {
        if !elements.is_empty() {
            let end = self.lengthen(list, elements.len());
            self.words[end..][..elements.len()].copy_from_slice(elements);
        }
    }

    /// Adds the elements of a list, which may be the same one.
    pub fn list_extend_from(&mut self, list: Value, source: Value) {
        let more = self.list_length(source);
        if self.list_length(list) == 0
            && let Some(slots) = self.share(source, 0..more)
        {
            *self.list_slots_mut(list) = slots;
        } else if more > 0 {
            let first = self.list_start(source);
            let end = self.lengthen(list, more);
            self.words.copy_within(first..first + more, end);
        }
    }

    /// Removes the element at an index, which must be in the list, by moving those on its shorter side.
    pub fn list_remove(&mut self, list: Value, index: usize) {
        let length = self.list_length(list) - 1;
        let moved = index.min(length - index);
        let is_in_front = index < length - index;
        if moved > 0 || length < LEAST_SHARED || !self.is_shared(list) {
            let elements = self.list_mut(list);
            if is_in_front {
                elements.copy_within(..index, 1);
                elements[0] = Value::BLANK;
            } else {
                elements.copy_within(index + 1.., index);
                elements[length] = FREE;
            }
        }
        let [array, extent] = self.list_slots_mut(list);
        *extent = Value::raw(extent.high() + u32::from(is_in_front), length as u32);
        let array = *array;
        if length.max(LEAST_SHARED) < self.size_at(array.payload() as usize) / 4 {
            self.reallocate(list, 2 * length);
        }
        self.spend(moved / 64);
    }

    pub fn list_clear(&mut self, list: Value) {
        *self.list_slots_mut(list) = [Value::BLANK; 2];
    }

    /// The array, and the indexes in it of the elements, which will stay as they are.
    #[inline]
    pub(super) fn list_snapshot(&mut self, list: Value) -> (Value, Range<u32>) {
        let [array, extent] = self.list_slots_mut(list);
        *extent = Value::raw(extent.high() | SHARED, extent.payload());
        (*array, offset(*extent)..offset(*extent) + extent.payload())
    }

    /// The slots of a list that shares some of this one's elements, if they are enough of the array to be worth it.
    #[inline]
    fn share(&mut self, list: Value, range: Range<usize>) -> Option<[Value; 2]> {
        if range.len() < LEAST_SHARED || range.len() < self.size_at(self.slot(list, ARRAY).payload() as usize) / 4 {
            return None;
        }
        let (array, all) = self.list_snapshot(list);
        Some([array, Value::raw((all.start + range.start as u32) | SHARED, range.len() as u32)])
    }

    #[inline(always)]
    fn list_slots(&self, list: Value) -> [Value; 2] {
        let extent = self.slot(list, EXTENT);
        [self.slot(list, ARRAY), extent]
    }

    #[inline(always)]
    fn list_slots_mut(&mut self, list: Value) -> &mut [Value; 2] {
        let first = list.payload() as usize + 1;
        (&mut self.words[first..first + 2]).try_into().unwrap_or_else(|_| unreachable!("those are two"))
    }

    fn is_shared(&self, list: Value) -> bool {
        self.slot(list, EXTENT).high() & SHARED != 0
    }

    #[inline]
    fn list_start(&self, list: Value) -> usize {
        let [array, extent] = self.list_slots(list);
        array.payload() as usize + 1 + offset(extent) as usize
    }

    /// Makes a list longer, and answers the place of its first new element.
    #[inline]
    fn lengthen(&mut self, list: Value, more: usize) -> usize {
        let [array, extent] = self.list_slots(list);
        let (place, length) = (array.payload() as usize, extent.payload() as usize);
        let used = offset(extent) as usize + length;
        if !array.is_object() || self.size_at(place) < used + more || self.words[place + 1 + used] != FREE {
            return self.lengthen_elsewhere(list, more);
        }
        self.list_slots_mut(list)[usize::from(EXTENT)] = Value::raw(extent.high(), (length + more) as u32);
        place + 1 + used
    }

    #[inline(never)]
    fn lengthen_elsewhere(&mut self, list: Value, more: usize) -> usize {
        let length = self.list_length(list);
        self.reallocate(list, (length + more).max(2 * length).max(4));
        self.list_slots_mut(list)[usize::from(EXTENT)] = Value::raw(0, (length + more) as u32);
        self.list_start(list) + length
    }

    fn reallocate(&mut self, list: Value, capacity: usize) {
        let (first, length) = (self.list_start(list), self.list_length(list));
        let array = self.copy_words(first..first + length, capacity);
        *self.list_slots_mut(list) = [array, Value::raw(0, length as u32)];
    }

    fn copy_words(&mut self, words: Range<usize>, capacity: usize) -> Value {
        let array = self.start_object(ClassId::ARRAY, capacity);
        let end = self.words.len() + capacity;
        if !words.is_empty() {
            self.words.extend_from_within(words);
        }
        self.words.resize(end, FREE);
        array
    }
}

#[inline(always)]
fn offset(extent: Value) -> u32 {
    extent.high() & !SHARED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_that_share_an_array_never_see_each_other_change() {
        let (mut random, mut heap) = (fastrand::Rng::with_seed(13), Heap::default());
        let mut models: [Vec<Value>; 3] = std::array::from_fn(|_| (0..600).map(Value::count).collect());
        let mut lists = models.each_ref().map(|model| heap.new_list(model));
        for turn in 0..6_000 {
            let (one, other) = (random.usize(..3), random.usize(..3));
            let (list, length) = (lists[one], models[one].len());
            match random.u8(..8) {
                0 if length > 2 => {
                    let range = random.usize(..2)..length - random.usize(..2);
                    (lists[other], models[other]) = (heap.list_slice(list, range.clone()), models[one][range].to_vec());
                }
                1 if one != other => {
                    heap.list_clear(lists[other]);
                    heap.list_extend_from(lists[other], list);
                    models[other] = models[one].clone();
                }
                2..=5 if length > 0 => {
                    let index = [0, 0, length - 1, random.usize(..length)][random.usize(..4)];
                    heap.list_remove(list, index);
                    models[one].remove(index);
                }
                _ => {
                    heap.list_push(list, Value::count(turn));
                    models[one].push(Value::count(turn));
                }
            }
            if turn % 500 == 0 {
                heap.collect([&mut lists[..]], &mut Vec::new());
            }
            assert!(lists.iter().zip(&models).all(|(&list, model)| heap.list(list) == model), "turn {turn}");
        }
    }
}
