//! Edits the bytes of a file, and leaves its encoding, its byte order mark and its line ends as they were.

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::Span;
use super::decoding::encoding_of;

/// A file with some spans of its [decoded](super::decode) text replaced. They come in order.
///
/// There is no answer if the file has bytes that are no text, or if its encoding can't hold the new text.
pub fn rewritten<'a>(bytes: &[u8], edits: impl IntoIterator<Item = (Span, &'a str)>) -> Option<Vec<u8>> {
    let (encoding, mark) = encoding_of(bytes, false);
    let saved = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?;
    // Decoding drops a byte at each of these offsets of its text.
    let dropped: Vec<usize> = saved.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before).collect();
    let in_saved = |offset: u32| offset as usize + dropped.partition_point(|&at| at < offset as usize);
    let line_end = line_end_of(&saved);

    let (mut text, mut done) = (String::new(), 0);
    for (span, new) in edits {
        text.extend([saved.get(done..in_saved(span.start))?, &new.replace('\n', line_end)]);
        done = in_saved(span.end);
    }
    text += saved.get(done..)?;

    let mut rewritten = bytes[..mark].to_vec();
    if encoding == UTF_16LE || encoding == UTF_16BE {
        // The library reads these two, and doesn't write them.
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        rewritten.extend(text.encode_utf16().flat_map(to_bytes));
    } else {
        let (encoded, _, lacks_characters) = encoding.encode(&text);
        rewritten.extend_from_slice((!lacks_characters).then_some(&encoded)?);
    }
    Some(rewritten)
}

/// How a text's first line ends.
pub fn line_end_of(text: &str) -> &'static str {
    let first_break = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
    ["\r\n", "\r"].into_iter().find(|end| first_break.starts_with(end)).unwrap_or("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: &str = "// ñandú\nvar a\nvar b\n";
    const AFTER: &str = "// ñandú\nconst a = 1\nconst c\nvar b\n";

    fn edits() -> [(Span, &'static str); 2] {
        [(Span::new(11, 14), "const"), (Span::at(16), " = 1\nconst c")]
    }

    #[test]
    fn a_file_stays_as_its_editor_saved_it() {
        let encodings: [fn(&str) -> Vec<u8>; 5] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for encode in encodings {
            for line_end in ["\n", "\r\n", "\r"] {
                let [before, after] = [BEFORE, AFTER].map(|text| encode(&text.replace('\n', line_end)));
                assert_eq!(rewritten(&before, edits()), Some(after));
            }
        }
    }

    #[test]
    fn mixed_line_ends_stay_mixed() {
        assert_eq!(rewritten(b"a\r\nb\nc\r\n", [(Span::new(4, 5), "d")]).unwrap(), b"a\r\nb\nd\r\n");
    }

    #[test]
    fn nothing_is_written_that_would_lose_a_character() {
        assert_eq!(rewritten(b"\xef\xbb\xbf\xf1", []), None);
        assert_eq!(rewritten(b"\xf1", [(Span::at(0), "→")]), None);
    }
}
