//! How a piece of code ends, and what becomes of its value.

use crate::syntax::Node;
use crate::syntax::tree::{Block, Expr, ExprKind, Method, MethodBody, Return, Statement};

/// What becomes of an expression's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is a receiver, an argument, an element, a condition or a variable's value.
    Operand,
    /// It follows `return`, or the `=` of a method.
    Returned,
    /// It is needed, but in a place where the standard validations let a void message pass.
    Unchecked,
    /// It is taken if there is one, as the last expression of a closure is.
    Optional,
    /// It is thrown away at the very end of a method, where a `return` may be missing.
    Last,
    Dropped,
}

impl Fate {
    pub fn is_lost(self) -> bool {
        matches!(self, Self::Last | Self::Dropped)
    }

    /// The fate of the branches of an `if` or a `try` that has this one.
    pub fn of_branches(self) -> Self {
        match self {
            Self::Operand => Self::Unchecked,
            Self::Returned => Self::Optional,
            same => same,
        }
    }
}

/// Where a statement or an expression stands in the flow of its method or closure.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub fate: Fate,
    /// Code further down gives an answer, so a `return` here is only an early one.
    pub is_answered_later: bool,
}

impl From<Fate> for Flow {
    fn from(fate: Fate) -> Self {
        Self { fate, is_answered_later: false }
    }
}

/// What the last statement of a block does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// `return`, with a value.
    Returns,
    /// An expression that surely has a value.
    Value,
    /// An assignment, a declaration, or nothing at all.
    NoValue,
    /// Anything that may go with any of the others, such as a message or a `throw`.
    Open,
}

impl Ending {
    pub fn of(block: Option<&Block>) -> Self {
        match block.and_then(|block| block.statements.last()) {
            None | Some(Statement::Assignment(_) | Statement::Variable(_)) => Self::NoValue,
            Some(Statement::Return(Return { value: Some(_), .. })) => Self::Returns,
            Some(Statement::Expression(expr)) if is_plain_value(expr) => Self::Value,
            Some(Statement::Return(_) | Statement::Expression(_)) => Self::Open,
        }
    }
}

/// Whether an expression has a value whatever the objects in it are.
pub fn is_plain_value(expr: &Expr) -> bool {
    use ExprKind::{If, Malformed, Send, Super, Throw, Try};
    !matches!(expr.kind, Send(_) | Super(_) | If(_) | Try(_) | Throw(_) | Malformed(_))
}

/// Whether an expression is a `throw` or `self.error(...)`.
pub fn raises(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Throw(_) => true,
        ExprKind::Send(send) => send.message.symbol == "error" && matches!(send.receiver.kind, ExprKind::SelfObject),
        _ => false,
    }
}

pub fn ends_raising(block: &Block) -> bool {
    matches!(block.statements.last(), Some(Statement::Expression(last)) if raises(last))
}

/// Whether a statement raises or holds a `return`, so that its author took it for an answer.
pub fn answers(statement: &Statement) -> bool {
    match statement {
        Statement::Return(_) => true,
        Statement::Expression(expr) => match &expr.kind {
            ExprKind::If(branch) if ends_raising(&branch.then) && branch.otherwise.iter().any(ends_raising) => true,
            ExprKind::If(_) | ExprKind::Try(_) => holds_return(Node::Expr(expr)),
            _ => raises(expr),
        },
        Statement::Variable(_) | Statement::Assignment(_) => false,
    }
}

/// Whether some code has a `return` of its own, and not of a closure or an object inside it.
fn holds_return(code: Node<'_>) -> bool {
    let mut found = false;
    code.walk(|node| {
        found |= matches!(node, Node::Statement(Statement::Return(_)));
        !found && !matches!(node, Node::Expr(Expr { kind: ExprKind::Closure(_) | ExprKind::Object(_), .. }))
    });
    found
}

/// The body of a method that can end normally and never gives a value.
pub fn void_body(method: &Method) -> Option<&Block> {
    match &method.body {
        MethodBody::Block(body) if !ends_raising(body) && !holds_return(Node::Block(body)) => Some(body),
        _ => None,
    }
}

/// The last statement of a block, if it is an expression.
pub fn last_expression(block: &Block) -> Option<&Expr> {
    match block.statements.last()? {
        Statement::Expression(expr) => Some(expr),
        _ => None,
    }
}

/// The expression of a statement that is one, with or without `return`.
fn value_of(statement: &Statement) -> Option<&Expr> {
    match statement {
        Statement::Expression(value) => Some(value),
        Statement::Return(exit) => exit.value.as_ref(),
        Statement::Variable(_) | Statement::Assignment(_) => None,
    }
}

/// The one expression that a block is made of, with or without `return`.
pub fn sole_value(block: &Block) -> Option<&Expr> {
    match &block.statements[..] {
        [only] => value_of(only),
        _ => None,
    }
}
