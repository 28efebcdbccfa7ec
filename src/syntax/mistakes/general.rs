//! What to say of a fault that is no known mistake: what was due, and what was found.

use super::lexical::lone_quote;
use super::{Expected, Fragment, Setting};
use crate::diagnostic::{Diagnostic, Words, words};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::lexer::is_foreign_quote;
use crate::syntax::token::Kind;

/// The characters of a token that a message quotes.
const QUOTED: usize = 24;

pub(super) fn describe(fragment: &Fragment<'_>) -> Diagnostic {
    let found = quoted(fragment.at);
    let unexpected = || fragment.blame(words!("`{found}` can't go here", "`{found}` no puede ir acá"));
    let missing = |english: &str, spanish: &str| missing(fragment, english, spanish);
    match fragment.expected {
        _ if fragment.at.is(Kind::Unknown) => unknown_character(fragment),
        Expected::Definition if is_code(fragment.at) => loose_code(fragment),
        Expected::Definition => unexpected().with_hint(words!(
            "A file holds objects, classes, mixins, constants, tests and programs.",
            "Un archivo contiene objetos, clases, mixins, constantes, tests y programas."
        )),
        Expected::Member if !fragment.at.starts_line() && !fragment.at.previous().is(Kind::OpenBrace) => unexpected()
            .with_hint(words!(
                "What comes before it is already whole. If they go together, an operator or a dot is missing.",
                "Lo anterior ya está completo. Si van juntos, falta un operador o un punto."
            )),
        Expected::Member if is_code(fragment.at) => loose_code(fragment),
        Expected::Member => unexpected().with_hint(words!(
            "Here go fields, which start with `var` or `const`, and methods, which start with `method`.",
            "Acá van atributos, que empiezan con `var` o `const`, y métodos, que empiezan con `method`."
        )),
        Expected::Value if fragment.at.index > fragment.start.index => missing("a value", "un valor"),
        Expected::Name | Expected::Parameter => missing("a name", "un nombre"),
        Expected::Message => missing("a message", "un mensaje"),
        Expected::Method => missing("`method`", "`method`"),
        Expected::Test => missing("`test`", "`test`"),
        Expected::Operator if fragment.at.kind().starts_value() => missing("an operator", "un operador"),
        Expected::Body if fragment.at.starts_line() => {
            let end = Span::at(fragment.at.previous().span().end);
            let advice =
                words!("It always has braces, even if they are empty:", "Siempre lleva llaves, aunque estén vacías:");
            missing("the body", "el cuerpo").with_mend(advice, end, " { }")
        }
        Expected::Body => missing("`{`", "`{`"),
        Expected::Initializer => missing("`=`", "`=`"),
        Expected::End if fragment.at.kind().is_assignment() => unexpected().with_hint(words!(
            "An assignment has a variable on its left, and goes on a line of its own.",
            "Una asignación lleva una variable a la izquierda, y va en una línea aparte."
        )),
        _ => unexpected(),
    }
}

/// The place is the token before the gap, since the one after it may be lines away.
fn missing(fragment: &Fragment<'_>, english: &str, spanish: &str) -> Diagnostic {
    let last = fragment.at.previous();
    let before = quoted(last);
    let message =
        Words::new(format!("{english} is missing after `{before}`"), format!("falta {spanish} después de `{before}`"));
    fragment.error(last.span(), message)
}

fn is_code(first: Cursor<'_>) -> bool {
    first.kind().starts_value() || first.is(Kind::Return)
}

fn loose_code(fragment: &Fragment<'_>) -> Diagnostic {
    let (message, advice) = match fragment.setting {
        Setting::Module => (
            words!("this code is outside any method", "este código está fuera de todo método"),
            words!(
                "An object holds only fields and methods. Move it into a method.",
                "Un objeto solo contiene atributos y métodos. Movelo adentro de un método."
            ),
        ),
        Setting::Describe => (
            words!("this code is outside any test", "este código está fuera de todo test"),
            words!(
                "Move it into a `test`, or into `method initialize()` if it is to run before each one.",
                "Movelo adentro de un `test`, o de `method initialize()` si tiene que correr antes de cada uno."
            ),
        ),
        _ => (
            words!(
                "this code is outside any method, test or program",
                "este código está fuera de todo método, test o programa"
            ),
            words!(
                "Move it into one of those, or try it at the prompt.",
                "Movelo adentro de alguno de ellos, o probalo en la consola."
            ),
        ),
    };
    fragment.error(fragment.span(), message).with_hint(advice)
}

fn unknown_character(fragment: &Fragment<'_>) -> Diagnostic {
    let character = fragment.at.text().chars().next().unwrap_or_default();
    if is_foreign_quote(character) {
        return lone_quote(fragment.at.place());
    }
    // It may well be invisible, or look like another.
    let code = format!("U+{:04X}", u32::from(character));
    let shown = match character {
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ if character.is_control() => code,
        _ => format!("`{character}` ({code})"),
    };
    fragment
        .blame(words!("the character {shown} means nothing here", "el carácter {shown} no significa nada acá"))
        .with_hint(words!(
            "Remove it. If it is part of a text, that goes between quotes.",
            "Borralo. Si es parte de un texto, el texto va entre comillas."
        ))
}

fn quoted(token: Cursor<'_>) -> String {
    let text = token.text();
    let start: String = text.chars().take(QUOTED).take_while(|character| !character.is_control()).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
