//! The documents of `--format json`. Their fields are a contract: more may come, and none may go.

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Edit, Fix, Hint, Language, Level};
use crate::engine::{Caller, FailureKind};
use crate::source::Place;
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
    let mut entry = json!({
        "file": title.file(),
        "describe": title.describe,
        "name": title.name,
        "status": status(outcome.status()),
        "message": failure.as_ref().map(|failure| failure.gist(language)),
        "line": title.place.line(),
    });
    if let Some(failure) = failure {
        entry["report"] = json!(super::failure(failure, super::Style::plain(language)));
    }
    if let Some(FailureKind::Assertion { expected: Some(expected), actual: Some(actual) }) =
        failure.as_ref().map(|it| &it.kind)
    {
        (entry["expected"], entry["actual"]) = (json!(expected), json!(actual));
    }
    if let Some(Caller { place, .. }) = failure.as_ref().and_then(|failure| failure.frames.first()) {
        entry["failedAt"] = placed(json!({ "file": place.source.path }), place);
    }
    entry
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Errored => "errored",
    }
}

pub fn problems(problems: &[Diagnostic], language: Language) -> Value {
    problems.iter().map(|it| problem(it, language)).collect()
}

fn problem(problem: &Diagnostic, language: Language) -> Value {
    let level = match problem.level {
        Level::Error => "error",
        Level::Warning => "warning",
    };
    let fix = |(hint, fix): (&Hint, &Fix)| {
        let edits: Value = fix.edits.iter().map(edit).collect();
        json!({ "title": hint.title(language), "safe": fix.is_safe(), "edits": edits })
    };
    let (file, code, message) = (&problem.place.source.path, problem.code.name(), problem.message.get(language));
    let mut entry = placed(json!({ "file": file, "code": code, "level": level, "message": message }), &problem.place);
    entry["fixes"] = problem.fixes().map(fix).collect();
    entry
}

fn edit(Edit { place, text }: &Edit) -> Value {
    let mut entry = placed(json!({ "file": place.source.path }), place);
    entry["text"] = json!(text);
    entry
}

/// An object, with the fields that say where a place starts and ends.
fn placed(mut object: Value, Place { source, span }: &Place) -> Value {
    let ((line, column), (end_line, end_column)) =
        (source.line_and_column(span.start), source.line_and_column(span.end));
    for (field, number) in [("line", line), ("column", column), ("endLine", end_line), ("endColumn", end_column)] {
        object[field] = json!(number);
    }
    object
}
