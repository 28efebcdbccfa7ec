//! Keeps how the world stood before each entry that changed it, within a bound, and goes back there and forth again.

use std::collections::VecDeque;

use super::{Prompt, Record};
use crate::engine::Session;
use crate::engine::changes::has_changed;
use crate::engine::classroom::Exercise;
use crate::game;
use crate::program::{Forgotten, Scope};
use crate::vm::{Difference, World};

/// What all the copies together may take.
pub const MAX_UNDO_BYTES: usize = 256 << 20;

/// Allocators give a larger block than this back to the system.
const LARGEST_HOLE_BYTES: usize = 32 << 20;

pub(super) struct History {
    /// Oldest first.
    moments: VecDeque<Moment>,
    /// That of the latest moment.
    world: World,
    /// What takes it back to each of the others, oldest first.
    differences: VecDeque<Difference>,
    /// The steps that have been undone since the last change, the latest last.
    undone: Vec<Redo>,
    /// What the moments, the differences and the undone steps take.
    bytes: usize,
    pub(super) max_bytes: usize,
    /// Whether some moment was dropped, or never kept, for lack of room.
    is_cut: bool,
    /// While `:game` has the terminal no moment is kept, since the whole spell is undone at once.
    pub(super) is_paused: bool,
    /// How many records there were when a key was last pressed on a board, unless a step has been undone since.
    played_at: Option<usize>,
    jumps: usize,
    /// Goes up whenever a moment is added or taken back.
    serial: usize,
}

/// How everything but the world stood before an entry or a spell on the board.
struct Moment {
    scope: Scope,
    records: usize,
    board: Option<&'static Exercise>,
    /// What came next.
    step: Step,
}

/// Stands for a moment that has been kept before knowing whether anything will change.
pub(super) struct Mark {
    serial: usize,
}

/// How everything stood before a step was undone.
struct Redo {
    world: World,
    after: Moment,
    records: Vec<Record>,
    names: Forgotten,
}

/// What is undone at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// An entry or a command, as it was typed.
    Typed(String),
    /// All that was played between two entries.
    Play,
}

/// What came of asking to undo or to redo.
#[derive(Debug, PartialEq, Eq)]
pub enum Undone {
    /// The world is as it was before this step.
    Before(Step),
    After(Step),
    NothingToRedo,
    /// The world is as it started.
    Nothing,
    /// Earlier worlds didn't fit in [`MAX_UNDO_BYTES`].
    Forgotten,
    /// A board is open.
    NotOnBoard,
}

impl Default for History {
    fn default() -> Self {
        Self {
            moments: VecDeque::new(),
            world: World::default(),
            differences: VecDeque::new(),
            bytes: 0,
            max_bytes: MAX_UNDO_BYTES,
            is_cut: false,
            is_paused: false,
            undone: Vec::new(),
            played_at: None,
            jumps: 0,
            serial: 0,
        }
    }
}

/// A dropped copy leaves a hole that the later and larger ones don't fit in, so room is counted for that too.
fn room(bytes: usize) -> usize {
    bytes + bytes.min(LARGEST_HOLE_BYTES)
}

impl Moment {
    fn bytes(&self) -> usize {
        room(size_of::<(Self, Difference)>() + if let Step::Typed(text) = &self.step { text.len() } else { 0 })
    }
}

impl Redo {
    fn bytes(&self) -> usize {
        self.after.bytes() + room(self.world.bytes())
    }
}

impl History {
    /// Drops the oldest moments to make room, and then the steps that are furthest from being redone.
    fn keep_within_bound(&mut self) {
        while self.bytes + room(self.world.bytes()) > self.max_bytes {
            if let Some(oldest) = self.moments.pop_front() {
                self.is_cut = true;
                self.bytes -= oldest.bytes();
                match self.differences.pop_front() {
                    Some(difference) => self.bytes -= room(difference.bytes()),
                    None => self.world = World::default(),
                }
            } else if self.undone.is_empty() {
                return;
            } else {
                self.bytes -= self.undone.remove(0).bytes();
            }
        }
    }

    fn push(&mut self, moment: Moment, world: &World) -> Mark {
        let difference = self.world.catch_up(world);
        if !self.moments.is_empty() {
            self.bytes += room(difference.bytes());
            self.differences.push_back(difference);
        }
        self.bytes += moment.bytes();
        self.moments.push_back(moment);
        self.serial += 1;
        Mark { serial: self.serial }
    }

    fn pop(&mut self) -> Option<Moment> {
        let moment = self.moments.pop_back()?;
        self.bytes -= moment.bytes();
        self.serial += 1;
        if let Some(difference) = self.differences.pop_back() {
            self.bytes -= room(difference.bytes());
            self.world.fall_back(difference);
        }
        Some(moment)
    }

    fn is_latest(&self, mark: &Mark) -> bool {
        mark.serial == self.serial && !self.moments.is_empty()
    }

    fn forget_undone(&mut self) {
        self.bytes -= self.undone.drain(..).map(|redo| redo.bytes()).sum::<usize>();
    }
}

impl Prompt {
    /// Goes back to before the last entry that changed the world or defined something, or the last spell of play.
    pub fn undo(&mut self, session: &mut Session) -> Undone {
        if self.history.is_paused {
            return Undone::NotOnBoard;
        }
        let Some(Moment { step, records, .. }) = self.history.moments.back() else {
            return if self.history.is_cut { Undone::Forgotten } else { Undone::Nothing };
        };
        let (step, records) = (step.clone(), *records);
        let shown = self.board.filter(|_| game::is_started(session));
        let after = self.present(session, step.clone()).map(|after| (after, session.world().clone()));
        let records = self.records.split_off(records);
        match after.zip(self.go_back(session)) {
            Some(((after, world), names)) => {
                self.history.bytes += self.history.undone.push_mut(Redo { world, after, records, names }).bytes();
            }
            None => self.history.forget_undone(),
        }
        self.history.keep_within_bound();
        shown.into_iter().for_each(|exercise| self.keep_board_open(session, exercise));
        Undone::Before(step)
    }

    /// Takes the last [`Self::undo`] back, unless something has changed since. Nothing runs again.
    pub fn redo(&mut self, session: &mut Session) -> Undone {
        if self.history.is_paused {
            return Undone::NotOnBoard;
        }
        let Some(redo) = self.history.undone.pop() else { return Undone::NothingToRedo };
        self.history.bytes -= redo.bytes();
        let Redo { world, after, records, names } = redo;
        let shown = self.board.filter(|_| game::is_started(session));
        self.mark(session, after.step.clone());
        self.history.keep_within_bound();
        self.jump(session, world, after.board);
        session.machine_mut().recall(names);
        self.records.extend(records);
        shown.into_iter().for_each(|exercise| self.keep_board_open(session, exercise));
        Undone::After(after.step)
    }

    /// How many times the world has been replaced by another of its own history.
    pub fn jumps(&self) -> usize {
        self.history.jumps
    }

    /// Says that a key on a board is about to change the world. The first since an entry starts a step of its own.
    pub fn note_play(&mut self, session: &mut Session) {
        if !self.history.is_paused && self.history.played_at != Some(self.records.len()) {
            self.history.forget_undone();
            self.mark(session, Step::Play);
            self.history.keep_within_bound();
            if !matches!(self.records.last(), Some(Record::Spell)) {
                self.records.push(Record::Spell);
            }
            self.history.played_at = Some(self.records.len());
        }
    }

    /// Keeps the present, before a step. [`Self::settle`] or [`Self::cancel`] says what came of that.
    pub(super) fn mark(&mut self, session: &mut Session, step: Step) -> Option<Mark> {
        self.present(session, step).map(|moment| self.history.push(moment, session.world()))
    }

    /// Lets a moment go, unless something has changed since.
    pub(super) fn settle(&mut self, session: &mut Session, mark: Option<Mark>, has_defined: bool) {
        let is_latest = mark.is_some_and(|mark| self.history.is_latest(&mark));
        if is_latest && !has_defined && !has_changed(session, &self.history.world) {
            self.history.pop();
        } else {
            self.history.forget_undone();
            self.history.keep_within_bound();
        }
    }

    /// Goes back to a moment, as if its step had never been taken.
    pub(super) fn cancel(&mut self, session: &mut Session, mark: Option<Mark>) {
        if mark.is_some_and(|mark| self.history.is_latest(&mark)) {
            self.go_back(session);
        }
    }

    fn go_back(&mut self, session: &mut Session) -> Option<Forgotten> {
        let (world, moment) = (self.history.world.clone(), self.history.pop()?);
        self.jump(session, world, moment.board);
        self.records.truncate(moment.records);
        Some(session.machine_mut().forget_from(moment.scope))
    }

    fn jump(&mut self, session: &mut Session, world: World, board: Option<&'static Exercise>) {
        session.restore(world);
        (self.board, self.last_trace, self.history.played_at) = (board, None, None);
        self.history.jumps += 1;
    }

    /// Nothing if it is not to be kept.
    fn present(&mut self, session: &mut Session, step: Step) -> Option<Moment> {
        if self.history.is_paused {
            return None;
        }
        // Collecting costs several times what copying does, so a little garbage is copied with the rest.
        // A large world is always collected, since the last entry may have let most of it go.
        let bytes = session.world().bytes();
        if session.heap().new_bytes() > bytes / 8 || bytes > self.history.max_bytes / 16 {
            session.collect();
        }
        if session.world().bytes() > self.history.max_bytes {
            self.history.is_cut = true;
            return None;
        }
        Some(Moment { scope: self.scope(session.program()), records: self.records.len(), board: self.board, step })
    }
}
