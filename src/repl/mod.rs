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

pub use pages::Serving;

use crate::diagnostic::Words;
use crate::dialogue::commands::{Request, Verb};
use crate::dialogue::{self, Dialogue, Loading, Medium, Opening, Reply, Said, Start, Tone, Voice};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{self, Halt};
use crate::report::{self, Ink, Style};
use crate::system::{Stream, interruption};
use crate::web::{Browser, Origin};
use input::{Event, Input};

/// What a prompt needs from the command that opened it.
pub trait Surroundings: Origin {
    /// The project's folder. The classroom has none.
    fn root(&self) -> Option<PathBuf>;

    /// The files that the world was loaded from.
    fn files(&self) -> Vec<PathBuf>;

    /// Shows the world's game in the terminal until the player leaves, with an exercise's pictures or the project's.
    fn show_board(
        &self,
        session: &mut Session,
        exercise: Option<&'static Exercise>,
        dialogue: &mut Dialogue,
    ) -> Result<(), Halt>;
}

/// Answers the `first` commands, and then standard input until it ends or says to quit.
pub fn run(
    start: Start,
    surroundings: &dyn Surroundings,
    style: Style,
    serving: Serving,
    first: Vec<String>,
) -> Result<(), Words> {
    let Start { mut session, opened } = start;
    let input = Input::start(style);
    if input.is_terminal() {
        serving.console.read_from(Box::new(input.keyboard()));
    }
    let voice = Voice { style, medium: if input.is_terminal() { Medium::Terminal } else { Medium::Pipe } };
    let dialogue = Dialogue::new(&mut session, opened, style.language);
    let mut repl =
        Repl { session, dialogue, surroundings, input, voice, written: HashSet::new(), serving, browser: None };
    if repl.serving.has_boards && !first.is_empty() {
        repl.browser()?;
    }
    if let Some(pause) = repl.dialogue.take_pause(&mut repl.session, voice) {
        repl.say(&pause);
    } else if voice.is_on_terminal() {
        let is_classroom = surroundings.is_classroom();
        let own_file = is_classroom.then(files::source_at_hand).flatten();
        let greeting =
            dialogue::greeting(&repl.session, repl.dialogue.prompt(), is_classroom, own_file.as_deref(), style);
        Stream::Output.write(&greeting);
    }
    if repl.serving.is_expected && first.is_empty() {
        repl.listen();
    }
    let mut texts = first;
    while texts.iter().all(|text| repl.take(text)) && !Stream::is_output_closed() {
        let Some(next) = repl.wait() else {
            let lingers = |browser: &Browser| {
                repl.serving.outlives_input && !voice.is_on_terminal() && browser.pages.is_playing()
            };
            if let Some(mut browser) = repl.browser.filter(lingers) {
                browser.serve(&mut repl.session, &mut repl.dialogue, None);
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
    surroundings: &'a dyn Surroundings,
    input: Input,
    voice: Voice,
    /// The scripts and the diagrams that this prompt has written.
    written: HashSet<PathBuf>,
    serving: Serving,
    browser: Option<Browser<'a>>,
}

impl Repl<'_> {
    /// The next entries and commands, unless the input is over.
    fn wait(&mut self) -> Option<Vec<String>> {
        self.input.ask();
        loop {
            match self.input.next(self.browser.as_ref().and_then(|it| it.pages.patience())) {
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
        self.witness(&Said::new(Tone::Entry, text.to_owned()));
        let voice = self.voice;
        let opens_board = voice.is_on_terminal() && self.dialogue.is_bare_game(&self.session, text);
        let command = opens_board.then(|| format!(":{}", text.trim()));
        match self.stoppable(|session, dialogue| dialogue.reply(session, command.as_deref().unwrap_or(text), voice)) {
            Reply::Said(said) => {
                self.say(&said);
                let can_show = voice.is_on_terminal() || self.serving.has_boards;
                if can_show && self.is_game_waiting() {
                    let opening = Opening::started(&mut self.session, self.surroundings.is_classroom());
                    let done = self.play(opening);
                    self.report(done);
                }
            }
            Reply::Asked(Request { verb: Verb::Quit, .. }) => return false,
            Reply::Asked(request) => {
                let done = self.obey(&request, text);
                self.report(done);
            }
        }
        if let Some(browser) = &mut self.browser {
            browser.pages.refresh(&mut self.session, &self.dialogue);
        }
        true
    }

    fn say(&self, said: &Said) {
        Stream::Output.write(said);
        self.witness(said);
    }

    fn report(&self, done: Result<Said, Words>) {
        self.say(&done.unwrap_or_else(|why| self.voice.refusal(&why)));
    }

    fn obey(&mut self, request: &Request, text: &str) -> Result<Said, Words> {
        match request.verb {
            Verb::Reload | Verb::Rerun => {
                self.reload(request.verb == Verb::Rerun);
                Ok(Said::default())
            }
            Verb::Game => self.play(Opening::asked(text, &request.argument, self.surroundings.is_classroom())?),
            Verb::Save => self.save(request),
            Verb::Diagram if !request.argument.is_empty() => self.draw_to_file(request),
            Verb::Diagram => self.open_diagram(),
            _ => Ok(Said::default()),
        }
    }

    fn reload(&mut self, repeats_entries: bool) {
        let (voice, surroundings) = (self.voice, self.surroundings);
        let exercise = self.dialogue.prompt().board(&mut self.session);
        let Loading { start, problems } = self.stoppable(|_, _| surroundings.load());
        Stream::Error.write(&problems);
        self.witness(&Said::new(Tone::Listing, problems));
        let (said, entries) = self.dialogue.restart(&mut self.session, start, voice);
        self.say(&said);
        let Some(entries) = entries else { return };
        if let Some(browser) = &mut self.browser {
            browser.pages.leave_world(exercise, &mut self.session, &mut self.dialogue);
        }
        for entry in entries.into_iter().filter(|_| repeats_entries) {
            if voice.is_on_terminal() {
                let echo = format!("{}{}", dialogue::PROMPT, entry.replace('\n', &format!("\n{}", editor::GOING_ON)));
                Stream::Output.write_line(&voice.style.paint(Ink::Faint, &report::printable(&echo)));
            }
            self.witness(&Said::new(Tone::Entry, entry.clone()));
            let (said, goes_on) = self.stoppable(|session, dialogue| dialogue.repeat(session, &entry, voice));
            self.say(&said);
            if voice.is_on_terminal() && self.is_game_waiting() {
                dialogue::close_game(&mut self.session);
            }
            if !goes_on {
                break;
            }
        }
    }

    /// Whether a game has been started, and no page is showing it.
    fn is_game_waiting(&mut self) -> bool {
        !self.browser.as_ref().is_some_and(|it| it.pages.is_playing()) && game::is_started(&mut self.session)
    }

    fn play(&mut self, opening: Opening) -> Result<Said, Words> {
        if self.serving.has_boards {
            return self.play_in_browser(opening).inspect_err(|_| dialogue::close_game(&mut self.session));
        }
        Ok(self.dialogue.play(&mut self.session, opening, self.voice, |dialogue, session, exercise| {
            self.surroundings.show_board(session, exercise, dialogue)?;
            dialogue::close_game(session);
            Ok(Said::default())
        }))
    }
}
