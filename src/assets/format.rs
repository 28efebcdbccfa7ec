//! Tells what a file really holds by its first bytes, since students rename files instead of converting them.

use std::io::Cursor;

use image::{ImageReader, RgbaImage};

use super::{Asset, Flaw, MAX_IMAGE_PIXELS};

/// Checks an image's format and size from its header alone.
pub(super) fn image(bytes: Vec<u8>) -> Result<Asset, Flaw> {
    let format = image::guess_format(&bytes).map_err(|_| Flaw::Corrupt)?;
    let mut reader = ImageReader::with_format(Cursor::new(&bytes), format);
    reader.no_limits();
    let (width, height) = reader.into_dimensions().map_err(|_| Flaw::Corrupt)?;
    match u64::from(width) * u64::from(height) {
        0 => Err(Flaw::Corrupt),
        1..=MAX_IMAGE_PIXELS => Ok(Asset { bytes, media_type: format.to_mime_type() }),
        _ => Err(Flaw::TooLarge { width, height }),
    }
}

/// The pixels of a file that [`image`] has let through.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Flaw> {
    image::load_from_memory(bytes).map(image::DynamicImage::into_rgba8).map_err(|_| Flaw::Corrupt)
}

pub(super) fn sound(bytes: Vec<u8>) -> Result<Asset, Flaw> {
    // Some encoders pad the start of an MP3 with zeros.
    let padding = bytes.iter().take_while(|byte| **byte == 0).count();
    let media_type = match (&bytes[..], &bytes[padding..]) {
        ([b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..], _) => "audio/wav",
        ([b'O', b'g', b'g', b'S', ..], _) => "audio/ogg",
        ([b'f', b'L', b'a', b'C', ..], _) => "audio/flac",
        ([_, _, _, _, b'f', b't', b'y', b'p', ..], _) => "audio/mp4",
        ([0x1a, 0x45, 0xdf, 0xa3, ..], _) => "audio/webm",
        ([0xff, 0xf1 | 0xf9, ..], _) => "audio/aac",
        (_, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]) => "audio/mpeg",
        _ => return Err(Flaw::Corrupt),
    };
    Ok(Asset { bytes, media_type })
}
