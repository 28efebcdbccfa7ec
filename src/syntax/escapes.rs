//! The backslash escapes of string literals.

use std::ops::Range;

/// The string that a literal stands for, given with its quotes.
pub fn resolve(literal: &str) -> Box<str> {
    let (quote, mut rest) = unquoted(literal);
    if !rest.contains('\\') {
        return rest.into();
    }
    // In UTF-16, since two `\u` escapes can be the halves of one character.
    let mut units = Vec::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (unit, length) = escape(escaped, quote).unwrap_or((u16::from(b'\\'), 0));
        units.extend(plain.encode_utf16().chain([unit]));
        rest = &escaped[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units).into()
}

/// Where in a literal the first escape is that Wollok doesn't have.
pub fn first_unknown(literal: &str) -> Option<Range<usize>> {
    let quote = literal.chars().next()?;
    let mut rest = literal;
    loop {
        let (_, escaped) = rest.split_once('\\')?;
        let Some((_, length)) = escape(escaped, quote) else {
            let after = literal.len() - escaped.len();
            return Some(after - 1..after + escaped.chars().next().map_or(0, char::len_utf8));
        };
        rest = &escaped[length..];
    }
}

/// A literal's opening quote, and what it has between its quotes.
pub fn unquoted(literal: &str) -> (char, &str) {
    let mut characters = literal.chars();
    let quote = characters.next().unwrap_or('"');
    characters.next_back();
    (quote, characters.as_str())
}

/// The UTF-16 unit that the text after a backslash stands for, and how many bytes say so.
fn escape(text: &str, quote: char) -> Option<(u16, usize)> {
    let meaning = match text.chars().next()? {
        'u' => {
            let digits = text.get(1..5).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
            return Some((u16::from_str_radix(digits, 16).ok()?, 5));
        }
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\u{b}',
        same @ ('\\' | '/') => same,
        same @ ('"' | '\'') if same == quote => same,
        _ => return None,
    };
    Some((meaning as u16, 1))
}
