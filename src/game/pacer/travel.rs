//! Takes a game back to a frame that it has played, and has it go on from there.

use super::{Pacer, State};
use crate::diagnostic::words;
use crate::engine::Session;
use crate::game::Halt;

/// Where a paused game has been asked to go.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Step,
    /// So many milliseconds, and at least a frame.
    Back(u64),
    To(u64),
}

impl Pacer {
    pub(super) fn travel(&mut self, session: &mut Session, wish: Move) -> Result<(), Halt> {
        // An entry that is paused in the debugger would be lost with its world.
        if session.machine().is_running() {
            return Ok(());
        }
        let time = self.scene.as_ref().map_or(0, |scene| scene.time);
        let is_replayed = self.visited.is_some() && self.visited < self.past.last() && !self.game.keys.has_press();
        // With a key pressed, the next frame is a new one.
        if matches!(wish, Move::Step) && !is_replayed {
            return self.step(session);
        }
        let Some(last) = self.past.last() else {
            self.tell_loss();
            return Ok(());
        };
        let here = self.visited.unwrap_or(last);
        let index = match wish {
            Move::Step => self.past.after(here),
            // The frame that was cut short isn't kept, so the last one is a step back already.
            Move::Back(0) if self.was_cut_short => last,
            Move::Back(milliseconds) => {
                self.past.index_at(time.saturating_sub(milliseconds)).min(self.past.before(here))
            }
            Move::To(time) => self.past.index_at(time),
        };
        if index == 0 {
            self.tell_loss();
        }
        self.visit(session, index)
    }

    fn tell_loss(&mut self) {
        let notice =
            words!("What came before this has been forgotten.", "Lo que pasó antes de esto ya no está guardado.");
        self.game.notices.extend(self.past.take_loss().then_some(notice));
    }

    /// Plays the frames up to one again, in silence, from the copy of the world before them.
    fn visit(&mut self, session: &mut Session, index: usize) -> Result<(), Halt> {
        (self.visited, self.was_cut_short, self.told) = (Some(index), false, None);
        let mut scene = None;
        let repeated = self.past.leading_to(index).try_for_each(|frame| {
            frame.world.iter().for_each(|world| session.restore(world.clone()));
            self.game.keys.held.clone_from(&frame.held);
            self.game.repeat(session, &frame.input).map(|seen| scene = seen)
        });
        // The keys that were down then aren't now.
        self.game.keys.drop_waiting();
        match repeated.map(|()| scene).transpose() {
            Some(frame) => self.show(session, frame),
            None => Ok(()),
        }
    }

    /// What came after the frame that is being visited never happened, though a recording will play it again.
    pub(super) fn leave_past(&mut self) {
        let Some(index) = self.visited.take() else { return };
        let undone = self.past.cut_after(index);
        self.game.recorder.iter_mut().for_each(|recorder| recorder.take_back(undone.len()));
        if let Some(replay) = &mut self.game.replay {
            undone.into_iter().rev().for_each(|input| replay.push_front(input));
        }
    }

    pub(super) fn ask_to_move(&mut self, wish: Move) {
        if self.state != State::Debugging {
            self.stand_still(State::Paused);
            // Of a slider that is being dragged, only where it is now matters.
            self.moves.retain(|_| !matches!(wish, Move::To(_)));
            self.moves.push_back(wish);
        }
    }
}
