//! Steps through a run forwards and backwards, and tells why a field has its value.
//!
//! A [`Debugger`] drives every run of its session and records it on a timeline. A run that it pauses answers a
//! [pause](crate::engine::Failure::is_pause) to whoever started it, and so does every other run until that one ends.

mod breakpoints;
mod calls;
mod cause;
mod checkpoints;
mod contents;
mod motion;
mod probe;
mod replay;
mod stop;
#[cfg(test)]
mod tests;
mod timeline;
mod why;

use std::any::Any;

pub use breakpoints::{Breakpoint, file_named, statement_of_line};
pub use calls::{Call, calls, count as count_calls, variables};
pub use cause::{Cause, of as cause};
pub use contents::{Part, parts};
pub use motion::{Motion, Moved};
pub use probe::{Look, look};
pub use stop::{Reason, Stop, raised};
pub use timeline::MAX_HISTORY_BYTES;
pub use why::{Change, Effect, Horizon, Story, why};

use crate::bytecode::FunctionId;
use crate::engine::Session;
use crate::vm::{Driver, Machine, Thrown, Value};
use motion::Goal;
use timeline::{Time, Timeline};

#[derive(Default)]
pub struct Debugger {
    timeline: Timeline,
    breakpoints: Vec<Breakpoint>,
    breakpoints_made: usize,
    pub catches: Catches,
    /// What is being waited for, be it in a run that has yet to start.
    goal: Goal,
    /// Nothing goes back past this.
    floor: Time,
    /// The step after which the latest test or statement started.
    latest_start: u64,
    /// Where each of the latest steps started, so that going back undoes a whole one.
    trail: Vec<Time>,
    /// Why the run is paused, until someone has been told.
    news: Option<Reason>,
    /// How the world was at the last stop that was told of.
    last_seen: stop::Survey,
}

/// What pauses a run, besides steps and breakpoints.
#[derive(Clone, Copy, Default)]
pub struct Catches {
    /// Ctrl-C, and running out of memory.
    pub stops: bool,
    /// An exception that ends the run, or that a game survives. The run goes back to where it was raised.
    pub uncaught: bool,
    pub every_exception: bool,
}

/// Has a session record what runs on it from now on, unless it does already.
pub fn keep_history(session: &mut Session) {
    with(session, |_, _| {});
}

pub fn is_paused(session: &Session) -> bool {
    session.machine().is_running()
}

/// Does something with a session's debugger. What runs meanwhile is neither recorded nor paused.
pub fn with<T>(session: &mut Session, action: impl FnOnce(&mut Debugger, &mut Session) -> T) -> T {
    let driver = session.machine_mut().driver.take();
    let mut debugger = driver.and_then(|it| (it as Box<dyn Any>).downcast::<Debugger>().ok()).unwrap_or_default();
    let result = action(&mut debugger, session);
    session.machine_mut().driver = Some(debugger);
    result
}

/// Does something that may replace the world with one that the recorded runs don't lead to, whatever its steps say.
pub fn leap<T>(session: &mut Session, action: impl FnOnce(&mut Session) -> T) -> T {
    with(session, |debugger, session| {
        debugger.timeline.is_broken_off = true;
        action(session)
    })
}

impl Catches {
    /// What someone who is stepping at a prompt wants.
    pub const TROUBLE: Self = Self { stops: true, uncaught: true, every_exception: false };
}

impl Debugger {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn add(&mut self, breakpoint: Breakpoint) -> &Breakpoint {
        self.breakpoints_made += 1;
        let breakpoint = self.breakpoints.push_mut(breakpoint);
        breakpoint.number = self.breakpoints_made;
        breakpoint
    }

    /// Answers how many it removed.
    pub fn remove(&mut self, is_chosen: impl Fn(&Breakpoint) -> bool) -> usize {
        self.breakpoints.extract_if(.., |it| is_chosen(it)).count()
    }

    /// Says that what runs next, such as an entry or a test, is apart from what ran before: going back ends at it.
    pub fn begin(&mut self, session: &Session) {
        self.floor = Time::at(session.steps() + 1);
        (self.trail, self.last_seen) = Default::default();
        self.begin_statement(session);
    }

    /// Says that a script's next statement starts. Going back goes on into the earlier ones.
    pub fn begin_statement(&mut self, session: &Session) {
        self.latest_start = session.steps();
    }

    /// Says whether to pause before the next statement that runs, whatever step was under way.
    pub fn pause_at_entry(&mut self, pauses: bool) {
        self.goal = if pauses { Goal::Soonest(Reason::Entry) } else { Goal::None };
    }
}

impl Driver for Debugger {
    fn run(&mut self, machine: &mut Machine, function: FunctionId, registers: &[Value]) -> Result<Value, Thrown> {
        if machine.is_running() {
            return Err(machine.pause_notice());
        }
        self.timeline.start(machine, function, registers);
        let Catches { stops, uncaught, every_exception } = self.catches;
        let is_waiting = !self.breakpoints.is_empty() || !matches!(self.goal, Goal::None);
        if !(machine.may_pause && machine.observer.is_none() && (is_waiting || stops || uncaught || every_exception)) {
            return self.timeline.finish(machine);
        }
        self.goal.enter_another_run();
        self.go_forwards(machine).unwrap_or_else(|| Err(machine.pause_notice()))
    }
}
