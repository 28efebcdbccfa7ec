//! Takes what `wlk run` has left to the browser: its game, its object diagram, or both.

use std::cell::RefCell;
use std::sync::Arc;

use super::arguments::{Browser, Run};
use super::board::Scenery;
use super::equipment::Equipment;
use super::watch::Saves;
use super::{Context, Exit, run};
use crate::assets::Assets;
use crate::diagnostic::Words;
use crate::dialogue::{Dialogue, Loading};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{self, Game, Guide};
use crate::pages::{FrontEnd, Page};
use crate::program::FileId;
use crate::system::{Console, Stream};
use crate::web;

impl Browser {
    pub(super) fn has_boards(&self) -> bool {
        self.web || self.has_address()
    }

    pub(super) fn has_address(&self) -> bool {
        self.port.is_some() || self.public_url.is_some()
    }

    pub(super) fn options(&self, context: &Context) -> Result<web::Options, Words> {
        let Self { host, port, dark_mode, .. } = self.clone();
        let public_url = self.public_url.as_deref().map(web::PublicUrl::parse).transpose()?;
        Ok(web::Options { host, port, public_url, dark: dark_mode, language: context.settings.language })
    }
}

/// The program that `wlk run` was asked for, which a page can start over.
pub struct Rerun<'a> {
    pub arguments: &'a Run,
    pub console: &'a Console,
    pub scenery: RefCell<Scenery>,
    pub equipment: &'a Equipment,
    pub context: &'a Context,
}

impl web::Origin for Rerun<'_> {
    fn load(&self) -> Loading {
        self.console.reseed();
        let mut problems = String::new();
        let start = run::again(self.arguments, self.console, self.context, &mut problems).map(|(start, scenery)| {
            self.scenery.replace(scenery);
            start
        });
        // Whoever saved the file may be looking at the terminal.
        if self.arguments.watch && start.is_none() {
            Stream::Error.write(&problems);
        }
        Loading { start, problems }
    }

    fn is_classroom(&self) -> bool {
        false
    }

    fn scenery(&self, _: Option<&'static Exercise>) -> (Guide, Arc<Assets>) {
        let Scenery { guide, assets } = self.scenery.borrow().clone();
        (guide, assets)
    }

    fn equip(&self, game: &mut Game) {
        self.equipment.attach(game);
    }
}

impl Rerun<'_> {
    /// Serves until Ctrl-C or, unless files are being watched, until the game is over and its pages are closed.
    pub fn serve(&self, mut session: Session, file: FileId, saves: Option<Saves>) -> Result<Exit, Words> {
        let Self { arguments, context, .. } = self;
        let mut browser = web::Browser::start(&arguments.browser.options(context)?, self, self.console.clone(), || ())?;
        let has_game = game::is_started(&mut session);
        if has_game && let Err(halt) = browser.pages.open_board(&mut session, None) {
            return context.halt(halt);
        }
        for page in
            has_game.then_some(Page::Board).into_iter().chain(arguments.browser.start_diagram.then_some(Page::Diagram))
        {
            let address = browser.pages.front.invite(page);
            arguments.headless.format.program_stream().write_line(address.get(context.settings.language));
        }
        let mut dialogue = Dialogue::new(&mut session, Some(file), context.settings.language);
        let Some(saves) = saves else {
            browser.serve(&mut session, &mut dialogue, None);
            return Ok(Exit::Success);
        };
        browser.serve(&mut session, &mut dialogue, Some(&|| saves.take()));
        Ok(Exit::Interrupted)
    }
}
