//! Messages that some of the objects that reach their receiver don't understand.

use super::{Piece, conditions, listed, messages};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, shortened, words};
use crate::inference::Arrival;
use crate::lint::advice;
use crate::lint::blame::Split;
use crate::lint::context::Context;
use crate::program::ModuleId;
use crate::source::{Place, Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send, SendForm};

/// How many characters of the code that hands an object over are quoted.
const WAY_QUOTED: usize = 60;

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    let Piece::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }, _) = piece else { return };
    let problem = match cx.named_receiver(cx.file, &send.receiver) {
        Some(receiver) => visual_without_position(cx, receiver, send),
        None if conditions::is_logical(send) => negated_non_boolean(cx, send),
        None => unknown_message(cx, expr, send),
    };
    cx.report(problem.filter(|_| !cx.damage.is_line_misread(send.message.span.start)));
}

/// The board asks each visual for its position.
fn visual_without_position(cx: &Context, receiver: ModuleId, send: &Send) -> Option<Diagnostic> {
    let ("addVisual" | "addVisualCharacter", [visual]) = (send.message.symbol.as_str(), &send.arguments[..]) else {
        return None;
    };
    cx.library_module("game").filter(|&game| game == receiver)?;
    let culprit = *Split::of(cx, visual, Symbol::new("position"), 0)?.culprits(cx).first()?;
    let name = cx.object_name(culprit.module);
    let message = words!(
        "`{name}` doesn't understand `position()`, which the board asks of every visual",
        "`{name}` no entiende `position()`, y el tablero se lo pregunta a todos los visuales"
    );
    let problem =
        with_way(cx, cx.warning(ProblemCode::UnknownMessage, cx.first_line(visual.span), message), visual, &culprit);
    Some(match cx.program.is_library(culprit.module) {
        true => problem,
        false => problem.with_hint(words!(
            "Give it `var property position = game.origin()`.",
            "Agregale `var property position = game.origin()`."
        )),
    })
}

fn unknown_message(cx: &Context, expr: &Expr, send: &Send) -> Option<Diagnostic> {
    let split = Split::of(cx, &send.receiver, send.message.symbol, send.arguments.len())?;
    let (culprits, able) = (split.culprits(cx), &split.able);
    let Some((first, others)) = culprits.split_first() else {
        return split.is_hopeless().then(|| understood_by_nobody(cx, send)).flatten();
    };
    if cx.program.find_field(first.module, send.message.symbol).is_some() {
        cx.findings.last_unknown.set(Some(expr.span.start));
    }
    let mut problem = not_understood(cx, send, first);
    problem.hints.extend(match able.first() {
        Some(able) => Some(advice::for_family(cx, first.module, able.module, expr, send)),
        None => advice::for_message(cx, first.module, expr, send),
    });
    if !others.is_empty() {
        let names = listed(others.iter().map(|other| cx.object_name(other.module)));
        problem.hints.push(Hint::new(words!("The same goes for {names}.", "Lo mismo pasa con {names}.")));
    }
    Some(problem)
}

/// `!energia`. What is no boolean by its looks alone has an error of its own.
fn negated_non_boolean(cx: &Context, send: &Send) -> Option<Diagnostic> {
    if !send.arguments.is_empty() || conditions::cannot_be_boolean(cx, &send.receiver) {
        return None;
    }
    let split = Split::of(cx, &send.receiver, send.message.symbol, 0).filter(Split::is_hopeless)?;
    Some(not_understood(cx, send, split.culprits(cx).first()?).with_hint(conditions::ask_a_question()))
}

fn not_understood(cx: &Context, send: &Send, arrival: &Arrival) -> Diagnostic {
    let shown = match way_to(cx, &send.receiver, arrival) {
        Some(_) => as_sent(cx, send),
        None => cx.text(send.message.span).to_owned(),
    };
    let message = messages::not_understood(cx, arrival.module, send, &shown);
    with_way(cx, cx.warning(ProblemCode::UnknownMessage, send.message.span, message), &send.receiver, arrival)
}

/// Says and shows how an object gets to an expression.
fn with_way(cx: &Context, problem: Diagnostic, expr: &Expr, arrival: &Arrival) -> Diagnostic {
    let Some(way) = way_to(cx, expr, arrival) else { return problem };
    let (name, code, (english, spanish)) =
        (cx.object_name(arrival.module), on_one_line(way.text()), problem.message.both());
    let message = words!("{english}; it gets here through `{code}`", "{spanish}; llega acá a través de `{code}`");
    let first_line = way.text().lines().next().unwrap_or_default().trim_end().len() as u32;
    let start = Place::new(&way.source, Span::new(way.span.start, way.span.start + first_line));
    Diagnostic { message, ..problem }.with_related(start, words!("`{name}` comes from here", "`{name}` viene de acá"))
}

/// The code that brings an object, unless the receiver shows that by itself: it is that code, or is declared by it.
fn way_to(cx: &Context, receiver: &Expr, arrival: &Arrival) -> Option<Place> {
    let (file, span) = arrival.way?;
    let variable = cx.meaning_of(receiver).and_then(|it| cx.variable(it));
    let is_plain = variable.is_some_and(|variable| variable.is_const && variable.span == span);
    (!is_plain && (file != cx.file || !receiver.span.contains(span))).then(|| cx.program.place(file, span))
}

/// Such as `cantar()`, `comer(...)` or `+`.
fn as_sent(cx: &Context, send: &Send) -> String {
    let name = cx.text(send.message.span);
    match (send.form, send.arguments.len()) {
        (SendForm::Dotted, 0) => format!("{name}()"),
        (SendForm::Dotted, _) => format!("{name}(...)"),
        _ => name.to_owned(),
    }
}

fn on_one_line(code: &str) -> String {
    shortened(&code.split_whitespace().take(WAY_QUOTED).collect::<Vec<_>>().join(" "), WAY_QUOTED)
}

/// Where no object is sure to arrive, all that can be told is that no object anywhere has the message.
fn understood_by_nobody(cx: &Context, send: &Send) -> Option<Diagnostic> {
    let (program, name) = (cx.program, send.message.symbol);
    let definers = |name| cx.inference.definers(program).get(&name).map_or(&[][..], Vec::as_slice);
    let has_it = |&it: &ModuleId| program.own_answerers_named(it, name).any(|it| it.accepts(send.arguments.len()));
    let takes_anything = || definers(Symbol::new("messageNotUnderstood")).iter().any(|&it| !program.is_library(it));
    if definers(name).iter().any(has_it) || takes_anything() || cx.damage.may_hide_anywhere(name) {
        return None;
    }
    let message = if definers(name).is_empty() {
        let sent = as_sent(cx, send);
        words!("no object understands `{sent}`", "ningún objeto entiende `{sent}`")
    } else {
        let (written, (english, spanish)) = (cx.text(send.message.span), messages::with_its_arguments(send));
        words!("no object understands `{written}` {english}", "ningún objeto entiende `{written}` {spanish}")
    };
    let mut problem = cx.warning(ProblemCode::UnknownMessage, send.message.span, message);
    problem.hints.push(advice::for_nobody(cx, send));
    Some(problem)
}
