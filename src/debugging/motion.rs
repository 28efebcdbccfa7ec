//! Moves a paused run: the three steps, going on, and going back.

use super::breakpoints::{Breakpoint, Hit};
use super::replay::Reached;
use super::timeline::{Cursor, Ending, Time};
use super::{Debugger, Reason};
use crate::vm::{Machine, Point, Stop, Thrown, Value};

/// Past this many steps in a row, going back no longer undoes each as a whole.
const MAX_TRAIL: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// To the next thing that happens in the user's code.
    Step,
    /// To the next statement of this method or block, or back to its sender.
    Next,
    /// Back to the sender.
    Out,
    Continue,
    /// Goes on with the motion that an interruption cut short.
    Resume,
    /// Undoes the last step or, if the run didn't get here by one, goes to the last thing that happened.
    Back,
    /// Back to the last breakpoint, or to the start.
    Rewind,
}

pub enum Moved {
    Paused,
    Ended(Result<Value, Thrown>),
}

/// How deep a statement is: in calls, and then in the blocks that are compiled as loops.
type Level = (usize, u16);

#[derive(Clone, Copy, Default)]
pub(super) enum Goal {
    #[default]
    None,
    Soonest(Reason),
    /// A statement no deeper than this, or a return to a shallower call.
    Within(Level),
    /// Anything in a call that is less deep.
    Shallower(usize),
}

impl Goal {
    pub fn enter_another_run(&mut self) {
        if let Self::Within(_) | Self::Shallower(_) = self {
            *self = Self::Soonest(Reason::Step);
        }
    }

    fn reason(self, machine: &Machine, point: Point) -> Option<Reason> {
        match (self, point) {
            (Self::Soonest(_), Point::Raise) => Some(Reason::Raised),
            (Self::Soonest(reason), _) => Some(reason),
            (Self::Within(limit), Point::Statement) => (level(machine)? <= limit).then_some(Reason::Step),
            (_, Point::Raise) | (Self::None, _) => None,
            (Self::Within((depth, _)) | Self::Shallower(depth), _) => (machine.depth() < depth).then_some(Reason::Step),
        }
    }
}

/// That of the statement that a run is about to start.
fn level(machine: &Machine) -> Option<Level> {
    let here = machine.code.statements_at(machine.address());
    here.last().filter(|_| machine.point() == Some(Point::Statement)).map(|it| (machine.depth(), it.loops))
}

impl Debugger {
    /// The run must be paused.
    pub fn go(&mut self, machine: &mut Machine, motion: Motion) -> Moved {
        // An exception may be raised deep in the library, and steps count from the user's call.
        let library = machine.activations().take_while(|it| !machine.code.is_users(it.address)).count();
        let (now, depth) = (self.timeline.cursor().time, machine.depth() - library);
        self.goal = match (motion, level(machine)) {
            (Motion::Back | Motion::Rewind, _) => return self.go_backwards(machine, motion),
            (Motion::Resume, _) => self.goal,
            (Motion::Continue, _) => Goal::None,
            (Motion::Step, _) => Goal::Soonest(Reason::Step),
            (Motion::Next, level) => Goal::Within(level.unwrap_or((depth, u16::MAX))),
            (Motion::Out, Some((_, loops @ 1..))) => Goal::Within((depth, loops - 1)),
            (Motion::Out, _) => Goal::Shallower(depth),
        };
        match motion {
            Motion::Resume => {}
            Motion::Continue => self.trail.clear(),
            _ if self.trail.len() == MAX_TRAIL => drop(self.trail.splice(.., [now])),
            _ => self.trail.push(now),
        }
        self.go_forwards(machine).map_or(Moved::Paused, Moved::Ended)
    }

    /// Ends the paused run where it is.
    pub fn stop(&mut self, machine: &mut Machine) -> Thrown {
        // Earlier runs have been told of as done, so they stay done.
        if self.timeline.cursor().time < self.timeline.last_start() {
            self.timeline.seek(machine, self.timeline.last_start());
        }
        (self.goal, self.news) = (Goal::None, None);
        self.timeline.abandon(machine)
    }

    /// Pauses at where something that ran since [`Self::begin_statement`] went wrong, and answers whether it could.
    pub fn revisit_failure(&mut self, machine: &mut Machine) -> bool {
        let (reason, time) = match self.timeline.return_to_failure(self.latest_start) {
            None => return false,
            Some(Ending::Raised(exception)) => (Reason::Uncaught, self.timeline.first_raise(machine, exception)),
            Some(Ending::Stopped(stop)) => (Reason::Stopped(stop), self.last_notable(machine, Time::END)),
            Some(Ending::Answered(_) | Ending::Traced) => (Reason::Step, self.last_notable(machine, Time::END)),
        };
        time.is_some_and(|time| self.pause_back_at(machine, time, reason))
    }

    /// Answers how the run ended, unless it is paused.
    pub(super) fn go_forwards(&mut self, machine: &mut Machine) -> Option<Result<Value, Thrown>> {
        let (start, reported) = (self.timeline.cursor().time, machine.world().heap.reported.len());
        let mut last_interruption = None;
        loop {
            let Self { timeline, breakpoints, goal, catches, .. } = self;
            let mut reason = None;
            let reached = timeline.advance(machine, |machine, cursor| {
                reason = match machine.point() {
                    None => {
                        goal.enter_another_run();
                        None
                    }
                    Some(point) => caught(breakpoints, catches.every_exception, machine, cursor)
                        .or_else(|| goal.reason(machine, point).filter(|_| cursor.is_notable)),
                };
                reason.is_some()
            });
            let Cursor { time, .. } = self.timeline.cursor();
            let result = match reached {
                Reached::Wanted => {
                    (self.goal, self.news) = (Goal::None, reason);
                    return None;
                }
                Reached::End(result) => result,
                Reached::Nothing => Err(self.timeline.abandon(machine)),
                Reached::Interruption(thrown) => {
                    let is_stuck = last_interruption.replace(time) == Some(time);
                    if !self.catches.stops || is_stuck || !self.timeline.seek(machine, time) {
                        let result = Err(thrown);
                        self.timeline.close(machine, &result);
                        return Some(result);
                    }
                    self.timeline.reopen();
                    if super::calls::calls(machine, 0).next().is_some() {
                        self.news = Some(Reason::Stopped(Stop::Interrupted));
                        return None;
                    }
                    self.goal = Goal::Soonest(Reason::Stopped(Stop::Interrupted));
                    continue;
                }
            };
            return (!self.pause_at_trouble(machine, &result, start, reported)).then_some(result);
        }
    }

    /// Goes back to what went wrong in the run that has just ended, unless that was no later than `start`.
    fn pause_at_trouble(
        &mut self,
        machine: &mut Machine,
        result: &Result<Value, Thrown>,
        start: Time,
        reported: usize,
    ) -> bool {
        let (heap, last) = (&machine.world().heap, self.timeline.cursor().time);
        let exception = match *result {
            Err(Thrown::Stopped(stop, _)) => {
                let is_caught = self.catches.stops && stop == Stop::OutOfMemory && last > start;
                return is_caught && self.pause_back_at(machine, last, Reason::Stopped(stop));
            }
            Err(Thrown::Exception(exception)) => Some(exception),
            Ok(_) => heap.reported.get(reported).copied(),
        };
        let Some(identity) = exception.filter(|_| self.catches.uncaught).map(|it| heap.identity(it)) else {
            return false;
        };
        let raise = self.timeline.excursion(machine, |timeline, machine| {
            let time = timeline.first_raise(machine, identity);
            time.filter(|&time| time > start && super::calls::calls(machine, 0).next().is_some())
        });
        raise.is_some_and(|time| self.pause_back_at(machine, time, Reason::Uncaught))
    }

    fn pause_back_at(&mut self, machine: &mut Machine, time: Time, reason: Reason) -> bool {
        let is_there = self.timeline.seek(machine, time);
        if is_there {
            self.timeline.reopen();
            (self.goal, self.news) = (Goal::None, Some(reason));
        }
        is_there
    }

    fn go_backwards(&mut self, machine: &mut Machine, motion: Motion) -> Moved {
        let now = self.timeline.cursor().time;
        let earliest = self.timeline.earliest().unwrap_or(Time::END);
        let edge = if self.timeline.has_forgotten && earliest > self.floor { Reason::Forgotten } else { Reason::Start };
        let (mut time, mut reason) = (None, Reason::Step);
        if earliest > now {
            reason = edge;
        } else if motion == Motion::Back {
            time = self.trail.pop().filter(|&it| (earliest..now).contains(&it));
            time = time.or_else(|| self.last_notable(machine, now));
            reason = if time.is_some() { reason } else { edge };
        } else {
            let Self { timeline, breakpoints, catches, floor, .. } = self;
            let (mut first, mut last_reason) = (now, None);
            let found = timeline.search_back(machine, *floor..now, |machine, cursor| {
                first = if cursor.is_notable { first.min(cursor.time) } else { first };
                let reason = caught(breakpoints, catches.every_exception, machine, cursor);
                last_reason = reason.or(last_reason);
                reason.is_some()
            });
            (time, reason) = match (found, last_reason) {
                (Ok(Some(time)), Some(reason)) => (Some(time), reason),
                (Ok(_), _) => (Some(first), edge),
                (Err(_), _) => (Some(first), Reason::Stopped(Stop::Interrupted)),
            };
            self.trail.clear();
        }
        if earliest <= now && !self.timeline.seek(machine, time.unwrap_or(now)) && !self.timeline.seek(machine, now) {
            return Moved::Ended(Err(self.timeline.abandon(machine)));
        }
        (self.goal, self.news) = (Goal::None, Some(reason));
        Moved::Paused
    }

    /// It leaves the machine anywhere.
    fn last_notable(&mut self, machine: &mut Machine, before: Time) -> Option<Time> {
        let range = self.floor..before;
        self.timeline.deafly(|it| it.search_back(machine, range, |_, cursor| cursor.is_notable)).ok().flatten()
    }
}

/// Why a point stops a run whichever way it is going, if it does.
#[inline]
fn caught(breakpoints: &mut [Breakpoint], exceptions: bool, machine: &mut Machine, cursor: Cursor) -> Option<Reason> {
    match machine.point()? {
        Point::Statement => {
            let Hit { number, is_in_doubt } = breakpoints.iter_mut().find_map(|it| it.hit(machine))?;
            Some(if is_in_doubt { Reason::BadCondition(number) } else { Reason::Breakpoint(number) })
        }
        Point::Raise => (exceptions && cursor.is_notable).then_some(Reason::Raised),
        Point::Return => None,
    }
}
