//! Recognizes the loops that only the library has. Their blocks run in place, so they are no closures.

use crate::syntax::tree::{Closure, Expr, ExprKind, Send};

pub enum InlineLoop<'a> {
    /// `inline.each(collection, { element => ... })`
    Each(&'a Expr, &'a Closure),
    /// `inline.loop({ condition }, { ... })`
    While(&'a Closure, &'a Closure),
}

impl<'a> InlineLoop<'a> {
    pub fn of(send: &'a Send) -> Option<Self> {
        let [first, Expr { kind: ExprKind::Closure(body), .. }] = send.arguments.as_slice() else { return None };
        match (&send.receiver.kind, send.message.symbol.as_str(), &first.kind) {
            (ExprKind::Reference(name), "each", _) if *name == "inline" => Some(Self::Each(first, body)),
            (ExprKind::Reference(name), "loop", ExprKind::Closure(test)) if *name == "inline" => {
                Some(Self::While(test, body))
            }
            _ => None,
        }
    }
}
