//! The characters behind strings, which are kept apart from the heap's words so that they are always valid text.

use std::ops::Range;

/// How many bytes lie between one mark and the next.
const MARK_BYTES: usize = 64;

/// Text that only grows, and that any number of strings may each be a piece of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Buffer {
    pub text: String,
    /// How many UTF-16 units come before every [`MARK_BYTES`]th byte, as far as anyone has asked.
    marks: Vec<u32>,
}

/// Where a UTF-16 unit is in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Located {
    /// Where its character starts.
    pub byte: usize,
    /// Whether it is the second half of an emoji.
    pub is_inside: bool,
}

impl Buffer {
    pub fn new(text: String) -> Self {
        Self { text, marks: Vec::new() }
    }

    pub fn words(&self) -> usize {
        (size_of::<Self>() + self.text.capacity()) / size_of::<u64>()
    }

    /// How many units a piece has.
    pub fn units_in(&mut self, piece: Range<usize>) -> usize {
        if piece.len() <= 4 * MARK_BYTES {
            units_in(&self.text.as_bytes()[piece])
        } else {
            self.units_before(piece.end) - self.units_before(piece.start)
        }
    }

    /// Finds the unit of a piece that has so many before it.
    pub fn locate(&mut self, piece: Range<usize>, unit: usize) -> Located {
        if unit <= MARK_BYTES || piece.len() <= 4 * MARK_BYTES {
            return self.skip(piece.start, unit);
        }
        let unit = self.units_before(piece.start) + unit;
        self.mark_up_to(piece.end);
        let mark = self.marks.partition_point(|&units| units as usize <= unit) - 1;
        let byte = self.text.floor_char_boundary(mark * MARK_BYTES);
        let before = self.marks[mark] as usize - units_in(&self.text.as_bytes()[byte..mark * MARK_BYTES]);
        self.skip(byte, unit - before)
    }

    fn skip(&self, start: usize, mut units: usize) -> Located {
        for (offset, character) in self.text[start..].char_indices() {
            match units.checked_sub(character.len_utf16()) {
                Some(fewer) => units = fewer,
                None => return Located { byte: start + offset, is_inside: units > 0 },
            }
        }
        Located { byte: self.text.len(), is_inside: false }
    }

    fn units_before(&mut self, byte: usize) -> usize {
        self.mark_up_to(byte);
        let mark = byte / MARK_BYTES;
        self.marks[mark] as usize + units_in(&self.text.as_bytes()[mark * MARK_BYTES..byte])
    }

    fn mark_up_to(&mut self, byte: usize) {
        for mark in self.marks.len()..=byte / MARK_BYTES {
            let passed = &self.text.as_bytes()[mark.saturating_sub(1) * MARK_BYTES..mark * MARK_BYTES];
            self.marks.push(self.marks.last().unwrap_or(&0) + units_in(passed) as u32);
        }
    }
}

/// One for each byte that starts a character, and another if that takes four.
pub(super) fn units_in(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_is_found_where_its_character_starts() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut buffer = Buffer::default();
        for _ in 0..12 {
            buffer.text.extend((0..random.usize(..90)).map(|_| ['a', 'ñ', '€', '🐦'][random.usize(..4)]));
            let piece = buffer.text.floor_char_boundary(random.usize(..200))..buffer.text.len();
            let text = buffer.text[piece.clone()].to_owned();
            let units = text.char_indices().flat_map(|(at, it)| (0..it.len_utf16()).map(move |half| (at, half > 0)));
            for (unit, (at, is_inside)) in units.chain([(text.len(), false)]).enumerate() {
                let byte = piece.start + at;
                assert_eq!(buffer.locate(piece.clone(), unit), Located { byte, is_inside });
                assert_eq!(buffer.units_in(piece.start..byte), unit - usize::from(is_inside));
            }
        }
    }
}
