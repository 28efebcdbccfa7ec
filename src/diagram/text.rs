//! Measures and shortens a diagram's text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Every font here is monospaced, so that text can be measured without one at hand.
pub const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', monospace";
/// The widest of those fonts advances 0.603 of its size for each column.
const ADVANCE: f64 = 0.61;
/// Longer text is cut, so that one long string doesn't dwarf the picture.
pub const MAX_COLUMNS: usize = 44;

/// In pixels.
pub fn width(text: &str, font_size: f64) -> f64 {
    (text.width() as f64 * ADVANCE * font_size).ceil()
}

/// The text on one short line, with a visible escape for each character that can't be shown.
pub fn one_line(text: &str) -> String {
    let (mut line, mut columns) = (String::new(), 0);
    for character in text.chars() {
        if columns >= MAX_COLUMNS {
            line.push('…');
            break;
        }
        // The marks that reorder text would let one label be read as another; XML forbids the last two.
        if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        {
            columns += character.escape_default().len();
            line.extend(character.escape_default());
        } else {
            columns += character.width().unwrap_or(1).max(1);
            line.push(character);
        }
    }
    line
}
