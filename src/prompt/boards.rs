//! Spells on a board: sets an exercise's board up when it has to, and makes all that happens there one step to undo.

use super::undo::{Mark, Step};
use super::{Prompt, Record};
use crate::engine::classroom::Exercise;
use crate::engine::{Failure, Session};
use crate::game;
use crate::syntax::tree::{Expr, ExprKind, Item, Statement};
use crate::vm::Value;

/// The time from when a board opens until it closes.
#[must_use]
pub struct Spell {
    before: Option<Mark>,
    records: usize,
}

impl Prompt {
    /// The exercise whose board is set up, unless the game has been cleared since.
    pub fn board(&self, session: &mut Session) -> Option<&'static Exercise> {
        self.board.filter(|_| Self::has_visuals(session))
    }

    pub fn has_visuals(session: &mut Session) -> bool {
        let is_empty = |session: &mut Session| {
            let game = session.library_object("game")?;
            let visuals = session.send(game, "allVisuals", &[])?;
            session.send(visuals, "isEmpty", &[])
        };
        is_empty(session).is_ok_and(|answer| answer == Value::FALSE)
    }

    /// Starts a spell that a command asked for or, without one, that is part of the entry that started the game.
    pub fn begin_spell(&mut self, session: &mut Session, command: Option<&str>) -> Spell {
        let before = command.and_then(|command| self.mark(session, Step::Typed(command.to_owned())));
        self.history.is_paused = true;
        self.records.push(Record::Spell);
        Spell { before, records: self.records.len() }
    }

    /// Runs an exercise's program, unless its board is the one that is set up.
    pub fn set_board_up(&mut self, session: &mut Session, exercise: &'static Exercise) -> Result<(), Failure> {
        if self.board(session).is_none_or(|board| board.name != exercise.name) {
            self.board = None;
            exercise.start(session)?;
            self.board = Some(exercise);
        }
        Ok(())
    }

    /// A page that was showing an exercise goes on showing one, even in a world from before any board was opened.
    pub(super) fn keep_board_open(&mut self, session: &mut Session, shown: &'static Exercise) {
        if !game::is_started(session) {
            let exercise = self.board.take().unwrap_or(shown);
            // If it fails, the board is closed.
            let _ = self.set_board_up(session, exercise);
        }
    }

    pub fn end_spell(&mut self, session: &mut Session, spell: Spell) {
        self.history.is_paused = false;
        self.settle(session, spell.before, self.records.len() > spell.records);
    }

    /// Ends a spell whose board never opened, and leaves no trace of it.
    pub fn cancel_spell(&mut self, session: &mut Session, spell: Spell) {
        self.history.is_paused = false;
        self.records.truncate(spell.records - 1);
        self.cancel(session, spell.before);
    }
}

/// Whether it is `game.start()`, whose `false` would read as a refusal.
pub(super) fn is_game_start(item: &Item) -> bool {
    let Item::Statement(statement) = item else { return false };
    let Statement::Expression(Expr { kind: ExprKind::Send(send), .. }) = &**statement else { return false };
    matches!(send.receiver.kind, ExprKind::Reference(name) if name.as_str() == "game")
        && send.message.symbol.as_str() == "start"
}
