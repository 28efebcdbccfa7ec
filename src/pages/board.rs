//! Steps the game that the board's page shows, and tells each scene that looks different.

use std::time::Duration;

use serde_json::json;

use super::{FrontEnd, News, Page, Pages};
use crate::dialogue::{Dialogue, Tone};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{self, Control, Game, Halt, Pacer};
use crate::prompt::Prompt;
use crate::report::{self, Style};

pub struct Board {
    pacer: Pacer,
    /// Tells a page that its pictures and sounds may be another game's.
    opening: String,
    exercise: Option<&'static Exercise>,
    /// How many times the prompt had undone or redone a step when the board last followed it.
    jumps: Option<usize>,
}

impl<F: FrontEnd> Pages<F> {
    /// Shows the world's game in the stead of any other, with an exercise's pictures or else the project's.
    pub fn open_board(&mut self, session: &mut Session, exercise: Option<&'static Exercise>) -> Result<(), Halt> {
        let mut game = Game::open(session, self.front.choose_scenery(exercise))?;
        self.front.equip(&mut game);
        self.board = Some(Board {
            pacer: Pacer::new(game),
            opening: format!("{:x}", self.front.unique_number()),
            exercise,
            jumps: None,
        });
        Ok(())
    }

    pub fn close_board(&mut self) {
        self.board = None;
        self.front.tell(News::Board(json!({ "state": "closed", "opening": "", "scene": null })));
    }

    /// Whether a game is on the board, and hasn't been stopped.
    pub fn is_playing(&self) -> bool {
        self.board.as_ref().is_some_and(|board| !board.pacer.is_over())
    }

    /// Whether a game is on the board, and has been stopped.
    pub fn is_over(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.pacer.is_over())
    }

    /// Reads the files again, and shows the game that they start even if the last ones started none.
    pub fn restart(&mut self, session: &mut Session, dialogue: &mut Dialogue) {
        self.reload(false, session, dialogue);
        if self.board.is_none() && game::is_started(session) {
            self.reopen(session, None);
        }
        self.refresh(session, dialogue);
    }

    /// After `:undo` or `:redo`, the world may have another exercise's board, or none.
    pub(super) fn follow_undo(&mut self, session: &mut Session, dialogue: &Dialogue) {
        let (Some(board), jumps) = (&mut self.board, dialogue.prompt().jumps()) else { return };
        if board.jumps.replace(jumps).is_none_or(|known| known == jumps) {
            return;
        }
        let exercise = dialogue.prompt().board(session);
        if !game::is_started(session) && !Prompt::has_visuals(session) {
            self.close_board();
        } else if exercise.map(|it| it.name) != board.exercise.map(|it| it.name) {
            self.reopen(session, exercise);
            self.board.iter_mut().for_each(|board| board.jumps = Some(jumps));
        }
    }

    fn reopen(&mut self, session: &mut Session, exercise: Option<&'static Exercise>) {
        if let Err(halt) = self.open_board(session, exercise) {
            self.play(|_, _| Err(halt));
        }
    }

    pub(super) fn control(&mut self, control: Control, session: &mut Session, dialogue: &mut Dialogue) {
        if let Some(board) = &mut self.board {
            if board.pacer.is_play(&control) {
                dialogue.note_play(session);
            }
            board.pacer.control(control);
        }
    }

    pub(super) fn board_patience(&self) -> Option<Duration> {
        self.board.as_ref().filter(|_| self.front.is_watched(Page::Board))?.pacer.patience(self.front.now())
    }

    /// Runs the frame that is due. Answers whether one was.
    pub(super) fn step(&mut self, session: &mut Session) -> bool {
        let mut is_due = false;
        self.play(|pacer, now| {
            is_due = pacer.patience(now) == Some(Duration::ZERO);
            pacer.advance(session, now)
        });
        is_due
    }

    /// Runs the keys that were pressed before something that must come after them.
    pub(super) fn finish_keys(&mut self, session: &mut Session) {
        self.play(|pacer, now| pacer.finish_keys(session, now));
    }

    /// Shows what something other than a frame has done to the world.
    pub(super) fn look(&mut self, session: &mut Session) {
        self.play(|pacer, _| pacer.look(session));
    }

    /// Has the game do something, and tells what changed and what went wrong.
    fn play(&mut self, work: impl FnOnce(&mut Pacer, Duration) -> Result<(), Halt>) {
        let (Some(Board { pacer, opening, .. }), front) = (&mut self.board, &mut self.front) else { return };
        pacer.set_watched(front.is_watched(Page::Board));
        front.begin_run();
        let outcome = work(pacer, front.now());
        front.end_run();
        let is_changed = pacer.take_change();
        if is_changed {
            front.tell(News::Board(
                json!({ "state": pacer.state(), "opening": opening, "scene": pacer.scene(), "past": pacer.past() }),
            ));
        }
        let mut warnings = front.check_files(pacer.scene().filter(|_| is_changed));
        warnings.extend(pacer.game_mut().take_notices());
        let (mut failures, language) = (pacer.game_mut().take_failures(), self.language);
        match outcome {
            Ok(()) => {}
            Err(Halt::Refused(why)) => self.complain(Tone::Failure, why.get(language)),
            Err(Halt::Failure(failure)) => {
                self.was_interrupted |= failure.is_interruption();
                failures.push(failure);
            }
        }
        failures.iter().for_each(|it| self.complain(Tone::Failure, &report::failure(it, Style::plain(language))));
        warnings.iter().for_each(|warning| self.complain(Tone::Warning, warning.get(language)));
    }

    fn complain(&mut self, tone: Tone, text: &str) {
        self.write(tone, text);
        self.front.echo(text);
    }
}
