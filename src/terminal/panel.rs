//! What stands beside the board: the gauges, the keys, the guide's help, the legend of glyphs, and the console.

use indexmap::IndexMap;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear, Paragraph};

use super::console::Console;
use super::glyphs::Glyphs;
use super::layout::{Layout, View};
use super::palette::rgb;
use super::text::{harmless, one_line, tabulate, wrapped};
use crate::diagnostic::Language;
use crate::game::Scene;

pub(super) struct Panel<'a> {
    pub scene: &'a Scene,
    pub glyphs: &'a Glyphs,
    pub console: &'a mut Console,
    pub language: Language,
}

impl Panel<'_> {
    pub fn draw(&mut self, frame: &mut Frame, layout: &Layout, screen: Rect) {
        let Some(panel) = layout.panel else { return self.draw_at_foot(frame, screen) };
        let console_rows = match self.console.rows(panel) {
            0 => 0,
            rows => (rows + 1).min(panel.height * if self.console.has_focus { 2 } else { 1 } / 3 + 1),
        };
        let pick = |english, spanish| self.language.pick(english, spanish);
        let cell_columns = (u32::from(layout.board.width) / self.scene.width) as u16;
        let share = usize::from(panel.height - console_rows).div_ceil(2).saturating_sub(1);
        let help = self.scene.help.iter().flat_map(|sentence| wrapped(&harmless(sentence), panel.width));
        let mut keys = tabulate(self.keys(panel.width), panel.width, share);
        keys.extend(help.map(|line| Line::from(line).italic()));
        let lists = [
            (pick("Now", "Ahora"), self.readings(panel.width)),
            (pick("Keys", "Teclas"), keys),
            (pick("Legend", "Referencias"), tabulate(self.legend(layout.view, cell_columns), panel.width, share)),
        ];
        let mut free = panel;
        for (title, lines) in lists {
            let height = (lines.len() as u16).saturating_add(1).min(free.height.saturating_sub(console_rows));
            if height > 1 {
                let cut = if lines.len() >= height.into() { " …" } else { "" };
                let block = heading(&format!("{title}{cut}"));
                frame.render_widget(Paragraph::new(lines).block(block), Rect { height, ..free });
                free = Rect { y: free.y + height, height: free.height - height, ..free };
            }
        }
        if self.console.outgrows(free) {
            self.draw_at_foot(frame, screen);
        } else if console_rows > 0 {
            self.draw_console(frame, free);
        }
    }

    /// Without room beside the board, the keys share the line of speech, and the console covers the foot of the screen
    /// while it is in use.
    pub fn draw_at_foot(&mut self, frame: &mut Frame, screen: Rect) {
        let foot = |height: u16| Rect { y: screen.bottom().saturating_sub(height), height, ..screen };
        if self.console.has_focus {
            let height = self.console.rows_to_read(screen.width).clamp(screen.height / 3, screen.height);
            return self.draw_console(frame, foot(height));
        }
        let entries = self.readings(screen.width).into_iter().chain(self.keys(screen.width)).collect();
        let line = tabulate(entries, screen.width, 0).into_iter().next();
        frame.render_widget(line, foot(1).intersection(screen));
    }

    fn draw_console(&mut self, frame: &mut Frame, area: Rect) {
        frame.render_widget(Clear, area);
        let unseen = self.console.draw(frame, heading("").inner(area), self.language);
        let title = self.language.pick("Console", "Consola");
        frame.render_widget(heading(title).title_top(unseen.yellow().not_dim().into_right_aligned_line()), area);
    }

    fn readings(&self, columns: u16) -> Vec<Line<'static>> {
        let lines = self.scene.readings.iter().flat_map(|reading| {
            let label = format!("{}: ", one_line(&reading.label, usize::from(columns / 2)));
            hanging(label.into(), &reading.value, Style::new().yellow().bold(), columns)
        });
        lines.collect()
    }

    /// An entry for each description, with all the keys that share it.
    fn keys(&self, columns: u16) -> Vec<Line<'static>> {
        let mut groups: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for binding in &self.scene.keys {
            groups.entry(&binding.description).or_default().push(&binding.label);
        }
        let entries = groups.into_iter().flat_map(|(description, labels)| {
            let labels = labels.join(" ") + " ";
            hanging(labels.cyan().bold(), description, Style::new(), columns)
        });
        entries.collect()
    }

    /// An entry for each image on the board. Pictures speak for themselves.
    fn legend(&self, view: View, cell_columns: u16) -> Vec<Line<'static>> {
        let entries = self.glyphs.shown(self.scene).filter_map(|glyph| {
            let symbol = match view {
                View::Glyphs => glyph.symbol(cell_columns),
                View::Dots => "██",
                View::Pictures | View::Pixels => return None,
            };
            let symbol = format!("{symbol:>2}").fg(rgb(glyph.color)).bold();
            Some(Line::from(vec![symbol, " ".into(), glyph.name.clone()?.into()]))
        });
        entries.collect()
    }
}

/// A label, and a text that is wrapped beside it.
fn hanging(label: Span<'static>, text: &str, style: Style, columns: u16) -> Vec<Line<'static>> {
    let (blank, room) = (Span::raw(" ".repeat(label.width())), columns.saturating_sub(label.width() as u16));
    let margins = [label].into_iter().chain(std::iter::repeat(blank));
    let lines = wrapped(&one_line(text, 200), room.max(columns / 3));
    margins.zip(lines).map(|(margin, line)| Line::from(vec![margin, Span::styled(line, style)])).collect()
}

fn heading(title: &str) -> Block<'static> {
    Block::new().borders(Borders::TOP).border_style(Style::new().dim()).title(format!("─ {title} "))
}
