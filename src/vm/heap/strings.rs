//! Strings: a piece of a [`Buffer`], and its length in UTF-16 units, which is what Wollok counts.
//!
//! Short strings lie one after another in the first buffer, which the collector compacts. A long one has a buffer of
//! its own, which its large slices share. Whoever ends where that buffer does may add to it in place, so both building
//! a text and consuming it piece by piece take linear time.

use std::ops::Range;

use super::Heap;
use super::texts::{self, Buffer};
use crate::bytecode::Slot;
use crate::vm::{ClassId, Fault, Value};

/// The length in units in its high half, and in bytes in its low half.
pub(super) const LENGTHS: Slot = 0;
/// The buffer in its high half, and the first byte in its low half.
pub(super) const PIECE: Slot = 1;

/// The buffer of the short strings.
pub(super) const COMMON: usize = 0;

/// A string with fewer bytes is short.
const LEAST_LONG: usize = 256;

/// Both lengths must fit in a [`Value::raw`].
const MAX_STRING_BYTES: usize = i32::MAX as usize;

const HALF_AN_EMOJI: &str = "\u{fffd}";

impl Heap {
    pub fn new_string(&mut self, text: &str) -> Value {
        let units = if text.is_ascii() { text.len() } else { texts::units_in(text.as_bytes()) };
        let (buffer, start) = self.make_room(text.len());
        self.buffers[buffer].text.push_str(text);
        self.string_of(buffer, start..start + text.len(), units)
    }

    /// The text of a value, if it is a string.
    #[inline]
    pub fn text(&self, value: Value) -> Option<&str> {
        let (buffer, piece) = value.is(ClassId::STRING).then(|| self.piece_of(value))?;
        Some(&self.buffers[buffer].text[piece])
    }

    /// A string's length in UTF-16 units. It equals its length in bytes exactly when it is ASCII.
    #[inline]
    pub fn string_length(&self, string: Value) -> usize {
        self.slot(string, LENGTHS).high() as usize
    }

    /// How many of a string's units come before one of its bytes.
    pub fn units_before(&mut self, string: Value, byte: usize) -> usize {
        let (buffer, piece) = self.piece_of(string);
        if piece.len() == self.string_length(string) {
            return byte;
        }
        self.buffers[buffer].units_in(piece.start..piece.start + byte)
    }

    /// Some units of a string, which must have them. Half of an emoji becomes U+FFFD.
    pub fn string_slice(&mut self, string: Value, units: Range<usize>) -> Value {
        let (source, piece) = self.piece_of(string);
        if piece.len() == self.string_length(string) || units.is_empty() {
            let first = if units.is_empty() { piece.start } else { piece.start + units.start };
            return self.slice_of(source, first..first + units.len(), units.len());
        }
        let buffer = &mut self.buffers[source];
        let start = buffer.locate(piece.clone(), units.start);
        let end = buffer.locate(start.byte..piece.end, units.len() + usize::from(start.is_inside));
        if !start.is_inside && !end.is_inside {
            return self.slice_of(source, start.byte..end.byte, units.len());
        }
        let mut whole = buffer.text[start.byte..end.byte].chars();
        let opening = if start.is_inside { whole.next().map_or("", |_| HALF_AN_EMOJI) } else { "" };
        let text = [opening, whole.as_str(), if end.is_inside { HALF_AN_EMOJI } else { "" }].concat();
        self.new_string(&text)
    }

    /// Joins two strings.
    pub fn concat(&mut self, first: Value, second: Value) -> Result<Value, Fault> {
        let ((source, head), (other, tail)) = (self.piece_of(first), self.piece_of(second));
        let (bytes, units) = (head.len() + tail.len(), self.string_length(first) + self.string_length(second));
        let text = &self.buffers[source].text;
        let is_last = source != COMMON && head.end == text.len();
        let (buffer, start) = if is_last && head.start + bytes <= text.capacity().min(MAX_STRING_BYTES) {
            (source, head.start)
        } else {
            self.reserve(if bytes > MAX_STRING_BYTES { usize::MAX } else { bytes })?;
            let (buffer, start) = self.make_room(if is_last { bytes + bytes / 2 } else { bytes });
            self.append(buffer, source, head);
            (buffer, start)
        };
        self.append(buffer, other, tail);
        Ok(self.string_of(buffer, start..start + bytes, units))
    }

    #[inline]
    pub(super) fn bytes_of(&self, string: Value) -> &[u8] {
        let (buffer, piece) = self.piece_of(string);
        &self.buffers[buffer].text.as_bytes()[piece]
    }

    /// A small slice is copied, so that it doesn't keep a large text alive.
    fn slice_of(&mut self, source: usize, piece: Range<usize>, units: usize) -> Value {
        if piece.len() >= LEAST_LONG.max(self.buffers[source].text.len() / 4) {
            return self.string_of(source, piece, units);
        }
        let (buffer, start) = self.make_room(piece.len());
        self.append(buffer, source, piece.clone());
        self.string_of(buffer, start..start + piece.len(), units)
    }

    /// The buffer where a new string of up to this many bytes goes, and where it will start.
    #[inline(always)]
    fn make_room(&mut self, bytes: usize) -> (usize, usize) {
        let end = self.buffers[COMMON].text.len();
        if bytes < LEAST_LONG && end < MAX_STRING_BYTES {
            self.charge(bytes.div_ceil(size_of::<Value>()));
            return (COMMON, end);
        }
        (self.new_buffer(bytes), 0)
    }

    #[inline(never)]
    fn new_buffer(&mut self, bytes: usize) -> usize {
        let buffer = Buffer::new(String::with_capacity(bytes));
        self.charge(buffer.words());
        self.buffers.push(buffer);
        self.buffers.len() - 1
    }

    #[inline]
    fn append(&mut self, buffer: usize, source: usize, piece: Range<usize>) {
        match self.buffers.get_disjoint_mut([buffer, source]) {
            Ok([buffer, source]) => buffer.text.push_str(&source.text[piece]),
            Err(_) => self.buffers[buffer].text.extend_from_within(piece),
        }
    }

    #[inline]
    fn string_of(&mut self, buffer: usize, piece: Range<usize>, units: usize) -> Value {
        let lengths = Value::raw(units as u32, piece.len() as u32);
        self.allocate(ClassId::STRING, &[lengths, Value::raw(buffer as u32, piece.start as u32)])
    }

    /// A string's buffer, and its bytes there.
    #[inline]
    fn piece_of(&self, string: Value) -> (usize, Range<usize>) {
        let (piece, bytes) = (self.slot(string, PIECE), self.slot(string, LENGTHS).payload() as usize);
        (piece.high() as usize, piece.payload() as usize..piece.payload() as usize + bytes)
    }
}
