//! Conditions, commas and semicolons.

use super::{Expected, Fragment, Recogniser, leaving_out};
use crate::diagnostic::{Diagnostic, Safety, words};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const RECOGNISERS: &[Recogniser] = &[
    condition_without_parentheses,
    condition_closed_early,
    body_of_another_shape,
    clause_without_its_start,
    surplus_semicolon,
    surplus_comma,
    missing_comma,
    placeholder,
];

fn condition_without_parentheses(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let first = Some(fragment.at).filter(|_| fragment.expected == Expected::Condition)?;
    let message = words!("the condition of an `if` goes in parentheses", "la condición de un `if` va entre paréntesis");
    let problem = fragment.error(first.previous().span(), message);
    let Some(end) = condition_end(first) else { return Some(problem) };
    Some(
        problem
            .with_mend(
                words!("Write it so:", "Escribila así:"),
                first.span_until(end),
                format!("({})", first.text_until(end)),
            )
            .marked(Safety::Safe),
    )
}

/// The token after the longest run of values joined by operators and dots.
fn condition_end(first: Cursor<'_>) -> Option<Cursor<'_>> {
    let goes_on = |token: &Cursor| {
        let (kind, previous) = (token.kind(), token.previous());
        let is_arguments = kind == Kind::OpenParen || (kind == Kind::OpenBrace && previous.previous().is(Kind::Dot));
        let joins =
            kind.is_infix() || matches!(kind, Kind::Dot | Kind::Assign) || (is_arguments && previous.is(Kind::Word));
        if previous.kind().ends_value() {
            joins
        } else {
            kind != Kind::OpenBrace && (kind.starts_value() || previous.is(Kind::Dot))
        }
    };
    first.onwards().take(200).take_while(goes_on).last().map(Cursor::over)
}

/// `if (a) and (b)`
fn condition_closed_early(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let operator =
        Some(fragment.at).filter(|at| (at.kind().is_infix() || at.is(Kind::Dot)) && follows_condition(*at))?;
    let (first, end) = (operator.previous().partner(), condition_end(operator)?);
    let message = words!(
        "the condition of this `if` goes on past its parentheses",
        "la condición de este `if` sigue fuera de sus paréntesis"
    );
    Some(
        fragment
            .blame(message)
            .with_mend(
                words!("Put the whole of it in one pair:", "Encerrala entera en un solo par:"),
                first.span_until(end),
                format!("({})", first.text_until(end)),
            )
            .marked(Safety::Safe),
    )
}

fn follows_condition(token: Cursor<'_>) -> bool {
    token.previous().is(Kind::CloseParen) && token.previous().partner().previous().is(Kind::If)
}

/// `if (a) then` and `else:`.
fn body_of_another_shape(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let at = fragment.at;
    let starts_body = follows_condition(at)
        || matches!(at.previous().kind(), Kind::Else | Kind::Try)
        || fragment.expected == Expected::Body;
    let sign = Some(at).filter(|at| starts_body && matches!(at.kind(), Kind::Then | Kind::Colon))?.text();
    let problem = fragment.blame(words!("Wollok takes no `{sign}` here", "en Wollok acá no va `{sign}`"));
    if at.is(Kind::Colon) && !at.next().is(Kind::OpenBrace) {
        return Some(problem.with_hint(words!(
            "Put what follows between `{{` and `}}`: indenting it isn't enough.",
            "Poné lo que sigue entre `{{` y `}}`: no alcanza con indentarlo."
        )));
    }
    Some(leaving_out(problem, Span::new(at.previous().span().end, at.span().end)))
}

fn clause_without_its_start(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let clause = Some(fragment.at).filter(|at| at.index == fragment.start.index)?;
    let (word, start) = match clause.kind() {
        Kind::Else => ("else", "if"),
        Kind::Catch => ("catch", "try"),
        Kind::Then if clause.next().text() == "always" => ("then always", "try"),
        _ => return None,
    };
    let problem = fragment.blame(words!("this `{word}` has no `{start}`", "este `{word}` no tiene su `{start}`"));
    if clause.previous().is(Kind::Semicolon) {
        let advice = words!(
            "The `;` before it ends the `{start}`. Leave it out:",
            "El `;` de antes termina el `{start}`. Sacalo:"
        );
        return Some(problem.with_mend(advice, clause.previous().span(), "").marked(Safety::Safe));
    }
    Some(problem.with_hint(words!(
        "It goes right after the body of the `{start}`. If that has several lines, put them between `{{` and `}}`.",
        "Va justo después del cuerpo del `{start}`. Si ese cuerpo tiene varias líneas, ponelas entre `{{` y `}}`."
    )))
}

fn surplus_semicolon(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign = Some(fragment.at).filter(|sign| sign.is(Kind::Semicolon))?;
    let problem = || fragment.blame(words!("a `;` can't go here", "acá no va `;`"));
    if fragment.expected == Expected::Comma && !sign.next().kind().is_closer() {
        return Some(
            problem().with_mend(words!("Use a comma:", "Usá una coma:"), sign.span(), ",").marked(Safety::Safe),
        );
    }
    let is_surplus =
        sign.index == fragment.start.index || follows_condition(sign) || sign.previous().kind().ends_value();
    is_surplus.then(|| leaving_out(problem(), sign.span()))
}

fn surplus_comma(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (at, previous) = (fragment.at, fragment.at.previous());
    let is_surplus = at.is(Kind::Comma)
        && (matches!(previous.kind(), Kind::Comma | Kind::OpenParen | Kind::OpenList)
            || fragment.expected == Expected::Member);
    let comma =
        if is_surplus { at } else { Some(previous).filter(|comma| comma.is(Kind::Comma) && at.kind().is_closer())? };
    let problem = fragment.error(comma.span(), words!("this comma separates nothing", "esta coma sobra"));
    Some(
        problem
            .with_mend(words!("Leave it out:", "Sacala:"), comma.span(), "")
            .marked(Safety::safe_if(!previous.is(Kind::Comma) || !at.is(Kind::Comma))),
    )
}

fn missing_comma(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let next = Some(fragment.at).filter(|at| fragment.expected == Expected::Comma && at.kind().starts_value())?;
    let gap = Span::at(next.previous().span().end);
    let problem = fragment.error(gap, words!("a comma is missing here", "acá falta una coma"));
    let problem =
        problem.with_mend(words!("It goes between one and the next:", "Va entre uno y el siguiente:"), gap, ",");
    let joins_text = !next.starts_line() && (next.is(Kind::Text) || next.previous().is(Kind::Text));
    Some(if joins_text {
        problem.with_mend(words!("Or, to join them, use `+`:", "O, para unirlos, usá `+`:"), gap, " +")
    } else {
        problem
    })
}

fn placeholder(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let is_dots =
        matches!(fragment.at.text(), "..." | "…") || (fragment.at.text() == "?" && fragment.at.next().text() == "?");
    (is_dots && !fragment.at.is_glued()).then(|| {
        fragment.blame(words!("this code is still to be written", "este código está sin completar")).with_hint(words!(
            "Write what goes here, or remove this mark.",
            "Escribí lo que va acá, o borrá esta marca."
        ))
    })
}
