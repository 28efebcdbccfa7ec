//! Expressions: literals, references, messages, operators, and the constructs that have a value.

use chumsky::pratt::{infix, left, postfix, prefix};
use chumsky::prelude::*;
use std::sync::Arc;

use super::depth::{Link, Operand, measured};
use super::names::{is_name, is_reference, name, parameter, qualified_name};
use super::statements::Bodies;
use super::{Input, Matched, Outcome, Rule};
use super::{advance_to, bracketed, choosing, definitions, expect, fail, first_of, here, parenthesized, span_of};
use crate::source::{Span, Symbol};
use crate::syntax::cursor::Cursor;
use crate::syntax::escapes;
use crate::syntax::limits::{Limit, MAX_CHAIN};
use crate::syntax::mistakes::{Expected, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::{
    Catch, Closure, Expr, ExprKind, Group, If, Name, NamedArgument, New, QualifiedName, SendForm, Try,
};

/// Above every infix operator. A message binds tighter still: `-2.abs()` is -2.
const PREFIX_PRECEDENCE: u16 = 9;

pub(super) fn expression<'t>() -> Rule<'t, Expr> {
    recursive(|expression| {
        let expression = expression.boxed();
        let bodies = Bodies::new(&expression);
        let closure = closure(&bodies);
        let operation = operation(atom(&expression, &bodies, &closure), message(&expression, &closure));
        choosing(move |input, _| {
            let operand = input.parse(&operation)?;
            let next = here(input);
            let expr = input.state().complete(operand);
            if input.state().is_failing() || spoils_value(next) {
                input.state().remains.push(expr);
                return fail(input, next, Expected::End);
            }
            Ok(expr)
        })
    })
    .boxed()
}

/// Whether a token after a value shows that the value isn't what was meant, as it can't start anything either.
fn spoils_value(next: Cursor<'_>) -> bool {
    next.kind().is_assignment()
        || (matches!(next.kind(), Kind::Arrow | Kind::Colon | Kind::Unknown) && !next.starts_line())
}

fn operation<'t>(atom: Rule<'t, Operand>, message: Rule<'t, Link>) -> Rule<'t, Operand> {
    let level = |precedence: u16| {
        let operator = any().filter(move |kind: &Kind| kind.precedence() == Some(precedence));
        let operator = operator.map_with(|_, matched| first_of(matched));
        infix(
            left(precedence),
            operator,
            |receiver, operator: Cursor<'t>, argument: Operand, matched: &mut Matched<'t, '_>| {
                send(receiver, argument.after(operator.name()), matched)
            },
        )
    };
    atom.pratt((
        postfix(PREFIX_PRECEDENCE + 1, just(Kind::Dot).ignore_then(message), send),
        prefix(PREFIX_PRECEDENCE, prefix_operators(), apply_prefixes),
        (1..PREFIX_PRECEDENCE).map(level).collect::<Vec<_>>(),
    ))
    .boxed()
}

fn send(receiver: Operand, link: Link, matched: &mut Matched<'_, '_>) -> Operand {
    let span = span_of(matched);
    matched.state().send(receiver, link, span)
}

/// A whole run of prefix operators at once, so that a long one needs no recursion.
fn prefix_operators<'t>() -> Rule<'t, Vec<Name>> {
    choosing(|input, first| {
        let mut operators = Vec::new();
        let mut next = first;
        while let Some(message) = next.kind().prefix_message() {
            if next.is(Kind::Not) && !next.next().kind().starts_value() && next.is_declared() {
                break;
            }
            if operators.len() == MAX_CHAIN {
                input.state().refuse(Limit::Chain, next.span());
                break;
            }
            operators.push(Name { symbol: Symbol::new(message), span: next.span() });
            input.skip();
            next = next.next();
        }
        if operators.is_empty() { Err(EmptyErr::default()) } else { Ok(operators) }
    })
}

fn apply_prefixes(operators: Vec<Name>, operand: Operand, matched: &mut Matched<'_, '_>) -> Operand {
    let whole = span_of(matched);
    operators.into_iter().rev().fold(operand, |receiver, message| {
        let link = Link { message, arguments: Vec::new(), form: SendForm::Prefix, height: 0 };
        matched.state().send(receiver, link, message.span.to(whole))
    })
}

/// What follows a dot: a name, and arguments in parentheses or one closure.
fn message<'t>(expression: &Rule<'t, Expr>, closure: &Rule<'t, ExprKind>) -> Rule<'t, Link> {
    let arguments = parenthesized(expression.clone(), Expected::Arguments);
    let closure = closure.clone().map_with(|kind, matched| vec![Expr { kind, span: span_of(matched) }]).boxed();
    choosing(move |input, name| {
        if !is_name(name) {
            return fail(input, name, Expected::Message);
        }
        input.skip();
        let is_closure = name.next().is(Kind::OpenBrace);
        let (arguments, height) = measured(input, if is_closure { &closure } else { &arguments })?;
        Ok(Link { message: name.name(), arguments, form: SendForm::Dotted, height: height + u32::from(is_closure) })
    })
}

fn atom<'t>(expression: &Rule<'t, Expr>, bodies: &Bodies<'t>, closure: &Rule<'t, ExprKind>) -> Rule<'t, Operand> {
    let grouped = in_parentheses(expression);
    let elements = bracketed(expression.clone());
    let list = elements.clone().map(ExprKind::List).boxed();
    let set = elements.map(ExprKind::Set).boxed();
    let closure = closure.clone();
    let conditional = conditional(&grouped, bodies);
    let attempt = attempt(bodies);
    let instantiation = instantiation(expression);
    let throw = just(Kind::Throw).ignore_then(expression.clone()).map(|error| ExprKind::Throw(Box::new(error))).boxed();
    let arguments = parenthesized(expression.clone(), Expected::SuperArguments);
    let super_call = just(Kind::Super).ignore_then(arguments).map(ExprKind::Super).boxed();
    let object = definitions::module(expression, bodies).map(|module| ExprKind::Object(Arc::new(module))).boxed();
    choosing(move |input, first| {
        let second = first.next().kind();
        let rule = match first.kind() {
            Kind::OpenParen => {
                let (expr, height) = measured(input, &grouped)?;
                let parentheses = first.span_until(here(input));
                input.state().groups.push(Group { expression: expr.span, parentheses });
                return Ok(Operand::new(expr, height));
            }
            Kind::OpenList => &list,
            Kind::OpenSet => &set,
            Kind::OpenBrace => &closure,
            Kind::If if second == Kind::OpenParen || !first.is_declared() => &conditional,
            Kind::Super if second == Kind::OpenParen || !first.is_declared() => &super_call,
            Kind::Try if second.starts_value() || !first.is_declared() => &attempt,
            Kind::Throw if second.starts_value() || !first.is_declared() => &throw,
            Kind::New if second == Kind::Word || !first.is_declared() => &instantiation,
            Kind::Object if definitions::starts_object(first) => &object,
            _ => return leaf(input, first).map(|expr| Operand::new(expr, 1)),
        };
        let (kind, height) = measured(input, rule)?;
        Ok(Operand::new(Expr { kind, span: first.span_until(here(input)) }, height + 1))
    })
}

fn in_parentheses<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, Expr> {
    let (opener, closer) = (expect(Kind::OpenParen, Expected::Condition), expect(Kind::CloseParen, Expected::Operator));
    expression.clone().delimited_by(opener, closer).boxed()
}

/// An expression with no others inside.
fn leaf<'t>(input: &mut Input<'t, '_>, token: Cursor<'t>) -> Outcome<Expr> {
    let kind = match token.kind() {
        Kind::Null => ExprKind::Null,
        Kind::True => ExprKind::Boolean(true),
        Kind::False => ExprKind::Boolean(false),
        Kind::SelfObject => ExprKind::SelfObject,
        Kind::Text => ExprKind::String(escapes::resolve(token.text())),
        Kind::Number if lookalikes::is_number_with_letters(token) => {
            return fail(input, token.next(), Expected::Operator);
        }
        Kind::Number => ExprKind::Number(token.text().parse().unwrap_or_default()),
        _ if is_reference(token) => return reference(input, token),
        _ => return fail(input, token, Expected::Value),
    };
    input.skip();
    Ok(Expr { kind, span: token.span() })
}

/// A name, with every `.name` after it that has no arguments and so isn't a message.
fn reference<'t>(input: &mut Input<'t, '_>, first: Cursor<'t>) -> Outcome<Expr> {
    let has_arguments = |name: Cursor| matches!(name.next().kind(), Kind::OpenParen | Kind::OpenBrace);
    if has_arguments(first) && first.beside().is_some() {
        return fail(input, first, Expected::Receiver);
    }
    if lookalikes::is_parameter_before_thin_arrow(first) {
        return fail(input, first.next(), Expected::Operator);
    }
    let mut last = first;
    while last.next().is(Kind::Dot) && is_name(last.next().next()) && !has_arguments(last.next().next()) {
        last = last.next().next();
    }
    advance_to(input, last.next());
    let span = first.span().to(last.span());
    if last.index == first.index {
        return Ok(Expr { kind: ExprKind::Reference(first.name().symbol), span });
    }
    let parts = (first.index..=last.index).step_by(2).map(|index| first.tokens.at(index).name()).collect();
    Ok(Expr { kind: ExprKind::Qualified(QualifiedName { parts, span }), span })
}

fn closure<'t>(bodies: &Bodies<'t>) -> Rule<'t, ExprKind> {
    let parameters = parameter().separated_by(just(Kind::Comma)).collect::<Vec<_>>().then_ignore(just(Kind::Arrow));
    (parameters.or_not().then(bodies.statements.clone()))
        .delimited_by(just(Kind::OpenBrace), just(Kind::CloseBrace))
        .map_with(|(parameters, statements), matched| {
            let body = Bodies::block_of(statements, matched);
            ExprKind::Closure(Arc::new(Closure { parameters: parameters.unwrap_or_default(), body }))
        })
        .boxed()
}

fn conditional<'t>(condition: &Rule<'t, Expr>, bodies: &Bodies<'t>) -> Rule<'t, ExprKind> {
    let (condition, branch) = (condition.clone(), bodies.branch.clone());
    let branches = branch.clone().then(just(Kind::Else).ignore_then(branch).or_not()).boxed();
    choosing(move |input, _| {
        input.skip();
        let condition = input.parse(&condition)?;
        match input.parse(&branches) {
            Ok((then, otherwise)) => Ok(ExprKind::If(Box::new(If { condition, then, otherwise }))),
            Err(error) => {
                input.state().remains.push(condition);
                Err(error)
            }
        }
    })
}

fn attempt<'t>(bodies: &Bodies<'t>) -> Rule<'t, ExprKind> {
    let catch = just(Kind::Catch)
        .ignore_then(name())
        .then(just(Kind::Colon).ignore_then(qualified_name()).or_not())
        .then(bodies.branch.clone())
        .map_with(|((name, class), body), matched| Catch { name, class, body, span: span_of(matched) })
        .boxed();
    let then_always = choosing(|input, then| {
        if !then.is(Kind::Then) || then.next().text() != "always" {
            return Err(EmptyErr::default());
        }
        advance_to(input, then.next().next());
        Ok(())
    });
    just(Kind::Try)
        .ignore_then(bodies.branch.clone())
        .then(catch.repeated().collect())
        .then(then_always.ignore_then(bodies.branch.clone()).or_not())
        .map(|((body, catches), always)| ExprKind::Try(Box::new(Try { body, catches, always })))
        .boxed()
}

fn instantiation<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, ExprKind> {
    let (named, unnamed) = (named_argument(expression), expression.clone());
    let argument = choosing(move |input, first| {
        if starts_named_argument(first) { input.parse(&named).map(Ok) } else { input.parse(&unnamed).map(Err) }
    });
    just(Kind::New)
        .ignore_then(qualified_name())
        .then(parenthesized(argument, Expected::NewArguments))
        .map(|(class, arguments)| {
            let mut new = New { class, arguments: Vec::new(), unnamed: Vec::new() };
            for argument in arguments {
                match argument {
                    Ok(named) => new.arguments.push(named),
                    Err(unnamed) => new.unnamed.push(unnamed),
                }
            }
            ExprKind::New(Box::new(new))
        })
        .boxed()
}

fn starts_named_argument(first: Cursor<'_>) -> bool {
    first.kind().is_word() && first.next().is(Kind::Assign)
}

pub(super) fn named_argument<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, NamedArgument> {
    let expression = expression.clone();
    choosing(move |input, first| {
        if !starts_named_argument(first) {
            return fail(input, first, Expected::NamedArgument);
        }
        advance_to(input, first.next().next());
        let value = input.parse(&expression)?;
        Ok(NamedArgument { name: first.name(), value, span: first.span_until(here(input)) })
    })
}

pub(super) fn malformed(span: Span, remains: Vec<Expr>) -> Expr {
    Expr { kind: ExprKind::Malformed(remains), span }
}

/// An expression that is no part of a block, and so has to be malformed itself if a mistake in it was repaired.
pub(super) fn standing_alone<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, Expr> {
    (expression.clone())
        .map_with(|expr, matched: &mut Matched<'t, '_>| {
            let span = span_of(matched);
            if matched.state().tokens.is_flawed(span) { malformed(span, vec![expr]) } else { expr }
        })
        .boxed()
}
