//! Serves the board and the live object diagram to a browser, each with a prompt on the same world.
//!
//! A [`Browser`] lives on the session's thread and never waits for a page. The server's threads leave what the pages
//! ask in the `inbox`, and take what they are to show from the `feed`.

mod board;
mod drafting;
mod feed;
mod gate;
mod inbox;
mod launch;
mod server;
mod site;
mod socket;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::assets::Assets;
use crate::diagnostic::{Language, Words, words};
use crate::diagram;
use crate::engine::graph::ObjectGraph;
use crate::engine::{FailureKind, Session};
use crate::game::{Game, Halt};
use crate::prompt::{Completions, Prompt};
use crate::report::{self, Style};
use crate::system::{Console, Stream, interruption};
use crate::vm::Host;
use board::Board;
use drafting::Drafting;
use feed::{Feed, Page, Topic, Voice};
use inbox::{Errand, Inbox};
use server::Listener;
use site::Site;

/// While a game runs, the diagram follows it at most this often.
const DIAGRAM_PERIOD: Duration = Duration::from_millis(250);
/// Ctrl-C only sets a flag, which [`Browser::serve`] looks at this often.
const GLANCE: Duration = Duration::from_millis(200);
/// Once a game is over, a page that has been gone for this long was closed, and not just reloaded.
const RELOAD_TIME: Duration = Duration::from_secs(2);

/// What the command line says about the server.
#[derive(Clone, Default)]
pub struct Options {
    pub host: Option<String>,
    pub port: Option<u16>,
    pub dark: bool,
    pub language: Language,
}

/// The prompt that stands behind the pages.
pub trait Desk {
    /// Takes an entry or a command, and answers in plain text.
    fn answer(&mut self, session: &mut Session, entry: &str) -> String;
    fn complete(&self, session: &Session, typed: &str) -> Completions;
    fn prompt(&self) -> &Prompt;
}

/// The server, as the session's thread sees it.
pub struct Browser {
    site: Arc<Site>,
    url: String,
    console: Console,
    /// Whether what a game prints, and its problems, also go to the terminal. They would garble a prompt there.
    echoes: bool,
    board: Option<Board>,
    /// The graph last sent to the diagram.
    graph: Option<ObjectGraph>,
    /// When the diagram is next to be compared with a world that may have changed.
    diagram_due: Option<Instant>,
    diagram_drawn: Instant,
}

impl Browser {
    /// Starts to listen. `wake` is called, from another thread, when there is something to [`Self::attend`] to.
    pub fn start(options: &Options, console: Console, wake: impl Fn() + Send + Sync + 'static) -> Result<Self, Words> {
        let broken = |error| words!("the server couldn't start: {error}", "no se pudo iniciar el servidor: {error}");
        let listener = Listener::bind(options.host.as_deref(), options.port)?;
        let (url, feed) = (listener.url(), Arc::<Feed>::default());
        let session_thread = thread::current();
        let wake = move || {
            wake();
            session_thread.unpark();
        };
        let site = Arc::new(Site {
            host: listener.host.clone(),
            has_prompt: listener.address.ip().is_loopback(),
            language: options.language,
            dark: options.dark,
            drafting: Drafting::start(Arc::clone(&feed), options.language).map_err(broken)?,
            feed,
            inbox: Inbox::new(interruption::flag(), Box::new(wake)),
            assets: Mutex::default(),
        });
        listener.serve(Arc::clone(&site)).map_err(broken)?;
        let now = Instant::now();
        Ok(Self {
            site,
            url,
            console,
            echoes: false,
            board: None,
            graph: None,
            diagram_due: Some(now),
            diagram_drawn: now,
        })
    }

    /// Answers the sentence that gives its address.
    pub fn open_diagram(&mut self) -> Words {
        let url = self.invite(Page::Diagram, "diagram");
        self.with_caveat(words!("The diagram is at {url}", "El diagrama está en {url}"))
    }

    /// Shows a game, in the stead of any other. Answers the sentence that gives its address.
    pub fn open_board(&mut self, game: Game, assets: Arc<Assets>) -> Words {
        *locked(&self.site.assets) = Some(Arc::clone(&assets));
        self.board = Some(Board::new(game, assets, Arc::clone(&self.site.feed)));
        // The first scene waits until the address has been told, since asking for it may print or never end.
        self.site.inbox.post(Errand::Look);
        let url = self.invite(Page::Board, "");
        self.with_caveat(words!("The board is at {url}", "El tablero está en {url}"))
    }

    fn invite(&self, page: Page, path: &str) -> String {
        let url = format!("{}/{path}", self.url);
        if !self.site.feed.is_watched(page) {
            launch::launch(url.clone());
        }
        url
    }

    fn with_caveat(&self, sentence: Words) -> Words {
        let sentence = sentence.get(self.site.language);
        match self.site.has_prompt {
            true => Words::verbatim(sentence),
            false => words!(
                "{sentence}\nOther computers can open it too, so the page has no prompt",
                "{sentence}\nOtras computadoras también pueden abrirlo, así que la página no tiene consola"
            ),
        }
    }

    /// Whether a game is on the board, and hasn't been stopped.
    pub fn is_playing(&self) -> bool {
        self.board.as_ref().is_some_and(|board| !board.is_over())
    }

    /// Attends to the pages and to nothing else, until Ctrl-C or until the game is over and its pages are closed.
    pub fn serve(&mut self, session: &mut Session, desk: &mut dyn Desk) {
        self.echoes = true;
        let (mut last_needed, mut was_over) = (Instant::now(), false);
        while !self.attend(session, desk) && last_needed.elapsed() < RELOAD_TIME {
            let is_over = self.board.as_ref().is_some_and(Board::is_over);
            if is_over && !std::mem::replace(&mut was_over, true) {
                let note = words!(
                    "The game is over. Close its page, or press Ctrl-C",
                    "El juego terminó. Cerrá su página o apretá Ctrl-C"
                );
                Stream::Error.write_line(note.get(self.site.language));
            }
            if !is_over || [Page::Board, Page::Diagram].into_iter().any(|page| self.site.feed.is_watched(page)) {
                last_needed = Instant::now();
            }
            thread::park_timeout(self.patience().map_or(GLANCE, |patience| patience.min(GLANCE)));
        }
    }

    /// How long [`Self::attend`] can wait if nothing wakes it. `None` is for ever.
    pub fn patience(&self) -> Option<Duration> {
        let diagram = self.diagram_due.filter(|_| self.site.feed.is_watched(Page::Diagram));
        let diagram = diagram.map(|due| due.saturating_duration_since(Instant::now()));
        diagram.into_iter().chain(self.board.as_ref().and_then(Board::patience)).min()
    }

    /// Does what the pages have asked, and what is due. Answers whether Ctrl-C was pressed at the terminal.
    pub fn attend(&mut self, session: &mut Session, desk: &mut dyn Desk) -> bool {
        // One that came while nothing ran has nothing to stop.
        let mut is_interrupted = interruption::take();
        for errand in self.site.inbox.take() {
            match (errand, &mut self.board) {
                (Errand::Press(key), Some(board)) => board.press(key),
                (Errand::Resume, Some(board)) => board.resume(),
                (Errand::Press(_) | Errand::Resume, None) => {}
                (Errand::Look, _) => is_interrupted |= self.play(session, Board::look),
                (Errand::Answer(entry), _) => self.answer(session, desk, &entry),
                (Errand::Complete(text), _) => {
                    let Completions { start, candidates } = desk.complete(session, &text);
                    let candidates: Vec<String> = candidates.into_iter().map(|candidate| candidate.text).collect();
                    let completions = json!({ "text": text, "kept": text.get(..start), "candidates": candidates });
                    self.site.feed.publish(Topic::Completions, completions);
                }
            }
        }
        if self.board.as_mut().is_some_and(Board::is_frame_due) {
            is_interrupted |= self.play(session, Board::step);
            self.diagram_due.get_or_insert(self.diagram_drawn + DIAGRAM_PERIOD);
        }
        if self.diagram_due.is_some_and(|due| due <= Instant::now()) && self.site.feed.is_watched(Page::Diagram) {
            self.draw_objects(session, desk, false);
        }
        is_interrupted
    }

    fn answer(&mut self, session: &mut Session, desk: &mut dyn Desk, entry: &str) {
        self.play(session, Board::finish_keys);
        self.site.feed.write(Voice::Entry, entry);
        let (answer, _) = self.run(|_| desk.answer(session, entry));
        self.show_answer(session, desk, &answer);
    }

    /// Tells the pages of an entry that was made at the terminal.
    pub fn witness(&mut self, session: &mut Session, desk: &dyn Desk, entry: &str, answer: &str) {
        self.site.feed.write(Voice::Entry, entry);
        self.show_answer(session, desk, answer);
    }

    fn show_answer(&mut self, session: &mut Session, desk: &dyn Desk, answer: &str) {
        // An answer's marks start its lines, and what follows each is indented or is a drawing.
        let mut parts: Vec<(Voice, String)> = Vec::new();
        for line in answer.lines() {
            match (line.chars().next(), parts.last_mut()) {
                (Some('✓'), _) => parts.push((Voice::Answer, line.to_owned())),
                (Some('✗'), _) => parts.push((Voice::Failure, line.to_owned())),
                (_, Some((_, text))) => *text += &format!("\n{line}"),
                (_, None) => parts.push((Voice::Output, line.to_owned())),
            }
        }
        parts.iter().for_each(|(voice, text)| self.site.feed.write(*voice, text));
        self.refresh(session, desk);
    }

    /// Shows the world as an entry or a command has left it.
    pub fn refresh(&mut self, session: &mut Session, desk: &dyn Desk) {
        self.play(session, Board::look);
        self.draw_objects(session, desk, true);
        let sequence = desk.prompt().last_trace().map(|trace| diagram::sequence(trace, self.site.language));
        self.site.feed.publish(Topic::Sequence, sequence);
    }

    /// After an entry even the same graph is drawn, since the last change is then no longer fresh.
    fn draw_objects(&mut self, session: &Session, desk: &dyn Desk, is_after_entry: bool) {
        let graph = desk.prompt().graph(session);
        if is_after_entry || self.graph.as_ref() != Some(&graph) {
            self.site.drafting.order(|orders| orders.graph = Some(graph.clone()));
        }
        (self.graph, self.diagram_due, self.diagram_drawn) = (Some(graph), None, Instant::now());
    }

    /// Has the board do something, and tells of what went wrong. Answers whether the terminal's Ctrl-C stopped it.
    fn play(&mut self, session: &mut Session, work: impl FnOnce(&mut Board, &mut Session) -> Result<(), Halt>) -> bool {
        let (outcome, is_page_stop) = self.run(|board| board.map(|board| work(board, session)));
        let (Some(board), Some(outcome)) = (&mut self.board, outcome) else { return false };
        let (mut failures, warnings) = (board.game.take_failures(), board.assets.take_warnings());
        let language = self.site.language;
        let mut is_interrupted = false;
        match outcome {
            Ok(()) => {}
            Err(Halt::Refused(why)) => self.complain(Voice::Failure, why.get(language)),
            Err(Halt::Failure(failure)) => {
                is_interrupted = matches!(failure.kind, FailureKind::Interrupted) && !is_page_stop;
                failures.push(failure);
            }
        }
        failures.iter().for_each(|it| self.complain(Voice::Failure, &report::failure(it, Style::plain(language))));
        warnings.iter().for_each(|warning| self.complain(Voice::Warning, warning.get(language)));
        is_interrupted
    }

    /// Runs a program's code for the pages: they get what it prints, and may stop it. Tells whether one did.
    fn run<T>(&mut self, work: impl FnOnce(Option<&mut Board>) -> T) -> (T, bool) {
        self.console.divert();
        let outcome = self.site.inbox.stoppable(|| work(self.board.as_mut()));
        let printed = self.console.take_diverted();
        self.console.restore();
        if !printed.is_empty() {
            self.site.feed.write(Voice::Output, &printed);
            if self.echoes {
                self.console.print(&printed);
            }
        }
        outcome
    }

    fn complain(&self, voice: Voice, text: &str) {
        self.site.feed.write(voice, text);
        if self.echoes {
            Stream::Error.write_line(text);
        }
    }
}

/// Nothing here is left half changed by a panic, so a poisoned lock is as good as any.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
