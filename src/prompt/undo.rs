//! Keeps a copy of the world from before each entry that changed it, within a bound, and goes back to them.

use std::collections::VecDeque;

use super::Prompt;
use crate::engine::Session;
use crate::engine::changes::has_changed;
use crate::engine::classroom::Exercise;
use crate::program::Scope;
use crate::vm::World;

/// What all the copies together may take. The classroom's world fits in it many thousands of times.
pub const MAX_UNDO_BYTES: usize = 256 << 20;

/// Allocators give a larger block than this back to the system.
const LARGEST_HOLE_BYTES: usize = 32 << 20;

pub(super) struct History {
    /// Oldest first.
    moments: VecDeque<Moment>,
    bytes: usize,
    pub(super) max_bytes: usize,
    /// Whether some moment was dropped, or never kept, for lack of room.
    is_cut: bool,
    /// While a board is open no moment is kept, since the whole spell is undone at once.
    pub(super) is_paused: bool,
}

/// How everything stood before an entry or a spell on the board.
pub(super) struct Moment {
    world: World,
    scope: Scope,
    records: usize,
    board: Option<&'static Exercise>,
    /// What was typed next.
    text: String,
}

/// What came of asking to undo.
#[derive(Debug, PartialEq, Eq)]
pub enum Undone {
    /// The world is as it was before this was typed.
    Before(String),
    /// The world is as it started.
    Nothing,
    /// Earlier worlds didn't fit in [`MAX_UNDO_BYTES`].
    Forgotten,
    /// A board is open.
    NotOnBoard,
}

impl Default for History {
    fn default() -> Self {
        Self { moments: VecDeque::new(), bytes: 0, max_bytes: MAX_UNDO_BYTES, is_cut: false, is_paused: false }
    }
}

impl Moment {
    /// A dropped copy leaves a hole that the later and larger ones don't fit in, so room is counted for that too.
    fn bytes(&self) -> usize {
        let own = size_of::<Self>() + self.world.bytes() + self.text.len();
        own + own.min(LARGEST_HOLE_BYTES)
    }
}

impl Prompt {
    /// Goes back to before the last entry that changed the world or defined something.
    pub fn undo(&mut self, session: &mut Session) -> Undone {
        if self.history.is_paused {
            return Undone::NotOnBoard;
        }
        let Some(moment) = self.history.moments.pop_back() else {
            return if self.history.is_cut { Undone::Forgotten } else { Undone::Nothing };
        };
        self.history.bytes -= moment.bytes();
        Undone::Before(self.go_back(session, moment))
    }

    /// Answers what had been typed at that moment.
    pub(super) fn go_back(&mut self, session: &mut Session, moment: Moment) -> String {
        session.restore(moment.world);
        session.forget_from(moment.scope);
        self.records.truncate(moment.records);
        (self.board, self.last_trace) = (moment.board, None);
        moment.text
    }

    /// The present, unless it is not to be kept.
    pub(super) fn moment(&mut self, session: &mut Session, text: &str) -> Option<Moment> {
        if self.history.is_paused {
            return None;
        }
        session.collect();
        if session.world().bytes() > self.history.max_bytes {
            self.history.is_cut = true;
            return None;
        }
        let (world, scope) = (session.world().clone(), self.scope(session.program()));
        Some(Moment { world, scope, records: self.records.len(), board: self.board, text: text.to_owned() })
    }

    /// Keeps a moment if anything has changed since, and drops the oldest ones to make room.
    pub(super) fn remember(&mut self, session: &mut Session, moment: Option<Moment>, has_defined: bool) {
        let Some(moment) = moment.filter(|it| has_defined || has_changed(session, &it.world)) else { return };
        let history = &mut self.history;
        history.bytes += moment.bytes();
        history.moments.push_back(moment);
        while history.bytes > history.max_bytes
            && let Some(oldest) = history.moments.pop_front()
        {
            history.bytes -= oldest.bytes();
            history.is_cut = true;
        }
    }
}
