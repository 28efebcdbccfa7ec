//! The text of a file, and places in it.

mod decoding;
mod paths;
mod rewriting;
mod symbol;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use decoding::{MAX_FILE_BYTES, decode, with_plain_line_ends};
pub use paths::{is_source_name, is_visible};
pub use rewriting::{line_end_of, rewritten};
pub use symbol::Symbol;

/// The decoded text of one file or prompt entry. Its lines end in `\n`.
#[derive(Debug)]
pub struct Source {
    /// What the user calls it: a path relative to the project, with `/`.
    pub path: String,
    pub text: String,
    /// Whether there was more than [`MAX_FILE_BYTES`], so that `text` is only the start.
    is_cut: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        let mut text = text.into();
        let is_cut = text.len() > MAX_FILE_BYTES;
        text.truncate(text.floor_char_boundary(MAX_FILE_BYTES));
        Arc::new(Self { is_cut, ..Self::whole(path.into(), text) })
    }

    fn whole(path: String, text: String) -> Self {
        Self { path, text, is_cut: false, line_starts: OnceLock::new() }
    }

    /// The same text under another path.
    pub fn moved_to(&self, path: &str) -> Arc<Self> {
        Arc::new(Self { is_cut: self.is_cut, ..Self::whole(path.to_owned(), self.text.clone()) })
    }

    pub fn is_too_long(&self) -> bool {
        self.is_cut
    }

    pub fn whole_span(&self) -> Span {
        Span::new(0, self.text.len() as u32)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line and the column of a byte offset, both from 1. Columns count characters.
    pub fn line_and_column(&self, offset: u32) -> (usize, usize) {
        (self.line(offset), self.slice(Span::new(self.line_around(offset).start, offset)).chars().count() + 1)
    }

    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The line that holds a byte offset, without its `\n`.
    pub fn line_around(&self, offset: u32) -> Span {
        let (starts, line) = (self.line_starts(), self.line(offset));
        Span::new(starts[line - 1], starts.get(line).map_or(self.text.len() as u32, |next| next - 1))
    }

    /// The blank space that starts the line that holds a byte offset, up to a screenful.
    pub fn margin(&self, offset: u32) -> &str {
        let line = self.slice(self.line_around(offset));
        let start = &line[..line.floor_char_boundary(200)];
        &start[..start.len() - start.trim_start().len()]
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

/// How far in a line starts, with a tab as four spaces.
pub fn indentation(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The empty span at an offset, where something is missing.
    pub fn at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A span together with the source that it is in.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Span) -> Self {
        Self { source: Arc::clone(source), span }
    }

    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }

    pub fn line(&self) -> usize {
        self.source.line(self.span.start)
    }
}
