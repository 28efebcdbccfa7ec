//! Serves the board and the live object diagram to a browser: carries the messages of `pages` over HTTP and a socket.
//!
//! A [`Browser`] lives on the session's thread and never waits for a page. The server's threads leave what the pages
//! ask in the `inbox`, and take what they are to show from the `feed`.

mod feed;
mod front;
mod gate;
mod inbox;
mod launch;
mod layout;
mod public_url;
mod routes;
mod server;
mod socket;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::assets::Assets;
use crate::diagnostic::{Language, Words, words};
use crate::dialogue::{Dialogue, Loading, Said};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{Game, Guide};
use crate::pages::{FrontEnd, News, Page, Pages};
use crate::system::{Console, Stream, interruption};
use feed::Feed;
use front::Served;
use inbox::Inbox;
use layout::LayoutThread;
pub use public_url::PublicUrl;
use routes::Routes;
use server::Listener;

/// Ctrl-C only sets a flag, which [`Browser::serve`] looks at this often.
const GLANCE: Duration = Duration::from_millis(200);
/// Once a game is over, a page that has been gone for this long was closed, and not just reloaded.
const RELOAD_TIME: Duration = Duration::from_secs(2);

/// What the command line says about the server.
#[derive(Clone, Default)]
pub struct Options {
    pub host: Option<String>,
    pub port: Option<u16>,
    pub public_url: Option<PublicUrl>,
    pub dark: bool,
    pub language: Language,
}

/// Where a world and its game's files come from.
pub trait Origin {
    /// Reads the files into a fresh world.
    fn load(&self) -> Loading;

    fn is_classroom(&self) -> bool;

    /// An exercise's notes for the board, pictures and sounds, or else the project's.
    fn scenery(&self, exercise: Option<&'static Exercise>) -> (Guide, Arc<Assets>);

    /// Attaches to a game that is about to be shown whatever the command line asked for.
    fn equip(&self, game: &mut Game);
}

/// The server, as the session's thread sees it.
pub struct Browser<'a> {
    pub pages: Pages<Served<'a>>,
    routes: Arc<Routes>,
}

impl<'a> Browser<'a> {
    /// Starts to listen. `wake` is called, from another thread, when there is something to [`Self::attend`] to.
    pub fn start(
        options: &Options,
        origin: &'a dyn Origin,
        console: Console,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Words> {
        let broken = |error| words!("the server couldn't start: {error}", "no se pudo iniciar el servidor: {error}");
        let listener = Listener::bind(options.host.as_deref(), options.port)?;
        let (url, feed) = (listener.url(), Arc::<Feed>::default());
        let session_thread = thread::current();
        let wake = move || {
            wake();
            session_thread.unpark();
        };
        let routes = Arc::new(Routes {
            host: listener.host.clone(),
            public_url: options.public_url.clone(),
            has_prompt: listener.address.ip().is_loopback(),
            language: options.language,
            dark: options.dark,
            layout: LayoutThread::start(Arc::clone(&feed), options.language).map_err(broken)?,
            feed,
            inbox: Inbox::new(interruption::flag(), Box::new(wake)),
            assets: Mutex::default(),
        });
        listener.serve(Arc::clone(&routes)).map_err(broken)?;
        let (started, feed) = (Instant::now(), Arc::clone(&routes.feed));
        console.copy_to(Box::new(move |text| feed.print(text)));
        let front =
            Served { routes: Arc::clone(&routes), origin, console, url, started, echoes: false, was_stopped: false };
        Ok(Self { pages: Pages::new(front, options.language), routes })
    }

    /// Attends to the pages and to nothing else, until Ctrl-C or until the game is over and its pages are closed.
    ///
    /// With a way to ask whether a file has been saved, it starts over each time, and only Ctrl-C ends it.
    pub fn serve(&mut self, session: &mut Session, dialogue: &mut Dialogue, is_saved: Option<&dyn Fn() -> bool>) {
        self.pages.front.echoes = true;
        self.pages.refresh(session, dialogue);
        let (mut deserted, mut was_over) = (None, false);
        while !self.attend(session, dialogue) {
            if is_saved.is_some_and(|is_saved| is_saved()) {
                self.pages.restart(session, dialogue);
            }
            let is_over = self.pages.is_over() && is_saved.is_none();
            if !std::mem::replace(&mut was_over, is_over) && is_over {
                let note = words!(
                    "The game is over. Close its page, or press Ctrl-C",
                    "El juego terminó. Cerrá su página o apretá Ctrl-C"
                );
                Stream::Error.write_line(note.get(self.routes.language));
            }
            if !is_over || [Page::Board, Page::Diagram].into_iter().any(|page| self.pages.front.is_watched(page)) {
                deserted = None;
            } else if deserted.get_or_insert_with(Instant::now).elapsed() >= RELOAD_TIME {
                return;
            }
            thread::park_timeout(self.pages.patience().map_or(GLANCE, |patience| patience.min(GLANCE)));
        }
    }

    /// Does what the pages have asked, and what is due. Answers whether Ctrl-C was pressed at the terminal.
    pub fn attend(&mut self, session: &mut Session, dialogue: &mut Dialogue) -> bool {
        // One that came while nothing ran has nothing to stop.
        let was_pressed = interruption::take();
        // They are taken one by one, so that a stop finds the others still waiting.
        for request in std::iter::from_fn(|| self.routes.inbox.next()).take(self.routes.inbox.heed()) {
            self.pages.take(request, session, dialogue);
        }
        self.pages.advance(session, dialogue);
        let was_stopped = std::mem::take(&mut self.pages.front.was_stopped);
        (self.pages.take_interruption() && !was_stopped) || was_pressed
    }

    /// Tells the pages of something that was typed or answered at the terminal.
    pub fn witness(&self, said: &Said) {
        for (tone, text) in said.parts() {
            self.routes.feed.publish(News::line(tone, &anstream::adapter::strip_str(text).to_string()));
        }
    }

    /// Runs a program's code for the terminal. If it takes long, the pages say so and may stop it.
    pub fn stoppable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.routes.inbox.begin_run();
        let outcome = work();
        self.routes.inbox.end_run();
        outcome
    }
}

/// Nothing here is left half changed by a panic, so a poisoned lock is as good as any.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
