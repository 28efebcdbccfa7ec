//! What a program prints while nobody is reading yet.

/// It may never end, so its start gives way to a mark whenever it passes a size.
pub fn append_keeping_end(kept: &mut String, text: &str, max_bytes: usize, mark: &str) {
    kept.push_str(text);
    if kept.len() > max_bytes {
        kept.replace_range(..kept.ceil_char_boundary(kept.len() - max_bytes / 2), mark);
    }
}
