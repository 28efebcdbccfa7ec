//! Tests of a session, and the means for other layers to test through one.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::diagnostic::Language;
use crate::program::{FileId, Role, Unit};
use crate::vm::{Budgets, Host};

/// A host with no console, whose clock goes on a millisecond each time that it is asked about Ctrl-C.
#[derive(Default)]
pub struct QuietHost {
    polls: u64,
}

impl Host for QuietHost {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        0.5
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::civil::date(2026, 3, 9)
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.polls)
    }

    fn take_interruption(&mut self) -> bool {
        self.polls += 1;
        false
    }
}

/// A session on a script that has not been run yet.
pub fn load(script: &str, budgets: Budgets) -> (Session, FileId) {
    let mut program = library_program();
    let tree = Arc::new(syntax::parse(Source::new("script.wlk", script), Mode::Script));
    let file = program.add([Unit { tree, role: Role::Script }])[0];
    (Session::new(program, Box::<QuietHost>::default(), budgets), file)
}

/// What each item of a script that has a value, or that fails, comes to.
pub fn results(script: &str, budgets: Budgets) -> Vec<String> {
    let (mut session, file) = load(script, budgets);
    let items = 0..session.program()[file].tree.items.len();
    let shown = |failure: Failure| format!("{}: {}", failure.class, failure.message.get(Language::English));
    items.filter_map(|index| session.evaluate(file, index).unwrap_or_else(|failure| Some(shown(failure)))).collect()
}

/// Checks a script's results, also with the collector under stress.
#[track_caller]
pub fn check(script: &str, expected: &[&str]) {
    for stress_collector in [false, true] {
        assert_eq!(results(script, Budgets { stress_collector, ..Budgets::default() }), expected);
    }
}

#[test]
fn a_message_runs_its_method() {
    let script = "object o { method fib(n) = if (n < 2) n else self.fib(n - 1) + self.fib(n - 2) } o.fib(15) == 610";
    check(script, &["true"]);
}
