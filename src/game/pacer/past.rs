//! A game's last minutes: a copy of the world now and then, and what each frame after it was given.

use std::collections::VecDeque;

use serde::Serialize;

use crate::engine::Session;
use crate::game::Key;
use crate::game::recording::FrameInput;
use crate::vm::World;

/// How far back a game can go, on its own clock.
pub(super) const KEPT_MS: u64 = 120_000;
/// What all of it may take. A larger world is copied less often, and takes longer to go back to.
pub(super) const MAX_BYTES: usize = 128 << 20;
const SHORTEST_STRETCH_MS: u64 = 500;

/// The times of the first and of the last frame that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Span {
    pub start: u64,
    pub end: u64,
}

/// A frame that has been played.
pub(super) struct Played {
    pub input: FrameInput,
    /// On the game's clock, at its end.
    pub time: u64,
    pub held: Vec<Key>,
    /// How the world was before it. The oldest frame always has one.
    pub world: Option<World>,
}

#[derive(Default)]
pub(super) struct Past {
    frames: VecDeque<Played>,
    bytes: usize,
    has_forgotten: bool,
    /// When the world is next to be copied. Nothing if it no longer follows from the frames.
    copy_due: Option<u64>,
}

impl Played {
    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.input.readings[..]) + 2 * size_of_val(&self.input.keys[..]);
        size_of::<Self>() + lists + self.world.as_ref().map_or(0, World::bytes)
    }
}

impl Past {
    pub fn span(&self) -> Option<Span> {
        Some(Span { start: self.frames.front()?.time, end: self.frames.back()?.time })
    }

    pub fn last(&self) -> Option<usize> {
        self.frames.len().checked_sub(1)
    }

    /// The last frame that had ended by a time, or else the first.
    pub fn index_at(&self, time: u64) -> usize {
        self.frames.partition_point(|frame| frame.time <= time).saturating_sub(1)
    }

    /// The frame before one. A look after an entry counts as part of the frame that it follows.
    pub fn before(&self, index: usize) -> usize {
        self.frames.range(..=index).rposition(|frame| frame.input.ms.is_some()).unwrap_or(0).saturating_sub(1)
    }

    pub fn after(&self, index: usize) -> usize {
        index + 1 + self.frames.iter().skip(index + 2).take_while(|frame| frame.input.ms.is_none()).count()
    }

    /// Whether there were frames before the first that is kept, unless that has been asked since.
    pub fn take_loss(&mut self) -> bool {
        std::mem::take(&mut self.has_forgotten)
    }

    /// The frames that lead to one, that included, from the nearest copy of the world.
    pub fn leading_to(&self, index: usize) -> impl Iterator<Item = &Played> {
        let start = self.frames.range(..=index).rposition(|frame| frame.world.is_some());
        self.frames.range(start.unwrap_or(0)..=index)
    }

    /// Says that something other than a whole frame may have changed the world.
    pub fn disturb(&mut self) {
        self.copy_due = None;
    }

    /// The copy of the world that the next frame is to keep, if one is due.
    pub fn copy(&mut self, session: &mut Session) -> Option<World> {
        let now = self.span().map_or(0, |span| span.end);
        if self.copy_due.is_some_and(|due| now < due) {
            return None;
        }
        session.collect();
        let bytes = session.world().bytes();
        self.copy_due = Some(now + SHORTEST_STRETCH_MS.max(KEPT_MS * bytes as u64 / (MAX_BYTES as u64 / 2)));
        if bytes > MAX_BYTES / 2 {
            self.forget(self.frames.len());
            return None;
        }
        Some(session.world().clone())
    }

    pub fn push(&mut self, frame: Played) {
        // `:undo` may have set the clock back.
        if self.span().is_some_and(|span| frame.time < span.end) {
            self.forget(self.frames.len());
            self.copy_due = None;
        }
        if self.frames.is_empty() && frame.world.is_none() {
            return;
        }
        let oldest_wanted = frame.time.saturating_sub(KEPT_MS);
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while let Some(second) = (1..self.frames.len()).find(|&index| self.frames[index].world.is_some())
            && (self.frames[second].time <= oldest_wanted || self.bytes > MAX_BYTES)
        {
            self.forget(second);
        }
        if self.bytes > MAX_BYTES {
            self.forget(self.frames.len());
        }
    }

    /// Drops the frames after one, and answers what they were given.
    pub fn cut_after(&mut self, index: usize) -> Vec<FrameInput> {
        self.disturb();
        let later = self.frames.drain(index + 1..).inspect(|frame| self.bytes -= frame.bytes());
        later.map(|frame| frame.input).collect()
    }

    fn forget(&mut self, count: usize) {
        self.has_forgotten = true;
        self.bytes -= self.frames.drain(..count).map(|frame| frame.bytes()).sum::<usize>();
    }
}
