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

const PROMPT: &str = "wlk> ";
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
        self.notes.push_back((Tone::Answer, harmless(answer.trim_end())));
    }

    /// The panel has room for the first line alone.
    pub fn complain(&mut self, problem: &str) {
        self.note(Tone::Problem, problem.lines().find(|line| !line.trim().is_empty()).unwrap_or_default());
        if self.problems.len() < MOST_NOTES {
            self.problems.push(harmless(problem.trim_end()));
        }
    }

    fn note(&mut self, tone: Tone, text: &str) {
        let skipped = text.lines().count().saturating_sub(MOST_NOTES);
        self.notes.extend(text.lines().skip(skipped).map(|line| (tone, harmless(line))));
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

    pub fn clear_input(&mut self) {
        self.input.reset();
        self.recalled = 0;
    }

    fn submit(&mut self) -> Option<String> {
        let entry = Some(self.input.value().trim().to_owned()).filter(|entry| !entry.is_empty())?;
        self.clear_input();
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
        self.last_lines(area).len() as u16 + u16::from(self.has_focus)
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let Some(rows) = area.height.checked_sub(self.has_focus.into()) else { return };
        let mut lines = self.last_lines(Rect { height: rows, ..area });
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
    }

    fn last_lines(&self, area: Rect) -> Vec<Line<'static>> {
        let lines = self.notes.iter().rev().flat_map(|(tone, note)| {
            let style = match tone {
                Tone::Printed | Tone::Answer => Style::new(),
                Tone::Entry => Style::new().dim(),
                Tone::Problem => Style::new().light_red(),
            };
            wrapped(note, area.width)
                .into_iter()
                .take(area.height.into())
                .rev()
                .map(move |line| Line::styled(line, style))
        });
        let mut lines: Vec<_> = lines.take(area.height.into()).collect();
        lines.reverse();
        lines
    }
}
