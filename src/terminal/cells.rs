//! Draws the board with characters: glyphs or half-block pixels, and the visuals' texts over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::glyphs::{Glyph, Glyphs};
use super::labels::{self, Label};
use super::palette::{dimmed, legible, opaque, rgb};
use super::text::{harmless, one_line, wrapped};
use crate::assets::Painter;
use crate::game::{Scene, Visual};

/// How bright the ground stays behind letters, on alternate cells.
const BRIGHTNESS: [f32; 2] = [0.27, 0.32];
/// An image at least this many cells across is drawn as an area, and hides what is under it.
const LARGE: f64 = 1.75;
/// With more texts than this, a dot on each empty cell would be clutter.
const FEW_TEXTS: usize = 4;

/// A scene on its part of the screen.
pub(super) struct Cells<'a> {
    pub scene: &'a Scene,
    pub area: Rect,
    pub screen: &'a mut Buffer,
}

impl Cells<'_> {
    pub fn draw_pixels(&mut self, painter: &mut Painter) {
        let mut canvas = painter.ground(self.scene, (self.area.width.into(), 2 * u32::from(self.area.height)));
        for visual in &self.scene.visuals {
            painter.draw(&mut canvas, self.scene, visual);
        }
        self.show_pixels(&canvas, painter);
    }

    pub fn draw_dots(&mut self, painter: &mut Painter, glyphs: &Glyphs) {
        let mut canvas = painter.ground(self.scene, (self.area.width.into(), 2 * u32::from(self.area.height)));
        canvas.pixels_mut().for_each(|pixel| pixel.0[..3].iter_mut().for_each(|channel| *channel /= 4));
        for visual in &self.scene.visuals {
            match glyphs.of(visual).filter(|_| large_size(self.scene, painter, visual).is_none()) {
                Some(glyph) => Painter::fill_cell(&mut canvas, self.scene, visual, glyph.color),
                None => painter.draw(&mut canvas, self.scene, visual),
            }
        }
        self.show_pixels(&canvas, painter);
    }

    fn show_pixels(&mut self, canvas: &RgbaImage, painter: &Painter) {
        for place in self.area.positions() {
            let (x, y) = (u32::from(place.x - self.area.x), 2 * u32::from(place.y - self.area.y));
            let [upper, lower] = [y, y + 1].map(|y| rgb(opaque(canvas.get_pixel(x, y).0)));
            self.screen[place].set_char('▀').set_fg(upper).set_bg(lower);
        }
        self.write_texts(&uncovered(self.scene, painter), None, |color| match color {
            Color::Rgb(red, green, blue) => rgb(dimmed([red, green, blue], BRIGHTNESS[0])),
            other => other,
        });
    }

    pub fn draw_glyphs(&mut self, painter: &mut Painter, glyphs: &Glyphs, has_color: bool) {
        let visuals = uncovered(self.scene, painter);
        if has_color {
            self.tint(painter);
        } else {
            self.shade(painter, &visuals, glyphs);
        }
        let mut piles: BTreeMap<Position, Vec<(&Glyph, &Visual)>> = BTreeMap::new();
        for &visual in visuals.iter().rev() {
            let extent = self.extent(painter, visual).or(self.cell(visual.cell()));
            if let (Some(glyph), Some(extent)) = (glyphs.of(visual), extent) {
                let corner = Position::new(extent.x, extent.bottom().saturating_sub(self.cell_size().1).max(extent.y));
                piles.entry(corner).or_default().push((glyph, visual));
            }
        }
        for (corner, pile) in piles {
            self.write_pile(corner, &pile);
        }
        self.write_texts(&visuals, Some(glyphs), |color| color);
    }

    /// The ground and the large images, as dim colours behind the glyphs.
    fn tint(&mut self, painter: &mut Painter) {
        let mut canvas = painter.ground(self.scene, (self.area.width.into(), self.area.height.into()));
        for visual in self.scene.visuals.iter().filter(|visual| large_size(self.scene, painter, visual).is_some()) {
            painter.draw(&mut canvas, self.scene, visual);
        }
        let (columns, rows) = self.cell_size();
        for place in self.area.positions() {
            let (x, y) = (place.x - self.area.x, place.y - self.area.y);
            let brightness = BRIGHTNESS[usize::from(x / columns + y / rows) % 2];
            self.screen[place].set_bg(rgb(dimmed(opaque(canvas.get_pixel(x.into(), y.into()).0), brightness)));
        }
    }

    /// Without colour: a dot on each cell, and shading over the large images that aren't backdrops.
    fn shade(&mut self, painter: &Painter, visuals: &[&Visual], glyphs: &Glyphs) {
        let (columns, rows) = self.cell_size();
        if visuals.iter().filter(|visual| visual.text.is_some()).count() <= FEW_TEXTS {
            for place in self.area.positions() {
                if ((place.x - self.area.x) % columns, (place.y - self.area.y) % rows)
                    == ((columns - 1) / 2, (rows - 1) / 2)
                {
                    self.screen[place].set_char('·').set_style(Modifier::DIM);
                }
            }
        }
        for visual in visuals.iter().filter(|visual| glyphs.of(visual).is_some()) {
            let extent = self.extent(painter, visual).filter(|extent| extent.area() * 4 < self.area.area());
            for place in extent.iter().flat_map(|extent| extent.positions()) {
                self.screen[place].set_char('░');
            }
        }
    }

    /// As many of a cell's visuals as fit in it, the topmost first.
    fn write_pile(&mut self, corner: Position, pile: &[(&Glyph, &Visual)]) {
        let (columns, rows) = self.cell_size();
        let mut pile = pile.iter().peekable();
        for row in ((rows - 1) / 2..rows).chain(0..(rows - 1) / 2) {
            // The top visual has its row to itself, unless the cell has no other.
            let most = if rows > 1 && row == (rows - 1) / 2 { 1 } else { usize::MAX };
            let (mut line, mut width) = (Vec::new(), 0);
            while let Some(entry) =
                pile.next_if(|(glyph, _)| line.len() < most && width + glyph.symbol(columns).width() as u16 <= columns)
            {
                width += entry.0.symbol(columns).width() as u16;
                line.push(entry);
            }
            let mut x = corner.x + (columns - width) / 2;
            for (glyph, visual) in line {
                let speaking = if visual.says.is_some() { Modifier::UNDERLINED } else { Modifier::empty() };
                let style = Style::new().fg(rgb(glyph.color)).not_dim().bold().add_modifier(speaking);
                let room = self.area.right().saturating_sub(x).into();
                let y = (corner.y + row).min(self.area.bottom() - 1);
                (x, _) = self.screen.set_stringn(x, y, glyph.symbol(columns), room, style);
            }
        }
    }

    fn write_texts(&mut self, visuals: &[&Visual], glyphs: Option<&Glyphs>, background: impl Fn(Color) -> Color) {
        let (mut labels, mut colors) = (Vec::new(), Vec::new());
        for visual in visuals {
            labels.extend(self.labels(visual, glyphs.is_some_and(|glyphs| glyphs.of(visual).is_some())));
            colors.resize(labels.len(), visual.text_color.unwrap_or(Visual::DEFAULT_TEXT_COLOR));
            labels.extend(self.caption(visual));
            colors.resize(labels.len(), Visual::CAPTION_COLOR);
        }
        for ((label, left), color) in labels.iter().zip(labels::place(&labels, self.area)).zip(colors) {
            let width = label.width(self.area);
            for x in left..left + width {
                let behind = background(self.screen[(x, label.row)].bg);
                self.screen[(x, label.row)].reset();
                self.screen[(x, label.row)].set_bg(behind);
            }
            self.screen.set_stringn(left, label.row, &label.text, width.into(), rgb(legible(opaque(color.0))));
        }
    }

    /// The lines of a visual's text, on its cell as far as the board's edges and the visual's own glyph allow.
    fn labels(&self, visual: &Visual, has_glyph: bool) -> Vec<Label> {
        let opacity = visual.text_color.unwrap_or(Visual::DEFAULT_TEXT_COLOR).0[3];
        let (Some(text), Some(cell), 1..) = (&visual.text, self.cell(visual.cell()), opacity) else {
            return Vec::new();
        };
        let lines = wrapped(&harmless(text), self.area.width);
        let height = lines.len().min(self.area.height.into()) as u16;
        let middle = cell.y + (cell.height - 1) / 2;
        let top = if has_glyph && cell.height > 1 { middle + 1 } else { middle.saturating_sub(height / 2) };
        let top = top.clamp(self.area.y, self.area.bottom() - height);
        let left = (has_glyph && cell.height == 1).then_some(cell.right());
        let lines = (top..top + height).zip(lines).filter(|(_, text)| !text.is_empty());
        lines.map(|(row, text)| Label { text, cell, row, left, is_whole: height == 1 && !has_glyph }).collect()
    }

    /// A cell of one row has no room for it. The panel has it too.
    fn caption(&self, visual: &Visual) -> Option<Label> {
        let (text, cell) = (one_line(visual.caption.as_ref()?, 100), self.cell(visual.cell())?);
        (cell.height > 1).then_some(Label { text, cell, row: cell.bottom() - 1, left: None, is_whole: false })
    }

    /// The columns and rows of a cell.
    fn cell_size(&self) -> (u16, u16) {
        let side = |characters: u16, cells: u32| (u32::from(characters) / cells).max(1) as u16;
        (side(self.area.width, self.scene.width), side(self.area.height, self.scene.height))
    }

    fn cell(&self, cell: (i64, i64)) -> Option<Rect> {
        self.region(cell, (1.0, 1.0))
    }

    /// What a large image covers.
    fn extent(&self, painter: &Painter, visual: &Visual) -> Option<Rect> {
        let (columns, rows) = large_size(self.scene, painter, visual)?;
        self.region(visual.cell(), (columns.round().max(1.0), rows.round().max(1.0)))
    }

    /// The characters of so many cells from a lower left one, unless they are all off the board.
    fn region(&self, (x, y): (i64, i64), (columns, rows): (f64, f64)) -> Option<Rect> {
        let span = |start: f64, length: f64, cells: u32, characters: u16| {
            let place = |cell: f64| (cell * f64::from(characters) / f64::from(cells)).clamp(0.0, characters.into());
            let (first, last) = (place(start), place(start + length));
            (first < last).then(|| (first as u16, (last as u16 - first as u16).max(1)))
        };
        let (left, width) = span(x as f64, columns, self.scene.width, self.area.width)?;
        let (top, height) =
            span(f64::from(self.scene.height) - y as f64 - rows, rows, self.scene.height, self.area.height)?;
        Some(Rect::new(self.area.x + left, self.area.y + top, width, height))
    }
}

fn large_size(scene: &Scene, painter: &Painter, visual: &Visual) -> Option<(f64, f64)> {
    Some(painter.cells_covered(scene, visual.image_name()?)).filter(|(columns, rows)| columns.max(*rows) >= LARGE)
}

/// The visuals, less those that a later large image hides, as a game-over screen does.
fn uncovered<'a>(scene: &'a Scene, painter: &Painter) -> Vec<&'a Visual> {
    let (mut shown, mut covers) = (Vec::new(), Vec::new());
    for visual in scene.visuals.iter().rev() {
        let is_hidden_by = |(cover, picture): &(&Visual, Arc<RgbaImage>)| {
            let pixels = |cells: f64| (cells + 0.5) * f64::from(scene.cell_size);
            let (x, y) = (pixels(visual.x - cover.x), f64::from(picture.height()) - pixels(visual.y - cover.y));
            x >= 0.0 && y >= 0.0 && picture.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] == 255)
        };
        if !covers.iter().any(is_hidden_by) {
            shown.push(visual);
        }
        if let (Some(image), Some(_)) = (visual.image_name(), large_size(scene, painter, visual)) {
            covers.push((visual, painter.picture(image)));
        }
    }
    shown.reverse();
    shown
}
