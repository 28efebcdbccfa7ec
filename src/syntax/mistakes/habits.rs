//! Habits from other languages.

use crate::diagnostic::{Hint, Words, words};
use crate::source::Place;
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

/// Whether a token is the `[` of `list[0]`.
pub fn is_index(opener: Cursor<'_>) -> bool {
    opener.is(Kind::OpenList)
        && opener.is_glued()
        && opener.previous().kind().ends_value()
        && !opener.previous().is(Kind::CloseBrace)
}

pub fn index_advice(opener: Cursor<'_>) -> (Words, Hint) {
    let index = opener.next().text_until(opener.partner());
    let place = Place::new(&opener.tokens.source, opener.span().to(opener.partner().span()));
    let advice = words!("Ask for the element with a message:", "Pedí el elemento con un mensaje:");
    (
        words!("in Wollok, `[ ]` doesn't pick an element", "en Wollok, `[ ]` no sirve para obtener un elemento"),
        Hint::mending(advice, place, format!(".get({index})")),
    )
}

/// Whether a token is the first sign of the `++` or `--` after a name.
pub fn is_increment(sign: Cursor<'_>) -> bool {
    matches!(sign.kind(), Kind::Plus | Kind::Minus)
        && sign.next().is(sign.kind())
        && sign.next().is_glued()
        && sign.previous().is(Kind::Word)
}

pub fn increment_advice(sign: Cursor<'_>) -> (Words, Hint) {
    let (name, operator) = (sign.previous().text(), sign.text());
    let place = Place::new(&sign.tokens.source, sign.previous().span().to(sign.next().span()));
    let advice = words!("Use `{operator}= 1`:", "Usá `{operator}= 1`:");
    (
        words!("Wollok has no `{operator}{operator}`", "en Wollok no existe `{operator}{operator}`"),
        Hint::mending(advice, place, format!("{name} {operator}= 1")),
    )
}
