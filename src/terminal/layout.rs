//! Shares the screen between the board and its panel, and picks the best way to draw the board that fits.

use ratatui::layout::{Rect, Size};
use unicode_width::UnicodeWidthStr;

use crate::assets::Painter;
use crate::game::Scene;

/// Room for a legend in two columns, or a short entry at the prompt.
const PANEL_COLUMNS: u16 = 30;
const WIDEST_PANEL: u16 = 60;
const PANEL_ROWS: u16 = 7;
const TALLEST_CELL: u16 = 4;
/// Pixels along an image's side for it to be recognized, and for it to be at least told from the ground.
const RECOGNIZABLE: f64 = 8.0;
const VISIBLE: f64 = 4.0;
/// How wide a letter is in a browser, in pixels. Texts that overlap there may overlap here.
const LETTER_PIXELS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    /// Through the terminal's graphics protocol.
    Pictures,
    /// Two pixels in each character.
    Pixels,
    /// Pixels too few to show an image: each is a dot of its colour in the legend.
    Dots,
    Glyphs,
}

/// What the terminal can do, and what the player asked for.
#[derive(Clone, Copy)]
pub(super) struct Means {
    /// A character's size in pixels, if there is a graphics protocol.
    pub font: Option<Size>,
    pub has_color: bool,
    pub has_chosen_glyphs: bool,
    pub preferred: Option<View>,
}

/// What the game has asked of the screen so far. It only grows, so the board doesn't jump as visuals come and go.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// The side of a middling image, in cells.
    sprite: Option<f64>,
    /// Whether an image has covered much of the board, as a title screen does.
    has_scenery: bool,
    /// Columns in a cell, so that neighbouring texts don't touch.
    columns: u16,
}

impl Needs {
    pub fn grow(&mut self, scene: &Scene, painter: &Painter) {
        let sizes = scene.visuals.iter().filter_map(|visual| Some(painter.cells_covered(scene, visual.image_name()?)));
        let is_scenery =
            |(columns, rows): &(f64, f64)| columns * rows * 4.0 >= scene.width as f64 * scene.height as f64;
        let (scenery, sprites): (Vec<_>, Vec<_>) = sizes.partition(is_scenery);
        self.has_scenery |= !scenery.is_empty();
        let mut sides: Vec<f64> = sprites.iter().map(|(columns, rows)| columns.max(*rows).max(1.0)).collect();
        sides.sort_by(f64::total_cmp);
        if let Some(median) = sides.get(sides.len() / 2) {
            self.sprite = Some(median.min(self.sprite.unwrap_or(f64::MAX)));
        }
        self.columns = self.columns.max(columns_for_texts(scene));
    }

    fn sprite(&self) -> f64 {
        self.sprite.unwrap_or(if self.has_scenery { f64::MAX } else { 1.0 })
    }
}

fn columns_for_texts(scene: &Scene) -> u16 {
    let widths = scene.visuals.iter().filter_map(|visual| {
        let (x, y) = visual.cell();
        Some((y, x, visual.text.as_ref()?.lines().map(str::width).max().filter(|width| *width > 0)?))
    });
    let mut texts: Vec<_> = widths.collect();
    texts.sort_unstable();
    let between = texts.array_windows().filter_map(|[(row, left, first), (other_row, right, second)]| {
        let cells = right.abs_diff(*left) as f64;
        (row == other_row && left != right).then(|| (((first + second) as f64 / 2.0 + 1.0) / cells).ceil() as u32)
    });
    between.max().unwrap_or(0).min(scene.cell_size.div_ceil(LETTER_PIXELS)).min(16) as u16
}

pub(super) struct Layout {
    pub view: View,
    /// Inside its border.
    pub board: Rect,
    pub panel: Option<Rect>,
    /// Whether the board is drawn too small to be enjoyed.
    pub is_cramped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Panel {
    Below,
    Beside,
    Absent,
}

/// A way to draw the board.
#[derive(Clone, Copy)]
struct Fit {
    view: View,
    panel: Panel,
    size: Size,
    /// Columns in a cell.
    cell: f64,
}

/// Nothing if the board is too big to be played there.
pub(super) fn arrange(area: Rect, scene: &Scene, needs: Needs, means: Means) -> Option<Layout> {
    let fit = |view: View, panel: Panel| {
        let room = room(area, panel);
        let (size, cell) = match view {
            View::Pictures => fit_picture(room, scene, means.font?, false),
            View::Pixels | View::Dots => fit_picture(room, scene, Size::new(1, 2), true).filter(|_| means.has_color),
            View::Glyphs => fit_glyphs(room, scene, needs.columns),
        }?;
        Some(Fit { view, panel, size, cell })
    };
    let best = |view: View| {
        let merit = |fit: &Fit| ((fit.cell as u16).min(needs.columns.max(2)), fit.size.area());
        [Panel::Below, Panel::Beside].into_iter().filter_map(|panel| fit(view, panel)).max_by_key(merit)
    };
    let sprite_pixels = |fit: &Fit| fit.cell * needs.sprite();
    let font_width = means.font.map_or(0.0, |font| font.width.into());
    let enough = if means.has_chosen_glyphs { 2.0 * RECOGNIZABLE } else { RECOGNIZABLE };

    let preferred = means.preferred.and_then(|view| match best(view) {
        Some(tight) if view == View::Pixels && tight.cell < needs.columns.into() => {
            fit(view, Panel::Absent).and_then(|fit| widened(fit, area, scene, needs)).or(Some(tight))
        }
        other => other.or(fit(view, Panel::Absent)),
    });
    let comfortable = preferred
        .or(best(View::Pictures).filter(|fit| sprite_pixels(fit) * font_width >= RECOGNIZABLE))
        .or(best(View::Pixels).filter(|fit| sprite_pixels(fit) >= enough && fit.cell >= needs.columns.into()))
        .or(best(View::Glyphs));
    let is_playable = |fit: &Fit| fit.cell >= 1.0 || sprite_pixels(fit) >= VISIBLE;
    let chosen = comfortable
        .or(fit(View::Glyphs, Panel::Absent))
        .or(best(View::Pixels).filter(is_playable))
        .or(fit(View::Pixels, Panel::Absent).filter(is_playable))?;
    let is_dotted = chosen.view == View::Pixels && sprite_pixels(&chosen) < VISIBLE;
    let chosen = Fit { view: if is_dotted { View::Dots } else { chosen.view }, ..chosen };
    Some(place(area, chosen, comfortable.is_none()))
}

/// Stretches pixels sideways, to twice their width at most, if that gives the texts the room that they need.
fn widened(fit: Fit, area: Rect, scene: &Scene, needs: Needs) -> Option<Fit> {
    let cell = fit.cell.max(needs.columns.into());
    let width = cell * f64::from(scene.width);
    (cell <= 2.0 * fit.cell && width <= room(area, fit.panel).width.into())
        .then_some(Fit { size: Size::new(width as u16, fit.size.height), ..fit })
}

fn room(area: Rect, panel: Panel) -> Size {
    let (columns, rows) = match panel {
        Panel::Beside => (PANEL_COLUMNS, 0),
        Panel::Below => (0, PANEL_ROWS),
        Panel::Absent => (0, 0),
    };
    Size::new(area.width.saturating_sub(columns + 2), area.height.saturating_sub(rows + 2))
}

fn fit_glyphs(room: Size, scene: &Scene, columns_for_texts: u16) -> Option<(Size, f64)> {
    let (width, height) = (u16::try_from(scene.width).ok()?, u16::try_from(scene.height).ok()?);
    let rows = (room.height / height).min(TALLEST_CELL);
    let columns = (room.width / width).min((2 * rows).max(columns_for_texts));
    let rows = rows.min(columns.div_ceil(2));
    (rows > 0).then(|| (Size::new(columns * width, rows * height), columns.into()))
}

fn fit_picture(room: Size, scene: &Scene, font: Size, has_whole_cells: bool) -> Option<(Size, f64)> {
    let (width, height) = (f64::from(scene.width), f64::from(scene.height));
    let tallness = f64::from(font.height) / f64::from(font.width);
    let largest = 1.5 * f64::from(scene.cell_size.max(16)) / f64::from(font.width);
    let cell = (f64::from(room.width) / width).min(f64::from(room.height) * tallness / height).min(largest);
    let cell = if has_whole_cells && cell > 1.0 { cell.floor() } else { cell };
    let size = Size::new((cell * width).round() as u16, (cell * height / tallness).round() as u16);
    (size.area() > 0).then_some((size, cell))
}

fn place(area: Rect, fit: Fit, is_cramped: bool) -> Layout {
    let (width, height) = (fit.size.width + 2, fit.size.height + 2);
    let panel_width = if fit.panel == Panel::Beside { (area.width - width).min(WIDEST_PANEL) } else { 0 };
    let left = area.x + (area.width - width - panel_width) / 2;
    let panel = match fit.panel {
        Panel::Beside => Some(Rect::new(left + width + 1, area.y, panel_width - 1, area.height)),
        Panel::Below => Some(Rect::new(area.x + 1, area.y + height, area.width - 2, area.height - height)),
        Panel::Absent => None,
    };
    let board = Rect::new(left + 1, area.y + 1, fit.size.width, fit.size.height);
    Layout { view: fit.view, board, panel, is_cramped }
}
