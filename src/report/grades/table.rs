//! A class's marks for the terminal.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{Class, title};
use crate::diagnostic::words;
use crate::grading::{Mark, TestMark, most_failed};
use crate::report::{COLUMNS, Ink, Style, clipped, hanging, indented, one_line, padded};
use crate::testing::Tally;

/// A name gets what the figures leave of a line, within these.
const NAME_COLUMNS: (usize, usize) = (16, 30);
/// The failed tests that are named under a row, unless all are asked for.
const FAILURES_PER_ROW: usize = 3;
const MOST_FAILED_SHOWN: usize = 5;

/// A row for each submission with its remarks under it, and then the tests that the class fails most.
pub fn table(class: Class, names_all_failures: bool, style: Style) -> String {
    let (marks, headings) = (class.marks, headings(class));
    let max_points = (!class.exam.rubric.keys.is_empty()).then(|| class.exam.max_points());
    let rows: Vec<Vec<String>> = marks.iter().map(|mark| figures(mark, max_points)).collect();
    let width =
        |(at, heading): (usize, &String)| rows.iter().map(|row| row[at].width()).fold(heading.width(), usize::max);
    let widths: Vec<usize> = headings.iter().enumerate().map(width).collect();

    let room_with = |gap: usize| COLUMNS.saturating_sub(widths.iter().map(|width| width + gap).sum());
    let gap = if room_with(2) < NAME_COLUMNS.0 { " " } else { "  " };
    let room = room_with(gap.len());
    let (who, names) =
        (style.language.pick("Submission", "Entrega"), names(marks, room.clamp(NAME_COLUMNS.0, NAME_COLUMNS.1)));
    let name_width = names.iter().map(|name| name.width()).fold(who.width(), usize::max);
    let line = |name: &str, cells: &[String]| {
        let figures = cells.iter().zip(&widths).map(|(cell, width)| format!("{gap}{cell:>width$}"));
        padded(name, name_width) + &figures.collect::<String>()
    };
    let mut text = style.paint(Ink::Strong, &line(who, &headings)) + "\n";
    for ((mark, name), row) in marks.iter().zip(&names).zip(&rows) {
        let ink = match mark.tally() {
            tally if tally.is_all_passed() => Ink::Good,
            Tally { passed: 0, .. } => Ink::Bad,
            _ => Ink::Warning,
        };
        text += &format!("{}\n{}", style.paint(ink, &line(name, row)), remarks(mark, names_all_failures, style));
    }
    text + &ranking(marks, style) + &totals(marks, style)
}

/// The students' names, or those of their submissions where two would be the same.
fn names(marks: &[Mark], columns: usize) -> Vec<String> {
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    marks.iter().for_each(|mark| *namesakes.entry(&mark.student).or_default() += 1);
    let name = |mark: &Mark| one_line(if namesakes[&*mark.student] > 1 { &mark.name } else { &mark.student });
    marks.iter().map(|mark| clipped(&name(mark), columns).into_owned()).collect()
}

fn headings(Class { exam, language, .. }: Class) -> Vec<String> {
    let mut headings = Vec::from(language.pick(
        ["Passed", "Score", "Failed", "Errored", "Lint ✗", "Lint !"],
        ["Pasan", "Nota", "Fallan", "Error", "Lint ✗", "Lint !"],
    ));
    if !exam.rubric.keys.is_empty() {
        headings.push(language.pick("Points", "Puntos"));
    }
    if exam.judges_own_tests {
        headings.extend(language.pick(["Cover", "Mutants"], ["Cubre", "Mutantes"]));
    }
    headings.into_iter().map(String::from).collect()
}

fn figures(mark: &Mark, max_points: Option<f64>) -> Vec<String> {
    let tally = mark.tally();
    let mut cells = vec![format!("{}/{}", tally.passed, tally.total()), format!("{}%", mark.percent())];
    cells.extend([tally.failed, tally.errored, mark.lint_errors, mark.lint_warnings].map(|it| it.to_string()));
    cells.extend(max_points.map(|max| format!("{}/{max}", mark.points.total)));
    cells.extend(
        mark.own_tests.iter().flat_map(|it| [format!("{}%", it.coverage), format!("{}/{}", it.caught, it.mutants)]),
    );
    cells
}

fn remarks(mark: &Mark, names_all_failures: bool, style: Style) -> String {
    let mut lines: Vec<String> = mark.problem.iter().map(|problem| format!("! {problem}")).collect();
    lines.extend(mark.notes.iter().map(|note| format!("→ {note}")));
    let failures = mark.failures().count();
    if names_all_failures || !mark.is_all_due_to_its_problem() {
        let shown = if names_all_failures { failures } else { FAILURES_PER_ROW };
        lines.extend(mark.failures().take(shown).map(|test| format!("✗ {}", title(test))));
        let more = failures.saturating_sub(shown);
        lines.extend((more > 0).then(|| style.say(&words!("… and {more} more", "… y {more} más"))));
    }
    let drawn = |line: &String| indented(&hanging(&one_line(line), 2, 2), 2);
    style.paint(Ink::Faint, &lines.iter().map(drawn).collect::<String>())
}

fn ranking(marks: &[Mark], style: Style) -> String {
    let ranking = most_failed(marks);
    let Some(&(_, most)) = ranking.first() else { return String::new() };
    let heading = style.language.pick("The tests that most submissions fail", "Los tests que más entregas fallan");
    let width = most.to_string().len();
    let line = |&(test, count): &(&TestMark, usize)| {
        let name = hanging(&one_line(&title(test)), 0, width + 4);
        format!("  {count:>width$}  {name}\n")
    };
    let lines: String = ranking.iter().take(MOST_FAILED_SHOWN).map(line).collect();
    format!("\n{}\n{lines}", style.paint(Ink::Strong, heading))
}

fn totals(marks: &[Mark], style: Style) -> String {
    let all = style.count(marks.len(), ["submission", "submissions"], ["entrega", "entregas"]);
    let perfect = marks.iter().filter(|mark| mark.tally().is_all_passed()).count();
    let perfect = style.count(perfect, ["passes", "pass"], ["pasa", "pasan"]);
    format!("\n{}\n", style.say(&words!("{all}; {perfect} every test.", "{all}; {perfect} todos los tests.")))
}
