//! Puts one picture over another. The cost follows the pixels drawn, however large the picture or far off it lies.

use std::ops::Range;

use image::{Rgba, RgbaImage};

/// Samples along each side of a pixel when shrinking: enough to keep a thin outline from flickering.
const MOST_SAMPLES: f64 = 4.0;

/// A rectangle of a canvas, in pixels. It may reach outside.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// Stretches a picture over an area.
pub(super) fn stamp(canvas: &mut RgbaImage, picture: &RgbaImage, area: Area) {
    let columns = samples(area.left, area.width, canvas.width(), picture.width());
    for (y, source_rows) in samples(area.top, area.height, canvas.height(), picture.height()) {
        for (x, source_columns) in &columns {
            blend(canvas.get_pixel_mut(*x, y), average(picture, source_columns, &source_rows));
        }
    }
}

pub(super) fn fill(canvas: &mut RgbaImage, area: Area, color: [u8; 4]) {
    for y in covered(area.top, area.height, canvas.height()) {
        for x in covered(area.left, area.width, canvas.width()) {
            blend(canvas.get_pixel_mut(x, y), color);
        }
    }
}

/// The mean colour of a picture's pixels at some columns and rows, each counting as much as it is opaque.
fn average(picture: &RgbaImage, columns: &[u32], rows: &[u32]) -> [u8; 4] {
    if let ([x], [y]) = (columns, rows) {
        return picture.get_pixel(*x, *y).0;
    }
    let (mut red, mut green, mut blue, mut opacity) = (0, 0, 0, 0);
    for &y in rows {
        for &x in columns {
            let [r, g, b, a] = picture.get_pixel(x, y).0;
            let weight = u32::from(a);
            red += u32::from(r) * weight;
            green += u32::from(g) * weight;
            blue += u32::from(b) * weight;
            opacity += weight;
        }
    }
    let mean = |sum: u32| sum.checked_div(opacity).unwrap_or(0) as u8;
    [mean(red), mean(green), mean(blue), opacity.div_ceil((columns.len() * rows.len()) as u32) as u8]
}

/// Lays a colour over a pixel, as far as it is opaque.
pub(super) fn blend(pixel: &mut Rgba<u8>, color: [u8; 4]) {
    match u32::from(color[3]) {
        0 => {}
        255 => pixel.0 = color,
        opacity => {
            let mix =
                |under: u8, over: u8| ((u32::from(under) * (255 - opacity) + u32::from(over) * opacity) / 255) as u8;
            let [red, green, blue, alpha] = pixel.0;
            pixel.0 = [mix(red, color[0]), mix(green, color[1]), mix(blue, color[2]), mix(alpha, 255)];
        }
    }
}

/// The pixels of a canvas's side that a stretch of it covers.
fn covered(start: f64, length: f64, side: u32) -> Range<u32> {
    let first = start.round();
    let last = (start + length).round().max(first + 1.0);
    (first as u32).min(side)..(last as u32).min(side)
}

/// Along one side: each pixel of the canvas that is covered, with those of the picture that it stands for.
fn samples(start: f64, length: f64, canvas: u32, picture: u32) -> Vec<(u32, Vec<u32>)> {
    let first = start.round();
    let step = f64::from(picture) / ((start + length).round() - first).max(1.0);
    let count = step.ceil().clamp(1.0, MOST_SAMPLES);
    let sources = |pixel: u32| {
        let place = |sample: u32| (f64::from(pixel) - first + (f64::from(sample) + 0.5) / count) * step;
        (0..count as u32).map(|sample| (place(sample) as u32).min(picture - 1)).collect()
    };
    covered(start, length, canvas).map(|pixel| (pixel, sources(pixel))).collect()
}
