//! The prompt: reads entries and commands from a terminal or a pipe, and prints their answers.
//!
//! Lines are read on a thread of their own, so the world's thread waits on one channel and can serve others meanwhile.

mod editor;
mod files;
mod history;
mod input;
mod pages;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use pages::Pages;

use crate::assets::Assets;
use crate::diagnostic::{Words, words};
use crate::dialogue::commands::{Request, Verb};
use crate::dialogue::{self, Dialogue, Medium, Reply, Voice};
use crate::engine::Session;
use crate::engine::classroom::{EXERCISES, Exercise};
use crate::game::{self, Game};
use crate::program::FileId;
use crate::prompt::Prompt;
use crate::report::{self, Ink, Style};
use crate::system::{Stream, interruption};
use crate::web::Browser;
use input::{Event, Input};

/// A world that is set up, and the file whose names its prompt sees.
pub struct Start {
    pub session: Session,
    pub opened: Option<FileId>,
}

/// What a prompt needs from the command that opened it.
pub trait Surroundings {
    /// Reads the files into a fresh world. If they don't load it says why, and answers nothing.
    fn load(&mut self) -> Option<Start>;

    /// The project's folder. The classroom has none.
    fn root(&self) -> Option<PathBuf>;

    /// The files that the world was loaded from.
    fn files(&self) -> &[PathBuf];

    /// Starts the world's game, with an exercise's pictures or else the project's.
    fn open_game(
        &self,
        session: &mut Session,
        exercise: Option<&'static Exercise>,
    ) -> Result<(Game, Arc<Assets>), Words>;

    /// Shows a game in the terminal until the player leaves.
    fn show_board(
        &self,
        session: &mut Session,
        game: Game,
        assets: &Assets,
        dialogue: &mut Dialogue,
    ) -> Result<(), Words>;
}

/// Answers the `first` commands, and then standard input until it ends or says to quit.
pub fn run(
    start: Start,
    surroundings: &mut dyn Surroundings,
    style: Style,
    pages: Pages,
    first: Vec<String>,
) -> Result<(), Words> {
    let Start { mut session, opened } = start;
    let input = Input::start(style);
    if input.is_terminal() {
        pages.console.read_from(Box::new(input.keyboard()));
    }
    let voice = Voice { style, medium: if input.is_terminal() { Medium::Terminal } else { Medium::Pipe } };
    let dialogue = Dialogue::speaking(&mut session, opened, voice);
    let mut repl =
        Repl { session, dialogue, surroundings, input, voice, written: HashSet::new(), pages, browser: None };
    if repl.pages.has_boards && !first.is_empty() {
        repl.browser()?;
    }
    if voice.is_on_terminal() {
        let is_classroom = repl.is_classroom();
        let own_file = is_classroom.then(files::source_at_hand).flatten();
        let greeting =
            dialogue::greeting(&repl.session, repl.dialogue.prompt(), is_classroom, own_file.as_deref(), style);
        Stream::Output.write(&greeting);
    }
    let mut texts = first;
    while texts.iter().all(|text| repl.take(text)) && !Stream::is_output_closed() {
        let Some(next) = repl.wait() else {
            let lingers =
                |browser: &Browser| repl.pages.outlives_input && !voice.is_on_terminal() && browser.is_playing();
            if let Some(mut browser) = repl.browser.filter(lingers) {
                browser.serve(&mut repl.session, &mut repl.dialogue);
            }
            break;
        };
        texts = next;
    }
    Ok(())
}

struct Repl<'a> {
    session: Session,
    dialogue: Dialogue,
    surroundings: &'a mut dyn Surroundings,
    input: Input,
    voice: Voice,
    /// The scripts and the diagrams that this prompt has written.
    written: HashSet<PathBuf>,
    pages: Pages,
    browser: Option<Browser>,
}

impl Repl<'_> {
    /// The next entries and commands, unless the input is over.
    fn wait(&mut self) -> Option<Vec<String>> {
        self.input.ask();
        loop {
            match self.input.next(self.browser.as_ref().and_then(Browser::patience)) {
                Event::Pages => _ = self.browser.as_mut().map(|it| it.attend(&mut self.session, &mut self.dialogue)),
                Event::Typed(texts) => return Some(texts),
                Event::Ended => return None,
                Event::Complete { typed, reply } => drop(reply.send(self.dialogue.complete(&self.session, &typed))),
            }
        }
    }

    /// Answers an entry or a command, and whether to go on.
    fn take(&mut self, text: &str) -> bool {
        // A Ctrl-C from before this entry wasn't meant for it.
        interruption::take();
        let opens_board = self.voice.is_on_terminal() && self.dialogue.is_bare_game(&self.session, text);
        let command = opens_board.then(|| format!(":{}", text.trim()));
        match self.dialogue.answer(&mut self.session, command.as_deref().unwrap_or(text)) {
            Reply::Said(answer) => {
                Stream::Output.write(&answer);
                let can_show = self.voice.is_on_terminal() || self.pages.has_boards;
                let is_shown = self.browser.as_ref().is_some_and(Browser::is_playing);
                if can_show && !is_shown && game::is_started(&mut self.session) {
                    self.show_started_game();
                }
                self.witness(text, &answer);
            }
            Reply::Asked(Request { verb: Verb::Quit, .. }) => return false,
            Reply::Asked(request) => {
                let done = self.obey(&request, text);
                Stream::Output.write(&done.unwrap_or_else(|why| self.voice.refusal(&why)));
                if let Some(browser) = &mut self.browser {
                    browser.refresh(&mut self.session, &self.dialogue);
                }
            }
        }
        true
    }

    fn obey(&mut self, request: &Request, text: &str) -> Result<String, Words> {
        match request.verb {
            Verb::Reload => self.reload(),
            Verb::Rerun => self.rerun(),
            Verb::Game => self.play(self.exercise_named(&request.argument)?, Some(text)),
            Verb::Save => self.save(request),
            Verb::Diagram if !request.argument.is_empty() => self.draw_to_file(request),
            Verb::Diagram => self.open_diagram(),
            Verb::Help | Verb::Quit | Verb::Objects | Verb::Inspect | Verb::Source | Verb::Trace | Verb::Undo => {
                Ok(String::new())
            }
        }
    }

    fn is_classroom(&self) -> bool {
        self.surroundings.root().is_none()
    }

    fn reload(&mut self) -> Result<String, Words> {
        let Start { session, opened } = self.surroundings.load().ok_or_else(|| {
            words!(
                "the files don't load, so the world stays as it was",
                "los archivos no cargan, así que el mundo queda como estaba"
            )
        })?;
        self.session = session;
        self.dialogue = Dialogue::speaking(&mut self.session, opened, self.voice);
        Ok(self.voice.note(&words!("The world starts afresh.", "El mundo empieza de nuevo.")))
    }

    fn rerun(&mut self) -> Result<String, Words> {
        let program = self.session.program();
        let entries: Vec<String> = self.dialogue.prompt().entries().map(|it| program.source(it).text.clone()).collect();
        Stream::Output.write(&self.reload()?);
        for entry in entries {
            if self.voice.is_on_terminal() {
                let echo = format!("{}{}", editor::PROMPT, entry.replace('\n', &format!("\n{}", editor::GOING_ON)));
                Stream::Output.write_line(&self.voice.style.paint(Ink::Faint, &report::printable(&echo)));
            }
            let Some(answer) = self.dialogue.prompt_mut().enter(&mut self.session, &entry) else { continue };
            Stream::Output.write(&self.voice.answer(&answer));
            if self.voice.is_on_terminal() && game::is_started(&mut self.session) {
                self.close_game();
            }
            if answer.is_interruption() {
                break;
            }
        }
        Ok(String::new())
    }

    /// The exercise that `:game` means. A project has its own game instead.
    fn exercise_named(&self, name: &str) -> Result<Option<&'static Exercise>, Words> {
        if !self.is_classroom() {
            return name.is_empty().then_some(None).ok_or_else(|| {
                words!(
                    "here `:game` opens this project's game, and takes no name",
                    "acá `:game` abre el juego de este proyecto, y no lleva ningún nombre"
                )
            });
        }
        let mut boards = EXERCISES.iter().filter(|exercise| exercise.program.is_some());
        let found = boards.find(|exercise| name.is_empty() || exercise.name.eq_ignore_ascii_case(name));
        found.map(Some).ok_or_else(|| {
            words!(
                "there is no game {name}: `:game` opens Héctor's farm, and `:game jack` Jack's site",
                "no existe el juego {name}: `:game` abre la granja de Héctor, y `:game jack` la obra de Jack"
            )
        })
    }

    /// On the classroom, a game with nothing to show stands for the farm.
    fn show_started_game(&mut self) {
        let is_blank = !Prompt::has_visuals(&mut self.session);
        let exercise = self.exercise_named("").ok().flatten().filter(|_| is_blank);
        let done = self.play(exercise, None);
        Stream::Output.write(&done.unwrap_or_else(|why| self.voice.refusal(&why)));
    }

    /// Opens an exercise's board, or else the game as it stands.
    fn play(&mut self, exercise: Option<&'static Exercise>, command: Option<&str>) -> Result<String, Words> {
        let (session, prompt) = (&mut self.session, self.dialogue.prompt_mut());
        let spell = prompt.begin_spell(session, command);
        let played = match exercise.map_or(Ok(()), |exercise| prompt.set_board_up(session, exercise)) {
            Ok(()) => self.show_board().map_err(|why| self.voice.refusal(&why)),
            Err(failure) => Err(self.voice.failure(&failure)),
        };
        if played.is_err() || !self.pages.has_boards {
            self.close_game();
        }
        match played {
            Ok(_) => self.dialogue.prompt_mut().end_spell(&mut self.session, spell),
            Err(_) => self.dialogue.prompt_mut().cancel_spell(&mut self.session, spell),
        }
        Ok(played.unwrap_or_else(|refusal| refusal))
    }

    /// Answers what there is to tell about the board.
    fn show_board(&mut self) -> Result<String, Words> {
        let exercise = self.dialogue.prompt().board(&mut self.session);
        let (game, assets) = self.surroundings.open_game(&mut self.session, exercise)?;
        if self.pages.has_boards {
            return self.open_board(game, assets);
        }
        self.surroundings.show_board(&mut self.session, game, &assets, &mut self.dialogue).map(|()| String::new())
    }

    fn close_game(&mut self) {
        Game::as_it_stands(game::Guide::default()).close(&mut self.session);
    }
}
