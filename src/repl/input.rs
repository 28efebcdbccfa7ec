//! Reads standard input on a thread of its own, and only when asked, so that a board or `readLine` can have it too.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::editor::Editor;
use crate::dialogue::Gatherer;
use crate::prompt::Completions;
use crate::report::Style;
use crate::system::{interruption, lines};

/// Telling whether an entry is whole means parsing it, however deep it is.
const STACK_BYTES: usize = 8 << 20;

/// What the world's thread waits for.
pub enum Event {
    /// Whole entries and commands.
    Typed(Vec<String>),
    Ended,
    /// Tab was pressed after this text.
    Complete {
        typed: String,
        reply: Sender<Completions>,
    },
    /// A page has asked for something, or one of its frames is due.
    Pages,
}

/// What the reading thread is to read next.
enum Ask {
    Entries,
    /// A line for `console.readLine()`.
    Line(Sender<Option<String>>),
}

pub struct Input {
    wakes: Sender<Event>,
    asks: Sender<Ask>,
    events: Receiver<Event>,
    is_terminal: bool,
    /// Whether entries have been asked for and have yet to come.
    is_reading: bool,
}

/// Tells that the input is over when the reading thread ends, as it does if it never starts or if it panics.
struct Farewell(Sender<Event>);

impl Drop for Farewell {
    fn drop(&mut self) {
        _ = self.0.send(Event::Ended);
    }
}

impl Input {
    pub fn start(style: Style) -> Self {
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            interruption::listen()
        } else {
            interruption::listen_or_exit()
        }
        let ((asks, asked), (sender, events)) = (mpsc::channel(), mpsc::channel());
        let (wakes, farewell) = (sender.clone(), Farewell(sender));
        let read = move || {
            let farewell = farewell;
            let sender = &farewell.0;
            let mut editor = is_terminal.then(|| Editor::new(style, sender.clone())).flatten();
            let mut gatherer = Gatherer::default();
            for ask in asked {
                if let Ask::Line(reply) = ask {
                    _ = reply.send(editor.as_mut().and_then(Editor::read_line));
                    continue;
                }
                let texts = match &mut editor {
                    Some(editor) => editor.read(&mut gatherer),
                    None => read_plainly(&mut gatherer),
                };
                // At the end of the input, what is unfinished is answered with its syntax error.
                let texts = texts.or_else(|| gatherer.give_up().map(|rest| vec![rest]));
                _ = sender.send(texts.map_or(Event::Ended, Event::Typed));
            }
        };
        _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(read);
        Self { wakes, asks, events, is_terminal, is_reading: false }
    }

    /// What another thread calls to end the wait for an event.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let wakes = self.wakes.clone();
        move || _ = wakes.send(Event::Pages)
    }

    /// Reads a line for the program with the editor, since a plain read of the terminal goes on after Ctrl-C.
    pub fn keyboard(&self) -> impl Fn() -> Option<String> + use<> {
        let asks = self.asks.clone();
        move || {
            let (reply, replies) = mpsc::channel();
            asks.send(Ask::Line(reply)).ok()?;
            replies.recv().ok()?
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Has the next entries read. They come as an event.
    pub fn ask(&mut self) {
        self.is_reading = self.asks.send(Ask::Entries).is_ok();
    }

    /// Waits for an event, but no longer than the pages can.
    pub fn next(&mut self, patience: Option<Duration>) -> Event {
        let event = interruption::waiting(|| self.events.recv_timeout(patience.unwrap_or(Duration::MAX)));
        self.is_reading &= !matches!(event, Ok(Event::Typed(_) | Event::Ended));
        event.unwrap_or(Event::Pages)
    }
}

impl Drop for Input {
    /// Only the editor can take the terminal out of raw mode, so a panic here waits for it to end its line.
    fn drop(&mut self) {
        while self.is_terminal && self.is_reading {
            self.next(None);
        }
    }
}

fn read_plainly(gatherer: &mut Gatherer) -> Option<Vec<String>> {
    loop {
        let line = lines::next(None)?;
        let texts = gatherer.push(line.strip_suffix('\n').unwrap_or(&line));
        if !texts.is_empty() {
            return Some(texts);
        }
    }
}
