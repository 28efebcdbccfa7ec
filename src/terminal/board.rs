//! The whole screen: the board in its frame, the panel, what is being said, and a line of help.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::cells::Cells;
use super::console::Console;
use super::glyphs::Glyphs;
use super::graphics::Graphics;
use super::layout::{Layout, Means, Needs, View, arrange};
use super::palette::Palette;
use super::panel::Panel;
use super::text::{one_line, wrapped};
use crate::assets::{Assets, Painter};
use crate::diagnostic::{Language, words};
use crate::game::{Guide, Scene, State};

const MOST_SPEECH_ROWS: usize = 5;

pub(super) struct Board<'a> {
    pub console: Console,
    painter: Painter<'a>,
    glyphs: Glyphs,
    graphics: Option<Graphics>,
    palette: Palette,
    language: Language,
    needs: Needs,
    preferred: Option<View>,
    /// How the board was last drawn, if it fitted.
    view: Option<View>,
}

impl<'a> Board<'a> {
    pub fn new(
        assets: &'a Assets,
        guide: Guide,
        language: Language,
        palette: Palette,
        graphics: Option<Graphics>,
    ) -> Self {
        let (console, painter, glyphs) = (Console::default(), Painter::new(assets), Glyphs::new(guide));
        let needs = Needs::default();
        Self { console, painter, glyphs, graphics, palette, language, needs, preferred: None, view: None }
    }

    /// Whether the board was on the last screen drawn.
    pub fn is_visible(&self) -> bool {
        self.view.is_some()
    }

    /// To be called when a picture has changed on the disk.
    pub fn forget_pictures(&mut self) {
        self.painter.forget_ground();
        self.glyphs.forget();
        self.graphics.iter_mut().for_each(Graphics::forget);
    }

    /// Asks for the next way of drawing.
    pub fn change_view(&mut self) {
        self.preferred = Some(match self.preferred.or(self.view) {
            Some(View::Glyphs) if self.graphics.is_some() => View::Pictures,
            Some(View::Glyphs | View::Pictures) => View::Pixels,
            Some(View::Pixels | View::Dots) | None => View::Glyphs,
        });
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &Scene, state: State) {
        self.glyphs.learn(scene, &self.painter);
        self.needs.grow(scene, &self.painter);
        let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [main, speech, help] = ratatui::layout::Layout::vertical(rows).areas(frame.area());
        let means = Means {
            font: self.graphics.as_ref().map(|graphics| graphics.font),
            has_color: self.palette != Palette::None,
            has_chosen_glyphs: self.glyphs.are_chosen_for(scene),
            preferred: self.preferred,
        };
        let layout = arrange(main, scene, self.needs, means);
        self.view = layout.as_ref().map(|layout| layout.view);
        match &layout {
            Some(layout) => {
                self.draw_board(frame, scene, layout);
                // A saying may cover the keys, but not a prompt that is in use.
                if self.console.has_focus {
                    self.draw_speech(frame, scene, speech);
                }
                self.panel(scene).draw(frame, layout, main.union(speech));
                if !self.console.has_focus {
                    self.draw_speech(frame, scene, speech);
                }
            }
            None => self.draw_refusal(frame, scene, main),
        }
        frame.render_widget(self.help(scene, state, layout.as_ref(), help.width), help);
        self.palette.apply(frame.buffer_mut());
    }

    fn draw_board(&mut self, frame: &mut Frame, scene: &Scene, layout: &Layout) {
        let area = layout.board;
        let title = format!(" {} ", one_line(&scene.title, area.width.saturating_sub(2).into()));
        let border = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
        frame.render_widget(border.title(title.not_dim().bold()), area.outer(Margin::new(1, 1)));
        let screen = frame.buffer_mut();
        let graphics = self.graphics.as_mut().filter(|_| layout.view == View::Pictures);
        if graphics.is_some_and(|graphics| graphics.draw(scene, &mut self.painter, area, screen)) {
            return;
        }
        let mut cells = Cells { scene, area, screen };
        match layout.view {
            View::Glyphs => cells.draw_glyphs(&mut self.painter, &self.glyphs, self.palette != Palette::None),
            View::Dots => cells.draw_dots(&mut self.painter, &self.glyphs),
            View::Pixels | View::Pictures => cells.draw_pixels(&mut self.painter),
        }
    }

    fn panel<'p>(&'p mut self, scene: &'p Scene) -> Panel<'p> {
        Panel { scene, glyphs: &self.glyphs, console: &mut self.console, language: self.language }
    }

    /// Speech has a line of its own, and grows upward when it needs more.
    fn draw_speech(&self, frame: &mut Frame, scene: &Scene, row: Rect) {
        let sayings = scene.visuals.iter().rev().filter_map(|visual| {
            let saying = one_line(visual.says.as_ref().filter(|saying| !saying.is_empty())?, 1000);
            Some(match self.glyphs.of(visual).and_then(|glyph| glyph.name.as_ref()) {
                Some(speaker) => format!("{speaker}: «{saying}»"),
                None => format!("«{saying}»"),
            })
        });
        let speech = sayings.take(10).collect::<Vec<_>>().join("   ");
        if !speech.is_empty() {
            let lines: Vec<_> =
                wrapped(&speech, row.width).into_iter().take(MOST_SPEECH_ROWS).map(Line::from).collect();
            let height = row.bottom().min(lines.len() as u16);
            let area = Rect { y: row.bottom() - height, height, ..row };
            frame.render_widget(Clear, area);
            frame.render_widget(Paragraph::new(lines).bold().centered(), area);
        }
    }

    fn draw_refusal(&mut self, frame: &mut Frame, scene: &Scene, area: Rect) {
        let (width, height, columns, rows) = (scene.width, scene.height, frame.area().width, frame.area().height);
        let refusal = words!(
            "This board, of {width} × {height} cells, is too big for a terminal of {columns} × {rows}.\n\
             The game waits. Play it in the browser with --web, or make the window larger or its letters smaller.",
            "Este tablero, de {width} × {height} celdas, es demasiado grande para una terminal de {columns} × {rows}.\n\
             El juego espera. Jugalo en el navegador con --web, o agrandá la ventana o achicá la letra."
        );
        frame.render_widget(Paragraph::new(refusal.get(self.language)).wrap(Wrap { trim: true }), area);
        if self.console.has_focus {
            self.panel(scene).draw_at_foot(frame, area);
        }
    }

    fn help(&self, scene: &Scene, state: State, layout: Option<&Layout>, columns: u16) -> Line<'static> {
        let pick = |english, spanish| self.language.pick(english, spanish);
        let leave = ("Esc", pick("leave", "salir"));
        let tab = ("Tab", if self.console.has_focus { pick("board", "tablero") } else { pick("prompt", "consola") });
        let view = (layout.is_some() && self.palette != Palette::None).then_some(("F2", pick("view", "vista")));
        let (pause, back) = (("F8", pick("pause", "pausa")), ("F6", pick("go back", "volver")));
        let (last, notice) = match state {
            State::Stopped => (vec![back], pick("The game has ended.", "El juego terminó.").to_owned()),
            State::Interrupted => {
                (vec![], pick("Interrupted: any key resumes.", "Interrumpido: seguí con una tecla.").to_owned())
            }
            State::Debugging => {
                (vec![], pick("Breakpoint: :continue goes on.", "Detenido: seguí con :continue.").to_owned())
            }
            State::Paused => {
                let frame = ("F7 F9", pick("frame", "cuadro"));
                let seconds = scene.time as f64 / 1000.0;
                (vec![("F6", "-1 s"), frame, ("F8", pick("go on", "seguir"))], format!("‖ {seconds:.2} s"))
            }
            State::Running if layout.is_some_and(|layout| layout.is_cramped) => {
                (vec![pause], pick("It looks better with --web.", "Se ve mejor con --web.").to_owned())
            }
            State::Running => (vec![pause, ("Ctrl-C", pick("interrupt", "interrumpir"))], String::new()),
        };
        let keys = [leave, tab].into_iter().chain(view.filter(|_| state != State::Paused)).chain(last);
        let mut room = usize::from(columns).saturating_sub(notice.width());
        let keys = keys.enumerate().take_while(|(index, (key, action))| {
            let width = key.width() + action.width() + 4;
            let fits = *index == 0 || width <= room;
            room = room.saturating_sub(width);
            fits
        });
        let keys = keys.flat_map(|(_, (key, action))| [key.bold(), format!(" {action}   ").dim()]);
        Line::from_iter(keys.chain([notice.yellow().bold()])).centered()
    }
}
