//! Converts between byte offsets and the protocol's positions: lines from 0, and columns in UTF-16 units.

use lsp_types::{Position, Range};

use crate::source::{Place, Source, Span};

/// A column past the end of its line means that end, and a line past the last one the end of the text.
pub fn offset(text: &str, position: Position) -> u32 {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let is_past = |character: char| {
        units += character.len_utf16();
        character == '\n' || units > position.character as usize
    };
    text[start..].find(is_past).map_or(text.len(), |length| start + length) as u32
}

pub fn span(text: &str, range: Range) -> Span {
    let (start, end) = (offset(text, range.start), offset(text, range.end));
    Span::new(start.min(end), start.max(end))
}

pub fn width(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
}

pub fn position(source: &Source, offset: u32) -> Position {
    let before = source.slice(Span::new(source.line_around(offset).start, offset));
    Position::new(source.line(offset) as u32 - 1, width(before))
}

pub fn range(source: &Source, span: Span) -> Range {
    Range::new(position(source, span.start), position(source, span.end))
}

pub fn range_of(place: &Place) -> Range {
    range(&place.source, place.span)
}
