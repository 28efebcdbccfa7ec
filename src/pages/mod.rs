//! The session behind the board's page and the diagram's: takes their requests, and tells them the news.
//!
//! It has no thread, socket, file or clock. A [`FrontEnd`] lends it those, be it a server or a browser's worker.

mod board;
mod console;
mod drawing;
mod messages;

use std::time::Duration;

pub use drawing::{Arrangement, Drawing, Order};
pub use messages::{Line, News, Page, Request};

use crate::diagnostic::{Language, Words};
use crate::diagram;
use crate::dialogue::{Dialogue, Loading, Tone, Voice};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::engine::graph::ObjectGraph;
use crate::game::{Control, Game, Guide, Scene};
use board::Board;

/// While a game runs, the diagram follows it at most this often.
const DIAGRAM_PERIOD: Duration = Duration::from_millis(250);

/// What the pages' session needs from whoever carries its messages.
pub trait FrontEnd {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// One that no other run of the tool is likely to answer.
    fn unique_number(&mut self) -> u64;

    fn tell(&mut self, news: News);

    /// A game's problem, which the pages have been told, for a front end that has somewhere else to show it.
    fn echo(&mut self, _problem: &str) {}

    /// Whether someone is looking at a page. If not, its game stands still, or its diagram doesn't follow one.
    fn is_watched(&self, page: Page) -> bool;

    /// Brings a page up. Answers the sentence that says where it is.
    fn invite(&mut self, page: Page) -> Words;

    /// Has a [`Drawing`] obey an order, now or soon, and tells what it answers.
    fn draw(&mut self, order: Order);

    /// A program's code is about to run. Until [`Self::end_run`] the pages get what it prints, and may stop it.
    fn begin_run(&mut self);

    fn end_run(&mut self);

    /// Reads the files into a fresh world.
    fn load(&mut self) -> Loading;

    fn is_classroom(&self) -> bool;

    /// From now on the pictures and sounds are an exercise's, or else the project's. Answers the notes for its board.
    fn choose_scenery(&mut self, exercise: Option<&'static Exercise>) -> Guide;

    /// Is shown each game before its first frame, to record it or to trace it.
    fn equip(&mut self, _game: &mut Game) {}

    /// What is wrong with those files that hasn't been said yet, given a scene that is new.
    fn check_files(&mut self, scene: Option<&Scene>) -> Vec<Words>;
}

/// It borrows the session and its dialogue for each request, so a terminal's prompt can share them.
pub struct Pages<F> {
    pub front: F,
    language: Language,
    board: Option<Board>,
    /// Whether a frame has been interrupted since this was last asked.
    was_interrupted: bool,
    /// The graph last sent to the diagram.
    graph: Option<ObjectGraph>,
    /// When the diagram is next to be compared with a world that may have changed.
    diagram_due: Option<Duration>,
    diagram_drawn: Duration,
}

impl<F: FrontEnd> Pages<F> {
    pub fn new(front: F, language: Language) -> Self {
        let now = front.now();
        Self {
            front,
            language,
            board: None,
            was_interrupted: false,
            graph: None,
            diagram_due: Some(now),
            diagram_drawn: now,
        }
    }

    /// Does what a page has asked. It is one of those that [`Request::gathered`] answers.
    pub fn take(&mut self, request: Request, session: &mut Session, dialogue: &mut Dialogue) {
        match request {
            Request::Entry { text } => self.answer(&text, session, dialogue),
            Request::Complete { text } => self.complete(text, session, dialogue),
            Request::Key { code } => self.control(Control::Tap(code), session, dialogue),
            Request::Resume => self.control(Control::Resume, session, dialogue),
            Request::Control { control } => self.control(control, session, dialogue),
            Request::Arrange(arrangement) => self.front.draw(Order::Arrange(arrangement)),
            Request::Stop => {}
        }
    }

    /// How long [`Self::advance`] can wait, unless a request comes or a page opens. `None` is for ever.
    pub fn patience(&self) -> Option<Duration> {
        self.diagram_patience().into_iter().chain(self.board_patience()).min()
    }

    /// Does what is due: a game's frame, and the diagram that follows it.
    pub fn advance(&mut self, session: &mut Session, dialogue: &mut Dialogue) {
        if self.step(session) {
            self.diagram_due.get_or_insert(self.diagram_drawn + DIAGRAM_PERIOD);
            if let Some(pause) = dialogue.take_pause(session, Voice::aside(self.language)) {
                self.write(Tone::Listing, &pause);
                self.front.echo(&pause);
                self.diagram_due = Some(self.front.now());
            }
        }
        if self.diagram_patience() == Some(Duration::ZERO) {
            self.draw_objects(session, dialogue, false);
        }
    }

    /// Shows the world as an entry or a command has left it.
    pub fn refresh(&mut self, session: &mut Session, dialogue: &Dialogue) {
        self.follow_undo(session, dialogue);
        self.look(session);
        self.draw_objects(session, dialogue, true);
        let sequence = dialogue.prompt().last_trace().map(|trace| diagram::sequence(trace, self.language));
        self.front.tell(News::Sequence(sequence));
    }

    /// Whether a game's frame has been interrupted since this was last asked.
    pub fn take_interruption(&mut self) -> bool {
        std::mem::take(&mut self.was_interrupted)
    }

    fn diagram_patience(&self) -> Option<Duration> {
        let due = self.diagram_due.filter(|_| self.front.is_watched(Page::Diagram))?;
        Some(due.saturating_sub(self.front.now()))
    }

    /// After an entry even the same graph is drawn, since the last change is then no longer fresh.
    fn draw_objects(&mut self, session: &Session, dialogue: &Dialogue, is_after_entry: bool) {
        let graph = dialogue.prompt().graph(session);
        if is_after_entry || self.graph.as_ref() != Some(&graph) {
            let unseen = ObjectGraph::of_classroom(session.lens());
            self.front.draw(Order::Follow { graph: graph.clone(), unseen, is_after_entry });
        }
        (self.graph, self.diagram_due, self.diagram_drawn) = (Some(graph), None, self.front.now());
    }

    /// Runs a program's code for the pages.
    fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.front.begin_run();
        let outcome = work(self);
        self.front.end_run();
        outcome
    }

    fn write(&mut self, tone: Tone, text: &str) {
        self.front.tell(News::line(tone, text));
    }
}
