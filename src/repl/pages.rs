//! The prompt's side of the browser: it starts the server when first needed, and tells the pages what goes on.

use super::Repl;
use crate::diagnostic::Words;
use crate::dialogue::{Dialogue, Opening, Said};
use crate::engine::Session;
use crate::pages::{FrontEnd, Page};
use crate::system::{Console, Stream};
use crate::web::{Browser, Options};

/// What the command line says about the browser.
pub struct Serving {
    pub options: Options,
    pub console: Console,
    /// Whether boards open there, and not in the terminal.
    pub has_boards: bool,
    /// Whether to listen before any page is asked for, since an editor or a proxy expects one at its address.
    pub is_expected: bool,
    /// Whether a board goes on being served once a pipe's input has ended.
    pub outlives_input: bool,
}

impl<'a> Repl<'a> {
    /// The server, and what it works on.
    pub(super) fn browser(&mut self) -> Result<(&mut Browser<'a>, &mut Session, &mut Dialogue), Words> {
        let Serving { options, console, .. } = &self.serving;
        let browser = match self.browser.take() {
            Some(browser) => browser,
            None => Browser::start(options, self.surroundings, console.clone(), self.input.waker())?,
        };
        Ok((self.browser.insert(browser), &mut self.session, &mut self.dialogue))
    }

    pub(super) fn open_diagram(&mut self) -> Result<Said, Words> {
        let address = self.browser()?.0.pages.front.invite(Page::Diagram);
        Ok(self.voice.note(&address))
    }

    /// Starts the server, and opens no browser. The prompt is of use even if the port is busy.
    pub(super) fn listen(&mut self) {
        let voice = self.voice;
        let address = self.browser().map(|(browser, ..)| browser.pages.front.address(Page::Diagram, ""));
        let said = address.map_or_else(|why| voice.refusal(&why), |address| voice.note(&address));
        // A pipe's output is only for answers.
        if voice.is_on_terminal() { Stream::Output } else { Stream::Error }.write(&said);
    }

    /// The game goes on beside the prompt, so this returns at once.
    pub(super) fn play_in_browser(&mut self, opening: Opening) -> Result<Said, Words> {
        let voice = self.voice;
        let (browser, session, dialogue) = self.browser()?;
        Ok(browser.pages.offer(opening, voice, session, dialogue))
    }

    /// Tells the pages of something at the terminal.
    pub(super) fn witness(&self, said: &Said) {
        self.browser.iter().for_each(|browser| browser.witness(said));
    }

    /// Runs a program's code, which the pages may stop.
    pub(super) fn stoppable<T>(&mut self, work: impl FnOnce(&mut Session, &mut Dialogue) -> T) -> T {
        let work = || work(&mut self.session, &mut self.dialogue);
        match &self.browser {
            Some(browser) => browser.stoppable(work),
            None => work(),
        }
    }
}
