//! Collections, closures and texts written as other languages write them.

use super::{Expected, Fragment, Recogniser};
use crate::diagnostic::{Diagnostic, Safety, words};
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const RECOGNISERS: &[Recogniser] = &[anonymous_function, dictionary, collection, text_without_quotes];

fn anonymous_function(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let is_anonymous = |word: &Cursor| match word.text() {
        "lambda" => word.beside().is_some(),
        "function" => word.next().is(Kind::OpenParen) && !fragment.is_member_heading(),
        _ => false,
    };
    let word =
        [fragment.at, fragment.at.previous(), fragment.at.previous().previous()].into_iter().find(is_anonymous)?;
    let text = word.text();
    Some(fragment.error(word.span(), words!("Wollok has no `{text}`", "en Wollok no existe `{text}`")).with_hint(
        words!("Write a closure, such as `{{ n => n * 2 }}`.", "Escribí un bloque, como `{{ n => n * 2 }}`."),
    ))
}

/// `{ "pepita": 5 }`
fn dictionary(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let opener = fragment.at.previous().previous();
    (fragment.at.is(Kind::Colon) && opener.is(Kind::OpenBrace) && is_where_a_value_starts(opener)).then(|| {
        let message = words!("Wollok has no `{{ key: value }}`", "en Wollok no existe `{{ clave: valor }}`");
        fragment.blame(message).with_hint(words!(
            "Make a `new Dictionary()` and fill it with `put(key, value)`, or write an `object {{ … }}` with fields.",
            "Creá un `new Dictionary()` y llenalo con `put(clave, valor)`, o escribí un `object {{ … }}` con atributos."
        ))
    })
}

/// `{1, 2}`, `(1, 2)` and `#[1, 2]`.
fn collection(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (first, opener) = match fragment.at.text() {
        "#" => (
            fragment.at,
            Some(fragment.at.next()).filter(|next| matches!(next.kind(), Kind::OpenList | Kind::OpenParen))?,
        ),
        "," => (fragment.at.enclosing(), Some(fragment.at.enclosing()).filter(|opener| !opener.is(Kind::OpenList))?),
        _ => return None,
    };
    let is_element = |token: Cursor| token.kind().is_literal() || matches!(token.kind(), Kind::Word | Kind::Comma);
    let is_closure = opener.over().is(Kind::Arrow);
    if !is_where_a_value_starts(first) || is_closure || !opener.next().onwards().all(is_element) {
        return None;
    }
    let (whole, elements) = (first.span_until(opener.over()), opener.text_inside());
    let problem =
        fragment.error(whole, words!("this isn't how a collection is written", "una colección no se escribe así"));
    Some(
        problem
            .with_mend(
                words!("A list goes in square brackets:", "Una lista va entre corchetes:"),
                whole,
                format!("[{elements}]"),
            )
            .with_mend(
                words!("A set starts with `#{{`:", "Un conjunto empieza con `#{{`:"),
                whole,
                format!("#{{{elements}}}"),
            ),
    )
}

fn is_where_a_value_starts(token: Cursor<'_>) -> bool {
    matches!(token.previous().kind(), Kind::Assign | Kind::Return | Kind::OpenParen | Kind::Comma)
}

/// `self.error(no puede volar)`
fn text_without_quotes(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let opener = Some(fragment.at.enclosing()).filter(|_| fragment.expected == Expected::Comma)?;
    let takes_text = matches!(opener.previous().text(), "error" | "println" | "fail" | "title");
    let is_prose = opener.next().onwards().all(|token| token.kind().is_word() && !token.is_declared());
    (takes_text && is_prose).then(|| {
        let text = opener.next().span_until(opener.partner());
        fragment
            .error(text, words!("this text has no quotes", "a este texto le faltan las comillas"))
            .with_mend(
                words!("Without them, each word is read as a name:", "Sin ellas, cada palabra se lee como un nombre:"),
                text,
                format!("\"{}\"", opener.tokens.source.slice(text)),
            )
            .marked(Safety::Safe)
    })
}
