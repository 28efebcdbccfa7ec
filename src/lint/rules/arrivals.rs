//! Messages that some of the objects that reach their receiver don't understand.
//!
//! Inference tells which objects may arrive, which is more than those that do. So the less sure it is that one
//! arrives, the more it takes to warn of it.

use super::{Piece, conditions, listed, messages};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, Words, shortened, words};
use crate::inference::{Arrival, Doubt};
use crate::lint::advice;
use crate::lint::context::Context;
use crate::program::{Definition, ModuleId};
use crate::source::{Place, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send, SendForm};

/// How many characters of the code that hands an object over are quoted.
const WAY_QUOTED: usize = 60;

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    if let Piece::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }, _) = piece
        && cx.named_receiver(cx.file, &send.receiver).is_none()
        && !conditions::is_logical(send)
    {
        cx.report(unknown_message(cx, expr, send));
    }
}

fn unknown_message(cx: &Context, expr: &Expr, send: &Send) -> Option<Diagnostic> {
    let arrivals = cx.inference.arrivals(cx.file, send.receiver.span);
    let is_anything = || cx.inference.is_anything(cx.file, send.receiver.span);
    let lacks_it = |arrival: &Arrival| !cx.may_understand(arrival.module, send);
    if !arrivals.is_empty() && !arrivals.iter().any(lacks_it) {
        return None;
    }
    let (lacking, able): (Vec<Arrival>, Vec<Arrival>) = arrivals.into_iter().partition(lacks_it);
    let is_to_blame = |arrival: &&Arrival| match arrival.doubt {
        Doubt::Unlikely => false,
        _ if able.is_empty() => arrival.doubt == Doubt::Sure || !is_anything(),
        _ if cx.surroundings.open_attempts > 0 => false,
        Doubt::Sure => true,
        Doubt::Picked => able.iter().any(|other| are_akin(cx, arrival.module, other.module)),
        Doubt::Possible => false,
    };
    let mut culprits: Vec<&Arrival> = lacking.iter().filter(is_to_blame).collect();
    culprits.sort_by_key(|arrival| (arrival.doubt, cx.program.is_library(arrival.module)));
    let Some((first, others)) = culprits.split_first() else {
        return (able.is_empty() && !is_anything()).then(|| understood_by_nobody(cx, send)).flatten();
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

/// Whether two objects seem to be of one polymorphic family, because the user gave both some message.
fn are_akin(cx: &Context, one: ModuleId, other: ModuleId) -> bool {
    let program = cx.program;
    let users = |module: ModuleId| program[module].linearization.iter().copied().filter(|&it| !program.is_library(it));
    let mut messages = cx.search.among(users(one).flat_map(|owner| program.own_answerers(owner)));
    messages.any(|message| users(other).any(|it| program.own_answerers_named(it, message.name()).next().is_some()))
}

fn not_understood(cx: &Context, send: &Send, arrival: &Arrival) -> Diagnostic {
    let warning = |message| cx.warning(ProblemCode::UnknownMessage, send.message.span, message);
    let Some(way) = way_to(cx, &send.receiver, arrival) else {
        return warning(messages::not_understood(cx, arrival.module, send, cx.text(send.message.span)));
    };
    let what = messages::not_understood(cx, arrival.module, send, &as_sent(cx, send));
    let (name, code) = (cx.object_name(arrival.module), on_one_line(way.text()));
    let how = words!("it gets here through `{code}`", "llega acá a través de `{code}`");
    let label = words!("`{name}` comes from here", "`{name}` viene de acá");
    let first_line = way.text().lines().next().unwrap_or_default().trim_end().len() as u32;
    let start = Place::new(&way.source, crate::source::Span::new(way.span.start, way.span.start + first_line));
    warning(joined(&what, &how)).with_related(start, label)
}

fn joined(first: &Words, second: &Words) -> Words {
    use crate::diagnostic::Language::{English, Spanish};
    let [english, spanish] = [English, Spanish].map(|it| format!("{}; {}", first.get(it), second.get(it)));
    Words::new(english, spanish)
}

/// The code that brings an object, unless the receiver shows that by itself: it is that code, or is declared by it.
fn way_to(cx: &Context, receiver: &Expr, arrival: &Arrival) -> Option<Place> {
    let (file, span) = arrival.way?;
    let variable =
        cx.meaning_of(receiver).filter(|it| !matches!(it, Definition::Method(_))).and_then(|it| cx.variable(it));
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

/// In code that nobody calls, all that can be told is that no object anywhere has the message.
fn understood_by_nobody(cx: &Context, send: &Send) -> Option<Diagnostic> {
    let (program, name) = (cx.program, send.message.symbol);
    let definers = |name| cx.inference.definers(program).get(&name).map_or(&[][..], Vec::as_slice);
    let has_it = |&it: &ModuleId| program.own_answerers_named(it, name).any(|it| it.accepts(send.arguments.len()));
    let takes_anything = || definers(Symbol::new("messageNotUnderstood")).iter().any(|&it| !program.is_library(it));
    if definers(name).iter().any(has_it) || takes_anything() || cx.damage.may_hide_anywhere(name) {
        return None;
    }
    let (written, count) = (cx.text(send.message.span), send.arguments.len());
    let message = match (definers(name), count) {
        ([], _) => {
            let sent = as_sent(cx, send);
            words!("no object understands `{sent}`", "ningún objeto entiende `{sent}`")
        }
        (_, 0) => words!(
            "no object understands `{written}` without arguments",
            "ningún objeto entiende `{written}` sin argumentos"
        ),
        (_, 1) => words!(
            "no object understands `{written}` with 1 argument",
            "ningún objeto entiende `{written}` con 1 argumento"
        ),
        _ => words!(
            "no object understands `{written}` with {count} arguments",
            "ningún objeto entiende `{written}` con {count} argumentos"
        ),
    };
    let mut problem = cx.warning(ProblemCode::UnknownMessage, send.message.span, message);
    problem.hints.push(advice::for_nobody(cx, send));
    Some(problem)
}
