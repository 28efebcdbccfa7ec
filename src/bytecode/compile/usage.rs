//! Looks over some code before it is compiled.

use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Expr, ExprKind, Statement};

/// Whether evaluating this may assign a variable, as an `if` or a `try` used as a value can.
pub fn may_assign(code: &Expr) -> bool {
    Node::Expr(code).any(|node| matches!(node, Node::Statement(Statement::Assignment(_))))
}

/// The first piece of some code that didn't parse, leaving out the blocks and the objects inside it.
pub fn malformed(code: Node) -> Option<Span> {
    let mut found = None;
    code.walk(|node| {
        if let Node::Expr(&Expr { kind: ExprKind::Malformed(_), span }) = node {
            found = found.or(Some(span));
        }
        matches!(node, Node::Statement(_) | Node::Expr(_))
    });
    found
}
