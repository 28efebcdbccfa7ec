//! Turns the bytes of a file, as any editor may have saved them, into a [`Source`].

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::Source;

/// The most bytes that a source file may have. A loader need read only one more than this.
pub const MAX_FILE_BYTES: usize = 8 * 1024 * 1024;

/// Decodes UTF-8, UTF-16 with a byte order mark, or else Windows-1252, and makes every line end in `\n`.
///
/// Code has too few accents for a detector to go by: `chardetng` reads a `"¡Hola!"` of Windows-1252 as Big5, and a
/// `"¿?"` as Windows-1250.
///
/// It never fails: the parser is the one that reports a file that is too long, or that isn't text.
pub fn decode(path: String, bytes: &[u8]) -> Arc<Source> {
    let kept = &bytes[..bytes.len().min(MAX_FILE_BYTES)];
    let is_cut = kept.len() < bytes.len();
    let (encoding, mark) = encoding_of(kept, is_cut);
    let text = with_plain_line_ends(encoding.decode_without_bom_handling(&kept[mark..]).0);
    Arc::new(Source { is_cut, ..Source::whole(path, text) })
}

/// The encoding of a file, and the length of its byte order mark.
pub(super) fn encoding_of(bytes: &[u8], is_cut: bool) -> (&'static Encoding, usize) {
    // A cut may fall inside a character.
    Encoding::for_bom(bytes)
        .unwrap_or_else(|| (if is_cut || str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0))
}

pub fn with_plain_line_ends(text: Cow<'_, str>) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

#[cfg(test)]
mod tests {
    use super::{MAX_FILE_BYTES, decode};

    const CLEAN: &str = "object ñandú {\n  const precio = \"5 €\"\n}\n";

    fn text_of(bytes: &[u8]) -> String {
        decode("a.wlk".into(), bytes).text.clone()
    }

    fn utf16(to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        assert_eq!(text_of(CLEAN.as_bytes()), CLEAN);
        assert_eq!(text_of(format!("\u{feff}{CLEAN}").as_bytes()), CLEAN);
        assert_eq!(text_of(b"object \xf1and\xfa {\n  const precio = \"5 \x80\"\n}\n"), CLEAN);
        assert_eq!(text_of(&utf16(u16::to_le_bytes)), CLEAN);
        assert_eq!(text_of(&utf16(u16::to_be_bytes)), CLEAN);
    }

    #[test]
    fn every_line_end_gives_the_same_text() {
        assert_eq!(text_of(CLEAN.replace('\n', "\r\n").as_bytes()), CLEAN);
        assert_eq!(text_of(CLEAN.replace('\n', "\r").as_bytes()), CLEAN);
    }

    #[test]
    fn the_limit_counts_the_bytes_of_the_file_and_not_of_its_text() {
        let is_too_long = |byte: u8, count: usize| decode("a.wlk".into(), &vec![byte; count]).is_too_long();
        assert!(!is_too_long(b' ', MAX_FILE_BYTES));
        assert!(is_too_long(b' ', MAX_FILE_BYTES + 1));
        // Each `ñ` of Windows-1252 grows to two bytes.
        assert!(!is_too_long(0xf1, MAX_FILE_BYTES / 2 + 1));
    }
}
