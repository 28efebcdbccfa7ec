//! Compiles `assert.that(a == b)` so that a failure can say what the two sides were, without evaluating them again.

use super::{Compiler, Destination, operators};
use crate::bytecode::{Instruction, Register, Send, Value};
use crate::program::Entity;
use crate::syntax::tree::{self, Expr, ExprKind};

/// The questions whose receiver and argument explain their answer.
#[rustfmt::skip]
const COMPARISONS: [&str; 19] = [
    "==", "!=", "===", "!==", "<", "<=", ">", ">=", "equals", "contains", "containsKey", "isEmpty", "startsWith", "endsWith",
    "even", "odd", "between", "any", "all",
];

/// How many `!`, `&&` and `||` deep a comparison is looked for.
const MAX_DEPTH: usize = 8;

impl Compiler<'_> {
    /// Compiles a send if it is `assert.that` or `assert.notThat`, and answers whether it was.
    pub(super) fn assertion(&mut self, send: &tree::Send, destination: Destination) -> bool {
        let (name, [condition]) = (send.message.symbol, &send.arguments[..]) else { return false };
        if !matches!(name.as_str(), "that" | "notThat") || !matches!(condition.kind, ExprKind::Send(_)) {
            return false;
        }
        let receiver = self.names.reference_in(&send.receiver).and_then(|reference| reference.entity()?.module());
        let checker = self.program.library_module("assertions");
        let Some(checker) = checker.filter(|_| receiver == self.program.library_module("assert")) else { return false };
        let (selector, global) = (self.code.selector(name, 4), self.code.global(Entity::Module(checker)));
        let needs_value = matches!(destination, Destination::Value(_));
        self.produce(destination, |it, to| {
            let base = it.out.reserve(5);
            let [argument, evidence] = [1, 2].map(|offset| base.wrapping_add(offset));
            it.out.emit(Instruction::GetGlobal { to: base, global });
            it.watched(condition, argument, evidence, MAX_DEPTH);
            it.out.emit(Instruction::Send(Send {
                needs_value,
                to,
                receiver: base,
                argument,
                base,
                arity: 4,
                selector,
            }));
        });
        true
    }

    /// Compiles a condition. Three registers from `evidence` on keep the offset and the sides of its last comparison.
    fn watched(&mut self, condition: &Expr, to: Register, evidence: Register, depth: usize) {
        let (outer, mark) = (std::mem::replace(&mut self.out.span, condition.span), self.out.mark());
        let (left, right, result) = (evidence.wrapping_add(1), evidence.wrapping_add(2), Destination::Value(to));
        let parts = match &condition.kind {
            ExprKind::Send(send) if depth > 0 => Some((&send.receiver, send.message, &send.arguments[..])),
            _ => None,
        };
        match parts {
            Some((first, message, [])) if message.symbol == "negate" => {
                self.watched(first, to, evidence, depth - 1);
                self.send_to(to, message.symbol, None, result);
            }
            Some((first, message, [second])) if let Some(deciding) = operators::deciding_value(message.symbol) => {
                let b = self.out.reserve(1);
                self.watched(first, to, evidence, depth - 1);
                self.logical(to, message.symbol, deciding, result, |it| {
                    it.watched(second, b, evidence, depth - 1);
                    b
                });
            }
            Some((first, message, rest @ ([] | [_] | [_, _]))) if COMPARISONS.contains(&message.symbol.as_str()) => {
                self.load(Value::number(message.span.start.into()), Destination::Value(evidence));
                self.expression(first, Destination::Value(left));
                self.load(Value::NULL, Destination::Value(right));
                let (base, arity) = (self.out.reserve(3), rest.len() as u16);
                rest.iter().zip([right, base.wrapping_add(2)]).for_each(|(value, to)| self.hand_over(value, to));
                let selector = self.code.selector(message.symbol, arity);
                let send = Send { needs_value: true, to, receiver: left, argument: right, base, arity, selector };
                self.out.emit(Instruction::Send(send));
            }
            _ => {
                self.expression(condition, result);
                [evidence, left, right].into_iter().for_each(|it| self.load(Value::NULL, Destination::Value(it)));
            }
        }
        self.out.span = outer;
        self.out.release(mark);
    }
}
