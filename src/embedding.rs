//! The crate's interface for other programs: a prompt with no terminal.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::diagnostic::{Diagnostic, Language};
use crate::dialogue::append_keeping_end;
use crate::engine::Session;
use crate::engine::project::Project;
use crate::prompt::{Prompt, Setback};
use crate::vm::{Budgets, Host};

const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// A world of objects that takes entries as `wlk`'s prompt does, with the classroom's objects in scope.
///
/// The code that it runs reads no input and no file, and what it prints is kept for [`Self::take_output`].
pub struct Interpreter {
    session: Session,
    prompt: Prompt,
    output: Rc<RefCell<String>>,
}

/// Why an entry has no result. The world is still usable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {message}")]
#[non_exhaustive]
pub struct Error {
    /// An exception's class, or `SyntaxError`, `NameError`, `OutOfTime` or `OutOfMemory`.
    pub kind: String,
    /// An exception's own message, or what is wrong, in English.
    pub message: String,
}

impl Interpreter {
    /// A fresh world, with no time limit.
    pub fn new() -> Self {
        let (Project { program, files }, output) = (Project::classroom(), Rc::default());
        let host = Embedder { output: Rc::clone(&output), dice: fastrand::Rng::new(), started: Instant::now() };
        let mut session = Session::new(program, Box::new(host), Budgets::default());
        session.set_up(&files);
        let prompt = Prompt::open(&mut session, None);
        Self { session, prompt, output }
    }

    /// Ends with `OutOfTime` each later statement that runs for longer than this.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.session.set_budgets(Budgets { time: limit, ..self.session.budgets() });
    }

    /// Runs expressions, statements and definitions, and answers the last one's value as the prompt prints it.
    ///
    /// A message that answers nothing gives `None`, and so does a definition.
    pub fn evaluate(&mut self, code: &str) -> Result<Option<String>, Error> {
        self.prompt.enter(&mut self.session, code).map_or(Ok(None), |answer| answer.result.map_err(Error::of))
    }

    /// What the code has printed since this was last asked, up to its last megabyte.
    pub fn take_output(&mut self) -> String {
        self.output.take()
    }
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new()
    }
}

/// A host with no console.
struct Embedder {
    output: Rc<RefCell<String>>,
    dice: fastrand::Rng,
    started: Instant,
}

impl Host for Embedder {
    fn print(&mut self, text: &str) {
        append_keeping_end(&mut self.output.borrow_mut(), text, MAX_OUTPUT_BYTES, "");
    }

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        self.dice.f64()
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::ZonedDateTime::now().date()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn take_interruption(&mut self) -> bool {
        false
    }
}

impl Error {
    fn of(setback: Setback) -> Self {
        let first = |problems: Vec<Diagnostic>| problems.into_iter().next().map(|problem| problem.message);
        let (kind, message) = match setback {
            Setback::Syntax(problems) => ("SyntaxError".into(), first(problems)),
            Setback::Names(problems) => ("NameError".into(), first(problems)),
            Setback::Failure(failure) => (failure.class, Some(failure.message)),
        };
        Self { kind, message: message.map(|words| words.get(Language::English).into()).unwrap_or_default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_world_outlives_each_kind_of_error() {
        let mut wollok = Interpreter::new();
        wollok.set_time_limit(Some(Duration::from_millis(50)));
        wollok.evaluate("object counter { var property n = 41 }").unwrap();
        let kinds =
            ["1 +* 2", "nobody.n()", "(10 ** 15).times { n => n }"].map(|code| wollok.evaluate(code).unwrap_err().kind);
        assert_eq!(kinds, ["SyntaxError", "NameError", "OutOfTime"]);
        wollok.set_time_limit(None);
        assert_eq!(wollok.evaluate("console.println(counter.n() + 1)"), Ok(None));
        assert_eq!(wollok.take_output(), "42\n");
    }
}
