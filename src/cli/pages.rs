//! Takes what `wlk run` has left to the browser: its game, its object diagram, or both.

use super::arguments::{Browser, Run};
use super::board::Scenery;
use super::{Context, Exit};
use crate::diagnostic::Words;
use crate::dialogue::Dialogue;
use crate::engine::Session;
use crate::game::{self, Game};
use crate::program::FileId;
use crate::system::Console;
use crate::web;

impl Browser {
    pub(super) fn has_boards(&self) -> bool {
        self.web || self.port.is_some()
    }

    pub(super) fn options(&self, context: &Context) -> web::Options {
        let Self { host, port, dark_mode, .. } = self.clone();
        web::Options { host, port, dark: dark_mode, language: context.settings.language }
    }
}

/// Serves until Ctrl-C, or until the game is over and its pages are closed.
pub fn serve(
    mut session: Session,
    file: FileId,
    console: Console,
    scenery: Scenery,
    arguments: &Run,
    context: &Context,
) -> Result<Exit, Words> {
    let mut browser = web::Browser::start(&arguments.browser.options(context), console, || ())?;
    let tell = |address: Words| {
        arguments.headless.format.program_stream().write_line(address.get(context.settings.language));
    };
    if game::is_started(&mut session) {
        match Game::open(&mut session, scenery.guide) {
            Ok(game) => tell(browser.open_board(game, scenery.assets)),
            Err(halt) => return context.halt(halt),
        }
    }
    if arguments.start_diagram {
        tell(browser.open_diagram());
    }
    let mut dialogue = Dialogue::new(&mut session, Some(file), context.settings.language);
    browser.serve(&mut session, &mut dialogue);
    Ok(Exit::Success)
}
