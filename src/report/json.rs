//! The documents of `--format json`. Their fields are a contract: more may come, and none may go.

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Language, Level};
use crate::testing::{Outcome, Status, Tally};

/// A whole document, ready to be printed.
pub fn document(value: &Value) -> String {
    format!("{value:#}\n")
}

/// How tests went, and the errors that kept any from running.
pub fn tests(outcomes: &[Outcome], errors: &[Diagnostic], language: Language) -> Value {
    let Tally { passed, failed, errored } = Tally::of(outcomes.iter().map(Outcome::status));
    let tests: Vec<Value> = outcomes.iter().map(|outcome| test(outcome, language)).collect();
    json!({ "passed": passed, "failed": failed, "errored": errored, "tests": tests, "problems": problems(errors, language) })
}

fn test(outcome: &Outcome, language: Language) -> Value {
    let Outcome { title, failure, .. } = outcome;
    json!({
        "file": title.file(),
        "describe": title.describe,
        "name": title.name,
        "status": status(outcome.status()),
        "message": failure.as_ref().map(|failure| failure.gist(language)),
        "line": title.place.line(),
    })
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Errored => "errored",
    }
}

pub fn problems(problems: &[Diagnostic], language: Language) -> Value {
    let entry = |problem: &Diagnostic| {
        let (source, span) = (&problem.place.source, problem.place.span);
        let ((line, column), (end_line, end_column)) =
            (source.line_and_column(span.start), source.line_and_column(span.end));
        json!({
            "file": source.path,
            "code": problem.code.name(),
            "level": match problem.level {
                Level::Error => "error",
                Level::Warning => "warning",
            },
            "message": problem.message.get(language),
            "line": line,
            "column": column,
            "endLine": end_line,
            "endColumn": end_column,
        })
    };
    problems.iter().map(entry).collect()
}
