//! Measures the tree while it is built, so that one past the limits is never finished.

use chumsky::prelude::*;

use super::{Input, Outcome, Progress, Rule, here};
use crate::source::Span;
use crate::syntax::limits::{Limit, MAX_CHAIN, MAX_DEPTH};
use crate::syntax::token::Kind;
use crate::syntax::tree::{Expr, ExprKind, Name, Send, SendForm};

#[derive(Default)]
pub(super) struct Depth {
    /// Constructs that have started and not ended.
    open: usize,
    /// How many `else if` lead to the innermost of them.
    else_ifs: usize,
    /// The height of the tallest expression that has ended inside it.
    tallest: u32,
}

/// An expression that may yet become part of a longer one.
pub(super) struct Operand {
    pub expr: Expr,
    height: u32,
    /// How many sends of the same form end in this one.
    chain: u32,
}

/// A message that is waiting for its receiver.
pub(super) struct Link {
    pub message: Name,
    pub arguments: Vec<Expr>,
    pub form: SendForm,
    /// That of its tallest argument.
    pub height: u32,
}

impl Operand {
    pub fn new(expr: Expr, height: u32) -> Self {
        Self { expr, height, chain: 0 }
    }

    /// The link that has this operand as its argument.
    pub fn after(self, operator: Name) -> Link {
        Link { message: operator, arguments: vec![self.expr], form: SendForm::Infix, height: self.height }
    }
}

impl Progress<'_> {
    /// Sends one more message to an operand.
    pub(super) fn send(&mut self, receiver: Operand, link: Link, span: Span) -> Operand {
        let Link { message, arguments, form, height } = link;
        let goes_on = matches!(&receiver.expr.kind, ExprKind::Send(send) if send.form == form);
        let chain = if goes_on { receiver.chain + 1 } else { 1 };
        let height = receiver.height.max(height) + 1;
        if chain as usize > MAX_CHAIN {
            self.refuse(Limit::Chain, message.span);
        } else if height as usize > MAX_DEPTH {
            self.refuse(Limit::Depth, message.span);
        }
        // In `a + b.`, the sum is not what is being written.
        let kind = match self.fault {
            Some(_) => ExprKind::Malformed(std::iter::once(receiver.expr).chain(arguments).collect()),
            None => ExprKind::Send(Box::new(Send { receiver: receiver.expr, message, arguments, form })),
        };
        Operand { expr: Expr { kind, span }, height, chain }
    }

    /// Ends an expression, counting it for the construct that it is in.
    pub(super) fn complete(&mut self, operand: Operand) -> Expr {
        self.depth.tallest = self.depth.tallest.max(operand.height);
        operand.expr
    }

    pub(super) fn refuse(&mut self, limit: Limit, span: Span) {
        self.refusal.get_or_insert_with(|| limit.passed_at(&self.tokens.source, span).into());
    }
}

/// Parses a construct that holds expressions, and also answers the height of the tallest.
pub(super) fn measured<'t, Output>(input: &mut Input<'t, '_>, rule: &Rule<'t, Output>) -> Outcome<(Output, u32)> {
    let first = here(input);
    let progress = input.state();
    let is_else_if = first.is(Kind::If) && first.previous().is(Kind::Else);
    let else_ifs = if is_else_if { progress.depth.else_ifs + 1 } else { 0 };
    let inner = Depth { open: progress.depth.open + 1, else_ifs, tallest: 0 };
    if inner.else_ifs > MAX_CHAIN || inner.open > MAX_DEPTH {
        progress.refuse(if inner.else_ifs > MAX_CHAIN { Limit::Chain } else { Limit::Depth }, first.span());
        return Err(EmptyErr::default());
    }
    let outer = std::mem::replace(&mut progress.depth, inner);
    let output = input.parse(rule);
    let tallest = std::mem::replace(&mut input.state().depth, outer).tallest;
    if tallest as usize >= MAX_DEPTH {
        input.state().refuse(Limit::Depth, first.span());
    }
    Ok((output?, tallest))
}
