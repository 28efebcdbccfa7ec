//! Runs a project's tests, and tells how each went as `site/results.js` shows it.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::browser::BrowserHost;
use super::editing;
use super::files::Files;
use super::loading;
use crate::diagnostic::{Language, words};
use crate::engine::project::Checks;
use crate::engine::{Failure, Session};
use crate::report::{self, Style, outcomes};
use crate::source::Place;
use crate::testing::{Outcome, Status, Suite, Tally, TestListener};
use crate::vm::Budgets;

struct Results<'a> {
    rows: Vec<Value>,
    statuses: Vec<Status>,
    files: &'a Files,
    style: Style,
}

pub fn of_tests(files: &Files, language: Language) -> Value {
    let (project, style) = (loading::project(files), Style::plain(language));
    let mut results = Results { rows: Vec::new(), statuses: Vec::new(), files, style };
    for error in project.problems(&project.files, Checks::Linking) {
        results.add(error.message.get(language), Status::Errored, "", "", Some(&error.place));
    }
    let (world, host) = (project.definitions(), BrowserHost::default());
    host.begin_run();
    let budgets = Budgets { time: Some(Budgets::DEFAULT_TEST_TIME), ..loading::budgets() };
    let mut session = Session::new(project.program, Box::new(host.clone()), budgets);
    let mut suite = Suite::new(&session, &project.files, world);
    let left_out = suite.obey_only();
    let was_stopped = suite.run(&mut session, &mut results).is_break();
    host.tell_printed();

    let mut summary = match Tally::of(results.statuses) {
        tally if tally.total() > 0 => outcomes::counts(tally, style),
        _ => style
            .say(&words!("There are no tests. They go in a .wtest file.", "No hay tests. Van en un archivo .wtest.")),
    };
    if left_out > 0 {
        summary += &style.say(&words!(" · `only` leaves {left_out} out", " · `only` deja afuera {left_out}"));
    }
    if was_stopped {
        summary += language.pick(" · stopped", " · se frenó");
    }
    json!({ "summary": summary, "results": results.rows })
}

impl Results<'_> {
    fn add(&mut self, name: &str, status: Status, message: &str, details: &str, place: Option<&Place>) {
        let place = place.map(editing::place);
        let is_passed = status == Status::Passed;
        self.rows.push(
            json!({ "name": name, "isPassed": is_passed, "message": message, "details": details, "place": place }),
        );
    }

    /// It stands at the innermost of its calls that the editor can show.
    fn add_failure(&mut self, name: &str, status: Status, failure: &Failure, fallback: Option<&Place>) {
        let place = failure.frames.iter().map(|frame| &frame.place).find(|it| self.files.contains_key(&it.source.path));
        let (message, details) =
            (report::lead(failure, self.style.language), report::failure_details(failure, self.style));
        self.add(name, status, &message, &details, place.or(fallback));
    }
}

impl TestListener for Results<'_> {
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        let name = self.style.language.pick("An object couldn't be set up", "No se pudo crear un objeto");
        failures.iter().for_each(|failure| self.add_failure(name, Status::Errored, failure, None));
        ControlFlow::Continue(())
    }

    fn ended(&mut self, outcome: Outcome) {
        let (title, status) = (&outcome.title, outcome.status());
        let name = outcomes::full_name(title.describe.as_deref(), &title.name);
        self.statuses.push(status);
        match &outcome.failure {
            Some(failure) => self.add_failure(&name, status, failure, Some(&title.place)),
            None => self.add(&name, status, "", "", None),
        }
    }
}
