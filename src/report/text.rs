//! Fits text that users wrote into a terminal's lines.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The width that reports are laid out for.
pub const COLUMNS: usize = 80;

/// The text with every character that a terminal would obey, but for line ends and tabs, made visible.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_obeyed = |character: char| {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || character.is_control() && !matches!(character, '\n' | '\t')
    };
    if !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    let picture = |character: char| match character {
        _ if !is_obeyed(character) => character,
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(picture).collect()
}

/// Printable text on a single line.
pub fn one_line(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    printable(&lines.join(" ").replace('\t', " ")).into_owned()
}

/// The text, or as much of its start as fits in so many columns with an ellipsis.
pub fn clipped(text: &str, columns: usize) -> Cow<'_, str> {
    if text.width() <= columns {
        return Cow::Borrowed(text);
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += columns_of(*character);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The most that a character adds to a line. A variation selector may widen the one before it, as in a red heart.
pub(super) fn columns_of(character: char) -> usize {
    if matches!(character, '\u{fe00}'..='\u{fe0f}') { 1 } else { character.width().unwrap_or(1) }
}

/// The text followed by spaces up to a width.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Each line moved to the right, and ended.
pub fn indented(text: &str, columns: usize) -> String {
    let moved = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("{:columns$}{line}\n", "") };
    text.lines().map(moved).collect()
}

/// Prose broken into lines that fit in [`COLUMNS`] once they are indented.
pub fn wrapped(text: &str, indentation: usize) -> String {
    let options = textwrap::Options::new(COLUMNS - indentation).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// The same, with the lines after the first moved `hang` columns further in.
pub(super) fn hanging(text: &str, indentation: usize, hang: usize) -> String {
    wrapped(text, indentation + hang).replace('\n', &format!("\n{:hang$}", ""))
}

/// Printable text without the two other characters that XML has no way to write.
pub(super) fn fit_for_xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_are_shown_and_not_obeyed() {
        assert_eq!(printable("a\u{1b}[2J\r\u{9b}\u{202e}\n\tñ"), "a␛[2J␍��\n\tñ");
    }

    #[test]
    fn widths_count_columns_and_not_bytes() {
        assert_eq!(clipped("ñandú", 5), "ñandú");
        assert_eq!(clipped("ñandúes", 5), "ñand…");
        assert_eq!(clipped("鳥鳥鳥", 5), "鳥鳥…");
        assert_eq!(clipped("❤️❤️❤️", 5), "❤️❤️…");
        assert_eq!(padded("ñ鳥", 4), "ñ鳥 ");
    }

    #[test]
    fn a_name_of_several_lines_takes_one() {
        assert_eq!(one_line("un nombre\n   en dos"), "un nombre en dos");
    }
}
