//! Edits entries on a terminal, with history, colours and completion.

use std::borrow::Cow;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anstyle::AnsiColor;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Context};

use super::history::HistoryFile;
use super::input::Event;
use crate::diagnostic::{Words, words};
use crate::dialogue::commands::{self, Argument};
use crate::dialogue::{Gatherer, PROMPT};
use crate::report::{Ink, Style};
use crate::source::with_plain_line_ends;
use crate::syntax::{self, Highlight};
use crate::system::{Stream, interruption, termination};

/// The prompt for the later lines of an entry.
pub const GOING_ON: &str = "...> ";

/// A term's worth of entries, and still read in an instant.
const MAX_HISTORY: usize = 1000;
/// The world's thread may be busy with an entry from the browser, and Tab must not wait for that.
const COMPLETION_PATIENCE: Duration = Duration::from_secs(5);
/// The bytes of one key come together, so an Esc that is alone for this long is just Esc.
const ESCAPE_PATIENCE_MS: u16 = 100;

pub struct Editor {
    lines: rustyline::Editor<Assistant, FileHistory>,
    history_file: Option<HistoryFile>,
    style: Style,
}

/// Colours and completes the line being edited.
#[derive(Clone)]
struct Assistant {
    /// The entry's earlier lines.
    above: String,
    events: Sender<Event>,
    style: Style,
}

impl Editor {
    pub fn new(style: Style, events: Sender<Event>) -> Option<Self> {
        termination::guard_terminal();
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            // Its question about a long list is in English only.
            .completion_prompt_limit(usize::MAX)
            // Otherwise an Esc too many, on leaving a board, waits to be Alt and eats the next key.
            .keyseq_timeout(Some(ESCAPE_PATIENCE_MS))
            .color_mode(if style.color { ColorMode::Enabled } else { ColorMode::Disabled })
            .max_history_size(MAX_HISTORY);
        let mut lines = rustyline::Editor::with_config(config.ok()?.build()).ok()?;
        lines.set_helper(Some(Assistant { above: String::new(), events, style }));
        let history_file = HistoryFile::of_user();
        // A history that can't be read or written is only a lost convenience.
        _ = history_file.as_ref().map(|file| file.load(lines.history_mut()));
        Some(Self { lines, history_file, style })
    }

    /// Reads lines until some entry is whole. It answers nothing on Ctrl-D.
    pub fn read(&mut self, gatherer: &mut Gatherer) -> Option<Vec<String>> {
        let mut was_cancelled = false;
        loop {
            let prompt = if gatherer.unfinished().is_empty() { PROMPT } else { GOING_ON };
            self.lines.helper_mut()?.above = gatherer.unfinished().to_owned();
            match self.lines.readline(prompt) {
                Ok(line) => {
                    let texts = gatherer.push(&with_plain_line_ends(line.into()));
                    texts.iter().for_each(|text| self.remember(text));
                    if !texts.is_empty() {
                        return Some(texts);
                    }
                    was_cancelled = false;
                    let unfinished = gatherer.unfinished();
                    if unfinished.ends_with("\n\n\n") && !unfinished.ends_with("\n\n\n\n") {
                        self.say(&words!(
                            "Something above is unfinished, such as a bracket or a quote. Ctrl-C drops it.",
                            "Arriba quedó algo sin cerrar, como un paréntesis o comillas. Ctrl-C lo descarta."
                        ));
                    }
                }
                Err(ReadlineError::Interrupted) => {
                    // The terminal sends no signal while a line is edited, and an entry from the browser may be running.
                    interruption::flag().store(true, Ordering::Relaxed);
                    if let Some(dropped) = gatherer.give_up() {
                        self.remember(&dropped);
                    }
                    if std::mem::replace(&mut was_cancelled, true) {
                        self.say(&words!(
                            "To leave, type :quit or press Ctrl-D.",
                            "Para salir, escribí :quit o apretá Ctrl-D."
                        ));
                    }
                }
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    self.say(&words!(
                        "The terminal sent text that isn't UTF-8.",
                        "La terminal mandó texto que no es UTF-8."
                    ));
                }
                Err(_) => return None,
            }
        }
    }

    /// Reads a line that is not code, so it is neither coloured, completed nor remembered.
    pub fn read_line(&mut self) -> Option<String> {
        let assistant = self.lines.helper().cloned();
        self.lines.set_helper(None);
        let line = self.lines.readline("");
        self.lines.set_helper(assistant);
        if matches!(line, Err(ReadlineError::Interrupted)) {
            interruption::flag().store(true, Ordering::Relaxed);
        }
        line.ok()
    }

    fn say(&self, note: &Words) {
        Stream::Output.write_line(&self.style.paint(Ink::Faint, &self.style.say(note)));
    }

    /// It is written at once, so that closing the window loses nothing.
    fn remember(&mut self, text: &str) {
        if self.lines.add_history_entry(text).is_ok_and(|is_new| is_new)
            && let Some(file) = &self.history_file
        {
            _ = file.append(self.lines.history_mut());
        }
    }
}

impl rustyline::Helper for Assistant {}

impl rustyline::validate::Validator for Assistant {}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = format!("{}{}", self.above, &line[..cursor]);
        if typed.rsplit_once('\n').is_some_and(|(_, last)| last.trim().is_empty()) {
            return Ok((cursor, vec![Pair { display: String::new(), replacement: "  ".into() }]));
        }
        let (reply, replies) = mpsc::channel();
        _ = self.events.send(Event::Complete { typed, reply });
        let found = replies.recv_timeout(COMPLETION_PATIENCE).unwrap_or_default();
        let pairs = found.candidates.into_iter().map(|it| Pair { display: it.label, replacement: it.text });
        Ok((found.start.saturating_sub(self.above.len()), pairs.collect()))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        coloured(&format!("{}{line}", self.above), self.above.len()).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        self.style.paint(if prompt == PROMPT { Ink::Strong } else { Ink::Faint }, prompt).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

/// An entry from an offset on, in colours.
fn coloured(entry: &str, from: usize) -> String {
    let (code, mut pieces) = match commands::split(entry).map(|(name, rest)| (commands::named(name), rest)) {
        None => (entry, Vec::new()),
        Some((None, _)) => ("", Vec::new()),
        Some((Some(command), rest)) => {
            let name = (0..entry.len() - rest.len(), anstyle::Style::new().bold());
            (if command.argument == Argument::Expression { rest } else { "" }, vec![name])
        }
    };
    let offset = entry.len() - code.len();
    let in_code = syntax::highlights(code).into_iter();
    pieces.extend(in_code.map(|(span, it)| (offset + span.start as usize..offset + span.end as usize, colour(it))));

    let (mut text, mut done) = (String::new(), from);
    for (range, colour) in pieces.into_iter().filter(|(range, _)| range.end > from) {
        let start = range.start.max(done);
        text += &format!("{}{colour}{}{colour:#}", &entry[done..start], &entry[start..range.end]);
        done = range.end;
    }
    text + &entry[done..]
}

/// The terminal's own colours, which suit its background.
fn colour(highlight: Highlight) -> anstyle::Style {
    match highlight {
        Highlight::Keyword => AnsiColor::Magenta.on_default(),
        Highlight::Constant | Highlight::Number => AnsiColor::Yellow.on_default(),
        Highlight::String => AnsiColor::Green.on_default(),
        Highlight::Comment => anstyle::Style::new().dimmed(),
        Highlight::ClassName => anstyle::Style::new().bold(),
        Highlight::Message => AnsiColor::Cyan.on_default(),
    }
}
