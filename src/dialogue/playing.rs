//! `:game`: chooses a board and sets it up, for a front end to show.

use super::{Dialogue, Said, Voice};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{Game, Guide, Halt};
use crate::prompt::Prompt;

/// A board that is to be opened.
pub struct Opening<'a> {
    /// Without one, the game as it stands.
    exercise: Option<&'static Exercise>,
    /// Without one, it is part of the entry that started the game.
    command: Option<&'a str>,
}

impl<'a> Opening<'a> {
    /// What `:game NAME` means. A project has its own game, and no exercises.
    pub fn asked(command: &'a str, name: &str, is_classroom: bool) -> Result<Self, Words> {
        let mut boards = Exercise::with_boards().filter(|_| is_classroom);
        match boards.find(|exercise| name.is_empty() || exercise.name.eq_ignore_ascii_case(name)) {
            None if is_classroom => Err(words!(
                "there is no game {name}: `:game` opens Héctor's farm, and `:game jack` Jack's site",
                "no existe el juego {name}: `:game` abre la granja de Héctor, y `:game jack` la obra de Jack"
            )),
            None if !name.is_empty() => Err(words!(
                "here `:game` opens this project's game, and takes no name",
                "acá `:game` abre el juego de este proyecto, y no lleva ningún nombre"
            )),
            exercise => Ok(Self { exercise, command: Some(command) }),
        }
    }

    /// For a game that an entry has started. On the classroom, one with nothing to show stands for the farm.
    pub fn started(session: &mut Session, is_classroom: bool) -> Self {
        Self::unasked((is_classroom && !Prompt::has_visuals(session)).then(Exercise::farm))
    }

    pub fn unasked(exercise: Option<&'static Exercise>) -> Self {
        Self { exercise, command: None }
    }
}

impl Dialogue {
    /// Sets a board up and has it shown. `show` is told whose pictures and keys it has, if they are an exercise's.
    pub fn play(
        &mut self,
        session: &mut Session,
        opening: Opening,
        voice: Voice,
        show: impl FnOnce(&mut Self, &mut Session, Option<&'static Exercise>) -> Result<Said, Halt>,
    ) -> Said {
        let spell = self.prompt.begin_spell(session, opening.command);
        let played = match opening.exercise.map_or(Ok(()), |exercise| self.prompt.set_board_up(session, exercise)) {
            Ok(()) => {
                let exercise = self.prompt.board(session);
                show(self, session, exercise).map_err(|halt| match halt {
                    Halt::Failure(failure) => voice.refusal(&failure.message),
                    Halt::Refused(why) => voice.refusal(&why),
                })
            }
            Err(failure) => Err(voice.failure(&failure)),
        };
        match played {
            Ok(_) => self.prompt.end_spell(session, spell),
            Err(_) => {
                close_game(session);
                self.prompt.cancel_spell(session, spell);
            }
        }
        played.unwrap_or_else(|refusal| refusal)
    }
}

/// Leaves the world as it stands, with no game running.
pub fn close_game(session: &mut Session) {
    Game::as_it_stands(Guide::default()).close(session);
}
