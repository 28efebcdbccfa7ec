//! Visits the statements and expressions under a piece of the tree.

use std::sync::Arc;

use super::tree::{Block, Expr, ExprKind, File, Item, Member, Method, MethodBody, Module, Statement};
use crate::source::Span;

/// A piece of the tree that holds code.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Module(&'a Module),
    Block(&'a Block),
    Statement(&'a Statement),
    Expr(&'a Expr),
}

impl File {
    /// Its items in source order, each `package` followed by those inside it.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        let (mut outermost, mut inner) = (self.items.iter(), Vec::new());
        std::iter::from_fn(move || {
            let item = inner.pop().or_else(|| outermost.next())?;
            if let Item::Package(block) = item {
                inner.extend(block.items.iter().rev());
            }
            Some(item)
        })
    }

    /// Calls `visit` on all of its code, in source order.
    pub fn each_node<'a>(&'a self, mut visit: impl FnMut(Node<'a>)) {
        for code in self.all_items().filter_map(Node::of_item) {
            code.walk(|node| {
                visit(node);
                true
            });
        }
    }

    /// The outermost expression with exactly this span.
    pub fn expression_at(&self, span: Span) -> Option<&Expr> {
        self.find_around(span, |expression| (expression.span == span).then_some(expression))
    }

    /// What is found first in the expressions that hold a span, from the outermost in.
    pub fn find_around<'a, T>(&'a self, span: Span, find: impl Fn(&'a Expr) -> Option<T>) -> Option<T> {
        let mut found = None;
        for code in self.all_items().filter(|item| item.span().contains(span)).filter_map(Node::of_item) {
            code.walk(|node| match node {
                _ if found.is_some() => false,
                Node::Expr(expression) if expression.span.contains(span) => {
                    found = find(expression);
                    true
                }
                Node::Statement(_) => true,
                _ => node.span().contains(span),
            });
        }
        found
    }
}

impl<'a> Node<'a> {
    /// Calls `visit` on this node and, wherever it answers true, on what the node holds, in source order.
    pub fn walk(self, mut visit: impl FnMut(Node<'a>) -> bool) {
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if visit(node) {
                let first = pending.len();
                node.push_children(&mut pending);
                pending[first..].reverse();
            }
        }
    }

    /// Calls `visit` on each object literal under this node, in source order, parsing no deferred method.
    pub fn each_object_literal(self, mut visit: impl FnMut(&'a Arc<Module>)) {
        let mut roots = vec![self];
        if let Node::Module(module) = self {
            roots.clear();
            push_members(module, |method| !method.is_deferred(), &mut roots);
        }
        for root in roots {
            root.walk(|node| {
                if let Node::Expr(Expr { kind: ExprKind::Object(literal), .. }) = node {
                    visit(literal);
                }
                true
            });
        }
    }

    pub fn span(self) -> Span {
        match self {
            Node::Module(Module { span, .. }) | Node::Block(Block { span, .. }) | Node::Expr(Expr { span, .. }) => {
                *span
            }
            Node::Statement(statement) => statement.span(),
        }
    }

    /// Whether this node or any under it passes the test.
    pub fn any(self, mut test: impl FnMut(Node<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(|node| {
            found = found || test(node);
            !found
        });
        found
    }

    /// The code of an item, if it has any. That of a `package` is in its own items.
    pub fn of_item(item: &'a Item) -> Option<Self> {
        match item {
            Item::Module(module) => Some(Node::Module(module)),
            Item::Variable(variable) => variable.value.as_ref().map(Node::Expr),
            Item::Test(test) => Some(Node::Block(&test.body)),
            Item::Program(program) => Some(Node::Block(&program.body)),
            Item::Statement(statement) => Some(Node::Statement(statement)),
            Item::Import(_) | Item::Package(_) | Item::Malformed(_) => None,
        }
    }

    /// The code of a method, if it has any.
    pub fn of_body(body: &'a MethodBody) -> Option<Self> {
        match body {
            MethodBody::Expression(value) => Some(Node::Expr(value)),
            MethodBody::Block(block) => Some(Node::Block(block)),
            MethodBody::Abstract | MethodBody::Native => None,
        }
    }

    fn push_children(self, out: &mut Vec<Node<'a>>) {
        match self {
            Node::Module(module) => push_members(module, |_| true, out),
            Node::Block(block) => out.extend(block.statements.iter().map(Node::Statement)),
            Node::Statement(statement) => out.extend(
                match statement {
                    Statement::Variable(variable) => variable.value.as_ref(),
                    Statement::Assignment(assignment) => Some(&assignment.value),
                    Statement::Return(exit) => exit.value.as_ref(),
                    Statement::Expression(value) => Some(value),
                }
                .map(Node::Expr),
            ),
            Node::Expr(expr) => push_parts(&expr.kind, out),
        }
    }
}

fn push_members<'a>(module: &'a Module, is_wanted: impl Fn(&Method) -> bool, out: &mut Vec<Node<'a>>) {
    let arguments = module.supertypes.iter().flat_map(|supertype| &supertype.arguments);
    out.extend(arguments.map(|argument| Node::Expr(&argument.value)));
    out.extend(module.members.iter().filter_map(|member| match member {
        Member::Field(field) => field.value.as_ref().map(Node::Expr),
        Member::Method(method) if is_wanted(method) => Node::of_body(&method.body),
        Member::Test(test) => Some(Node::Block(&test.body)),
        Member::Method(_) | Member::Malformed => None,
    }));
}

fn push_parts<'a>(kind: &'a ExprKind, out: &mut Vec<Node<'a>>) {
    match kind {
        ExprKind::List(parts) | ExprKind::Set(parts) | ExprKind::Super(parts) | ExprKind::Malformed(parts) => {
            out.extend(parts.iter().map(Node::Expr))
        }
        ExprKind::Send(send) => out.extend(std::iter::once(&send.receiver).chain(&send.arguments).map(Node::Expr)),
        ExprKind::New(new) => {
            out.extend(new.arguments.iter().map(|argument| &argument.value).chain(&new.unnamed).map(Node::Expr));
        }
        ExprKind::If(branch) => {
            out.extend([Node::Expr(&branch.condition), Node::Block(&branch.then)]);
            out.extend(branch.otherwise.as_ref().map(Node::Block));
        }
        ExprKind::Try(attempt) => {
            out.push(Node::Block(&attempt.body));
            out.extend(attempt.catches.iter().map(|catch| &catch.body).chain(&attempt.always).map(Node::Block));
        }
        ExprKind::Throw(exception) => out.push(Node::Expr(exception)),
        ExprKind::Closure(closure) => out.push(Node::Block(&closure.body)),
        ExprKind::Object(module) => out.push(Node::Module(module)),
        ExprKind::Null
        | ExprKind::Boolean(_)
        | ExprKind::Number(_)
        | ExprKind::String(_)
        | ExprKind::SelfObject
        | ExprKind::Reference(_)
        | ExprKind::Qualified(_) => {}
    }
}
