//! The syntax tree. It says what was written and where, and nothing of what names mean.
//!
//! A declaration's span starts at its first keyword, after its annotations. What changes no meaning (parentheses,
//! annotations, comments, punctuation) has no node: the [`File`] keeps it beside the items, by its place.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::built_in;
use super::token::Token;
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span, Symbol};

/// A parsed file or prompt entry: always a tree, plus the problems met on the way.
#[derive(Debug)]
pub struct File {
    pub source: Arc<Source>,
    pub items: Vec<Item>,
    /// Every comment, in order, with its `//` or `/* */`.
    pub comments: Vec<Span>,
    /// Every token as written, in order. In a file that parses, only blank space and comments lie between them.
    pub tokens: Vec<Token>,
    /// Every annotation, in order, from its `@` to the end of its arguments.
    pub annotations: Vec<Span>,
    /// The parentheses that only group, in the order of what they hold and then from the outermost in.
    pub groups: Vec<Group>,
    /// The text that was skipped after a mistake, or whose line was repaired, in order. One may overlap another.
    pub unread: Vec<Span>,
    pub problems: Vec<Diagnostic>,
}

/// An expression in parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub expression: Span,
    pub parentheses: Span,
}

/// What can stand at the top of a file, or inside a `package`.
#[derive(Debug)]
pub enum Item {
    Import(Import),
    Package(Package),
    /// A class, a mixin, a named object or a `describe`.
    Module(Arc<Module>),
    Variable(Arc<Variable>),
    Test(Arc<Test>),
    Program(Arc<Program>),
    /// Only scripts and the prompt may have these.
    Statement(Arc<Statement>),
    /// Text that didn't parse.
    Malformed(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// One or more names joined by dots, such as `aves.pepita`.
#[derive(Clone, Debug)]
pub struct QualifiedName {
    pub parts: Vec<Name>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub name: QualifiedName,
    /// Ends in `.*`.
    pub wildcard: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct Package {
    pub name: Name,
    pub items: Vec<Item>,
    pub span: Span,
}

/// Anything with fields and methods.
#[derive(Debug)]
pub struct Module {
    pub kind: ModuleKind,
    /// `None` for an anonymous object. A `describe` is named by its text, without the quotes.
    pub name: Option<Name>,
    pub supertypes: Vec<Supertype>,
    pub members: Vec<Member>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleKind {
    Class,
    Mixin,
    Singleton,
    Describe,
}

/// One of the things after `inherits`, such as `Ave(energia = 5)`.
#[derive(Debug)]
pub struct Supertype {
    pub name: QualifiedName,
    pub arguments: Vec<NamedArgument>,
    pub span: Span,
}

#[derive(Debug)]
pub struct NamedArgument {
    pub name: Name,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub enum Member {
    Field(Arc<Variable>),
    Method(Arc<Method>),
    /// Only in a `describe`.
    Test(Arc<Test>),
    Malformed,
}

/// A `var` or a `const`: global, field or local.
#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub is_const: bool,
    pub is_property: bool,
    pub value: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Method {
    /// A word or an operator.
    pub name: Name,
    pub is_override: bool,
    pub parameters: Vec<Parameter>,
    pub(super) lazy_body: LazyBody,
    pub span: Span,
}

/// A [built-in](super::built_in) method is parsed when its `body` is first read. Any other comes with it.
#[derive(Debug)]
pub(super) struct LazyBody {
    parsed: OnceLock<MethodCode>,
    source: Option<Arc<Source>>,
}

/// The fields of a [`Method`] that may be parsed late.
#[derive(Debug)]
pub struct MethodCode {
    pub body: MethodBody,
}

impl LazyBody {
    pub fn in_source(source: &Arc<Source>) -> Self {
        Self { parsed: OnceLock::new(), source: Some(Arc::clone(source)) }
    }
}

impl From<MethodBody> for LazyBody {
    fn from(body: MethodBody) -> Self {
        Self { parsed: MethodCode { body }.into(), source: None }
    }
}

impl Deref for Method {
    type Target = MethodCode;

    fn deref(&self) -> &MethodCode {
        let LazyBody { parsed, source } = &self.lazy_body;
        parsed.get_or_init(|| MethodCode {
            body: source.as_ref().map_or(MethodBody::Abstract, |source| built_in::body_at(source, self.span)),
        })
    }
}

#[derive(Debug)]
pub enum MethodBody {
    Abstract,
    Native,
    /// `= expression`
    Expression(Expr),
    Block(Block),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Name,
    /// Ends in `...`.
    pub is_variadic: bool,
}

#[derive(Debug)]
pub struct Test {
    /// Its text, without the quotes.
    pub name: Name,
    pub is_only: bool,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug)]
pub struct Program {
    pub name: Name,
    pub body: Block,
    pub span: Span,
}

/// Statements in braces, or the single one that `if`, `try` and `catch` take without them.
#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Statement {
    Variable(Variable),
    Assignment(Assignment),
    Return(Return),
    Expression(Expr),
}

#[derive(Debug)]
pub struct Assignment {
    pub target: Name,
    /// The `+` of `+=`, with the span of the whole sign.
    pub operator: Option<Name>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Return {
    pub value: Option<Expr>,
    pub span: Span,
}

/// An expression. Its span leaves out the parentheses around it, but covers those around its parts.
///
/// [`File::with_parentheses`] gives the span with them.
#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Null,
    Boolean(bool),
    /// As written, not yet rounded.
    Number(f64),
    /// With its escapes resolved.
    String(Box<str>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    SelfObject,
    Reference(Symbol),
    /// A global by its full name, such as `aves.pepita`. A message without its parentheses looks the same.
    Qualified(QualifiedName),
    Send(Box<Send>),
    Super(Vec<Expr>),
    New(Box<New>),
    If(Box<If>),
    Try(Box<Try>),
    Throw(Box<Expr>),
    Closure(Arc<Closure>),
    Object(Arc<Module>),
    /// Text that didn't parse. No method, test or initializer that holds one ever starts to run.
    ///
    /// It keeps the expressions that were whole when the mistake came, such as the receiver in `energia.`.
    Malformed(Vec<Expr>),
}

/// A message. Operators are messages too.
#[derive(Debug)]
pub struct Send {
    pub receiver: Expr,
    /// For a prefix operator, the message that it stands for (`negate`, `invert`, `plus`) with the operator's span.
    pub message: Name,
    pub arguments: Vec<Expr>,
    pub form: SendForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SendForm {
    Dotted,
    Infix,
    Prefix,
}

#[derive(Debug)]
pub struct New {
    pub class: QualifiedName,
    pub arguments: Vec<NamedArgument>,
    /// Arguments without a name, which Wollok doesn't allow. `lint` reports them, since it knows the fields.
    pub unnamed: Vec<Expr>,
}

#[derive(Debug)]
pub struct If {
    pub condition: Expr,
    pub then: Block,
    pub otherwise: Option<Block>,
}

#[derive(Debug)]
pub struct Try {
    pub body: Block,
    pub catches: Vec<Catch>,
    pub always: Option<Block>,
}

#[derive(Debug)]
pub struct Catch {
    pub name: Name,
    pub class: Option<QualifiedName>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug)]
pub struct Closure {
    pub parameters: Vec<Parameter>,
    pub body: Block,
}

impl File {
    /// A file of which nothing could be read.
    pub fn refused(source: Arc<Source>, problem: Diagnostic) -> Self {
        let whole = source.whole_span();
        Self {
            source,
            items: vec![Item::Malformed(whole)],
            comments: Vec::new(),
            tokens: Vec::new(),
            annotations: Vec::new(),
            groups: Vec::new(),
            unread: vec![whole],
            problems: vec![problem],
        }
    }

    /// An expression's span with all the parentheses that group it. Those of a message or an `if` aren't its own.
    pub fn with_parentheses(&self, expression: &Expr) -> Span {
        let outermost = self.groups.get(self.groups.partition_point(|group| group.expression < expression.span));
        outermost.filter(|group| group.expression == expression.span).map_or(expression.span, |group| group.parentheses)
    }

    /// The token that holds the byte at an offset.
    pub fn token_at(&self, offset: u32) -> Option<Token> {
        let token = self.tokens.get(self.tokens.partition_point(|token| token.span.end <= offset))?;
        (token.span.start <= offset).then_some(*token)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }
}

impl Module {
    pub fn fields(&self) -> impl Iterator<Item = &Arc<Variable>> {
        self.members.iter().filter_map(|member| match member {
            Member::Field(field) => Some(field),
            _ => None,
        })
    }

    pub fn methods(&self) -> impl Iterator<Item = &Arc<Method>> {
        self.members.iter().filter_map(|member| match member {
            Member::Method(method) => Some(method),
            _ => None,
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = &Arc<Test>> {
        self.members.iter().filter_map(|member| match member {
            Member::Test(test) => Some(test),
            _ => None,
        })
    }
}

impl Method {
    /// Whether its body is parsed only when read. Such a body is code, with no object literal in it.
    pub fn is_deferred(&self) -> bool {
        self.lazy_body.source.is_some()
    }

    pub fn is_abstract(&self) -> bool {
        !self.is_deferred() && matches!(self.body, MethodBody::Abstract)
    }

    pub fn is_variadic(&self) -> bool {
        is_variadic(&self.parameters)
    }

    /// Whether a message with this many arguments fits it.
    pub fn accepts(&self, arity: usize) -> bool {
        if self.is_variadic() { arity + 1 >= self.parameters.len() } else { arity == self.parameters.len() }
    }
}

pub fn is_variadic(parameters: &[Parameter]) -> bool {
    parameters.last().is_some_and(|last| last.is_variadic)
}

impl Item {
    pub fn span(&self) -> Span {
        match self {
            Self::Import(import) => import.span,
            Self::Package(package) => package.span,
            Self::Module(module) => module.span,
            Self::Variable(variable) => variable.span,
            Self::Test(test) => test.span,
            Self::Program(program) => program.span,
            Self::Statement(statement) => statement.span(),
            Self::Malformed(span) => *span,
        }
    }
}

/// A deep tree may be dropped on any thread, or with little of the stack left.
impl Drop for Expr {
    fn drop(&mut self) {
        stacker::maybe_grow(32 * 1024, 1024 * 1024, || self.kind = ExprKind::Null);
    }
}

impl Statement {
    pub fn span(&self) -> Span {
        match self {
            Self::Variable(variable) => variable.span,
            Self::Assignment(assignment) => assignment.span,
            Self::Return(exit) => exit.span,
            Self::Expression(expression) => expression.span,
        }
    }
}

impl std::fmt::Display for QualifiedName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts: Vec<&str> = self.parts.iter().map(|part| part.symbol.as_str()).collect();
        f.write_str(&parts.join("."))
    }
}
