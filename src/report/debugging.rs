//! Words a paused run, its calls, and the changes of a field.

use super::{COLUMNS, Ink, Style, clipped, one_line};
use crate::debugging::{Breakpoint, Call, Cause, Change, Effect, Horizon, MAX_HISTORY_BYTES, Reason, Stop, Story};
use crate::diagnostic::{Words, words};
use crate::source::{Place, Symbol};
use crate::vm;

/// So that a stop fits in a screen with the one before it.
const MAX_VARIABLES: usize = 12;
const MAX_DIFFERENCES: usize = 8;

/// A heading, and under it the line, `self`, the locals and what has changed.
pub fn stop(stop: &Stop, style: Style) -> String {
    let mut lines = vec![code_line(&stop.call.place, style)];
    if let Some((message, answer)) = &stop.answer {
        let said = match answer {
            Some(answer) => words!("`{message}` answered {answer}", "`{message}` respondió {answer}"),
            None => words!("`{message}` is done", "`{message}` terminó"),
        };
        lines.push(style.paint(Ink::Good, &one_line(&style.say(&said))));
    }
    let variable = |(name, value): &(Symbol, String)| one_line(&format!("{name} = {value}"));
    if let Some(receiver) = &stop.receiver {
        let fields = stop.fields.iter().map(variable).collect::<Vec<_>>().join(", ");
        let fields = if fields.is_empty() { fields } else { format!(" ({fields})") };
        lines.push(clipped(&one_line(&format!("self = {receiver}{fields}")), 2 * COLUMNS - 4).into_owned());
    }
    let hidden = stop.locals.len().saturating_sub(MAX_VARIABLES);
    lines.extend(more(hidden, style).into_iter().chain(stop.locals[hidden..].iter().map(variable)));
    let differences = stop.differences.iter().take(MAX_DIFFERENCES);
    lines.extend(
        differences.map(|it| style.paint(Ink::Warning, &one_line(&format!("{}: {} → {}", it.name, it.old, it.new)))),
    );
    lines.extend(more(stop.differences.len().saturating_sub(MAX_DIFFERENCES), style));
    lines.extend(stop.cause.iter().map(|it| style.paint(Ink::Faint, &cause(it, style))));
    lines.extend(remark(stop.reason).map(|it| style.paint(Ink::Faint, &style.say(&it))));
    let heading = format!("● {} {}", style.say(&title(stop.reason)), call(&stop.call, style));
    style.paint(Ink::Strong, &heading) + "\n" + &lines.iter().map(|line| format!("  {line}\n")).collect::<String>()
}

/// What comes before `in pepita.volar(3)`.
pub fn title(reason: Reason) -> Words {
    match reason {
        Reason::Breakpoint(number) | Reason::BadCondition(number) => {
            words!("Breakpoint {number}", "Punto de parada {number}")
        }
        Reason::Raised | Reason::Uncaught => words!("Exception", "Excepción"),
        Reason::Stopped(vm::Stop::OutOfMemory) => words!("Out of memory", "Sin memoria"),
        Reason::Stopped(vm::Stop::OutOfTime | vm::Stop::OutOfSteps) => words!("Out of time", "Sin tiempo"),
        _ => words!("Paused", "En pausa"),
    }
}

/// What else there is to say about why a run is paused.
pub fn remark(reason: Reason) -> Option<Words> {
    Some(match reason {
        Reason::BadCondition(_) => {
            words!("Its condition gave neither true nor false here.", "Acá su condición no dio true ni false.")
        }
        Reason::Start => words!("This is where it started.", "Acá es donde empezó."),
        Reason::Forgotten => forgotten(),
        _ => return None,
    })
}

fn forgotten() -> Words {
    let megabytes = MAX_HISTORY_BYTES >> 20;
    words!(
        "What came before is forgotten: the history keeps {megabytes} MB.",
        "Lo anterior quedó olvidado: la historia guarda {megabytes} MB."
    )
}

/// The calls in progress, innermost first, with those that were left out before the outermost ones.
pub fn stack(inner: &[Call], omitted: usize, outer: &[Call], began: Option<&Cause>, style: Style) -> String {
    let lines = inner.iter().map(|it| call(it, style)).chain(more(omitted, style));
    let lines = lines.chain(outer.iter().map(|it| call(it, style)));
    lines.chain(began.filter(|it| it.is_of_game()).map(|it| cause(it, style))).map(|it| format!("  {it}\n")).collect()
}

/// Such as `pepita.volar, aves.wlk:12, if km > 3`.
pub fn breakpoint(breakpoint: &Breakpoint) -> String {
    let place = whereabouts(&breakpoint.place);
    let parts = breakpoint
        .name
        .clone()
        .into_iter()
        .chain(place)
        .chain(breakpoint.condition.iter().map(|it| format!("if {it}")));
    one_line(&parts.collect::<Vec<_>>().join(", "))
}

pub fn story(subject: &str, story: &Story, style: Style) -> String {
    let mut heading = match &story.value {
        Some(value) => words!("{subject} is {value}.", "{subject} vale {value}."),
        None => words!("{subject} has never been read or assigned.", "{subject} nunca se leyó ni se asignó."),
    }
    .get(style.language)
    .to_owned();
    if !story.changes.is_empty() {
        heading += style.language.pick(" Its changes, the latest last:", " Sus cambios, con el último al final:");
    }
    let horizon = match story.horizon {
        _ if story.has_gaps => Some(words!(
            "Part of the past couldn't be played again, so some changes may be missing.",
            "Una parte del pasado no se pudo repetir, así que pueden faltar cambios."
        )),
        Horizon::Start if !story.changes.is_empty() || story.value.is_none() => None,
        Horizon::Start => {
            Some(words!("It hasn't changed since the world started.", "No cambió desde que empezó el mundo."))
        }
        Horizon::More => Some(words!("… there were earlier ones", "… hubo otros antes")),
        Horizon::Forgotten => Some(forgotten()),
        Horizon::Tired => Some(words!("What came before wasn't looked at.", "Lo anterior quedó sin mirar.")),
    };
    let mut text = style.paint(Ink::Strong, &one_line(&heading)) + "\n";
    text.extend(horizon.map(|it| format!("  {}\n", style.paint(Ink::Faint, &style.say(&it)))));
    let mut last_chain = String::new();
    for change in &story.changes {
        let (chain, began) = (chain(change, style), change.cause.as_ref().map(|it| cause(it, style)));
        let is_repeated = !chain.is_empty() && chain == last_chain;
        let same = is_repeated.then(|| style.language.pick("the same way", "de la misma manera").to_owned());
        let parts =
            [style.paint(Ink::Warning, &one_line(&effect(&change.effect, style)))].into_iter().chain(began).chain(same);
        text += &format!("  {}\n{}", parts.collect::<Vec<_>>().join(", "), if is_repeated { "" } else { &chain });
        last_chain = chain;
    }
    text
}

fn effect(effect: &Effect, style: Style) -> String {
    let listed = |verb: [&str; 2], (some, count): &(Vec<String>, usize)| {
        let rest = if *count > some.len() { format!(", … +{}", count - some.len()) } else { String::new() };
        (*count > 0).then(|| format!("{} {}{rest}", style.language.pick(verb[0], verb[1]), some.join(", ")))
    };
    match effect {
        Effect::First(value) => format!("{} {value}", style.language.pick("first", "al principio")),
        Effect::Replaced { old, new } => format!("{old} → {new}"),
        Effect::Elements { added, removed } => {
            let parts =
                listed(["removed", "se quitó"], removed).into_iter().chain(listed(["added", "se agregó"], added));
            parts.collect::<Vec<_>>().join("; ")
        }
    }
}

/// The line that made a change and the messages that led to it. An entry is told of as the change's cause.
fn chain(change: &Change, style: Style) -> String {
    let calls =
        || change.calls.iter().filter(|it| !it.name.is_empty() || it.is_block || whereabouts(&it.place).is_some());
    let code = calls().next().map(|innermost| code_line(&innermost.place, style));
    let lines = code.into_iter().chain(calls().map(|it| call(it, style))).chain(more(change.omitted_calls, style));
    lines.map(|line| format!("    {line}\n")).collect()
}

/// Such as `in pepita.volar(3), aves.wlk:12`.
fn call(call: &Call, style: Style) -> String {
    let name = one_line(call.message.as_ref().unwrap_or(&call.name));
    let what = match (call.is_block, name.is_empty(), whereabouts(&call.place)) {
        (false, true, Some(place)) => return format!("{} {place}", style.language.pick("in", "en")),
        (false, true, None) => words!("in the entry", "en la entrada"),
        (true, true, _) => words!("in a block", "en un bloque"),
        (true, false, _) => words!("in a block of {name}", "en un bloque de {name}"),
        (false, false, _) => words!("in {name}", "en {name}"),
    };
    [style.say(&what)].into_iter().chain(whereabouts(&call.place)).collect::<Vec<_>>().join(", ")
}

fn cause(cause: &Cause, style: Style) -> String {
    let said = match cause {
        Cause::Entry(text) => {
            let text = clipped(&one_line(text), COLUMNS / 2).into_owned();
            words!("by the entry `{text}`", "por la entrada `{text}`")
        }
        Cause::Test(name) => words!("by the test \"{name}\"", "por el test \"{name}\""),
        Cause::Program(name) => words!("by the program {name}", "por el programa {name}"),
        Cause::Key(code) => words!("by the key {code}", "por la tecla {code}"),
        Cause::Release(code) => words!("by letting go of the key {code}", "por soltar la tecla {code}"),
        Cause::HeldKey => words!("by a key that was held down", "por una tecla que seguía apretada"),
        Cause::Timer(Some(name)) => words!("by the timer \"{name}\"", "por el temporizador \"{name}\""),
        Cause::Timer(None) => words!("by a timer", "por un temporizador"),
        Cause::Collision => words!("by a collision", "por una colisión"),
        Cause::Drawing => words!("while drawing the board", "al dibujar el tablero"),
    };
    one_line(said.get(style.language))
}

/// Such as `aves.wlk:12`. An entry has no file.
fn whereabouts(Place { source, span }: &Place) -> Option<String> {
    (!source.path.is_empty()).then(|| one_line(&format!("{}:{}", source.path, source.line(span.start))))
}

/// The line that a place starts in, after its number. Of a long one, the part from that place on.
fn code_line(Place { source, span }: &Place, style: Style) -> String {
    let (line, room) = (source.line_around(span.start), COLUMNS - 12);
    let mut code = one_line(source.slice(line));
    if code.chars().count() > room && !source.text[line.start as usize..span.start as usize].trim().is_empty() {
        code = format!("…{}", one_line(&source.text[span.start as usize..line.end as usize]));
    }
    format!("{} {}", style.paint(Ink::Faint, &format!("{} │", source.line(span.start))), clipped(&code, room))
}

fn more(count: usize, style: Style) -> Option<String> {
    (count > 0).then(|| style.paint(Ink::Faint, &format!("… {count} {}", style.language.pick("more", "más"))))
}
