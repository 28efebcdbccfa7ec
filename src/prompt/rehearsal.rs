//! Runs a script as `wlk test` would, with other luck and on other days, to find what in it might not pass.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use jiff::ToSpan;

use crate::engine::project::{self, Checks, Project};
use crate::engine::{Failure, Session};
use crate::program::Program;
use crate::source::Source;
use crate::testing::{Outcome, Suite, TestListener, Title};
use crate::vm::{Budgets, Host};

/// How many times a script that draws on chance is run. The first draw of each is spread from the least to the most.
const LUCKS: u32 = 13;
/// Steps of the golden ratio spread a run's later draws evenly.
const STRIDE: f64 = 0.618_033_988_749_895;
/// So that the runs fall on every weekday, and in several months and years.
const DAYS_APART: i64 = 97;

/// Where a script is rehearsed.
pub struct TrialSetup<'a> {
    /// The script's path in the project.
    pub path: &'a str,
    /// Those of a test.
    pub budgets: Budgets,
    /// Makes a host that prints nowhere.
    pub host: &'a dyn Fn() -> Box<dyn Host>,
}

/// Something in a script that didn't pass, or that can't be trusted to.
pub(super) struct Flaw {
    pub offset: usize,
    pub is_only_its_result: bool,
}

impl TrialSetup<'_> {
    /// The script is linked into a copy of the program. It fails only on Ctrl-C.
    pub(super) fn rehearse(&self, program: &Program, text: &str) -> Result<Vec<Flaw>, Box<Failure>> {
        let mut program = program.clone();
        let script = program.add([project::unit(Source::new(self.path, text), true)])[0];
        let project = Project { program, files: vec![script] };
        let errors =
            project.problems(&[script], Checks::BeforeRunning).into_iter().filter(|problem| problem.is_error());
        let flaws = errors.map(|error| Flaw { offset: error.place.span.start as usize, is_only_its_result: false });
        let mut finder = FlawFinder { flaws: flaws.collect(), ..FlawFinder::default() };
        if !finder.flaws.is_empty() {
            return Ok(finder.flaws);
        }
        for run in 0..LUCKS {
            let luck = (f64::from(run) / f64::from(LUCKS - 1)).min(1.0 - f64::EPSILON);
            let days = i64::from(run) * DAYS_APART;
            let host = Rigged { host: (self.host)(), luck, days, draws: Rc::clone(&finder.draws) };
            let mut session = Session::new(project.program.clone(), Box::new(host), self.budgets);
            _ = Suite::new(&session, &[script], Vec::new()).run(&mut session, &mut finder);
            if let Some(interruption) = finder.interruption {
                return Err(Box::new(interruption));
            }
            if finder.draws.get() == 0 {
                break;
            }
        }
        Ok(finder.flaws)
    }
}

#[derive(Default)]
struct FlawFinder {
    flaws: Vec<Flaw>,
    /// How often the script has drawn on chance, the date or the input.
    draws: Rc<Cell<usize>>,
    draws_before_step: usize,
    interruption: Option<Failure>,
}

impl TestListener for FlawFinder {
    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        self.interruption = failures.into_iter().find(Failure::is_interruption);
        ControlFlow::Continue(())
    }

    fn starts(&mut self, _: &Title, _: bool) {
        self.draws_before_step = self.draws.get();
    }

    fn ended(&mut self, Outcome { title, failure, .. }: Outcome) {
        let offset = title.place.span.start as usize;
        match failure {
            Some(failure) if failure.is_interruption() => self.interruption = Some(failure),
            // An unmet expectation is no exception, so it has no class.
            Some(failure) => self.flaws.push(Flaw { offset, is_only_its_result: failure.class.is_empty() }),
            None if self.draws.get() > self.draws_before_step => {
                self.flaws.push(Flaw { offset, is_only_its_result: true })
            }
            None => {}
        }
    }
}

/// A host whose luck and date are chosen.
struct Rigged {
    host: Box<dyn Host>,
    luck: f64,
    days: i64,
    draws: Rc<Cell<usize>>,
}

impl Rigged {
    fn count(&self) {
        self.draws.set(self.draws.get() + 1);
    }
}

impl Host for Rigged {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        self.count();
        None
    }

    fn random(&mut self) -> f64 {
        self.count();
        let next = (self.luck + STRIDE).fract();
        std::mem::replace(&mut self.luck, next)
    }

    fn today(&self) -> jiff::civil::Date {
        self.count();
        self.host.today().saturating_add(self.days.days())
    }

    fn now(&self) -> Duration {
        self.host.now()
    }

    fn take_interruption(&mut self) -> bool {
        self.host.take_interruption()
    }
}
