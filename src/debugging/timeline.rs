//! Records all that runs on a world, so that any moment of it can be had again.
//!
//! What is kept is little: how each run started, what it read from outside, and a copy of the world now and then.

use std::collections::VecDeque;

use super::checkpoints::{Checkpoint, Checkpoints};
use crate::bytecode::{FunctionId, GlobalSlot};
use crate::engine::{Tape, TapeMark};
use crate::vm::{Machine, Standing, Stop, Thrown, Value};

/// What a timeline may take. Three quarters are for copies, and the rest for runs and readings.
pub const MAX_HISTORY_BYTES: usize = 128 << 20;

/// How far apart copies are: at least so many steps, and so many more for each 16 bytes of the world.
#[derive(Clone, Copy)]
pub(super) struct Spacing(u64, u64);

/// While nobody is debugging, copying must not be noticed.
const SPARSE: Spacing = Spacing(1_000_000, 16);
/// While someone is, a step back must not be.
pub(super) const DENSE: Spacing = Spacing(20_000, 1);

/// However seldom it is copied, a run may add a reading at each step.
const MOST_UNCHECKED_STEPS: u64 = 100_000;

/// A moment of a world's life: its steps, and the points that have gone by since the last of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub steps: u64,
    pub points: u32,
}

/// Where on the timeline the machine is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub time: Time,
    /// Whether it is a point that a step stops at. A return from the library alone isn't, nor a second throw.
    pub is_notable: bool,
    /// At the last point, how many calls were in progress.
    pub(super) depth: usize,
    /// The identity of the last exception that was raised.
    pub(super) raised: u32,
}

pub(super) struct Recorded {
    pub function: FunctionId,
    /// Without them, there is an anchor at its start.
    pub operands: Option<Box<[Operand]>>,
    pub start: Time,
    /// The latest object's identity at its start, by which a replay knows that it hasn't strayed.
    pub identity: u32,
    /// The world's, at its start. A collection between two runs drops caches, so a replay makes it too.
    pub collections: u32,
    pub tape: TapeMark,
    pub end: Option<End>,
}

/// A value that a run started with, in a form that outlives collections.
pub(super) enum Operand {
    Plain(Value),
    Text(Box<str>),
    Global(GlobalSlot),
    /// What the run before it answered.
    Answer,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub time: Time,
    identity: u32,
    pub how: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// With the identity of its answer.
    Answered(u32),
    /// With the identity of its exception.
    Raised(u32),
    /// It was cut short from outside, which a replay has to do for itself.
    Stopped(Stop),
    /// It was traced, which counts other steps.
    Traced,
}

pub struct Timeline {
    pub(super) runs: VecDeque<Recorded>,
    pub(super) checkpoints: Checkpoints,
    /// It is in the machine while code runs.
    pub(super) tape: Tape,
    pub(super) cursor: Cursor,
    /// The step at which to look again at the bound, and at whether to make another copy.
    pub(super) due: u64,
    pub(super) max_bytes: usize,
    pub has_forgotten: bool,
    /// Whether some replay has had to skip runs, because it didn't come out as the recording.
    pub has_strayed: bool,
    /// The world may not be the one that the last run left, whatever its steps say.
    pub(super) is_broken_off: bool,
}

impl Time {
    pub const END: Self = Self { steps: u64::MAX, points: u32::MAX };

    pub fn at(steps: u64) -> Self {
        Self { steps, points: 0 }
    }
}

impl Cursor {
    pub(super) fn between_points(machine: &Machine) -> Self {
        Self { time: Time::at(machine.world().heap.steps()), ..Self::default() }
    }
}

impl Default for Timeline {
    fn default() -> Self {
        let (runs, checkpoints, tape, cursor) = Default::default();
        Self {
            runs,
            checkpoints,
            tape,
            cursor,
            due: 0,
            max_bytes: MAX_HISTORY_BYTES,
            has_forgotten: false,
            has_strayed: false,
            is_broken_off: false,
        }
    }
}

impl Timeline {
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// The earliest moment that can be had.
    pub fn earliest(&self) -> Option<Time> {
        self.checkpoints.get(0).map(Checkpoint::time)
    }

    /// When the last run started.
    pub fn last_start(&self) -> Time {
        self.runs.back().map_or_else(Time::default, |run| run.start)
    }

    /// Starts a run, and leaves it paused.
    pub fn start(&mut self, machine: &mut Machine, function: FunctionId, registers: &[Value]) {
        self.drop_after(machine.world().heap.steps());
        let heap = &machine.world().heap;
        let (steps, identity) = (heap.steps(), heap.last_identity());
        let texts = registers.iter().filter(|&&value| heap.text(value).is_some()).count() as u32;
        let answer = self.runs.back().and_then(|last| last.end).and_then(|end| match end.how {
            Ending::Answered(answer) if end.time.steps == steps && identity.wrapping_sub(end.identity) <= texts => {
                Some(answer)
            }
            _ => None,
        });
        let is_broken_off = std::mem::take(&mut self.is_broken_off);
        let follows = answer.filter(|_| self.earliest().is_some() && !is_broken_off);
        let operands = follows.and_then(|answer| registers.iter().map(|&it| operand(machine, it, answer)).collect());
        machine.start(function, registers);
        self.cursor = Cursor::between_points(machine);
        let (start, tape, is_anchor) = (self.cursor.time, self.tape.mark(), Option::is_none(&operands));
        let collections = machine.world().collections;
        self.runs.push_back(Recorded { function, operands, start, identity, collections, tape, end: None });
        if is_anchor { self.copy(machine, SPARSE, true) } else { self.copy_if_due(machine, SPARSE) }
    }

    /// Goes on at full speed to the end of the run that was last started.
    pub fn finish(&mut self, machine: &mut Machine) -> Result<Value, Thrown> {
        self.tape.is_muted = false;
        loop {
            std::mem::take(&mut self.tape).insert(machine);
            let standing = machine.run_until(self.due);
            self.tape = Tape::eject(machine);
            if let Standing::Ended(result) = standing {
                self.close(machine, &result);
                return result;
            }
            self.cursor = Cursor::between_points(machine);
            self.copy_if_due(machine, SPARSE);
        }
    }

    /// Ends the paused run, which must be the last one, and forgets what would have come next.
    pub fn abandon(&mut self, machine: &mut Machine) -> Thrown {
        let (thrown, time) = (machine.abandon(Stop::Interrupted), self.cursor.time);
        if let Some(last) = self.runs.back_mut() {
            last.end = Some(End { time, identity: 0, how: Ending::Stopped(Stop::Interrupted) });
        }
        self.checkpoints.drop_after(time);
        self.tape.cut();
        thrown
    }

    /// Forgets all that came after a step, as when the world has been taken back to an earlier one.
    pub(super) fn drop_after(&mut self, steps: u64) {
        while let Some(undone) = self.runs.pop_back_if(|run| run.start.steps > steps) {
            self.tape.wind_to(undone.tape);
            self.due = 0;
        }
        if let Some(last) = self.runs.back_mut().filter(|it| it.end.is_none_or(|end| end.time.steps > steps)) {
            last.end = Some(End { time: Time::at(steps), identity: 0, how: Ending::Stopped(Stop::Interrupted) });
        }
        self.checkpoints.drop_after(Time { steps, points: u32::MAX });
        self.tape.cut();
    }

    pub(super) fn close(&mut self, machine: &Machine, result: &Result<Value, Thrown>) {
        let heap = &machine.world().heap;
        let how = match *result {
            Err(Thrown::Stopped(stop, _)) => Ending::Stopped(stop),
            _ if machine.observer.is_some() => Ending::Traced,
            Ok(answer) => Ending::Answered(heap.identity(answer)),
            Err(Thrown::Exception(exception)) => Ending::Raised(heap.identity(exception)),
        };
        if let Some(last) = self.runs.back_mut() {
            last.end.get_or_insert(End { time: Time::at(heap.steps()), identity: heap.last_identity(), how });
        }
    }

    pub(super) fn copy_if_due(&mut self, machine: &Machine, spacing: Spacing) {
        let now = self.cursor.time;
        if now.steps >= self.due {
            let previous = self.checkpoints.last_where(|it| it.time() <= now);
            match previous.map_or(0, |it| spacing.after(it.time(), it.run.bytes())) {
                due if due > now.steps => self.make_room_until(due),
                _ => self.copy(machine, spacing, false),
            }
        }
    }

    fn copy(&mut self, machine: &Machine, spacing: Spacing, is_anchor: bool) {
        let (cursor, mut bytes) = (self.cursor, machine.world().bytes());
        if bytes <= self.max_bytes / 3 {
            let run = machine.copy_run();
            bytes = run.bytes();
            self.checkpoints.insert(Checkpoint { cursor, run, tape: self.tape.mark(), is_anchor });
        } else if is_anchor {
            self.forget_all();
        }
        self.make_room_until(spacing.after(cursor.time, bytes));
    }

    /// Gets back within the bound, and plans to look again by the step at which the next copy is due.
    fn make_room_until(&mut self, due: u64) {
        let (for_copies, now) = (self.max_bytes / 4 * 3, self.cursor.time);
        self.due = due.min(now.steps + MOST_UNCHECKED_STEPS);
        self.checkpoints.thin(now, for_copies);
        while self.checkpoints.bytes() > for_copies || self.log_bytes() > self.max_bytes / 4 {
            match self.checkpoints.get(1).map(|second| (second.time(), second.tape)) {
                Some((time, tape)) if time <= now => {
                    self.checkpoints.remove(0);
                    self.forget_before(time, tape);
                }
                // This is a replay of the oldest stretch, and it adds nothing but copies, which are thinned.
                Some(_) => return,
                None => return self.forget_all(),
            }
        }
    }

    fn forget_all(&mut self) {
        self.checkpoints = Checkpoints::default();
        self.forget_before(self.cursor.time, self.tape.mark());
    }

    fn forget_before(&mut self, time: Time, tape: TapeMark) {
        self.runs.drain(..self.runs.partition_point(|run| run.start <= time).saturating_sub(1));
        self.tape.forget_before(tape);
        self.has_forgotten = true;
    }

    /// Both lists may have room for twice what they hold.
    fn log_bytes(&self) -> usize {
        2 * (self.runs.len() * (size_of::<Recorded>() + 2 * size_of::<Operand>()) + self.tape.bytes())
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes() + self.log_bytes()
    }
}

impl Spacing {
    fn after(self, time: Time, bytes: usize) -> u64 {
        time.steps + self.0 + self.1 * bytes as u64 / 16
    }
}

fn operand(machine: &Machine, value: Value, last_answer: u32) -> Option<Operand> {
    let heap = &machine.world().heap;
    match heap.text(value) {
        Some(text) => Some(Operand::Text(text.into())),
        None if !value.is_object() => Some(Operand::Plain(value)),
        None if let Some(global) = machine.world().global_with(value) => Some(Operand::Global(global)),
        None => (heap.identity(value) == last_answer).then_some(Operand::Answer),
    }
}
