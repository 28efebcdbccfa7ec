//! Names, qualified names and parameters, and when a keyword is only a name.

use chumsky::prelude::*;

use super::{Rule, advance_to, choosing, fail, required};
use crate::syntax::cursor::{Cursor, composed};
use crate::syntax::mistakes::Expected;
use crate::syntax::token::Kind;
use crate::syntax::tree::{Name, Parameter, QualifiedName};

/// Any word, keywords included. It fails without a fault.
fn word<'t>() -> Rule<'t, Name> {
    choosing(|input, next| {
        if !is_name(next) {
            return Err(EmptyErr::default());
        }
        input.skip();
        Ok(next.name())
    })
}

pub(super) fn name<'t>() -> Rule<'t, Name> {
    required(word(), Expected::Name)
}

/// It fails without a fault, since a closure may start with a statement instead.
pub(super) fn parameter<'t>() -> Rule<'t, Parameter> {
    word()
        .then(just(Kind::Ellipsis).or_not())
        .map(|(name, dots)| Parameter { name, is_variadic: dots.is_some() })
        .boxed()
}

/// A name after `import`, `new`, `inherits` or `catch`. Its parts can be files' names, with dashes and digits.
pub(super) fn qualified_name<'t>() -> Rule<'t, QualifiedName> {
    choosing(|input, first| {
        let Some((name, end)) = qualified_name_at(first) else { return fail(input, first, Expected::Name) };
        advance_to(input, end);
        Ok(name)
    })
}

/// The qualified name that starts at a token, and the token after it.
pub(super) fn qualified_name_at(first: Cursor<'_>) -> Option<(QualifiedName, Cursor<'_>)> {
    let starts_part = |token: Cursor| is_name(token) || token.is(Kind::Number);
    let mut parts = Vec::new();
    let mut start = Some(first).filter(|&first| starts_part(first))?;
    loop {
        let mut end = start.next();
        while end.is_glued() && (starts_part(end) || end.is(Kind::Minus)) {
            end = end.next();
        }
        parts.push(Name { symbol: composed(start.text_until(end)), span: start.span_until(end) });
        if !end.is(Kind::Dot) || !starts_part(end.next()) {
            return Some((QualifiedName { parts, span: first.span_until(end) }, end));
        }
        start = end.next();
    }
}

/// Whether a token can be the name that is due here. A keyword can, unless it starts a construct on a new line.
pub(super) fn is_name(token: Cursor<'_>) -> bool {
    let starts_construct = || token.starts_line() && token.beside().is_some_and(can_follow_keyword);
    token.is(Kind::Word) || (token.kind().is_word() && !starts_construct())
}

fn can_follow_keyword(token: Cursor<'_>) -> bool {
    (token.kind().is_word() && !token.kind().is_infix() && !token.is(Kind::Else)) || token.kind().is_literal()
}

/// Whether a token, where a value is due and no construct starts, refers to a variable or an object.
pub(super) fn is_reference(token: Cursor<'_>) -> bool {
    use Kind::*;
    match token.kind() {
        Word => true,
        Describe | Native | Only | Package | Program | Property | Test | Mixin => {
            !token.beside().is_some_and(can_follow_keyword)
        }
        kind => kind.is_word() && is_name(token) && token.is_declared(),
    }
}
