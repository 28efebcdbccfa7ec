//! Wollok's grammar, as chumsky parsers over the kinds of the tokens.
//!
//! Each rule is chosen by looking at the next tokens, so nothing is read twice. A rule that can't go on records a
//! [`Fault`] and fails, as does every rule after it, up to the nearest [`recovery::recovering`].

mod definitions;
mod depth;
mod expressions;
mod names;
mod recovery;
mod salvage;
mod statements;

use std::cell::LazyCell;

use chumsky::extra::SimpleState;
use chumsky::input::{InputRef, MapExtra};
use chumsky::prelude::*;

use super::Mode;
use super::cursor::{Cursor, Tokens};
use super::mistakes::{Expected, Fault};
use super::token::Kind;
use super::tree::{Expr, Group, Item, MethodBody};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub struct Parsed {
    pub items: Vec<Item>,
    pub groups: Vec<Group>,
    /// What was stepped over after each mistake.
    pub skipped: Vec<Span>,
    pub problems: Vec<Diagnostic>,
    /// The text ended where more of it could have made it right.
    pub wants_more: bool,
}

/// Parses a file, unless it is past a limit.
pub fn parse(tokens: &Tokens, mode: Mode) -> Result<Parsed, Box<Diagnostic>> {
    let (items, progress) = apply(&definitions::items(&expressions::expression()), tokens, mode);
    match progress.refusal {
        Some(refusal) => Err(refusal),
        None => Ok(progress.into_parsed(items)),
    }
}

/// Parses files of definitions that are within the limits, building the grammar once for all.
pub fn parse_each(files: &[Tokens]) -> Vec<Parsed> {
    let rule = definitions::items(&expressions::expression());
    let parsed = files.iter().map(|tokens| apply(&rule, tokens, Mode::Definitions));
    parsed.map(|(items, progress)| progress.into_parsed(items)).collect()
}

/// Parses the body of a method that has no mistakes, given all of its tokens.
pub fn parse_body(tokens: &Tokens) -> MethodBody {
    let expression = expressions::expression();
    let heading = none_of(Kind::CloseParen).repeated().then(any());
    let rule = heading.ignore_then(definitions::method_body(&expression, &statements::Bodies::new(&expression)));
    apply(&rule.boxed(), tokens, Mode::Definitions).0.unwrap_or(MethodBody::Abstract)
}

fn apply<'t, Output>(rule: &Rule<'t, Output>, tokens: &'t Tokens, mode: Mode) -> (Option<Output>, Progress<'t>) {
    let mut state = SimpleState(Progress {
        tokens,
        mode,
        fault: None,
        remains: Vec::new(),
        groups: Vec::new(),
        skipped: Vec::new(),
        problems: Vec::new(),
        wants_more: false,
        depth: depth::Depth::default(),
        refusal: None,
    });
    (rule.parse_with_state(tokens.kinds(), &mut state).into_output(), state.0)
}

/// What the rules share while they read one file.
struct Progress<'t> {
    tokens: &'t Tokens,
    mode: Mode,
    /// The first thing to go wrong since the last recovery.
    fault: Option<Fault<'t>>,
    /// The expressions that were whole when that fault came.
    remains: Vec<Expr>,
    groups: Vec<Group>,
    skipped: Vec<Span>,
    problems: Vec<Diagnostic>,
    wants_more: bool,
    depth: depth::Depth,
    /// A limit was passed, which ends the parse.
    refusal: Option<Box<Diagnostic>>,
}

impl Progress<'_> {
    fn into_parsed(self, items: Option<Vec<Item>>) -> Parsed {
        let Self { mut groups, skipped, problems, wants_more, .. } = self;
        groups.sort_unstable();
        Parsed { items: items.unwrap_or_default(), groups, skipped, problems, wants_more }
    }

    fn is_failing(&self) -> bool {
        self.fault.is_some() || self.refusal.is_some()
    }
}

type Extra<'t> = extra::Full<EmptyErr, SimpleState<Progress<'t>>, ()>;
/// Every rule is boxed, which keeps the parser quick to compile.
type Rule<'t, Output> = Boxed<'t, 't, &'t [Kind], Output, Extra<'t>>;
type Input<'t, 'parse> = InputRef<'t, 'parse, &'t [Kind], Extra<'t>>;
type Matched<'t, 'parse> = MapExtra<'t, 'parse, &'t [Kind], Extra<'t>>;
type Outcome<Output> = Result<Output, EmptyErr>;

/// A rule that looks at the next token to decide what to do.
fn choosing<'t, Output: 't>(
    choose: impl Fn(&mut Input<'t, '_>, Cursor<'t>) -> Outcome<Output> + 't,
) -> Rule<'t, Output> {
    custom(move |input: &mut Input<'t, '_>| {
        if input.state().is_failing() {
            return Err(EmptyErr::default());
        }
        let next = here(input);
        choose(input, next)
    })
    .boxed()
}

/// A rule that is built when it is first needed. The grammar is built for each file, and most files use little of it.
fn lazily<'t, Output: 't>(build: impl FnOnce() -> Rule<'t, Output> + 't) -> Rule<'t, Output> {
    let rule = LazyCell::new(build);
    choosing(move |input, _| input.parse(&*rule))
}

fn here<'t>(input: &mut Input<'t, '_>) -> Cursor<'t> {
    let index = *input.cursor().inner();
    input.state().tokens.at(index)
}

fn advance_to<'t>(input: &mut Input<'t, '_>, end: Cursor<'t>) {
    for _ in here(input).index..end.index {
        input.skip();
    }
}

/// Fails for good, blaming a token.
fn fail<'t, Output>(input: &mut Input<'t, '_>, at: Cursor<'t>, expected: Expected) -> Outcome<Output> {
    input.state().fault.get_or_insert(Fault { at, expected });
    Err(EmptyErr::default())
}

/// The rule, which has to match here.
fn required<'t, Output: 't>(rule: Rule<'t, Output>, expected: Expected) -> Rule<'t, Output> {
    choosing(move |input, next| input.parse(&rule).or_else(|_| fail(input, next, expected)))
}

/// A token of this kind, which has to come here.
fn expect<'t>(kind: Kind, expected: Expected) -> Rule<'t, Cursor<'t>> {
    choosing(move |input, next| {
        if !next.is(kind) {
            return fail(input, next, expected);
        }
        input.skip();
        Ok(next)
    })
}

/// Elements between commas, inside the brackets that come next.
fn bracketed<'t, Element: 't>(element: Rule<'t, Element>) -> Rule<'t, Vec<Element>> {
    let elements = element.separated_by(just(Kind::Comma)).at_least(1).collect().boxed();
    choosing(move |input, opener| {
        input.skip();
        let found = if opener.next().kind().is_closer() { Vec::new() } else { input.parse(&elements)? };
        let closer = here(input);
        if !closer.kind().is_closer() {
            return fail(input, closer, Expected::Comma);
        }
        input.skip();
        Ok(found)
    })
}

/// The same, where the brackets have to be parentheses.
fn parenthesized<'t, Element: 't>(element: Rule<'t, Element>, expected: Expected) -> Rule<'t, Vec<Element>> {
    let elements = bracketed(element);
    choosing(
        move |input, next| if next.is(Kind::OpenParen) { input.parse(&elements) } else { fail(input, next, expected) },
    )
}

/// The first token that a rule matched.
fn first_of<'t>(matched: &mut Matched<'t, '_>) -> Cursor<'t> {
    let index = matched.span().start;
    matched.state().tokens.at(index)
}

/// The text that a rule matched.
fn span_of(matched: &mut Matched<'_, '_>) -> Span {
    let end = matched.span().end;
    let first = first_of(matched);
    first.span_until(first.tokens.at(end))
}
