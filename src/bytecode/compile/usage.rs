//! Finds out, before a function is compiled, how it uses each name.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{Closure, Expr, ExprKind, Send, Statement};

/// It goes by names alone, so two variables with one name are treated alike. That costs a cell at worst.
#[derive(Default)]
pub struct Usage {
    assigned: FxHashSet<Symbol>,
    /// Where the first closure or object literal that mentions each name starts.
    captured: FxHashMap<Symbol, u32>,
}

/// The names in a closure or an object literal.
#[derive(Default)]
pub struct Mentions {
    pub names: IndexSet<Symbol, FxBuildHasher>,
    pub uses_self: bool,
}

/// The loops that only the library has. Their blocks are compiled in place, with no closure.
pub enum Loop<'a> {
    /// `inline.each(collection, { element => ... })`
    Each(&'a Expr, &'a Closure),
    /// `inline.loop({ condition }, { ... })`
    While(&'a Closure, &'a Closure),
}

impl<'a> Loop<'a> {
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

    fn parts(&self) -> [Node<'a>; 2] {
        match *self {
            Self::Each(collection, body) => [Node::Expr(collection), Node::Block(&body.body)],
            Self::While(test, body) => [Node::Block(&test.body), Node::Block(&body.body)],
        }
    }
}

impl Usage {
    pub fn of(code: Node, has_loops: bool) -> Self {
        let mut usage = Self::default();
        code.walk(|node| {
            if let Node::Statement(Statement::Assignment(assignment)) = node {
                usage.assigned.insert(assignment.target.symbol);
            }
            true
        });
        usage.find_captured(code, has_loops);
        usage
    }

    fn find_captured(&mut self, code: Node, has_loops: bool) {
        code.walk(|node| match node {
            Node::Expr(Expr { kind: ExprKind::Closure(_) | ExprKind::Object(_), span }) => {
                for name in Mentions::of(node).names {
                    self.captured.entry(name).or_insert(span.start);
                }
                false
            }
            Node::Expr(Expr { kind: ExprKind::Send(send), .. }) if has_loops => {
                let parts = Loop::of(send).map(|inlined| inlined.parts());
                parts.iter().flatten().for_each(|&part| self.find_captured(part, has_loops));
                parts.is_none()
            }
            _ => true,
        });
    }

    pub fn is_assigned(&self, name: Symbol) -> bool {
        self.assigned.contains(&name)
    }

    /// Whether a variable must live in a cell, for a closure to share it.
    pub fn is_shared(&self, name: Symbol) -> bool {
        self.is_assigned(name) && self.captured.contains_key(&name)
    }

    /// Whether a closure mentions the name before this offset.
    pub fn is_captured_before(&self, name: Symbol, offset: u32) -> bool {
        self.captured.get(&name).is_some_and(|&start| start < offset)
    }
}

impl Mentions {
    pub fn of(code: Node) -> Self {
        let mut found = Self::default();
        found.add(code);
        found
    }

    pub fn add(&mut self, code: Node) {
        code.walk(|node| {
            match node {
                Node::Expr(&Expr { kind: ExprKind::Reference(name), .. }) => drop(self.names.insert(name)),
                Node::Statement(Statement::Assignment(it)) => drop(self.names.insert(it.target.symbol)),
                Node::Expr(Expr { kind: ExprKind::SelfObject | ExprKind::Super(_), .. }) => self.uses_self = true,
                _ => {}
            }
            true
        });
    }
}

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
