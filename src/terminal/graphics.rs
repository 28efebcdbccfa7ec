//! Real pictures, on terminals that have a graphics protocol.

use std::time::Duration;

use crossterm::terminal::window_size;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_image::picker::cap_parser::QueryStdioOptions;
use ratatui_image::picker::{Capability, Picker};
use ratatui_image::protocol::{Protocol, iterm2::Iterm2, kitty::Kitty, sixel::Sixel};

use crate::assets::Painter;
use crate::game::Scene;

/// Terminals answer at once, but an answer that came later over a slow link would be taken for keys.
const QUERY_MILLISECONDS: i32 = 1000;
const USUAL_FONT: Size = Size::new(10, 20);

pub(super) struct Graphics {
    kind: Kind,
    /// A character's size in pixels.
    pub font: Size,
    /// What is on the screen, which is costly to send again.
    shown: Option<(Scene, Rect, Protocol)>,
}

#[derive(Clone, Copy)]
enum Kind {
    Kitty,
    Iterm2,
    Sixel,
}

impl Graphics {
    /// A question to the terminal swallows what is typed until the answer comes, so it is the last resort: only
    /// terminals that know their size in pixels, as those that draw do, are asked.
    pub fn detect() -> Option<Self> {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        let (term, program) = (variable("TERM"), variable("TERM_PROGRAM"));
        if !variable("TMUX").is_empty() || term.starts_with("tmux") || term.starts_with("screen") {
            return None;
        }
        let font = window_size().ok().and_then(|window| {
            let font = Size::new(window.width.checked_div(window.columns)?, window.height.checked_div(window.rows)?);
            (font.area() > 0).then_some(font)
        });
        let (kind, font) = match (term.as_str(), program.as_str()) {
            (_, "iTerm.app" | "WezTerm") => (Kind::Iterm2, font.unwrap_or(USUAL_FONT)),
            ("xterm-kitty" | "xterm-ghostty", _) => (Kind::Kitty, font.unwrap_or(USUAL_FONT)),
            _ if font.is_some() || !variable("WT_SESSION").is_empty() => ask()?,
            _ => return None,
        };
        Some(Self { kind, font, shown: None })
    }

    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Answers whether the terminal could be sent the picture.
    pub fn draw(&mut self, scene: &Scene, painter: &mut Painter, area: Rect, screen: &mut Buffer) -> bool {
        if !self.shown.as_ref().is_some_and(|(shown, at, _)| *at == area && shown.looks_like(scene)) {
            let pixels = |characters: u16, side: u16| u32::from(characters) * u32::from(side);
            let size = (pixels(area.width, self.font.width), pixels(area.height, self.font.height));
            let (picture, size) = (painter.scaled(scene, size).into(), area.as_size());
            let protocol = match self.kind {
                // Under one id, each frame takes the last one's place in the terminal's memory.
                Kind::Kitty => Kitty::new(picture, size, std::process::id(), false, false, false).map(Protocol::Kitty),
                Kind::Iterm2 => Iterm2::new(picture, size, false).map(Protocol::ITerm2),
                Kind::Sixel => Sixel::new(picture, size, false).map(Protocol::Sixel),
            };
            self.shown = protocol.ok().map(|protocol| (scene.clone(), area, protocol));
        }
        self.shown
            .as_ref()
            .inspect(|(_, _, protocol)| ratatui_image::Image::new(protocol).render(area, screen))
            .is_some()
    }
}

fn ask() -> Option<(Kind, Size)> {
    // Polling moves keys typed ahead into crossterm's queue, out of the question's reach.
    crossterm::event::poll(Duration::ZERO).ok()?;
    let options = QueryStdioOptions { timeout_ms: QUERY_MILLISECONDS, ..QueryStdioOptions::default() };
    let picker = Picker::from_query_stdio_with_options(options).ok()?;
    // Only the answer is believed: the picker also guesses by name, and takes VS Code to draw when it mostly doesn't.
    let has = |capability| picker.capabilities().contains(&capability);
    let kind = has(Capability::Kitty).then_some(Kind::Kitty).or(has(Capability::Sixel).then_some(Kind::Sixel))?;
    let font = Size::new(picker.font_size().width, picker.font_size().height);
    (font.area() > 0).then_some((kind, font))
}
