//! A class's marks as a table, as CSV and as JSON, and each student's feedback.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Ink, Style, clipped, failure, indented, json, one_line, outcomes, padded, problems, wrapped};
use crate::diagnostic::{Language, words};
use crate::grading::{Grade, Mark, TestMark, most_failed};
use crate::testing::Tally;

/// What is left of 80 columns beside the figures.
const MAX_NAME_COLUMNS: usize = 30;
/// The failed tests that are named under a row, unless all are asked for.
const FAILURES_PER_ROW: usize = 3;
const MOST_FAILED_SHOWN: usize = 5;
/// The failures that a student's feedback draws in full.
const FAILURES_IN_FEEDBACK: usize = 10;

/// A row for each submission with its remarks under it, and then the tests that the class fails most.
pub fn table(marks: &[Mark], names_all_failures: bool, style: Style) -> String {
    let headings = style.language.pick(
        ["Submission", "Passed", "Score", "Failed", "Errored", "Lint ✗", "Lint !"],
        ["Entrega", "Pasan", "Nota", "Fallan", "Error", "Lint ✗", "Lint !"],
    );
    let rows: Vec<[String; 7]> = marks.iter().map(cells).collect();
    let widths: [usize; 7] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).fold(headings[at].width(), usize::max));
    let line = |cells: &[String; 7]| {
        let figures = cells.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        padded(&cells[0], widths[0]) + &figures.collect::<String>()
    };
    let mut text = style.paint(Ink::Strong, &line(&headings.map(String::from))) + "\n";
    for (mark, row) in marks.iter().zip(&rows) {
        let ink = match mark.tally() {
            tally if tally.is_all_passed() => Ink::Good,
            Tally { passed: 0, .. } => Ink::Bad,
            _ => Ink::Warning,
        };
        text += &format!("{}\n{}", style.paint(ink, &line(row)), remarks(mark, names_all_failures, style));
    }
    text + &ranking(marks, style) + &totals(marks, style)
}

fn cells(mark: &Mark) -> [String; 7] {
    let tally = mark.tally();
    [
        clipped(&one_line(&mark.name), MAX_NAME_COLUMNS).into_owned(),
        format!("{}/{}", tally.passed, tally.total()),
        format!("{}%", mark.percent()),
        tally.failed.to_string(),
        tally.errored.to_string(),
        mark.lint_errors.to_string(),
        mark.lint_warnings.to_string(),
    ]
}

fn remarks(mark: &Mark, names_all_failures: bool, style: Style) -> String {
    let mut lines: Vec<String> = mark.problem.iter().map(|problem| format!("! {problem}")).collect();
    lines.extend(relocations(mark, style.language).iter().map(|note| format!("→ {note}")));
    let failures = mark.failures().count();
    let is_explained = mark.problem.is_some() && mark.tally().passed == 0;
    if names_all_failures || !is_explained {
        let shown = if names_all_failures { failures } else { FAILURES_PER_ROW };
        lines.extend(mark.failures().take(shown).map(|test| format!("✗ {}", title(test))));
        let more = failures.saturating_sub(shown);
        lines.extend((more > 0).then(|| style.say(&words!("… and {more} more", "… y {more} más"))));
    }
    let drawn = |line: &String| indented(&wrapped(&one_line(line), 4).replace('\n', "\n  "), 2);
    style.paint(Ink::Faint, &lines.iter().map(drawn).collect::<String>())
}

fn ranking(marks: &[Mark], style: Style) -> String {
    let ranking = most_failed(marks);
    let Some(&(_, most)) = ranking.first() else { return String::new() };
    let heading = style.language.pick("The tests that most submissions fail", "Los tests que más entregas fallan");
    let width = most.to_string().len();
    let line = |&(test, count): &(&TestMark, usize)| {
        let name = wrapped(&one_line(&title(test)), width + 4).replace('\n', &format!("\n{:1$}", "", width + 4));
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

fn title(test: &TestMark) -> String {
    test.describe.map_or_else(|| test.name.to_string(), |describe| format!("{describe} › {}", test.name))
}

/// A sentence for each file that had names which the tests import from another.
fn relocations(mark: &Mark, language: Language) -> Vec<String> {
    let sentence = |found: &[(crate::source::Symbol, String)]| {
        let (names, file) = (found.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", "), &found[0].1);
        let note = words!(
            "found in {file}, which the tests don't import: {names}",
            "se encontró en {file}, que los tests no importan: {names}"
        );
        note.get(language).to_owned()
    };
    mark.found_elsewhere.chunk_by(|one, next| one.1 == next.1).map(sentence).collect()
}

/// The byte order mark is what makes a spreadsheet read the accents right.
pub fn csv(marks: &[Mark], language: Language) -> String {
    let headings = language.pick(
        "name,passed,failed,errored,total,percent,lintErrors,lintWarnings,problem,notes,failures",
        "entrega,pasan,fallan,error,total,porcentaje,erroresDeLint,advertenciasDeLint,problema,notas,fallas",
    );
    let start = format!("\u{feff}{headings}\r\n").into_bytes();
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    for mark in marks {
        let Tally { passed, failed, errored } = mark.tally();
        let figures = [passed, failed, errored, mark.tests.len(), mark.percent(), mark.lint_errors, mark.lint_warnings];
        let failures: Vec<String> = mark.failures().map(title).collect();
        let texts =
            [mark.problem.clone().unwrap_or_default(), relocations(mark, language).join(" | "), failures.join(" | ")];
        let record = [inert(&mark.name)].into_iter().chain(figures.map(|it| it.to_string()));
        writer.write_record(record.chain(texts.map(|text| inert(&text)))).expect("writing to memory can't fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Text that no spreadsheet takes for a formula, not even one that splits cells at semicolons, as Spanish ones do.
fn inert(text: &str) -> String {
    let defused = |piece: &str| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    one_line(text).split(';').map(defused).collect::<Vec<_>>().join(";")
}

/// The JSON document, which is put together a submission at a time as it is written.
pub fn document(marks: &[Mark], language: Language) -> impl Serialize {
    struct Submissions<'a>(&'a [Mark], Language);

    impl Serialize for Submissions<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.iter().map(|mark| submission(mark, self.1)))
        }
    }

    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Document<'a> {
        submissions: Submissions<'a>,
        most_failed: Vec<Value>,
    }

    let counted = |(test, count): (&TestMark, usize)| test_with(test, json!({ "submissions": count }));
    Document {
        submissions: Submissions(marks, language),
        most_failed: most_failed(marks).into_iter().map(counted).collect(),
    }
}

fn submission(mark: &Mark, language: Language) -> Value {
    let Tally { passed, failed, errored } = mark.tally();
    let test =
        |test: &TestMark| test_with(test, json!({ "status": json::status(test.status), "message": test.message }));
    json!({
        "name": mark.name,
        "passed": passed,
        "failed": failed,
        "errored": errored,
        "problem": mark.problem,
        "notes": relocations(mark, language),
        "lintErrors": mark.lint_errors,
        "lintWarnings": mark.lint_warnings,
        "tests": mark.tests.iter().map(test).collect::<Value>(),
    })
}

fn test_with(test: &TestMark, more: Value) -> Value {
    let mut entry = json!({ "file": *test.file, "describe": test.describe.as_deref(), "name": *test.name });
    if let (Value::Object(entry), Value::Object(more)) = (&mut entry, more) {
        entry.extend(more);
    }
    entry
}

/// What one student gets to read.
pub fn feedback(mark: &Mark, grade: &Grade, language: Language) -> String {
    let (style, tally) = (Style::plain(language), mark.tally());
    let (passed, total, percent) = (tally.passed, tally.total(), mark.percent());
    let score =
        words!("Tests passed: {passed} of {total} ({percent}%).", "Tests que pasan: {passed} de {total} ({percent}%).");
    let mut paragraphs = vec![one_line(&mark.name), style.say(&score)];
    paragraphs.extend(mark.problem.iter().map(|problem| {
        style.say(&words!(
            "The tests couldn't load what they need: {problem}",
            "Los tests no pudieron cargar lo que necesitan: {problem}"
        ))
    }));
    paragraphs.extend(relocations(mark, language).iter().map(|note| format!("→ {}", one_line(note))));
    if !grade.lint.is_empty() {
        let (errors, warnings) =
            (problems::count_errors(mark.lint_errors, style), problems::count_warnings(mark.lint_warnings, style));
        paragraphs.push(style.say(&words!(
            "Your code has {errors} and {warnings}. Run `wlk lint` to see them.",
            "Tu código tiene {errors} y {warnings}. Corré `wlk lint` para ver el detalle."
        )));
    }
    let mut text: String = paragraphs.iter().map(|paragraph| wrapped(paragraph, 0) + "\n\n").collect();
    text += &problems::first_few(&grade.load_errors, style);
    text.extend(grade.set_up_failures.iter().take(FAILURES_PER_ROW).map(|it| failure(it, style) + "\n"));

    let failed: Vec<_> = grade.outcomes.iter().filter(|outcome| outcome.failure.is_some()).cloned().collect();
    let drawn = if mark.problem.is_some() && passed == 0 { 0 } else { failed.len().min(FAILURES_IN_FEEDBACK) };
    text += outcomes::failures(&failed[..drawn], style).trim_start();
    let named: String = mark.failures().skip(drawn).map(|test| format!("✗ {}\n", one_line(&title(test)))).collect();
    format!("{}\n\n{named}", text.trim_end()).trim_end().to_owned() + "\n"
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1+1", " +1", "-1", "@a", "\t=a", "a;=b", "a;\"=b", "Muñoz-Díaz"].map(inert);
        assert_eq!(cells, ["'=1+1", "'+1", "'-1", "'@a", "'=a", "a;'=b", "a;'\"=b", "Muñoz-Díaz"]);
    }
}
