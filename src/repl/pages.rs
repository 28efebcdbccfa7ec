//! The prompt's side of the browser: it starts the server when first needed, and answers the pages' entries.

use std::sync::Arc;

use super::Repl;
use crate::assets::Assets;
use crate::diagnostic::Words;
use crate::dialogue::Dialogue;
use crate::engine::Session;
use crate::game::Game;
use crate::prompt::{Completions, Prompt};
use crate::system::Console;
use crate::web::{Browser, Desk, Options};

/// What the command line says about the browser.
pub struct Pages {
    pub options: Options,
    pub console: Console,
    /// Whether boards open there, and not in the terminal.
    pub has_boards: bool,
    /// Whether a board goes on being served once a pipe's input has ended.
    pub outlives_input: bool,
}

impl Desk for Dialogue {
    fn answer(&mut self, session: &mut Session, entry: &str) -> String {
        self.answer_aside(session, entry)
    }

    fn complete(&self, session: &Session, typed: &str) -> Completions {
        Self::complete(self, session, typed)
    }

    fn prompt(&self) -> &Prompt {
        Self::prompt(self)
    }
}

impl Repl<'_> {
    pub(super) fn browser(&mut self) -> Result<&mut Browser, Words> {
        let browser = match self.browser.take() {
            Some(browser) => browser,
            None => Browser::start(&self.pages.options, self.pages.console.clone(), self.input.waker())?,
        };
        Ok(self.browser.insert(browser))
    }

    pub(super) fn open_diagram(&mut self) -> Result<String, Words> {
        let address = self.browser()?.open_diagram();
        Ok(self.voice.note(&address))
    }

    /// The game goes on beside the prompt, so this returns at once.
    pub(super) fn open_board(&mut self, game: Game, assets: Arc<Assets>) -> Result<String, Words> {
        let address = self.browser()?.open_board(game, assets);
        Ok(self.voice.note(&address))
    }

    /// Tells the pages of an entry at the terminal, and of its answer.
    pub(super) fn witness(&mut self, entry: &str, answer: &str) {
        if let Some(browser) = &mut self.browser {
            let answer = anstream::adapter::strip_str(answer).to_string();
            browser.witness(&mut self.session, &self.dialogue, entry, &answer);
        }
    }
}
