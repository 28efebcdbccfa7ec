//! The faults that no test noticed, each as a changed line.

use serde_json::{Value, json};

use super::window::{Window, first_line};
use super::{COLUMNS, Ink, Style, one_line};
use crate::diagnostic::{Language, words};
use crate::source::Place;
use crate::testing::mutation::{Fault, Judged, Verdict};

/// Each mutant that was missed, and then the count.
pub fn listing(judged: &[Judged], style: Style) -> String {
    let drawn: String = all_missed(judged).map(|it| format!("\n{}", missed(it, style))).collect();
    let (caught, total) = counts(judged);
    let (ink, mark) = if caught == total { (Ink::Good, "✓") } else { (Ink::Warning, "!") };
    let mutants = style.count(total, ["small fault", "small faults"], ["cambio chiquito", "cambios chiquitos"]);
    let count = match total {
        0 => words!("There is no code to make faults in.", "No hay código al que hacerle cambios."),
        _ => words!(
            "Mutants: of {mutants} in the code, the tests noticed {caught}",
            "Mutantes: de {mutants} en el código, los tests detectaron {caught}"
        ),
    };
    format!("{drawn}\n{} {}\n", style.paint(ink, mark), style.say(&count))
}

/// Where it is, the line as it was written, and the line as no test minded it.
pub fn missed(judged: &Judged, style: Style) -> String {
    let (place, [before, focus, after]) = (&judged.edit.place, line_parts(&judged.edit.place));
    let why = match judged.verdict {
        Verdict::Unreached => style.language.pick("no passing test gets here", "ningún test que pase llega acá"),
        _ => style.language.pick("no test noticed", "ningún test lo notó"),
    };
    let line = |sign: &str, focus: &str, ink: Ink| {
        let Window { before, focus, after } = Window::new(before, focus, after, COLUMNS - 4);
        format!("  {} {before}{}{after}", style.paint(ink, sign), style.paint(ink, &focus)).trim_end().to_owned()
    };
    let at = style.paint(Ink::Strong, &format!("{}:{}", one_line(&place.source.path), place.line()));
    let goes_on = if focus.len() < place.text().len() { " …" } else { "" };
    let (was, is) = (line("-", &format!("{focus}{goes_on}"), Ink::Bad), line("+", &judged.edit.text, Ink::Good));
    format!("{at}: {}, {why}\n{was}\n{is}\n", described(judged.fault, style.language))
}

pub fn json(judged: &[Judged]) -> Value {
    let entry = |Judged { fault, edit, verdict }: &Judged| {
        let (place, [before, focus, after]) = (&edit.place, line_parts(&edit.place));
        let (line, column) = place.source.line_and_column(place.span.start);
        json!({
            "file": place.source.path,
            "line": line,
            "column": column,
            "kind": kind(*fault),
            "reached": *verdict != Verdict::Unreached,
            "original": format!("{before}{focus}{after}"),
            "mutated": format!("{before}{}{after}", edit.text),
        })
    };
    let (caught, total) = counts(judged);
    json!({ "mutants": total, "mutantsCaught": caught, "missed": all_missed(judged).map(entry).collect::<Value>() })
}

fn all_missed(judged: &[Judged]) -> impl Iterator<Item = &Judged> {
    judged.iter().filter(|it| it.verdict.is_missed())
}

/// How many were caught, and how many count.
fn counts(judged: &[Judged]) -> (usize, usize) {
    let caught = judged.iter().filter(|it| it.verdict == Verdict::Caught).count();
    (caught, caught + all_missed(judged).count())
}

fn line_parts(place: &Place) -> [&str; 3] {
    let [before, focus, after] = first_line(place);
    [before.trim_start(), focus, after.trim_end()]
}

fn described(fault: Fault, language: Language) -> &'static str {
    match fault {
        Fault::Comparison => language.pick("another comparison", "otra comparación"),
        Fault::Operator => language.pick("another operator", "otro operador"),
        Fault::Number => language.pick("another number", "otro número"),
        Fault::Boolean => language.pick("the other boolean", "el otro booleano"),
        Fault::DroppedStatement => language.pick("a statement dropped", "una sentencia menos"),
        Fault::DroppedGuard => language.pick("a condition dropped", "una condición menos"),
    }
}

fn kind(fault: Fault) -> &'static str {
    match fault {
        Fault::Comparison => "comparison",
        Fault::Operator => "operator",
        Fault::Number => "number",
        Fault::Boolean => "boolean",
        Fault::DroppedStatement => "statement",
        Fault::DroppedGuard => "guard",
    }
}
