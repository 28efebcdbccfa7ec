//! Takes a game back to a frame that it has played, and has it go on from there.

use super::{Pacer, State};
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
        let time = self.scene.as_ref().map_or(0, |scene| scene.time);
        let Some(last) = self.past.last() else {
            return if matches!(wish, Move::Step) { self.step(session) } else { Ok(()) };
        };
        let index = match (wish, self.visited) {
            // With a key pressed, the next frame is a new one.
            (Move::Step, Some(visited)) if visited < last && !self.game.keys.has_press() => visited + 1,
            (Move::Step, _) => return self.step(session),
            // The frame that was cut short isn't kept, so the last one is a step back already.
            (Move::Back(0), None) if self.was_cut_short => last,
            (Move::Back(milliseconds), visited) => {
                self.past.index_at(time.saturating_sub(milliseconds)).min(visited.unwrap_or(last).saturating_sub(1))
            }
            (Move::To(time), _) => self.past.index_at(time),
        };
        self.visit(session, index)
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
