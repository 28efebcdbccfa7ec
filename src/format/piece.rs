//! A piece of laid-out text: a document of `pretty`, with the two facts that the rules choose by.

use std::borrow::Cow;
use std::ops::{Add, AddAssign};

use pretty::{Arena, Doc, DocAllocator, DocBuilder};
use unicode_width::UnicodeWidthStr;

use super::COLUMNS;

#[derive(Clone)]
pub struct Piece<'a> {
    document: DocBuilder<'a, Arena<'a>>,
    /// The columns that it would take on one line.
    pub width: usize,
    /// It takes several lines, however much room there is.
    pub is_broken: bool,
}

/// What may go between two tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Glued,
    Space,
    /// Nothing, or a line break if its group doesn't fit.
    GluedOrBreak,
    SpaceOrBreak,
    Break,
    BlankLine,
}

impl<'a> Piece<'a> {
    pub fn empty(arena: &'a Arena<'a>) -> Self {
        Self { document: arena.nil(), width: 0, is_broken: false }
    }

    /// Text that is copied as it is. Of a string of several lines, the first has to fit.
    pub fn text(arena: &'a Arena<'a>, text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self::measured(arena, text.lines().next().map_or(0, str::width), text)
    }

    /// Text that never makes a line too long.
    pub fn unmeasured(arena: &'a Arena<'a>, text: impl Into<Cow<'a, str>>) -> Self {
        Self::measured(arena, 0, text.into())
    }

    fn measured(arena: &'a Arena<'a>, width: usize, text: Cow<'a, str>) -> Self {
        let text = match text {
            Cow::Borrowed(text) => Doc::BorrowedText(text),
            Cow::Owned(text) => Doc::OwnedText(text.into()),
        };
        let document = DocBuilder(arena, Doc::RenderLen(width, arena.alloc(text)).into());
        Self { document, width, is_broken: false }
    }

    pub fn spacing(arena: &'a Arena<'a>, spacing: Spacing) -> Self {
        // `pretty` indents a line as what comes next, so an empty text ties the break to where it is put.
        let line_break = || arena.hardline().append(Self::unmeasured(arena, "").document);
        let (document, width) = match spacing {
            Spacing::Glued => (arena.nil(), 0),
            Spacing::Space => (arena.space(), 1),
            Spacing::GluedOrBreak => (line_break().flat_alt(arena.nil()), 0),
            Spacing::SpaceOrBreak => (line_break().flat_alt(arena.space()), 1),
            Spacing::Break => (line_break(), 0),
            // Two breaks would indent the empty line.
            Spacing::BlankLine => (Self::unmeasured(arena, "\n").document.append(line_break()), 0),
        };
        Self { document, width, is_broken: matches!(spacing, Spacing::Break | Spacing::BlankLine) }
    }

    /// An empty piece of the same arena.
    pub fn emptied(&self) -> Self {
        Self::empty(self.document.0)
    }

    /// This piece and then that spacing.
    pub fn then(self, spacing: Spacing) -> Self {
        let arena = self.document.0;
        self + Self::spacing(arena, spacing)
    }

    /// Its line breaks start this much further in.
    pub fn nested(self, columns: isize) -> Self {
        Self { document: self.document.nest(columns), ..self }
    }

    /// Its own optional breaks are all taken or all left, by whether it fits on the line.
    pub fn grouped(self) -> Self {
        Self { document: self.document.group(), ..self }
    }

    pub fn render(&self) -> String {
        self.document.1.pretty(COLUMNS).to_string()
    }
}

impl<'a> Add for Piece<'a> {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        let document = self.document.append(next.document);
        Self { document, width: self.width + next.width, is_broken: self.is_broken || next.is_broken }
    }
}

impl AddAssign for Piece<'_> {
    fn add_assign(&mut self, next: Self) {
        *self = self.clone() + next;
    }
}
