//! Writes a visual's text and speech on a canvas.

use image::RgbaImage;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use unicode_normalization::UnicodeNormalization;

use super::canvas::{Area, blend, fill};
use crate::game::Color;

const WEIGHT: FontWeight = FontWeight::Bold;
const SIZE: RasterHeight = RasterHeight::Size16;
const ADVANCE: f64 = get_raster_width(WEIGHT, SIZE) as f64;
const LINE_HEIGHT: f64 = SIZE.val() as f64 + 2.0;

/// No board has room for more, and a longer text would only hold up the frame.
const MOST_CHARACTERS: usize = 5000;
const BUBBLE_COLUMNS: usize = 24;
const BUBBLE_PADDING: f64 = 7.0;
const TAIL: f64 = 8.0;
const INK: [u8; 4] = [34, 34, 40, 255];
const PAPER: [u8; 4] = [255, 255, 255, 255];

/// With a dark outline, which lets it be read on any ground.
pub(super) fn write_outlined(canvas: &mut RgbaImage, text: &str, area: Area, color: Color) {
    let outline = Color([INK[0], INK[1], INK[2], color.0[3]]);
    for (across, down) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
        write_centred(canvas, text, Area { left: area.left + across, top: area.top + down, ..area }, outline);
    }
    write_centred(canvas, text, area, color);
}

pub(super) fn write_centred(canvas: &mut RgbaImage, text: &str, area: Area, color: Color) {
    let text: String = text.nfc().take(MOST_CHARACTERS).collect();
    let mut top = area.top + (area.height - text.lines().count() as f64 * LINE_HEIGHT) / 2.0;
    for line in text.lines() {
        let left = area.left + (area.width - line.chars().count() as f64 * ADVANCE) / 2.0;
        for (index, character) in line.chars().enumerate() {
            write_character(canvas, character, (left + index as f64 * ADVANCE, top + 1.0), color.0);
        }
        top += LINE_HEIGHT;
    }
}

/// Draws a bubble over a cell, or under it when there is no room above, and always within the canvas.
pub(super) fn speak(canvas: &mut RgbaImage, saying: &str, cell: Area) {
    let columns = (((f64::from(canvas.width()) - 2.0 * BUBBLE_PADDING) / ADVANCE) as usize).clamp(1, BUBBLE_COLUMNS);
    let saying: String = saying.nfc().take(MOST_CHARACTERS).collect();
    let lines = textwrap::wrap(&saying, columns);
    let width =
        lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f64 * ADVANCE + 2.0 * BUBBLE_PADDING;
    let height = lines.len() as f64 * LINE_HEIGHT + 2.0 * BUBBLE_PADDING;
    let within = |start: f64, length: f64, side: u32| start.min(f64::from(side) - length).max(0.0).round();

    let middle = cell.left + cell.width / 2.0;
    let is_above = cell.top >= height + TAIL;
    let top = if is_above { cell.top - TAIL - height } else { cell.top + cell.height + TAIL };
    let (left, top) = (within(middle - width / 2.0, width, canvas.width()), within(top, height, canvas.height()));
    let bubble = Area { left, top, width, height };

    let tip = middle.max(left + 2.0 * TAIL).min(left + width - 2.0 * TAIL).round();
    for (inset, color) in [(0.0, INK), (2.0, PAPER)] {
        fill_rounded(canvas, bubble, inset, color);
        for depth in (-2..(TAIL - inset) as i32).map(f64::from) {
            let row = if is_above { top + height + depth } else { top - 1.0 - depth };
            let half = TAIL - inset - depth;
            fill(canvas, Area { left: tip - half, top: row, width: 2.0 * half, height: 1.0 }, color);
        }
    }
    write_centred(canvas, &lines.join("\n"), bubble, Color(INK));
}

fn fill_rounded(canvas: &mut RgbaImage, area: Area, inset: f64, color: [u8; 4]) {
    for (across, down) in [(0.0, 4.0), (1.0, 2.0), (2.0, 1.0), (4.0, 0.0)] {
        let (across, down) = (across + inset, down + inset);
        let (width, height) = (area.width - 2.0 * across, area.height - 2.0 * down);
        fill(canvas, Area { left: area.left + across, top: area.top + down, width, height }, color);
    }
}

fn write_character(canvas: &mut RgbaImage, character: char, (left, top): (f64, f64), color: [u8; 4]) {
    if character.is_whitespace() || character.is_control() {
        return;
    }
    let Some(raster) = get_raster(character, WEIGHT, SIZE).or(get_raster('?', WEIGHT, SIZE)) else { return };
    for (row, coverages) in raster.rows().enumerate() {
        for (column, &coverage) in coverages.iter().enumerate() {
            let (x, y) = (left.round() + column as f64, top.round() + row as f64);
            if let Some(pixel) = canvas.get_pixel_mut_checked(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0) {
                let opacity = (u32::from(color[3]) * u32::from(coverage) / 255) as u8;
                blend(pixel, [color[0], color[1], color[2], opacity]);
            }
        }
    }
}
