//! The panel's console: what the game prints, what goes wrong, and a prompt on the live world.

use std::collections::VecDeque;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use super::text::{harmless, wrapped};
use crate::diagnostic::Language;
use crate::dialogue::PROMPT;

/// A game may print at every frame.
const MOST_NOTES: usize = 500;

#[derive(Default)]
pub(super) struct Console {
    /// Whether keys go to the prompt, and not to the game.
    pub has_focus: bool,
    notes: VecDeque<(Tone, String)>,
    /// Each in full, for when the board has closed.
    problems: Vec<String>,
    input: Input,
    history: Vec<String>,
    /// How many entries back in the history the input is.
    recalled: usize,
    /// How many lines lie below the view, once the user has scrolled. Until then it follows the last note.
    scrolled: Option<usize>,
    view: View,
}

/// What was last drawn of the notes.
#[derive(Clone, Copy, Default)]
struct View {
    area: Rect,
    lines_below: usize,
    has_more_above: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Printed,
    Entry,
    Answer,
    Problem,
}

impl Console {
    pub fn print(&mut self, output: &str) {
        self.note(Tone::Printed, output);
    }

    /// It is kept as one note, so that a long one shows its start.
    pub fn answer(&mut self, answer: &str) {
        self.push(Tone::Answer, answer.trim_end());
    }

    pub fn complain(&mut self, problem: &str) {
        self.push(Tone::Problem, problem.trim());
        if self.problems.len() < MOST_NOTES {
            self.problems.push(harmless(problem.trim_end()));
        }
    }

    fn note(&mut self, tone: Tone, text: &str) {
        let skipped = text.lines().count().saturating_sub(MOST_NOTES);
        text.lines().skip(skipped).for_each(|line| self.push(tone, line));
    }

    fn push(&mut self, tone: Tone, text: &str) {
        let note = (tone, harmless(text));
        // What the user is reading stays where it is.
        self.scrolled = self.scrolled.map(|below| below + self.lines_of(&note, self.view.area.width).len());
        self.notes.push_back(note);
        self.notes.drain(..self.notes.len().saturating_sub(MOST_NOTES));
    }

    /// The last lines that the game printed.
    pub fn printed(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().filter(|(tone, _)| *tone == Tone::Printed).map(|(_, line)| line)
    }

    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Edits the input, and answers it once Enter is pressed.
    pub fn type_key(&mut self, key: KeyEvent) -> Option<String> {
        // AltGr, which Spanish keyboards need for braces, comes as Control and Alt together.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        let request = match (key.code, is_control) {
            (KeyCode::Enter, _) => return self.submit(),
            (KeyCode::Up, _) => return self.recall(self.recalled + 1),
            (KeyCode::Down, _) => return self.recall(self.recalled.saturating_sub(1)),
            (KeyCode::PageUp | KeyCode::PageDown, _) => {
                self.turn_page(key.code == KeyCode::PageUp);
                return None;
            }
            (KeyCode::Char(character), false) => InputRequest::InsertChar(character),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => InputRequest::DeletePrevChar,
            (KeyCode::Delete, _) => InputRequest::DeleteNextChar,
            (KeyCode::Left, false) => InputRequest::GoToPrevChar,
            (KeyCode::Right, false) => InputRequest::GoToNextChar,
            (KeyCode::Left, true) => InputRequest::GoToPrevWord,
            (KeyCode::Right, true) => InputRequest::GoToNextWord,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => InputRequest::GoToStart,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => InputRequest::GoToEnd,
            (KeyCode::Char('w'), true) => InputRequest::DeletePrevWord,
            (KeyCode::Char('k'), true) => InputRequest::DeleteTillEnd,
            (KeyCode::Char('u'), true) => InputRequest::DeleteLine,
            _ => return None,
        };
        self.input.handle(request);
        None
    }

    pub fn toggle_focus(&mut self) {
        (self.has_focus, self.scrolled) = (!self.has_focus, None);
    }

    fn turn_page(&mut self, is_up: bool) {
        let page = usize::from(self.view.area.height.saturating_sub(1)).max(1);
        let below = self.scrolled.unwrap_or(self.view.lines_below);
        self.scrolled = Some(if is_up { below + page } else { below.saturating_sub(page) });
    }

    pub fn clear_input(&mut self) {
        self.input.reset();
        self.recalled = 0;
    }

    fn submit(&mut self) -> Option<String> {
        let entry = Some(self.input.value().trim().to_owned()).filter(|entry| !entry.is_empty())?;
        self.clear_input();
        self.scrolled = None;
        self.note(Tone::Entry, &format!("{PROMPT}{entry}"));
        self.history.push(entry.clone());
        Some(entry)
    }

    fn recall(&mut self, back: usize) -> Option<String> {
        let index = self.history.len().checked_sub(back)?;
        self.recalled = back;
        self.input = Input::new(self.history.get(index).cloned().unwrap_or_default());
        None
    }

    /// How many rows it would fill, up to those of an area.
    pub fn rows(&self, area: Rect) -> u16 {
        self.lines_backwards(area.width).take(area.height.into()).count() as u16 + u16::from(self.has_focus)
    }

    /// The rows that it needs, with its heading and its prompt, for what is being read.
    pub fn rows_to_read(&self, columns: u16) -> u16 {
        let rows = self.last_reply().map_or(0, |note| self.lines_of(note, columns).len()) + 2;
        self.scrolled.map_or(rows.try_into().unwrap_or(u16::MAX), |_| u16::MAX)
    }

    /// Whether what is being read is too long for an area, or is a drawing that would be wrapped there.
    pub fn outgrows(&self, area: Rect) -> bool {
        let is_wrapped =
            |note: &(Tone, String)| (3..self.lines_of(note, area.width).len()).contains(&note.1.lines().count());
        self.has_focus && (self.rows_to_read(area.width) > area.height || self.last_reply().is_some_and(is_wrapped))
    }

    fn last_reply(&self) -> Option<&(Tone, String)> {
        self.notes.iter().rev().find(|(tone, _)| *tone != Tone::Printed)
    }

    /// Answers what there is to say of the lines that are out of view.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, language: Language) -> String {
        let Some(rows) = area.height.checked_sub(self.has_focus.into()) else { return String::new() };
        let mut lines = self.lines_in_view(Rect { height: rows, ..area });
        if self.has_focus {
            let room = usize::from(area.width).saturating_sub(PROMPT.len() + 1);
            let scroll = self.input.visual_scroll(room);
            let row = Rect { y: area.y + lines.len() as u16, height: 1, ..area };
            let field = Rect { x: row.x + PROMPT.len() as u16, ..row }.intersection(row);
            frame.render_widget(Paragraph::new(harmless(self.input.value())).scroll((0, scroll as u16)), field);
            frame.set_cursor_position((field.x + self.input.visual_cursor().saturating_sub(scroll) as u16, row.y));
            lines.push(PROMPT.trim_end().green().bold().into());
        }
        frame.render_widget(Paragraph::new(lines), area);
        self.unseen(language)
    }

    fn unseen(&self, language: Language) -> String {
        let View { lines_below, has_more_above, .. } = self.view;
        let [more, up, down] =
            [("more", "más"), ("PgUp", "RePág"), ("PgDn", "AvPág")].map(|it| language.pick(it.0, it.1));
        let is_abridged = |(tone, note): &(Tone, String)| *tone == Tone::Problem && note.contains('\n');
        match (self.has_focus, has_more_above, lines_below) {
            (false, false, 0) if !self.notes.iter().any(is_abridged) => String::new(),
            (false, ..) => format!(" Tab: {more} "),
            (true, false, 0) => String::new(),
            (true, true, 0) => format!(" ↑ {up} "),
            (true, false, _) => format!(" ↓ {lines_below} {more}: {down} "),
            (true, true, _) => format!(" ↑ {up}  ↓ {lines_below} {more}: {down} "),
        }
    }

    fn lines_in_view(&mut self, area: Rect) -> Vec<Line<'static>> {
        let rows = usize::from(area.height);
        let last_note = self.notes.back().map_or(0, |note| self.lines_of(note, area.width).len());
        let wished = self.scrolled.unwrap_or(last_note.saturating_sub(rows));
        let lines: Vec<Line> = self.lines_backwards(area.width).take(wished + rows + 1).collect();
        let lines_below = wished.min(lines.len().saturating_sub(rows));
        self.scrolled = self.scrolled.and(Some(lines_below));
        self.view = View { area, lines_below, has_more_above: lines.len() > lines_below + rows };
        lines.into_iter().skip(lines_below).take(rows).rev().collect()
    }

    fn lines_backwards(&self, columns: u16) -> impl Iterator<Item = Line<'static>> {
        self.notes.iter().rev().flat_map(move |note| self.lines_of(note, columns).into_iter().rev())
    }

    /// While the game has the keys, a problem takes only its first line.
    fn lines_of(&self, (tone, note): &(Tone, String), columns: u16) -> Vec<Line<'static>> {
        let (text, style) = match tone {
            Tone::Printed | Tone::Answer => (note.as_str(), Style::new()),
            Tone::Entry => (note.as_str(), Style::new().dim()),
            Tone::Problem if self.has_focus => (note.as_str(), Style::new().light_red()),
            Tone::Problem => (note.lines().next().unwrap_or_default(), Style::new().light_red()),
        };
        wrapped(text, columns).into_iter().map(|line| Line::styled(line, style)).collect()
    }
}
