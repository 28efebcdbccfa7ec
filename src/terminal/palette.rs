//! The colours that a terminal can show, and ones that stay legible on the board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use image::RgbaImage;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub(super) type Rgb = [u8; 3];

/// For an image whose own colours are all taken.
const SPARE: [Rgb; 6] = [[255, 255, 255], [0, 255, 255], [255, 0, 255], [255, 255, 0], [0, 255, 0], [80, 120, 255]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    None,
    /// The 256 colours of xterm.
    Indexed,
    Full,
}

impl Palette {
    pub fn detect(wants_color: bool) -> Self {
        let is = |variable: &str, value: &str| std::env::var(variable).is_ok_and(|found| found == value);
        match wants_color {
            false => Self::None,
            // The one terminal in wide use that garbles 24-bit colour.
            true if is("TERM_PROGRAM", "Apple_Terminal") && !is("COLORTERM", "truecolor") => Self::Indexed,
            true => Self::Full,
        }
    }

    /// Brings a screen that was drawn in full colour down to this palette.
    pub fn apply(self, screen: &mut Buffer) {
        let reduce = |color| match (self, color) {
            (Self::None, _) => Color::Reset,
            (Self::Indexed, Color::Rgb(red, green, blue)) => {
                let level = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
                Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
            }
            _ => color,
        };
        for cell in &mut screen.content {
            (cell.fg, cell.bg) = (reduce(cell.fg), reduce(cell.bg));
        }
    }
}

pub(super) fn rgb([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

pub(super) fn opaque([red, green, blue, _]: [u8; 4]) -> Rgb {
    [red, green, blue]
}

pub(super) fn dimmed(color: Rgb, brightness: f32) -> Rgb {
    color.map(|channel| (f32::from(channel) * brightness) as u8)
}

/// The colour, with as much white as it needs to be read on a dimmed ground.
pub(super) fn legible(color: Rgb) -> Rgb {
    const ENOUGH: f32 = 160.0;
    let [red, green, blue] = color.map(f32::from);
    let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
    let white = if luma < ENOUGH { (ENOUGH - luma) / (255.0 - luma) } else { 0.0 };
    [red, green, blue].map(|channel| (channel + (255.0 - channel) * white) as u8)
}

/// A picture's most striking colour that is none of those taken. Its mean would be a brown like every other's.
pub(super) fn distinctive(picture: &RgbaImage, taken: &[Rgb]) -> Rgb {
    const MOST_SAMPLES: usize = 4000;
    const APART: u32 = 70;
    let mut weights: BTreeMap<Rgb, u32> = BTreeMap::new();
    // An odd step doesn't keep to the same columns.
    let step = (picture.pixels().len() / MOST_SAMPLES) | 1;
    for pixel in picture.pixels().step_by(step).filter(|pixel| pixel[3] > 127) {
        let color = opaque(pixel.0).map(|channel| channel | 31);
        let (low, high) = (color[0].min(color[1]).min(color[2]), color[0].max(color[1]).max(color[2]));
        *weights.entry(color).or_default() += u32::from(high - low) + u32::from(high) / 8;
    }
    let mut own: Vec<_> = weights.into_iter().collect();
    own.sort_by_key(|(_, weight)| Reverse(*weight));
    let candidates: Vec<Rgb> = own.iter().take(4).map(|(color, _)| *color).chain(SPARE).map(legible).collect();
    let distance = |one: Rgb, other: Rgb| one.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>();
    let is_free = |color: &&Rgb| taken.iter().all(|other| distance(**color, *other) >= APART);
    *candidates.iter().find(is_free).unwrap_or(&candidates[0])
}
