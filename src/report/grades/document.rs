//! A class's marks as JSON. Its fields are a contract: more may come, and none may go.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::Class;
use crate::grading::{Mark, Rubric, TestMark, most_failed};
use crate::report::json;
use crate::testing::Tally;

/// It is put together a submission at a time, as it is written.
pub fn document(class: Class) -> impl Serialize {
    struct Submissions<'a>(Class<'a>);

    impl Serialize for Submissions<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (rubric, max_points) = (&self.0.exam.rubric, self.0.exam.max_points());
            serializer.collect_seq(self.0.marks.iter().map(|mark| submission(mark, rubric, max_points)))
        }
    }

    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Document<'a> {
        submissions: Submissions<'a>,
        most_failed: Vec<Value>,
    }

    let counted = |(test, count): (&TestMark, usize)| with(named(test), json!({ "submissions": count }));
    Document {
        submissions: Submissions(class),
        most_failed: most_failed(class.marks).into_iter().map(counted).collect(),
    }
}

fn submission(mark: &Mark, rubric: &Rubric, max_points: f64) -> Value {
    let Tally { passed, failed, errored } = mark.tally();
    let keys = rubric.keys.iter().map(|key| key.name.clone());
    let row = json!({
        "name": mark.name,
        "student": mark.student,
        "passed": passed,
        "failed": failed,
        "errored": errored,
        "points": number(mark.points.total),
        "maxPoints": number(max_points),
        "subtotals": keys.zip(mark.points.subtotals.iter().copied().map(number)).collect::<Map<_, _>>(),
        "problem": mark.problem,
        "notes": mark.notes,
        "lintErrors": mark.lint_errors,
        "lintWarnings": mark.lint_warnings,
    });
    let own_tests = mark
        .own_tests
        .map(|own| json!({ "coverage": own.coverage, "mutants": own.mutants, "mutantsCaught": own.caught }));
    let test =
        |test: &TestMark| with(named(test), json!({ "status": json::status(test.status), "message": test.message }));
    with(with(row, own_tests.unwrap_or_default()), json!({ "tests": mark.tests.iter().map(test).collect::<Value>() }))
}

/// `3`, and not `3.0`.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as u64) } else { json!(points) }
}

fn named(test: &TestMark) -> Value {
    json!({ "file": *test.file, "describe": test.describe.as_deref(), "name": *test.name })
}

fn with(mut entry: Value, more: Value) -> Value {
    if let (Value::Object(entry), Value::Object(more)) = (&mut entry, more) {
        entry.extend(more);
    }
    entry
}
