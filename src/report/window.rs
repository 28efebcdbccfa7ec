//! The part of a line of code that fits on the screen, around what has to be seen.

use unicode_width::UnicodeWidthStr;

use super::text::columns_of;
use super::{clipped, printable};
use crate::source::{Place, Span};

/// More characters than any screen shows. Looking no further keeps a huge line as cheap as a short one.
const REACH: usize = 400;

/// The columns kept on each side of the focus, where the line has them.
const CONTEXT: usize = 8;

/// A printable line in three pieces, with `…` where it was cut.
pub(super) struct Window {
    pub before: String,
    pub focus: String,
    pub after: String,
}

impl Window {
    pub fn new(before: &str, focus: &str, after: &str, columns: usize) -> Self {
        let before = visible(&before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..]);
        let [focus, after] = [focus, after].map(|piece| visible(&piece[..piece.floor_char_boundary(REACH)]));
        let mut after = after.trim_end();
        // The indentation is the first thing to go.
        let excess = (before.width() + focus.width() + after.width()).saturating_sub(columns);
        let before = &before[excess.min(before.len() - before.trim_start_matches(' ').len())..];

        let room = columns - before.width().min(CONTEXT);
        if focus.width() > room - after.width().min(CONTEXT) {
            let focus = clipped(&format!("{focus}{}", if after.is_empty() { "" } else { "…" }), room).into_owned();
            return Self { before: ending(before, columns - focus.width()), focus, after: String::new() };
        }
        let spare = columns - focus.width();
        let before = ending(before, spare - after.width().min(spare / 3).max(after.width().min(CONTEXT)));
        if spare == before.width() {
            after = "";
        }
        let after = clipped(after, spare - before.width()).into_owned();
        Self { before, focus, after }
    }

    pub fn text(&self) -> String {
        format!("{}{}{}", self.before, self.focus, self.after).trim_end().into()
    }
}

/// The line that a place starts in: what is before the place, in it, and after it.
pub(super) fn first_line(Place { source, span }: &Place) -> [&str; 3] {
    let line = source.line_around(span.start);
    let end = span.end.clamp(span.start, line.end.max(span.start));
    [(line.start, span.start), (span.start, end), (end, line.end)].map(|(from, to)| source.slice(Span::new(from, to)))
}

fn visible(text: &str) -> String {
    printable(text).replace('\t', "    ").replace(char::is_whitespace, " ")
}

/// The text, or as much of its end as fits in so many columns after an ellipsis.
fn ending(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let kept = text.char_indices().rev().take_while(|(_, character)| {
        used += columns_of(*character);
        used < columns
    });
    format!("…{}", &text[kept.last().map_or(text.len(), |(start, _)| start)..])
}
