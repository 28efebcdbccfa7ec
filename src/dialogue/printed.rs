//! What a program prints while nobody is reading yet.

/// It may never end, so its start is dropped whenever it passes a size.
pub fn append_keeping_end(kept: &mut String, text: &str, max_bytes: usize) {
    kept.push_str(text);
    if kept.len() > max_bytes {
        kept.drain(..kept.ceil_char_boundary(kept.len() - max_bytes / 2));
    }
}
