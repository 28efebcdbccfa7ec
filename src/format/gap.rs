//! What lies between two tokens: comments and annotations, which keep their lines, and the author's line breaks.

use super::piece::{Piece, Spacing};
use super::writer::Writer;
use super::{INDENT, comments};
use crate::source::Span;
use crate::syntax::Kind;

pub struct Gap<'a> {
    /// The remarks that go before the spacing: those that end the previous line, or have lines of their own.
    before: Piece<'a>,
    /// Those that go just before the next token, on its line.
    after: Piece<'a>,
    /// The last remark before the spacing ends its line.
    needs_break: bool,
    /// The author went on in another line.
    pub had_break: bool,
    has_blank_line: bool,
    /// A break that only a comment calls for leaves the next token indented, as the rest of a line.
    hangs: bool,
}

impl<'a> Gap<'a> {
    /// With this spacing, unless a comment calls for a line break.
    pub fn with(self, spacing: Spacing) -> Piece<'a> {
        let hangs = self.hangs && matches!(spacing, Spacing::Glued | Spacing::Space);
        let (before, after) = self.halves(spacing);
        (before + after).nested(if hangs { INDENT } else { 0 })
    }

    /// With the author's line break, or else this spacing.
    pub fn kept_or(self, spacing: Spacing) -> Piece<'a> {
        let spacing = if self.had_break { Spacing::Break } else { spacing };
        self.with(spacing)
    }

    /// With a line break, and one blank line if the author left any.
    pub fn between_lines(self) -> Piece<'a> {
        let spacing = if self.has_blank_line { Spacing::BlankLine } else { Spacing::Break };
        self.with(spacing)
    }

    /// What belongs with the previous token, and the spacing with the rest. Before a closing bracket, only the first
    /// is indented.
    pub fn halves(self, spacing: Spacing) -> (Piece<'a>, Piece<'a>) {
        let spacing = match self.needs_break {
            true if self.has_blank_line => Spacing::BlankLine,
            true => Spacing::Break,
            false => spacing,
        };
        let separator = self.after.emptied().then(spacing);
        (self.before, separator + self.after)
    }

    pub fn needs_break(&self) -> bool {
        self.needs_break
    }
}

impl<'a> Writer<'a> {
    /// Takes all that is left before the next token.
    pub fn gap(&mut self) -> Gap<'a> {
        let (previous, next, start) = (self.previous_kind(), self.next_kind(), self.offset);
        let end = self.next_offset();
        let remarks = self.take_remarks();
        let source = &self.file.source;
        let breaks = |from: u32, to: u32| if from < to { source.line(to) - source.line(from) } else { 0 };
        let had_break = breaks(start, end) > 0;
        let stand_apart = next == Kind::End || (next.is_closer() && had_break);
        let own_lines = remarks.partition_point(|remark| stand_apart || breaks(remark.start, end) > 0);
        let (mut before, mut after, mut reached) = (self.empty(), self.empty(), start);
        for &remark in &remarks[..own_lines] {
            let is_first = reached == start;
            before += match breaks(reached, remark.start) {
                _ if is_first && previous == Kind::End => self.empty(),
                0 => Piece::unmeasured(self.arena, " "),
                1 => self.empty().then(Spacing::Break),
                _ if is_first && previous.is_opener() => self.empty().then(Spacing::Break),
                _ => self.empty().then(Spacing::BlankLine),
            };
            before += self.remark(remark, false);
            reached = remark.end;
        }
        let follows_previous =
            !had_break && (next.is_closer() || matches!(next, Kind::Comma | Kind::Semicolon | Kind::Dot));
        for (index, &remark) in remarks[own_lines..].iter().enumerate() {
            let is_glued = index == 0 && matches!(previous, Kind::OpenParen | Kind::OpenList | Kind::OpenSet);
            match follows_previous {
                true => {
                    before =
                        before.then(if is_glued { Spacing::Glued } else { Spacing::Space }) + self.remark(remark, true)
                }
                false => after += self.remark(remark, true).then(Spacing::Space),
            }
        }
        let resumes = remarks.get(own_lines).map_or(end, |remark| remark.start);
        let has_blank_line = breaks(reached, resumes) > 1 && !next.ends_group();
        let hangs = !next.ends_group() && !matches!(next, Kind::OpenBrace | Kind::Else | Kind::Catch | Kind::Then);
        Gap { before, after, needs_break: own_lines > 0, had_break, has_blank_line, hangs }
    }

    /// A comment or an annotation. One that ends a line doesn't count for its length: no break would shorten it.
    fn remark(&self, span: Span, is_among_code: bool) -> Piece<'a> {
        let text = self.file.source.slice(span);
        let lines = if text.starts_with('@') { vec![self.annotation(span)] } else { comments::lines(text) };
        let mut piece = self.empty();
        let mut spacing = Spacing::Glued;
        for line in lines {
            if line.is_empty() {
                piece += Piece::unmeasured(self.arena, "\n");
                continue;
            }
            let line = if is_among_code { Piece::text(self.arena, line) } else { Piece::unmeasured(self.arena, line) };
            piece = piece.then(std::mem::replace(&mut spacing, Spacing::Break)) + line;
        }
        piece
    }

    /// An annotation on one line, unless it holds a comment.
    fn annotation(&self, span: Span) -> String {
        let file = self.file;
        let first_comment = file.comments.get(file.comments.partition_point(|comment| comment.start < span.start));
        if first_comment.is_some_and(|&comment| span.contains(comment)) {
            return file.source.slice(span).to_owned();
        }
        let tokens = &file.tokens[file.tokens.partition_point(|token| token.span.start < span.start)..];
        let (mut text, mut previous) = (String::new(), Kind::At);
        for token in tokens.iter().take_while(|token| token.span.end <= span.end) {
            let is_glued = matches!(previous, Kind::At | Kind::Minus)
                || previous.is_opener()
                || token.kind.is_closer()
                || token.kind == Kind::Comma
                || (token.kind == Kind::OpenParen && previous.is_word());
            text.extend([if is_glued { "" } else { " " }, file.source.slice(token.span)]);
            previous = token.kind;
        }
        text
    }
}
