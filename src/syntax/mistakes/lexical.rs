//! Mistakes in strings and comments.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, ProblemCode, Safety, Words, words};
use crate::source::{Place, Source, Span};
use crate::syntax::escapes::unquoted;
use crate::syntax::lexer::is_foreign_quote;

fn problem(source: &Arc<Source>, span: Span, message: Words) -> Diagnostic {
    Diagnostic::error(ProblemCode::MalformedSentence, Place::new(source, span), message)
}

/// The span goes from the opening quote to where the closing one seems to belong.
pub fn unclosed_string(source: &Arc<Source>, span: Span) -> Diagnostic {
    let (quote, text) = source.slice(span).split_at(1);
    let wrong_quote = text.chars().next_back().filter(|&last| matches!(last, '"' | '\'') || is_foreign_quote(last));
    let end = Span::new(span.end - wrong_quote.map_or(0, char::len_utf8) as u32, span.end);
    problem(source, span, words!("this string is never closed", "a este string le falta la comilla de cierre"))
        .with_mend(
            words!("Close it with the quote that opens it:", "Cerralo con la misma comilla que lo abre:"),
            end,
            quote,
        )
}

pub fn foreign_quotes(source: &Arc<Source>, span: Span) -> Diagnostic {
    let (_, text) = unquoted(source.slice(span));
    problem(
        source,
        span,
        words!("these aren't the quotes that Wollok uses", "estas no son las comillas que usa Wollok"),
    )
    .with_mend(
        words!(
            "Text copied from a document often has them. Type straight ones:",
            "Suele pasar al copiar de un documento. Escribí comillas rectas:"
        ),
        span,
        format!("\"{text}\""),
    )
    .marked(Safety::safe_if(!text.contains('"')))
}

/// A quote of the wrong kind, with no other on its line.
pub(super) fn lone_quote(place: Place) -> Diagnostic {
    let message = words!("this isn't the quote that Wollok uses", "esta no es la comilla que usa Wollok");
    let advice =
        words!("A string goes between straight quotes: `\"hola\"`.", "Un string va entre comillas rectas: `\"hola\"`.");
    problem(&place.source, place.span, message).with_hint(advice)
}

pub fn unknown_escape(source: &Arc<Source>, span: Span) -> Diagnostic {
    let escape = source.slice(span).trim_end();
    let backslash = Span::new(span.start, span.start + 1);
    let problem = problem(
        source,
        span,
        words!("`{escape}` means nothing in this string", "`{escape}` no significa nada en este string"),
    );
    if escape.ends_with(['"', '\'']) {
        problem
            .with_mend(words!("This quote needs no backslash:", "Esta comilla no necesita la barra:"), backslash, "")
            .marked(Safety::Safe)
    } else {
        problem.with_mend(
            words!("For a backslash, write two:", "Para una barra invertida, escribí dos:"),
            backslash,
            "\\\\",
        )
    }
}

pub fn unclosed_comment(source: &Arc<Source>, opening: Span) -> Diagnostic {
    problem(source, opening, words!("this comment is never closed", "este comentario nunca se cierra"))
        .with_label(words!("the rest of the file is inside it", "el resto del archivo queda adentro"))
        .with_mend(
            words!("Write `*/` where it ends:", "Escribí `*/` donde termina:"),
            Span::at(source.line_around(opening.start).end),
            " */",
        )
}

pub fn foreign_comment(source: &Arc<Source>, sign: Span) -> Diagnostic {
    problem(
        source,
        sign,
        words!("in Wollok, `#` doesn't start a comment", "en Wollok, los comentarios no empiezan con `#`"),
    )
    .with_mend(words!("Use `//`:", "Usá `//`:"), sign, "//")
    .marked(Safety::Safe)
}
