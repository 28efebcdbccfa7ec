//! Lays out expressions: values after an `=`, chains of messages and chains of operators.

use super::blocks::deeper;
use super::lists::{Brackets, Shape};
use super::piece::{Piece, Spacing};
use super::writer::Writer;
use super::{COLUMNS, INDENT};
use crate::diagnostic::ProblemCode;
use crate::syntax::Kind;
use crate::syntax::tree::{Expr, ExprKind, NamedArgument, New, Send, SendForm};

/// The most columns of a value that is taken to fit on a line of its own, wherever that line starts.
const FITS_ALONE: usize = COLUMNS - 8;

/// The most columns of a receiver or an operand that would look lost on a line of its own.
const TINY: usize = 5;

/// Where an expression starts, which says how far in its later lines go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// At the start of a statement or of an argument.
    Statement,
    /// After a `return` or an `=`.
    Beside,
    /// In the line under an `=`, and so indented already.
    Below,
    /// After `if (`.
    Condition,
}

impl<'a> Writer<'a> {
    /// An `=` or a `+=`, and its value. A long one goes down to the next line, unless it is better broken inside.
    pub fn assigned(&mut self, value: &'a Expr) -> Piece<'a> {
        let sign = self.space() + self.token();
        let (gap, source) = (self.gap(), &self.file.source);
        let is_one_line = source.line(value.span.start) == source.line(value.span.end);
        let has_brackets = Brackets::of(value) != Brackets::None;
        let is_below = gap.needs_break() || (gap.had_break && (is_one_line || !has_brackets));
        let piece = self.expression(value, if is_below || is_one_line { Start::Below } else { Start::Beside });
        let is_message = matches!(&value.kind, ExprKind::Send(send) if send.form == SendForm::Dotted);
        let stays = has_brackets || piece.is_broken || (is_message && piece.width > FITS_ALONE);
        sign + match is_below {
            true => (gap.with(Spacing::Break) + piece).nested(INDENT),
            false if stays => gap.with(Spacing::Space) + piece,
            false => (gap.with(Spacing::SpaceOrBreak) + piece).nested(INDENT).grouped(),
        }
    }

    pub fn expression(&mut self, expr: &'a Expr, start: Start) -> Piece<'a> {
        let (mut piece, mut parentheses) = (self.empty(), 0);
        while self.next_offset() < expr.span.start {
            piece += self.token();
            parentheses += 1;
        }
        piece += deeper(|| self.bare(expr, if parentheses > 0 { Start::Beside } else { start }));
        (0..parentheses).fold(piece, |piece, _| piece + self.token())
    }

    /// An expression without the parentheses around it.
    fn bare(&mut self, expr: &'a Expr, start: Start) -> Piece<'a> {
        match &expr.kind {
            ExprKind::List(parts) | ExprKind::Set(parts) => self.list(Shape::Collection, parts, Self::element),
            ExprKind::Super(arguments) => self.token() + self.list(Shape::Arguments, arguments, Self::element),
            ExprKind::New(new) => self.instantiation(new),
            ExprKind::If(branch) => self.conditional(branch, start),
            ExprKind::Try(attempt) => self.attempt(attempt, start),
            ExprKind::Throw(exception) => self.token() + self.space() + self.expression(exception, Start::Beside),
            ExprKind::Closure(_) if self.quoted.contains(self.file.source.slice(expr.span)) => self.verbatim(expr.span),
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Object(module) => self.module(module),
            ExprKind::Send(send) => match send.form {
                SendForm::Dotted => self.messages(send),
                SendForm::Infix => self.operators(send, start),
                SendForm::Prefix => {
                    let spacing = if self.next_kind() == Kind::Not { Spacing::Space } else { Spacing::Glued };
                    self.token() + self.gap().kept_or(spacing) + self.expression(&send.receiver, start)
                }
            },
            _ => self.glued_until(expr.span.end),
        }
    }

    fn instantiation(&mut self, new: &'a New) -> Piece<'a> {
        let named = new.arguments.iter().map(Ok);
        let mut arguments: Vec<Result<&NamedArgument, &Expr>> = named.chain(new.unnamed.iter().map(Err)).collect();
        arguments.sort_by_key(|argument| argument.map_or_else(|unnamed| unnamed.span, |named| named.span));
        let class = self.token() + self.space() + self.glued_until(new.class.span.end);
        class
            + self.list(Shape::Arguments, arguments, |writer, argument| match argument {
                Ok(named) => writer.named_argument(named),
                Err(unnamed) => writer.element(unnamed),
            })
    }

    /// The sends of a chain, from the first one, and its receiver. Parentheses end a chain.
    fn chain(&self, last: &'a Send, goes_on: impl Fn(&Send) -> bool) -> (Vec<&'a Send>, &'a Expr) {
        let (mut sends, mut receiver) = (vec![last], &last.receiver);
        while let ExprKind::Send(send) = &receiver.kind
            && goes_on(send)
            && self.file.with_parentheses(receiver) == receiver.span
        {
            sends.push(send);
            receiver = &send.receiver;
        }
        sends.reverse();
        (sends, receiver)
    }

    /// The author's line breaks stay. A long chain with none is broken at its dots, or else in its last message.
    fn messages(&mut self, last: &'a Send) -> Piece<'a> {
        let (sends, receiver) = self.chain(last, |send| send.form == SendForm::Dotted);
        let mut first_line = self.expression(receiver, Start::Statement);
        let links: Vec<_> = (sends.iter())
            .map(|send| {
                let (mut gap, dot, after_dot) = (self.gap(), self.token(), self.gap());
                gap.had_break |= after_dot.had_break && !after_dot.needs_break();
                let name = dot + after_dot.with(Spacing::Glued) + self.token();
                let arguments = match &send.arguments[..] {
                    [closure] if self.next_kind() == Kind::OpenBrace => {
                        self.space() + self.expression(closure, Start::Beside)
                    }
                    arguments => self.list(Shape::Arguments, arguments, Self::element),
                };
                (gap, name + arguments)
            })
            .collect();
        let has_braces = |send: &&Send| send.arguments.iter().any(|it| Brackets::of(it) == Brackets::Braces);
        let is_worth_breaking =
            sends[..sends.len() - 1].iter().any(has_braces) || (sends.len() > 2 && !has_braces(&last));
        let may_break = is_worth_breaking
            && !first_line.is_broken
            && links.iter().all(|(gap, link)| !gap.had_break && !link.is_broken);
        let keeps_first = first_line.width <= TINY || sends[0].arguments.is_empty();
        let (mut rest, mut has_broken) = (self.empty(), false);
        for (index, (gap, link)) in links.into_iter().enumerate() {
            let is_optional = may_break && (index > 0 || !keeps_first);
            has_broken |= gap.had_break || is_optional;
            let link = gap.kept_or(if is_optional { Spacing::GluedOrBreak } else { Spacing::Glued }) + link;
            *(if has_broken { &mut rest } else { &mut first_line }) += link;
        }
        (first_line + rest.nested(INDENT)).grouped()
    }

    /// The author's line breaks stay. Otherwise long conditions go one to a line, and other operands fill theirs.
    fn operators(&mut self, last: &'a Send, start: Start) -> Piece<'a> {
        let file = self.file;
        let precedence = |send: &Send| file.token_at(send.message.span.start).and_then(|it| it.kind.precedence());
        let (sends, receiver) =
            self.chain(last, |send| send.form == SendForm::Infix && precedence(send) == precedence(last));
        let is_logical = precedence(last) <= Kind::And.precedence();
        let hang = match start {
            Start::Below => 0,
            Start::Statement | Start::Beside => INDENT,
            Start::Condition => 2 * INDENT,
        };
        let mut piece = self.expression(receiver, if start == Start::Condition { start } else { Start::Beside });
        let links: Vec<_> = (sends.iter())
            .map(|send| {
                let (before, operator, after) = (self.gap(), self.token(), self.gap());
                (before, operator, after, self.expression(&send.arguments[0], Start::Beside))
            })
            .collect();
        let is_laid_out = piece.is_broken
            || links.iter().any(|(before, _, after, operand)| before.had_break || after.had_break || operand.is_broken);
        let mut has_broken = false;
        for (send, (before, operator, after, operand)) in sends.into_iter().zip(links) {
            let spacing = if self.is_glued_operator(send) { Spacing::Glued } else { Spacing::Space };
            let is_placed = before.had_break || after.had_break;
            has_broken |= is_placed;
            piece += (before.kept_or(spacing) + operator).nested(hang);
            piece += if is_placed || spacing == Spacing::Glued || operand.is_broken {
                (after.kept_or(spacing) + operand).nested(if has_broken { hang } else { 0 })
            } else if is_logical && !is_laid_out {
                (after.with(Spacing::SpaceOrBreak) + operand).nested(hang)
            } else if operand.width <= TINY && std::ptr::eq(send, last) {
                after.with(Spacing::Space) + operand
            } else {
                (after.with(Spacing::SpaceOrBreak) + operand).nested(hang).grouped()
            };
        }
        piece.grouped()
    }

    /// That of a range, or the first sign of an `x++`, which has to keep its warning.
    fn is_glued_operator(&self, send: &Send) -> bool {
        let mut increments = self.file.problems.iter().filter(|it| it.code == ProblemCode::IncrementOperator);
        send.message.symbol.contains("..") || increments.any(|it| it.place.span.start == send.message.span.start)
    }
}
