//! What one student gets to read.

use super::title;
use crate::diagnostic::{Diagnostic, Language, Words, words};
use crate::grading::{Exam, Grade, Mark, OwnTests};
use crate::report::{Style, failure, mutants, one_line, outcomes, problem, problems, wrapped};

/// The failures that are drawn in full. The rest are only named.
const FAILURES_DRAWN: usize = 10;
const SET_UP_FAILURES_DRAWN: usize = 3;
/// More than anyone would read, and a bound on what one submission can have written.
const MAX_PROBLEMS_DRAWN: usize = 200;
const MUTANTS_DRAWN: usize = 10;
/// How the second paragraph has started in every version, which is how earlier feedback is recognized.
const SCORE_LEADS: [&str; 2] = ["Tests passed: ", "Tests que pasan: "];

pub fn feedback(mark: &Mark, grade: &Grade, exam: &Exam, language: Language) -> String {
    let style = Style::plain(language);
    let sections =
        [summary(mark, exam, style), failures(mark, grade, style), lint(grade, style), own_tests(grade, style)];
    let sections: Vec<&str> = sections.iter().map(|section| section.trim_end()).filter(|it| !it.is_empty()).collect();
    sections.join("\n\n") + "\n"
}

/// Whether a text is feedback that some version of `wlk` wrote, and not a teacher's own.
pub fn is_feedback(text: &str) -> bool {
    let is_score = |line: &str| SCORE_LEADS.iter().any(|lead| line.starts_with(lead)) && line.ends_with("%).");
    text.split("\n\n").nth(1).and_then(|paragraph| paragraph.lines().next()).is_some_and(is_score)
}

fn summary(mark: &Mark, exam: &Exam, style: Style) -> String {
    let (tally, [english, spanish]) = (mark.tally(), SCORE_LEADS);
    let (passed, total, percent) = (tally.passed, tally.total(), mark.percent());
    let score = words!("{english}{passed} of {total} ({percent}%).", "{spanish}{passed} de {total} ({percent}%).");
    let mut paragraphs = vec![one_line(&mark.student), style.say(&score)];
    if !exam.rubric.keys.is_empty() {
        let share = |got: f64, max: f64| style.say(&words!("{got} of {max}", "{got} de {max}"));
        let keys = exam.rubric.keys.iter().zip(&mark.points.subtotals);
        let lines: String =
            keys.map(|(key, &got)| format!("\n  {}: {}", one_line(&key.name), share(got, key.points))).collect();
        let lead = style.language.pick("Points", "Puntos");
        paragraphs.push(format!("{lead}: {}.{lines}", share(mark.points.total, exam.max_points())));
    }
    paragraphs.extend(mark.problem.iter().map(|problem| {
        style.say(&words!(
            "The tests couldn't load what they need: {problem}",
            "Los tests no pudieron cargar lo que necesitan: {problem}"
        ))
    }));
    paragraphs.extend(mark.notes.iter().map(|note| format!("→ {}", one_line(note))));
    paragraphs.iter().map(|paragraph| wrapped(paragraph, 0) + "\n\n").collect()
}

fn failures(mark: &Mark, grade: &Grade, style: Style) -> String {
    let mut text = problems::first_few(&grade.load_errors, style);
    text.extend(grade.set_up_failures.iter().take(SET_UP_FAILURES_DRAWN).map(|it| failure(it, style) + "\n"));
    let failed = grade.outcomes.iter().filter(|outcome| outcome.failure.is_some());
    let drawn: Vec<_> =
        failed.take(if mark.is_all_due_to_its_problem() { 0 } else { FAILURES_DRAWN }).cloned().collect();
    text += outcomes::failures(&drawn, style).trim_start();
    let named: String =
        mark.failures().skip(drawn.len()).map(|test| format!("✗ {}\n", one_line(&title(test)))).collect();
    format!("{}\n\n{named}", text.trim_end()).trim_start().to_owned()
}

/// All that `wlk lint` says of the student's own files, but for the errors that were drawn above.
fn lint(grade: &Grade, style: Style) -> String {
    let is_new = |problem: &&Diagnostic| {
        let is_same = |it: &Diagnostic| {
            (&it.place.source.path, it.place.span) == (&problem.place.source.path, problem.place.span)
        };
        !problem.is_error() || !grade.load_errors.iter().any(is_same)
    };
    let found: Vec<&Diagnostic> = grade.lint.iter().filter(is_new).take(MAX_PROBLEMS_DRAWN).collect();
    let heading = words!("What `wlk lint` says of your code:", "Lo que dice `wlk lint` de tu código:");
    section(&heading, found.into_iter().map(|it| problem::render(it, style) + "\n").collect(), style)
}

fn own_tests(grade: &Grade, style: Style) -> String {
    let Some(OwnTests { coverage, mutants, caught }) = grade.own_tests else { return String::new() };
    let figures = words!(
        "Your own tests run {coverage}% of your code. We made {mutants} small faults in it, one at a time, and they \
         noticed {caught}. To see it all, run `wlk test --coverage --mutate`.",
        "Tus propios tests ejecutan el {coverage}% de tu código. Le hicimos {mutants} cambios chiquitos, de a uno, y \
         detectaron {caught}. Para verlo todo, corré `wlk test --coverage --mutate`."
    );
    let drawn: String = grade.missed.iter().take(MUTANTS_DRAWN).map(|it| mutants::missed(it, style) + "\n").collect();
    format!("{}\n\n{drawn}", wrapped(&style.say(&figures), 0))
}

fn section(heading: &Words, body: String, style: Style) -> String {
    if body.is_empty() { body } else { format!("{}\n\n{body}", style.say(heading)) }
}
