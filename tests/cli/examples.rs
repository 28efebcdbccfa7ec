//! Runs the repository's own Wollok: the exercises, the teaching scripts, and the scripts that test the language.

use crate::sandbox::{Ran, command, files_under, repository};

const EXERCISES: [&str; 3] = ["examples/pepita", "examples/hector", "examples/jack"];

/// Runs the tests at some paths, and checks that there are some and that all pass.
fn pass(arguments: &[String], stress: &str) {
    let mut wlk = command(repository(), ["test", "--timeout", "0"]);
    Ran::of(wlk.args(arguments).env("WLK_GC_STRESS", stress)).exits(0).says(" passed").never_says("[malformed");
}

fn scripts(folder: &str) -> Vec<String> {
    files_under(&repository().join(folder), ".wlk").iter().map(|path| path.display().to_string()).collect()
}

/// Those of `tests/unvalidated` have what `lint` refuses, to check how it behaves when it is run all the same.
fn pass_language_scripts(stress: &str) {
    pass(&scripts("tests/scripts"), stress);
    pass(&[scripts("tests/unvalidated"), vec!["--skipValidations".into()]].concat(), stress);
}

#[test]
fn the_exercises_pass_their_tests() {
    pass(&EXERCISES.map(String::from), "0");
}

#[test]
fn the_exercises_pass_their_tests_with_the_collector_under_stress() {
    pass(&EXERCISES.map(String::from), "1");
}

#[test]
fn the_demos_pass_with_and_without_stress() {
    pass(&scripts("examples/demos"), "0");
    pass(&scripts("examples/demos"), "1");
}

#[test]
fn the_language_passes_its_scripts() {
    pass_language_scripts("0");
}

#[test]
fn the_language_passes_its_scripts_with_the_collector_under_stress() {
    pass_language_scripts("1");
}

#[test]
fn the_exercises_have_nothing_for_lint_to_flag() {
    Ran::of(command(repository(), ["lint"]).args(EXERCISES)).exits(0).says("✓ No problems");
}
