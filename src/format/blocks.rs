//! Lays out what goes between braces, statements, and the clauses of `if` and `try`.

use super::INDENT;
use super::expressions::Start;
use super::gap::Gap;
use super::piece::{Piece, Spacing};
use super::writer::Writer;
use crate::syntax::Kind;
use crate::syntax::tree::{Block, Closure, ExprKind, If, Statement, Try};

/// Runs one more level of a recursion over the tree, which may be thousands deep.
pub fn deeper<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 * 1024, 2 * 1024 * 1024, level)
}

/// A part of an `if` or a `try`, such as `else if (a) { b }`.
struct Clause<'a> {
    /// What parts it from the previous one.
    before: Gap<'a>,
    heading: Piece<'a>,
    gap: Gap<'a>,
    body: Piece<'a>,
    has_braces: bool,
}

impl<'a> Writer<'a> {
    /// Items, members or statements, one to a line.
    pub fn lines<T>(&mut self, all: &'a [T], write: fn(&mut Self, &'a T) -> Piece<'a>) -> Piece<'a> {
        let mut piece = self.empty();
        for (index, each) in all.iter().enumerate() {
            if index > 0 {
                piece += self.between_lines();
            }
            piece += write(self, each);
            if self.next_kind() == Kind::Semicolon {
                piece += self.token();
            }
        }
        piece
    }

    /// `list[0]` and `a.b(c) { d }` are two statements each, by mistake. They stay together, or the warning would go.
    fn between_lines(&mut self) -> Piece<'a> {
        let (next, is_glued) = (self.next_kind(), self.offset == self.next_offset());
        let goes_on = self.previous_kind() != Kind::Semicolon && matches!(next, Kind::OpenList | Kind::OpenBrace);
        match self.gap() {
            gap if gap.had_break || !goes_on => gap.between_lines(),
            gap => gap.with(if is_glued && next == Kind::OpenList { Spacing::Glued } else { Spacing::Space }),
        }
    }

    /// Braces and what they hold, for the caller to group. A lone element may stay beside them, if it was written so.
    pub fn braces<T>(&mut self, all: &'a [T], write: fn(&mut Self, &'a T) -> Piece<'a>) -> Piece<'a> {
        let opening = self.token();
        opening + self.up_to_brace(all, write, false)
    }

    fn up_to_brace<T>(&mut self, all: &'a [T], write: fn(&mut Self, &'a T) -> Piece<'a>, is_open: bool) -> Piece<'a> {
        let (inside, spacing) = match all.len() {
            0 => (self.empty(), Spacing::Space),
            count => {
                let spacing = if is_open || count > 1 { Spacing::Break } else { Spacing::SpaceOrBreak };
                (self.gap().kept_or(spacing) + self.lines(all, write), Spacing::SpaceOrBreak)
            }
        };
        let (remarks, end) = self.gap().halves(spacing);
        (inside + remarks).nested(INDENT) + end + self.token()
    }

    pub fn block(&mut self, block: &'a Block) -> Piece<'a> {
        self.braces(&block.statements, Self::statement)
    }

    pub fn closure(&mut self, closure: &'a Closure) -> Piece<'a> {
        let (mut opening, mut is_open) = (self.token(), false);
        if let Some(last) = closure.parameters.last() {
            let gap = self.gap();
            is_open = gap.had_break;
            opening += gap.with(Spacing::Space) + self.words_until(last.name.span.end + 1);
            if self.next_kind() == Kind::Ellipsis {
                opening += self.token();
            }
        }
        if self.next_kind() == Kind::Arrow {
            opening += self.space() + self.token();
        }
        (opening + self.up_to_brace(&closure.body.statements, Self::statement, is_open)).grouped()
    }

    pub fn statement(&mut self, statement: &'a Statement) -> Piece<'a> {
        match statement {
            Statement::Variable(variable) => self.variable(variable),
            Statement::Assignment(assignment) => self.token() + self.assigned(&assignment.value),
            Statement::Return(exit) => match &exit.value {
                Some(value) => self.token() + self.space() + self.expression(value, Start::Beside),
                None => self.token(),
            },
            Statement::Expression(value) => self.expression(value, Start::Statement),
        }
    }

    pub fn conditional(&mut self, mut branch: &'a If, start: Start) -> Piece<'a> {
        let mut clauses = Vec::new();
        let (mut before, mut heading) = (self.gap(), self.empty());
        loop {
            heading += self.token() + self.space() + self.token();
            // A condition that goes on in another line lines up with its start, apart from the body.
            heading += self.expression(&branch.condition, Start::Condition) + self.token();
            clauses.push(self.clause(before, heading, &branch.then));
            let Some(otherwise) = &branch.otherwise else { break };
            (before, heading) = (self.gap(), self.token());
            match &otherwise.statements[..] {
                [Statement::Expression(only)]
                    if self.next_kind() == Kind::If
                        && let ExprKind::If(next) = &only.kind =>
                {
                    heading += self.space();
                    branch = next;
                }
                _ => break clauses.push(self.clause(before, heading, otherwise)),
            }
        }
        self.joined(clauses, start)
    }

    pub fn attempt(&mut self, attempt: &'a Try, start: Start) -> Piece<'a> {
        let (before, keyword) = (self.gap(), self.token());
        let mut clauses = vec![self.clause(before, keyword, &attempt.body)];
        for catch in &attempt.catches {
            let (before, mut heading) = (self.gap(), self.words_until(catch.name.span.end));
            if let Some(class) = &catch.class {
                heading += self.space() + self.token() + self.space() + self.glued_until(class.span.end);
            }
            clauses.push(self.clause(before, heading, &catch.body));
        }
        if let Some(always) = &attempt.always {
            let (before, heading) = (self.gap(), self.token() + self.space() + self.token());
            clauses.push(self.clause(before, heading, always));
        }
        self.joined(clauses, start)
    }

    fn clause(&mut self, before: Gap<'a>, heading: Piece<'a>, block: &'a Block) -> Clause<'a> {
        let (gap, has_braces) = (self.gap(), self.next_kind() == Kind::OpenBrace);
        let body = match &block.statements[..] {
            [only] if !has_braces => self.statement(only),
            _ => self.block(block),
        };
        Clause { before, heading, gap, body, has_braces }
    }

    /// If one block takes several lines, they all do. Clauses that were written a line each stay so.
    fn joined(&self, clauses: Vec<Clause<'a>>, start: Start) -> Piece<'a> {
        let has_open_block = clauses.iter().any(|clause| clause.has_braces && clause.body.is_broken);
        let is_a_line_each = !has_open_block && clauses[1..].iter().any(|clause| clause.before.had_break);
        let hangs = start == Start::Beside && (is_a_line_each || clauses.iter().all(|clause| !clause.has_braces));
        let (mut piece, mut follows_brace) = (self.empty(), None);
        for Clause { before, heading, gap, body, has_braces } in clauses {
            piece += match follows_brace {
                None => before.with(Spacing::Glued),
                Some(true) if is_a_line_each => before.with(Spacing::Break),
                Some(true) => before.with(Spacing::Space),
                Some(false) => before.kept_or(Spacing::SpaceOrBreak),
            };
            piece += heading;
            piece += match has_braces {
                true => gap.with(Spacing::Space) + if is_a_line_each { body.grouped() } else { body },
                false if body.is_broken && !gap.had_break => gap.with(Spacing::Space) + body,
                false => (gap.kept_or(Spacing::SpaceOrBreak) + body).nested(INDENT).grouped(),
            };
            follows_brace = Some(has_braces);
        }
        piece.nested(if hangs { INDENT } else { 0 }).grouped()
    }
}
