//! Strings, kept as UTF-8 together with their length in UTF-16 units, which is what Wollok counts.
//!
//! A *flat* string is its lengths and then its bytes. A long concatenation is its lengths and a *buffer*: a flat
//! string with room to spare, which it is the start of. Whoever ends where the buffer does may add to it in place,
//! so building a text piece by piece takes linear time.

use std::ops::Range;

use super::{Heap, RAW};
use crate::vm::{ClassId, Fault, Value};

const WORD: usize = size_of::<Value>();

/// A concatenation with fewer bytes is flat.
const LEAST_BUFFERED: usize = 256;

/// Both lengths must fit in a [`Value::raw`].
const MAX_STRING_BYTES: usize = i32::MAX as usize;

impl Heap {
    pub fn new_string(&mut self, text: &str) -> Value {
        let units = if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() };
        let (string, start) = self.new_flat(Value::raw(units as u32, text.len() as u32), text.len());
        self.all_bytes_mut()[start..][..text.len()].copy_from_slice(text.as_bytes());
        string
    }

    /// The text of a value, if it is a string.
    #[inline]
    #[allow(unsafe_code)]
    pub fn text(&self, value: Value) -> Option<&str> {
        // SAFETY: a string's bytes are only ever copied from a `str` or from whole characters of others, in this file.
        value.is(ClassId::STRING).then(|| unsafe { std::str::from_utf8_unchecked(self.bytes_of(value)) })
    }

    /// A string's length in UTF-16 units. It equals its length in bytes exactly when it is ASCII.
    #[inline]
    pub fn string_length(&self, string: Value) -> usize {
        self.slot(string, 0).high() as usize
    }

    /// The piece of a string in a range of its bytes, which has this many units.
    pub fn string_slice(&mut self, string: Value, bytes: Range<usize>, units: usize) -> Value {
        assert!(self.text(string).is_some_and(|text| text.get(bytes.clone()).is_some()), "a slice must be valid text");
        let (first, lengths) = (self.byte_range(string).start, Value::raw(units as u32, bytes.len() as u32));
        self.join(lengths, bytes.len(), first + bytes.start..first + bytes.end, 0..0)
    }

    /// Joins two strings.
    pub fn concat(&mut self, first: Value, second: Value) -> Result<Value, Fault> {
        let (head, tail) = (self.byte_range(first), self.byte_range(second));
        let bytes = head.len() + tail.len();
        let lengths = Value::raw((self.string_length(first) + self.string_length(second)) as u32, bytes as u32);
        if bytes < LEAST_BUFFERED {
            return Ok(self.join(lengths, bytes, head, tail));
        }
        let buffer = match self.buffer_of(first) {
            Some(buffer) if self.byte_range(buffer) == head && self.room_in(buffer) >= bytes => {
                self.all_bytes_mut().copy_within(tail, head.end);
                self.set_slot(buffer, 0, lengths);
                buffer
            }
            earlier => {
                self.reserve(if bytes > MAX_STRING_BYTES { usize::MAX } else { bytes })?;
                self.join(lengths, if earlier.is_some() { bytes + bytes / 2 } else { bytes }, head, tail)
            }
        };
        Ok(self.allocate(ClassId::STRING, &[lengths, buffer]))
    }

    #[inline]
    pub(super) fn bytes_of(&self, string: Value) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[self.byte_range(string)]
    }

    fn join(&mut self, lengths: Value, room: usize, head: Range<usize>, tail: Range<usize>) -> Value {
        let (string, start) = self.new_flat(lengths, room);
        let bytes = self.all_bytes_mut();
        bytes.copy_within(tail, start + head.len());
        bytes.copy_within(head, start);
        string
    }

    /// A flat string with room for some bytes, and where they start.
    #[inline]
    fn new_flat(&mut self, lengths: Value, room: usize) -> (Value, usize) {
        let words = 1 + room.div_ceil(WORD);
        let string = self.start_object(ClassId::STRING, words as u32 | RAW, words);
        self.words.push(lengths);
        let first = self.words.len();
        self.words.resize(first + words - 1, Value::BLANK);
        (string, first * WORD)
    }

    #[inline]
    fn buffer_of(&self, string: Value) -> Option<Value> {
        (self.words[string.payload() as usize].payload() & RAW == 0).then(|| self.slot(string, 1))
    }

    fn room_in(&self, buffer: Value) -> usize {
        (self.size_at(buffer.payload() as usize) - 1) * WORD
    }

    /// Where a string is among the bytes of the whole heap.
    #[inline]
    fn byte_range(&self, string: Value) -> Range<usize> {
        let start = (self.buffer_of(string).unwrap_or(string).payload() as usize + 2) * WORD;
        start..start + self.slot(string, 0).payload() as usize
    }

    #[inline]
    fn all_bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }
}
