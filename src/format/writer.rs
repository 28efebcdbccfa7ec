//! Hands out a file's tokens in order, for the rules to put spacing between.

use pretty::Arena;
use rustc_hash::FxHashSet;

use super::meaning;
use super::piece::{Piece, Spacing};
use crate::source::Span;
use crate::syntax::tree::File;
use crate::syntax::{Kind, Token};

pub struct Writer<'a> {
    pub arena: &'a Arena<'a>,
    pub file: &'a File,
    /// All but those of annotations.
    tokens: Vec<Token>,
    /// How many of them have been taken.
    taken: usize,
    /// The comments and annotations still to be taken, the last one first.
    remarks: Vec<Span>,
    /// Where what has been taken ends.
    pub offset: u32,
    /// The closures that have to keep their text.
    pub quoted: FxHashSet<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(arena: &'a Arena<'a>, file: &'a File) -> Self {
        let tokens = file.tokens.iter().copied().filter(|token| !file.is_annotation(token.span)).collect();
        let comments = file.comments.iter().filter(|&&comment| !file.is_annotation(comment));
        let mut remarks: Vec<Span> = comments.chain(&file.annotations).copied().collect();
        remarks.sort_unstable_by(|one, other| other.cmp(one));
        Self { arena, file, tokens, taken: 0, remarks, offset: 0, quoted: meaning::quoted_closures(file) }
    }

    pub fn empty(&self) -> Piece<'a> {
        Piece::empty(self.arena)
    }

    pub fn previous_kind(&self) -> Kind {
        self.tokens[..self.taken].last().map_or(Kind::End, |token| token.kind)
    }

    pub fn next_kind(&self) -> Kind {
        self.tokens.get(self.taken).map_or(Kind::End, |token| token.kind)
    }

    pub fn next_offset(&self) -> u32 {
        self.tokens.get(self.taken).map_or(self.file.source.text.len() as u32, |token| token.span.start)
    }

    /// Takes the comments and annotations before the next token.
    pub fn take_remarks(&mut self) -> Vec<Span> {
        self.offset = self.next_offset();
        std::iter::from_fn(|| self.remarks.pop_if(|remark| remark.start < self.offset)).collect()
    }

    /// The next token, glued to the previous one unless the gap between them has been taken.
    pub fn token(&mut self) -> Piece<'a> {
        let has_remarks = self.remarks.last().is_some_and(|remark| remark.start < self.next_offset());
        let gap = if has_remarks { self.gap().with(Spacing::Glued) } else { self.empty() };
        let Some(&token) = self.tokens.get(self.taken) else { return gap };
        (self.taken, self.offset) = (self.taken + 1, token.span.end);
        gap + Piece::text(self.arena, self.file.source.slice(token.span))
    }

    /// The next gap, as a space.
    pub fn space(&mut self) -> Piece<'a> {
        self.gap().with(Spacing::Space)
    }

    /// The tokens up to an offset, with nothing between them, as in a qualified name.
    pub fn glued_until(&mut self, end: u32) -> Piece<'a> {
        let mut piece = self.token();
        while self.next_offset() < end {
            piece += self.token();
        }
        piece
    }

    /// The tokens up to an offset, spaced as in a sentence.
    pub fn words_until(&mut self, end: u32) -> Piece<'a> {
        let mut piece = self.token();
        while self.next_offset() < end {
            if !matches!(self.next_kind(), Kind::Comma | Kind::Ellipsis) {
                piece += self.space();
            }
            piece += self.token();
        }
        piece
    }

    /// Some code exactly as it is written.
    pub fn verbatim(&mut self, span: Span) -> Piece<'a> {
        let gap = self.gap().with(Spacing::Glued);
        self.glued_until(span.end);
        gap + Piece::text(self.arena, self.file.source.slice(span))
    }
}
