//! Makes a program's text safe to show, and lays it out in columns.

use ratatui::text::{Line, Span};

use crate::report::{self, clipped, printable};

/// Some twenty screens, which nobody scrolls through.
const MOST_BYTES: usize = 32_000;

/// The start of a text, without whatever a terminal would obey instead of showing. Line breaks stay.
pub(super) fn harmless(text: &str) -> String {
    let (start, rest) = text.split_at(text.floor_char_boundary(MOST_BYTES));
    printable(&start.replace("\r\n", "\n").replace('\t', " ")).into_owned() + if rest.is_empty() { "" } else { "…" }
}

/// The same, on one line of at most so many columns.
pub(super) fn one_line(text: &str, columns: usize) -> String {
    clipped(&report::one_line(&harmless(text)), columns).into_owned()
}

/// The lines of a harmless text, broken between words.
pub(super) fn wrapped(text: &str, columns: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(columns.max(1))).into_iter().map(String::from).collect()
}

/// Entries in aligned columns if that takes no more than `rows` lines, and otherwise one after another.
pub(super) fn tabulate(entries: Vec<Line<'static>>, columns: u16, rows: usize) -> Vec<Line<'static>> {
    const GAP: usize = 2;
    let columns = usize::from(columns);
    let widest = entries.iter().map(Line::width).max().unwrap_or(0);
    let fit_in_a_line = ((columns + GAP) / (widest + GAP)).max(1);
    let is_aligned = entries.len().div_ceil(fit_in_a_line) <= rows;
    let mut lines: Vec<Line> = Vec::new();
    for mut entry in entries {
        if is_aligned {
            entry.push_span(" ".repeat(widest - entry.width()));
        }
        match lines.last_mut().filter(|line| line.width() + GAP + entry.width() <= columns) {
            Some(line) => line.extend([Span::raw(" ".repeat(GAP))].into_iter().chain(entry.spans)),
            None => lines.push(entry),
        }
    }
    lines
}
