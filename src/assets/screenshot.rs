//! A scene as a PNG file, signed so that it can be told from a picture that someone drew.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use super::{Assets, Painter, format};
use crate::diagnostic::{Words, words};
use crate::game::Scene;

/// A board with more pixels than this is scaled down.
const MAX_PIXELS: f64 = 32e6;
/// A keyword and its text. An editor that saves the picture again writes its own name there.
const SIGNATURE: (&str, &str) = ("Software", "wlk --screenshot");

pub struct Screenshot {
    pub file: Vec<u8>,
    size: (u32, u32),
}

impl Screenshot {
    /// It has a pixel for each of the board's.
    pub fn take(scene: &Scene, assets: &Assets) -> Result<Self, Words> {
        let (width, height) = scene.pixels();
        let scale = (MAX_PIXELS / (f64::from(width) * f64::from(height))).sqrt().min(1.0);
        let scaled = |side: u32| ((f64::from(side) * scale) as u32).max(1);
        let size = (scaled(width), scaled(height));
        match signed(&Painter::new(assets).everything(scene, size)) {
            Ok(file) => Ok(Self { file, size }),
            Err(error) => {
                Err(words!("the screenshot could not be made: {error}", "no se pudo hacer la captura: {error}"))
            }
        }
    }

    /// Whether a file is an earlier screenshot, or empty.
    pub fn may_replace(&self, old: &[u8]) -> bool {
        let Ok(reader) = png::Decoder::new(Cursor::new(old)).read_info() else { return old.is_empty() };
        let texts = &reader.info().uncompressed_latin1_text;
        texts.iter().any(|it| (it.keyword.as_str(), it.text.as_str()) == SIGNATURE)
            || (reader.info().size() == self.size && is_unsigned_screenshot(old))
    }
}

fn signed(picture: &RgbaImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(SIGNATURE.0.to_owned(), SIGNATURE.1.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(file)
}

/// Version 0.1.0 signed nothing. Its screenshots are known by being, byte for byte, what its encoder makes of them.
fn is_unsigned_screenshot(old: &[u8]) -> bool {
    let mut again = Cursor::new(Vec::new());
    format::decode(old).is_ok_and(|picture| picture.write_to(&mut again, ImageFormat::Png).is_ok())
        && again.into_inner() == old
}
