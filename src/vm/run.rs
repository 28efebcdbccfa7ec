//! A run as a value: it starts, goes on for so many steps or to its next point, pauses, and is copied with its stack.
//!
//! However it is driven, a run makes the same objects and counts the same steps, so one way can repeat another.

use std::any::Any;

use super::detours::{Detour, Progress};
use super::stack::Stack;
use super::trace::Trace;
use super::{Machine, Stop, Thrown, Value, World};
use crate::bytecode::{FunctionId, Origin};

/// Carries out each of a machine's runs in its stead, so as to record it or to pause it.
pub trait Driver: Any {
    fn run(&mut self, machine: &mut Machine, function: FunctionId, registers: &[Value]) -> Result<Value, Thrown>;
}

/// How a run stands after going on for a while.
#[derive(Debug)]
pub enum Standing {
    Paused,
    Ended(Result<Value, Thrown>),
}

/// Where a watched run pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    /// Before a statement of the user's.
    Statement,
    /// In the middle of one, where a call has just returned or an instruction has just run.
    Return,
    /// Where an exception is raised, be it in the library, before any call is left.
    Raise,
}

/// A copy of a world and of the calls in progress on it.
pub struct Run {
    world: World,
    stack: Stack,
}

/// What a machine was in the middle of.
#[must_use]
pub struct Aside {
    run: Run,
    pinned: Vec<Value>,
    followed: Option<Value>,
}

impl Run {
    pub fn bytes(&self) -> usize {
        self.world.bytes() + self.stack.bytes()
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}

impl Machine {
    /// Starts a run of a function, with these values in its first registers, and leaves it paused. It takes a step.
    pub fn start(&mut self, function: FunctionId, registers: &[Value]) {
        self.world.heap.obey(&self.budgets);
        self.world.heap.spend(1);
        let running = Value::pending(function).running();
        match self.code[function].origin {
            Origin::Global { slot, .. } => *self.world.global_mut(slot) = running,
            Origin::Field { slot, .. } | Origin::Argument { slot, .. } => {
                self.world.heap.set_slot(registers[0], slot, running)
            }
            _ => {}
        }
        let address = self.code.address_of(&self.program, function);
        self.stack.start(registers, address);
    }

    /// Whether a run has started and has not ended.
    pub fn is_running(&self) -> bool {
        self.stack.is_running
    }

    /// Goes on to the end.
    pub fn finish(&mut self) -> Result<Value, Thrown> {
        match self.run_until(u64::MAX) {
            Standing::Ended(result) => result,
            Standing::Paused => unreachable!("no run takes that many steps"),
        }
    }

    /// Goes on at full speed until the world's [steps](super::Heap::steps) reach a count. An observed run never pauses.
    pub fn run_until(&mut self, steps: u64) -> Standing {
        if self.observer.is_some() {
            let result = self.run_observed();
            return self.ended(result);
        }
        let mut progress = self.leave_point();
        loop {
            match progress {
                Progress::Ended(result) => return self.ended(result),
                Progress::Polled if self.world.heap.steps() >= steps => return Standing::Paused,
                Progress::Raised(exception) => progress = self.unwind(exception),
                Progress::Went | Progress::Again | Progress::Polled => {
                    self.ration(steps);
                    let detour = self.interpret::<false, false>();
                    progress = self.take(detour);
                }
            }
        }
    }

    /// As [`Self::run_until`], but it also pauses at the next [point](Self::point).
    pub fn watch_until(&mut self, steps: u64) -> Standing {
        let (mut progress, mut has_returned) = (self.leave_point(), false);
        loop {
            self.stack.point = match progress {
                Progress::Ended(result) => return self.ended(result),
                Progress::Polled if self.world.heap.steps() >= steps => return Standing::Paused,
                Progress::Raised(exception) => {
                    self.stack.exception = Some(exception);
                    Some(Point::Raise)
                }
                Progress::Again => None,
                _ if self.code.starts_statement(self.stack.next) => Some(Point::Statement),
                _ => has_returned.then_some(Point::Return),
            };
            if self.stack.point.is_some() {
                return Standing::Paused;
            }
            self.ration(steps);
            let detour = self.interpret::<false, true>();
            has_returned = matches!(detour, Detour::Returned);
            progress = self.take(detour);
        }
    }

    /// Runs one instruction and stays at it, and answers whether the run goes on. It counts steps as a trace does.
    pub fn run_instruction(&mut self) -> bool {
        let mut progress = self.leave_point();
        if !matches!(progress, Progress::Ended(_)) {
            let detour = self.interpret::<true, false>();
            progress = self.take(detour);
        }
        match progress {
            Progress::Ended(_) => self.stack.end(),
            Progress::Raised(exception) => {
                (self.stack.point, self.stack.exception) = (Some(Point::Raise), Some(exception))
            }
            Progress::Went | Progress::Again | Progress::Polled => self.stack.point = Some(Point::Return),
        }
        self.is_running()
    }

    fn leave_point(&mut self) -> Progress {
        match (self.stack.point.take(), self.stack.exception.take()) {
            (_, Some(exception)) => self.unwind(exception),
            (Some(_), None) => Progress::Again,
            (None, None) => Progress::Went,
        }
    }

    /// Has a safe point come when the steps reach a count, or pass their budget.
    pub(super) fn ration(&mut self, steps: u64) {
        let last = steps.saturating_sub(1).min(self.deadline.last_step);
        self.world.heap.limit_fuel(last.saturating_sub(self.world.heap.steps()));
    }

    fn ended(&mut self, result: Result<Value, Thrown>) -> Standing {
        self.stack.end();
        Standing::Ended(result)
    }

    /// Ends a paused run where it is.
    pub fn abandon(&mut self, stop: Stop) -> Thrown {
        if matches!(self.stack.point, None | Some(Point::Statement)) {
            self.stack.next += 1;
        }
        self.stop(stop)
    }

    /// What to answer to whoever is waiting for a run that stays paused.
    pub fn pause_notice(&self) -> Thrown {
        Thrown::Stopped(Stop::Paused, Trace::default())
    }

    /// A copy of the world and of the run in progress, if there is one. It collects nothing, so it alters nothing.
    pub fn copy_run(&self) -> Run {
        Run { world: self.world.clone(), stack: self.stack.copy(self.top()) }
    }

    pub fn restore_run(&mut self, run: &Run) {
        self.replace_world(run.world.clone());
        self.stack.restore(&run.stack);
    }

    /// Goes on with another world and with nothing running. It copies nothing, and moves no object.
    pub fn set_aside(&mut self, world: World) -> Aside {
        let spare = self.spare_stack.take().unwrap_or_else(Stack::new);
        let (stack, pinned) = (std::mem::replace(&mut self.stack, spare), std::mem::take(&mut self.pinned));
        Aside { followed: self.followed, run: Run { world: self.replace_world(world), stack }, pinned }
    }

    pub fn take_back(&mut self, aside: Aside) {
        self.spare_stack = Some(std::mem::replace(&mut self.stack, aside.run.stack));
        (self.world, self.pinned, self.followed) = (aside.run.world, aside.pinned, aside.followed);
    }
}
