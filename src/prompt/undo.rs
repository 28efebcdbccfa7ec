//! Keeps a copy of the world from before each entry that changed it, within a bound, and goes back to them and
//! forth again.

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

/// A larger world is always collected before it is copied, since the last entry may have let most of it go.
const SMALL_WORLD_BYTES: usize = 1 << 20;

pub(super) struct History {
    /// Oldest first.
    moments: VecDeque<Moment>,
    /// The steps that have been undone since the last change, the latest last.
    undone: Vec<Redo>,
    bytes: usize,
    pub(super) max_bytes: usize,
    /// Whether some moment was dropped, or never kept, for lack of room.
    is_cut: bool,
    /// While `:game` has the terminal no moment is kept, since the whole spell is undone at once.
    pub(super) is_paused: bool,
    /// How many records there were when a key was last pressed on a board, unless a step has been undone since.
    played_at: Option<usize>,
    jumps: usize,
}

/// How everything stood before an entry or a spell on the board.
pub(super) struct Moment {
    world: World,
    /// While a later moment is kept, its world is subtracted from this one.
    difference: Option<Difference>,
    scope: Scope,
    records: usize,
    board: Option<&'static Exercise>,
    /// What came next.
    step: Step,
}

/// How everything stood before a step was undone.
struct Redo {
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
            bytes: 0,
            max_bytes: MAX_UNDO_BYTES,
            is_cut: false,
            is_paused: false,
            undone: Vec::new(),
            played_at: None,
            jumps: 0,
        }
    }
}

impl Moment {
    /// A dropped copy leaves a hole that the later and larger ones don't fit in, so room is counted for that too.
    fn bytes(&self) -> usize {
        let world = self.world.bytes() + self.difference.as_ref().map_or(0, Difference::bytes);
        let own = size_of::<Self>() + world + if let Step::Typed(text) = &self.step { text.len() } else { 0 };
        own + own.min(LARGEST_HOLE_BYTES)
    }
}

impl History {
    /// Drops the oldest moments to make room, and then the steps that are furthest from being redone.
    fn keep_within_bound(&mut self) {
        while self.bytes > self.max_bytes {
            let oldest = self.moments.pop_front().inspect(|_| self.is_cut = true);
            let Some(dropped) = oldest.or_else(|| (!self.undone.is_empty()).then(|| self.undone.remove(0).after))
            else {
                return;
            };
            self.bytes -= dropped.bytes();
        }
    }

    fn push(&mut self, moment: Moment) {
        self.change_last(|last| last.difference = Some(last.world.subtract(&moment.world)));
        self.bytes += moment.bytes();
        self.moments.push_back(moment);
        self.keep_within_bound();
    }

    fn pop(&mut self) -> Option<Moment> {
        let moment = self.moments.pop_back()?;
        self.bytes -= moment.bytes();
        self.change_last(|last| _ = last.difference.take().map(|it| it.restore(&mut last.world, &moment.world)));
        Some(moment)
    }

    fn change_last(&mut self, change: impl FnOnce(&mut Moment)) {
        if let Some(last) = self.moments.back_mut() {
            self.bytes -= last.bytes();
            change(last);
            self.bytes += last.bytes();
        }
    }

    fn forget_undone(&mut self) {
        self.bytes -= self.undone.drain(..).map(|redo| redo.after.bytes()).sum::<usize>();
    }
}

impl Prompt {
    /// Goes back to before the last entry that changed the world or defined something, or the last spell of play.
    pub fn undo(&mut self, session: &mut Session) -> Undone {
        if self.history.is_paused {
            return Undone::NotOnBoard;
        }
        let Some(moment) = self.history.pop() else {
            return if self.history.is_cut { Undone::Forgotten } else { Undone::Nothing };
        };
        let (step, shown) = (moment.step.clone(), self.board.filter(|_| game::is_started(session)));
        let after = self.present(session, step.clone());
        let records = self.records.split_off(moment.records);
        let names = self.go_back(session, moment);
        match after {
            Some(after) => {
                self.history.bytes += after.bytes();
                self.history.undone.push(Redo { after, records, names });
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
        let Some(Redo { after, records, names }) = self.history.undone.pop() else { return Undone::NothingToRedo };
        self.history.bytes -= after.bytes();
        let shown = self.board.filter(|_| game::is_started(session));
        self.present(session, after.step.clone()).into_iter().for_each(|before| self.history.push(before));
        self.jump(session, after.world, after.board);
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
            self.present(session, Step::Play).into_iter().for_each(|before| self.history.push(before));
            if !matches!(self.records.last(), Some(Record::Spell)) {
                self.records.push(Record::Spell);
            }
            self.history.played_at = Some(self.records.len());
        }
    }

    pub(super) fn go_back(&mut self, session: &mut Session, moment: Moment) -> Forgotten {
        self.jump(session, moment.world, moment.board);
        self.records.truncate(moment.records);
        session.machine_mut().forget_from(moment.scope)
    }

    /// The present, before something that was typed.
    pub(super) fn moment(&mut self, session: &mut Session, text: &str) -> Option<Moment> {
        self.present(session, Step::Typed(text.to_owned()))
    }

    /// Keeps a moment if anything has changed since.
    pub(super) fn remember(&mut self, session: &mut Session, moment: Option<Moment>, has_defined: bool) {
        if moment.as_ref().is_none_or(|it| has_defined || has_changed(session, &it.world)) {
            self.history.forget_undone();
            moment.into_iter().for_each(|moment| self.history.push(moment));
        }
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
        if session.heap().new_bytes() > session.world().bytes() / 8 || session.world().bytes() > SMALL_WORLD_BYTES {
            session.collect();
        }
        if session.world().bytes() > self.history.max_bytes {
            self.history.is_cut = true;
            return None;
        }
        let (world, scope) = (session.world().clone(), self.scope(session.program()));
        Some(Moment { world, difference: None, scope, records: self.records.len(), board: self.board, step })
    }
}
