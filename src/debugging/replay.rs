//! Moves along a timeline: forwards a point at a time, and backwards by going forwards from an earlier copy.

use super::checkpoints::Checkpoint;
use super::timeline::{Cursor, DENSE, Ending, Operand, Recorded, Time, Timeline};
use crate::engine::Tape;
use crate::vm::{Machine, Point, Standing, Stop, Thrown, Value};

/// How going forwards ended.
pub enum Reached {
    Wanted,
    /// The end of the last run.
    End(Result<Value, Thrown>),
    /// Ctrl-C has ended the run. The cursor is still at its last point.
    Interruption(Thrown),
    /// The replay didn't come out as the recording, and no later copy can take over.
    Nothing,
}

impl Timeline {
    /// Goes forwards, showing each point and the start of each run to a test, until one passes it.
    ///
    /// Past the end of what was recorded, the last run goes on for real. The tape is in the machine during the test.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        mut is_wanted: impl FnMut(&mut Machine, Cursor) -> bool,
    ) -> Reached {
        machine.lift_deadline();
        self.due = self.due.min(self.cursor.time.steps);
        loop {
            let index = self.current();
            let Some(run) = self.runs.get(index) else { return Reached::Nothing };
            let (last_step, last_point) = limits(run);
            self.tape.is_muted = run.end.is_some();
            std::mem::take(&mut self.tape).insert(machine);
            let ended = loop {
                let standing =
                    if self.cursor.time < last_point { machine.watch_until(last_step) } else { Standing::Paused };
                match (standing, machine.point().filter(|_| self.cursor.time < last_point)) {
                    (Standing::Ended(result), _) => break Some(result),
                    (Standing::Paused, None) => break Some(Err(machine.abandon(Stop::OutOfSteps))),
                    (Standing::Paused, Some(point)) => self.cursor.pass(machine, point),
                }
                if self.cursor.time.steps >= self.due {
                    self.tape = Tape::eject(machine);
                    self.copy_if_due(machine, DENSE);
                    std::mem::take(&mut self.tape).insert(machine);
                }
                if is_wanted(machine, self.cursor) {
                    break None;
                }
            };
            self.tape = Tape::eject(machine);
            match ended {
                None => return Reached::Wanted,
                Some(Err(thrown @ Thrown::Stopped(Stop::Interrupted, _))) => return Reached::Interruption(thrown),
                Some(result) if self.current() + 1 == self.runs.len() => {
                    self.close(machine, &result);
                    return Reached::End(result);
                }
                Some(result) if !self.start_next(machine, *result.as_ref().unwrap_or(&Value::NULL)) => {
                    return Reached::Nothing;
                }
                Some(_) => {}
            }
            std::mem::take(&mut self.tape).insert(machine);
            let is_found = is_wanted(machine, self.cursor);
            self.tape = Tape::eject(machine);
            if is_found {
                return Reached::Wanted;
            }
        }
    }

    /// Goes to a moment that the cursor has been at, and answers whether it could. Ctrl-C doesn't stop it.
    pub fn seek(&mut self, machine: &mut Machine, time: Time) -> bool {
        if self.restore(machine, |it| it.time() <= time).is_some_and(|restored| restored < time) {
            self.deafly(|it| it.advance(machine, |_, cursor| cursor.time >= time));
        }
        self.cursor.time == time && machine.is_running()
    }

    /// Does something that Ctrl-C has to wait for.
    pub fn deafly<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        self.tape.is_deaf = true;
        let result = action(self);
        self.tape.is_deaf = false;
        result
    }

    /// The last moment in a range that passes a test. It leaves the machine anywhere, and fails on Ctrl-C.
    pub fn search_back(
        &mut self,
        machine: &mut Machine,
        range: std::ops::Range<Time>,
        mut test: impl FnMut(&mut Machine, Cursor) -> bool,
    ) -> Result<Option<Time>, Thrown> {
        let (mut end, mut found) = (range.end, None);
        while found.is_none() && end > range.start {
            let visit = |machine: &mut Machine, cursor: Cursor| {
                if (range.start..end).contains(&cursor.time) && test(machine, cursor) {
                    found = Some(cursor.time);
                }
            };
            let Some(start) = self.replay_stretch(machine, end, visit)? else { break };
            end = start;
        }
        Ok(found)
    }

    /// Visits each moment from the last copy before a time up to that time, and answers where that began.
    pub fn replay_stretch(
        &mut self,
        machine: &mut Machine,
        end: Time,
        mut visit: impl FnMut(&mut Machine, Cursor),
    ) -> Result<Option<Time>, Thrown> {
        let Some(start) = self.restore(machine, |it| it.time() < end) else { return Ok(None) };
        std::mem::take(&mut self.tape).insert(machine);
        visit(machine, self.cursor);
        self.tape = Tape::eject(machine);
        let reached = self.advance(machine, |machine, cursor| {
            visit(machine, cursor);
            cursor.time >= end
        });
        if let Reached::Interruption(thrown) = reached { Err(thrown) } else { Ok(Some(start)) }
    }

    /// When the last run first raised the exception with an identity. It leaves the machine anywhere.
    pub fn first_raise(&mut self, machine: &mut Machine, identity: u32) -> Option<Time> {
        let (start, earliest) = (self.last_start(), self.earliest()?);
        self.restore(machine, |it| it.time() <= start.max(earliest) || it.run.world().heap.last_identity() < identity)?;
        let is_it = |machine: &mut Machine, cursor: Cursor| {
            cursor.time > start && machine.raised().is_some_and(|it| machine.world().heap.identity(it) == identity)
        };
        let reached = self.deafly(|it| it.advance(machine, is_it));
        matches!(reached, Reached::Wanted).then_some(self.cursor.time)
    }

    /// Makes the last run that failed since a step the last of all, and answers how it ended.
    pub(super) fn return_to_failure(&mut self, since: u64) -> Option<Ending> {
        let ends = self.runs.iter().rev().take_while(|run| run.start.steps > since).filter_map(|run| run.end);
        let failed = ends.clone().find(|end| !matches!(end.how, Ending::Answered(_))).or(ends.last())?;
        self.drop_after(failed.time.steps);
        Some(failed.how)
    }

    /// Lets the last run, which has ended, go on for real once it is past what was recorded.
    pub fn reopen(&mut self) {
        self.tape.forget_missing_line();
        self.runs.back_mut().into_iter().for_each(|last| last.end = None);
    }

    /// Does something that moves about, and leaves the machine and the cursor as they were.
    pub fn excursion<T>(&mut self, machine: &mut Machine, action: impl FnOnce(&mut Self, &mut Machine) -> T) -> T {
        let (cursor, tape, aside) = (self.cursor, self.tape.mark(), machine.set_aside(Default::default()));
        let result = action(self, machine);
        machine.take_back(aside);
        self.tape.wind_to(tape);
        (self.cursor, self.due) = (cursor, 0);
        result
    }

    /// The index of the run that the cursor is in.
    fn current(&self) -> usize {
        self.runs.partition_point(|run| run.start <= self.cursor.time).saturating_sub(1)
    }

    fn restore(&mut self, machine: &mut Machine, is_early: impl Fn(&Checkpoint) -> bool) -> Option<Time> {
        let checkpoint = self.checkpoints.last_where(is_early)?;
        machine.restore_run(&checkpoint.run);
        self.tape.wind_to(checkpoint.tape);
        (self.cursor, self.due) = (checkpoint.cursor, 0);
        Some(self.cursor.time)
    }

    /// Starts the run after the current one, or else goes to the next copy. Answers whether it could do either.
    fn start_next(&mut self, machine: &mut Machine, mut answer: Value) -> bool {
        let next = &self.runs[self.current() + 1];
        if next.operands.is_some() && next.collections != machine.world().collections {
            answer = machine.collect_keeping(answer);
            machine.world_mut().collections = next.collections;
        }
        let registers = next.operands.as_ref().and_then(|operands| {
            let value = |operand: &Operand| match *operand {
                Operand::Plain(value) => Some(value),
                Operand::Text(ref text) => Some(machine.world_mut().heap.new_string(text)),
                Operand::Global(global) => machine.world().global(global),
                Operand::Answer => Some(answer),
            };
            operands.iter().map(value).collect::<Option<Vec<Value>>>()
        });
        let heap = &mut machine.world_mut().heap;
        heap.reported.clear();
        match registers.filter(|_| heap.steps() + 1 == next.start.steps && heap.last_identity() == next.identity) {
            Some(registers) => {
                machine.start(next.function, &registers);
                self.tape.wind_to(next.tape);
                self.cursor = Cursor::between_points(machine);
                self.copy_if_due(machine, DENSE);
                true
            }
            None => {
                let later = self.checkpoints.first_from(next.start).map(Checkpoint::time);
                self.has_strayed |= later != Some(next.start);
                later.is_some_and(|time| self.restore(machine, |it| it.time() <= time).is_some())
            }
        }
    }
}

/// The step at which the replay of a run must be cut short, and the last point that it may reach.
fn limits(run: &Recorded) -> (u64, Time) {
    match run.end {
        None => (u64::MAX, Time::END),
        Some(end) if !matches!(end.how, Ending::Stopped(_)) => (end.time.steps + 1, Time::END),
        Some(end) => (end.time.steps + u64::from(end.time.points > 0), end.time),
    }
}

impl Cursor {
    #[inline]
    fn pass(&mut self, machine: &Machine, point: Point) {
        let (heap, depth) = (&machine.world().heap, machine.depth());
        let points = if heap.steps() == self.time.steps { self.time.points + 1 } else { 1 };
        self.is_notable = match point {
            Point::Statement => true,
            Point::Return => depth < self.depth,
            Point::Raise => {
                let raised = machine.raised().map_or(0, |exception| heap.identity(exception));
                std::mem::replace(&mut self.raised, raised) != raised
                    && machine.activations().any(|it| machine.code.is_users(it.address))
            }
        };
        (self.time, self.depth) = (Time { steps: heap.steps(), points }, depth);
    }
}
