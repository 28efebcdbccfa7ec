//! Draws how a run ended badly: what was thrown, the line that threw it, and the user's calls that led there.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, Ink, Style, clipped, hanging, indented, one_line, padded, printable, problem};
use crate::diagnostic::{Language, shortened};
use crate::engine::{Caller, Failure, FailureKind};

/// A program may make a message of any size, and this much of it fills a screen.
const MAX_MESSAGE_CHARACTERS: usize = 1500;
/// Two values longer than this are hard to tell apart by eye.
const GLANCE_COLUMNS: usize = 16;

/// `Kind: message` and, under it, the details. Every line ends in `\n`.
pub fn failure(failure: &Failure, style: Style) -> String {
    draw(failure, Ink::Bad, "", style)
}

/// A failure that the program survived.
pub fn survived(failure: &Failure, style: Style) -> String {
    draw(failure, Ink::Warning, style.language.pick("warning: ", "advertencia: "), style)
}

/// `Kind: message` as a program reads it, in plain text of a bounded length.
pub fn headline(failure: &Failure, language: Language) -> String {
    with_class(failure, failure.message.get(language))
}

/// The same for a person, who gets the library's messages in their own language.
pub fn lead(failure: &Failure, language: Language) -> String {
    with_class(failure, failure.lead(language))
}

fn with_class(failure: &Failure, message: &str) -> String {
    let message = shortened(message, MAX_MESSAGE_CHARACTERS);
    let separator = if failure.class.is_empty() || message.is_empty() { "" } else { ": " };
    format!("{}{separator}{message}", failure.class)
}

/// All that [`failure`] draws under its first line.
pub fn failure_details(failure: &Failure, style: Style) -> String {
    details(failure, Ink::Bad, style)
}

fn draw(failure: &Failure, ink: Ink, prefix: &str, style: Style) -> String {
    let heading = format!("{prefix}{}", printable(&lead(failure, style.language)));
    let heading = hanging(&heading, 0, 2);
    format!("{}\n{}", style.paint(ink, &heading), details(failure, ink, style))
}

fn details(failure: &Failure, ink: Ink, style: Style) -> String {
    let mut text = String::new();
    if let Some(frame) = failure.frames.first() {
        text += &problem::excerpt(&frame.place, failure.label.as_ref(), ink, style);
    }
    if let FailureKind::Assertion { expected: Some(expected), actual: Some(actual) } = &failure.kind {
        text += &indented(&comparison(expected, actual, style), 4);
    }
    text += &problem::hints(&failure.hints, failure.frames.first().map(|frame| &frame.place), style);
    text += &indented(&calls(&failure.frames, style), 4);
    if let Some(cause) = &failure.cause {
        text += &draw(cause, ink, style.language.pick("  caused by ", "  causada por "), style);
    }
    if !failure.suspects.is_empty() {
        let heading = style.language.pick(
            "The cause may be in this code, which it ran:",
            "La causa puede estar en este código, que se ejecutó:",
        );
        text += &format!("{}\n", style.paint(Ink::Strong, heading));
        text.extend(failure.suspects.iter().map(|warning| problem::render(warning, style)));
    }
    text
}

/// The two values one over the other. Long ones are shown around their first difference, which is marked.
fn comparison(expected: &str, actual: &str, style: Style) -> String {
    let [wanted, found] = style.language.pick(["expected:", "  actual:"], ["esperado:", "obtenido:"]);
    let room = COLUMNS - wanted.width() - 5;
    let [expected, actual] =
        [expected, actual].map(|value| printable(&value.replace('\n', "\\n").replace('\t', "\\t")).into_owned());
    let shared: Vec<char> = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let is_long = expected.width().max(actual.width()) > room;
    let skipped = if is_long { shared.len().saturating_sub(room / 3) } else { 0 };
    let shown = |value: &mut dyn Iterator<Item = char>| {
        let rest: String = (skipped > 0).then_some('…').into_iter().chain(value.skip(skipped)).collect();
        clipped(&rest, room).into_owned()
    };
    let mut text = format!(
        "{wanted} {}\n{found} {}\n",
        style.paint(Ink::Good, &shown(&mut expected.chars())),
        style.paint(Ink::Bad, &shown(&mut actual.chars()))
    );
    if expected == actual {
        text += style.language.pick(
            "They print alike, but they are different objects, and not `==`.\n",
            "Se muestran igual, pero son objetos distintos, y no son `==`.\n",
        );
    } else if expected.width().min(actual.width()) > GLANCE_COLUMNS {
        let column = found.width() + 1 + shown(&mut shared.into_iter()).width();
        text += &format!("{:column$}{}\n", "", style.paint(Ink::Bad, "^"));
    }
    text
}

/// Each call with its file and line, innermost first. A lone statement has been shown already.
fn calls(frames: &[Caller], style: Style) -> String {
    let mut frames: Vec<&Caller> = frames.iter().filter(|frame| !frame.place.source.path.is_empty()).collect();
    // A closure and the code around it on the same line read as one call.
    frames.dedup_by(|outer, inner| {
        let is_same_code =
            outer.description == inner.description && Arc::ptr_eq(&outer.place.source, &inner.place.source);
        is_same_code && outer.repeats == 0 && outer.place.line() == inner.place.line()
    });
    if matches!(frames[..], [only] if only.repeats == 0) {
        return String::new();
    }
    let name = |frame: &Caller| {
        let code = if frame.description.is_empty() { frame.place.text() } else { &frame.description };
        clipped(&one_line(code), COLUMNS / 2).into_owned()
    };
    let width = frames.iter().map(|frame| name(frame).width()).max().unwrap_or(0);
    let line = |frame: &&Caller| {
        let place = format!("{}:{}", one_line(&frame.place.source.path), frame.place.line());
        let (at, called) = (style.language.pick("at", "en"), padded(&name(frame), width));
        let mut text = format!("{} {called}  {}\n", style.paint(Ink::Faint, at), style.paint(Ink::Faint, &place));
        if frame.repeats > 0 {
            let calls = style.count(frame.repeats, ["more call", "more calls"], ["llamada más", "llamadas más"]);
            text += &format!("   {}\n", style.paint(Ink::Faint, &format!("… {calls}")));
        }
        text
    };
    frames.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compared(expected: &str, actual: &str) -> String {
        comparison(expected, actual, Style::default())
    }

    #[test]
    fn short_values_stand_one_over_the_other() {
        assert_eq!(compared("87", "90"), "expected: 87\n  actual: 90\n");
    }

    #[test]
    fn long_values_are_shown_where_they_first_differ() {
        let list = |odd: &str| format!("[{}{odd}{}]", "1, ".repeat(500), ", 1".repeat(500));
        let drawn = compared(&list("7"), &list("8"));
        let columns: Vec<_> = drawn.lines().map(|line| line.chars().position(|c| "78^".contains(c))).collect();
        assert_eq!(columns, [Some(33); 3], "{drawn}");
        assert!(drawn.lines().all(|line| line.width() + 4 <= COLUMNS), "{drawn}");
    }
}
