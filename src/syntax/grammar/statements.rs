//! Statements, and the bodies that are made of them.

use chumsky::prelude::*;

use super::expressions::{malformed, standing_alone};
use super::names::{is_name, name};
use super::recovery::recovering;
use super::{Matched, Rule, advance_to, choosing, expect, fail, here, salvage, span_of};
use crate::source::Symbol;
use crate::syntax::cursor::Cursor;
use crate::syntax::mistakes::{Expected, Setting, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::{Assignment, Block, Expr, Name, Return, Statement, Variable};

/// The rules that constructs with code inside are built from.
#[derive(Clone)]
pub(super) struct Bodies<'t> {
    pub statement: Rule<'t, Statement>,
    /// All the statements up to the closing brace, broken ones included.
    pub statements: Rule<'t, Vec<Statement>>,
    /// Statements in braces.
    pub block: Rule<'t, Block>,
    /// A block, or one statement without braces.
    pub branch: Rule<'t, Block>,
}

impl<'t> Bodies<'t> {
    pub fn new(expression: &Rule<'t, Expr>) -> Self {
        let statement = statement(expression);
        let terminated = statement.clone().then_ignore(just(Kind::Semicolon).or_not()).boxed();
        let statements = recovering(terminated, Setting::Body, salvage::statement).repeated().collect().boxed();
        let block = (statements.clone())
            .delimited_by(expect(Kind::OpenBrace, Expected::Body), just(Kind::CloseBrace))
            .map_with(Self::block_of)
            .boxed();
        let (braced, lone) = (block.clone(), statement.clone());
        let branch = choosing(move |input, first| {
            if first.is(Kind::OpenBrace) {
                return input.parse(&braced);
            }
            Ok(Block { statements: vec![input.parse(&lone)?], span: first.span_until(here(input)) })
        });
        Self { statement, statements, block, branch }
    }

    /// A block in which a mistake was repaired starts with a malformed statement, so that it never runs.
    pub fn block_of(mut statements: Vec<Statement>, matched: &mut Matched<'t, '_>) -> Block {
        let span = span_of(matched);
        if matched.state().tokens.is_flawed(span) {
            statements.insert(0, Statement::Expression(malformed(span, Vec::new())));
        }
        Block { statements, span }
    }
}

fn statement<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, Statement> {
    let variable = variable(expression, false);
    let expression = expression.clone();
    choosing(move |input, first| {
        let second = first.next();
        if first.kind().is_word() && second.kind().is_assignment() && !first.is(Kind::Return) {
            advance_to(input, second.next());
            let value = input.parse(&expression)?;
            let span = first.span_until(here(input));
            return Ok(Statement::Assignment(Assignment {
                target: first.name(),
                operator: operator_of(second),
                value,
                span,
            }));
        }
        match first.kind() {
            _ if starts_variable(first) => input.parse(&variable).map(Statement::Variable),
            Kind::Return => {
                input.skip();
                let value = if has_value(first) { Some(input.parse(&expression)?) } else { None };
                Ok(Statement::Return(Return { value, span: first.span_until(here(input)) }))
            }
            Kind::Word if lookalikes::is_foreign_keyword(first) => fail(input, first, Expected::Statement),
            _ => input.parse(&expression).map(Statement::Expression),
        }
    })
}

/// The `+` of a `+=`.
fn operator_of(sign: Cursor<'_>) -> Option<Name> {
    let operator = sign.text().strip_suffix('=').filter(|operator| !operator.is_empty())?;
    Some(Name { symbol: Symbol::new(operator), span: sign.span() })
}

/// Whether a `return` is followed by its value, which may be on the next line.
fn has_value(keyword: Cursor<'_>) -> bool {
    use Kind::*;
    let next = keyword.next();
    match next.kind() {
        Else | Catch | Then | Var | Const | Return => !next.starts_line() && next.is_declared(),
        kind => !kind.ends_group() && kind != Semicolon,
    }
}

pub(super) fn starts_variable(first: Cursor<'_>) -> bool {
    matches!(first.kind(), Kind::Var | Kind::Const) && (is_name(first.next()) || !first.is_declared())
}

/// A `var` or a `const`. Only a field can be a property.
pub(super) fn variable<'t>(expression: &Rule<'t, Expr>, is_field: bool) -> Rule<'t, Variable> {
    let name = name();
    let value = just(Kind::Assign).ignore_then(standing_alone(expression)).or_not().boxed();
    choosing(move |input, keyword| {
        input.skip();
        let modifier = keyword.next();
        let is_property = modifier.is(Kind::Property) && is_name(modifier.next());
        if is_property && !is_field {
            return fail(input, modifier, Expected::Name);
        } else if is_property {
            input.skip();
        }
        let name = input.parse(&name)?;
        let next = here(input);
        if spoils_declaration(next) {
            return fail(input, next, Expected::Initializer);
        }
        let value = input.parse(&value)?;
        let span = keyword.span_until(here(input));
        Ok(Variable { name, is_const: keyword.is(Kind::Const), is_property, value, span })
    })
}

/// Whether the token after a variable's name is neither its `=` nor the start of something else.
fn spoils_declaration(next: Cursor<'_>) -> bool {
    let kind = next.kind();
    let fits =
        matches!(kind, Kind::Assign | Kind::Semicolon) || kind.is_word() || kind.starts_value() || kind.ends_group();
    !next.starts_line() && (!fits || (next.is_glued() && matches!(kind, Kind::Minus | Kind::OpenParen)))
}
