//! Runs the explanations' examples, and keeps their page in the manual current.

use std::fmt::Write;
use std::{env, fs};

use super::{codes_of, families, problems_in, project_file};
use crate::diagnostic::{Language, Level, ProblemCode};
use crate::engine::library_program;
use crate::engine::tests::results;
use crate::lint::explanations::{FAILURES, FAMILIES, entries};
use crate::lint::{codes, explain};
use crate::program::MAX_LINEARIZATION;
use crate::vm::Budgets;

/// An example with the classes that its `// ...` stands for.
pub fn in_full(example: &str) -> String {
    let skipped = (3..MAX_LINEARIZATION).map(|n| format!("class Nivel{n} inherits Nivel{} {{ }}\n", n - 1));
    match example.split_once("// ...\n") {
        Some((before, after)) => [before, &skipped.collect::<String>(), after].concat(),
        None => example.to_owned(),
    }
}

#[test]
fn a_wrong_example_raises_its_code_alone_and_a_right_one_nothing() {
    let mut faults = String::new();
    for explanation in families().flat_map(|(_, text)| entries(text)) {
        let (code, wrong) = (explanation.code, problems_in(&in_full(explanation.wrong)));
        if wrong.is_empty()
            || wrong.iter().any(|problem| (problem.code.name(), Some(problem.level)) != (code, explanation.level))
        {
            writeln!(faults, "the wrong example of {code} raises {:?}", codes_of(&wrong)).unwrap();
        }
        let right = problems_in(explanation.right);
        if !right.is_empty() || explanation.right.is_empty() {
            writeln!(faults, "the right example of {code} raises {:?}", codes_of(&right)).unwrap();
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_wrong_example_fails_with_its_exception_and_a_right_one_runs() {
    let budgets = Budgets { steps: Some(1_000_000), memory_bytes: 64 << 20, ..Budgets::default() };
    let classes: Vec<&str> = entries(FAILURES).map(|it| it.code).collect();
    let thrown = |script| {
        let results = results(script, budgets);
        classes.iter().copied().find(|class| results.iter().any(|it| it.starts_with(&format!("{class}:"))))
    };
    for explanation in entries(FAILURES) {
        assert_eq!((thrown(explanation.wrong), thrown(explanation.right)), (Some(explanation.code), None));
    }
    let program = library_program();
    let exception = program.library_module("Exception").unwrap();
    for module in program.modules().filter(|&module| program[module].inherits(exception)) {
        assert!(classes.contains(&program[module].name().unwrap().as_str()));
    }
}

#[test]
fn the_package_json_examples_are_wrong_and_right() {
    let explanation = explain("malformedPackageJson").unwrap();
    let is_json =
        |example: &str| serde_json::from_str::<serde_json::Value>(example.split_once('\n').unwrap().1).is_ok();
    assert_eq!((is_json(explanation.wrong), is_json(explanation.right)), (false, true));
}

#[test]
fn every_code_is_explained_once_and_in_both_languages() {
    let (problems, failures) = (ProblemCode::ALL.iter().map(|code| code.name()), entries(FAILURES).map(|it| it.code));
    assert_eq!(codes(), problems.chain(failures).collect::<Vec<_>>());
    for reason in codes().into_iter().map(|code| explain(code).unwrap().reason) {
        let (english, spanish) = (reason.get(Language::English), reason.get(Language::Spanish));
        assert!(!english.is_empty() && !spanish.is_empty() && english != spanish);
    }
}

#[test]
fn the_page_is_up_to_date() {
    const HEADING: &str = "## Codes\n";
    let path = project_file("docs/problems.md");
    let saved = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut page = format!("{}{HEADING}", saved.split(HEADING).next().unwrap());
    for (family, text) in FAMILIES {
        let title = family[..1].to_uppercase() + &family[1..];
        writeln!(page, "\n### {title}\n\n| Code | Level | Problem |\n|---|---|---|").unwrap();
        for explanation in entries(text) {
            let level = if explanation.level == Some(Level::Error) { "error" } else { "warning" };
            let summary = explanation.reason.get(Language::English).split(". ").next().unwrap();
            writeln!(page, "| `{}` | {level} | {summary}. |", explanation.code).unwrap();
        }
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(&path, &page).unwrap();
    }
    assert!(saved == page, "docs/problems.md is out of date; run: UPDATE_DOCS=1 cargo test --lib lint::");
}
