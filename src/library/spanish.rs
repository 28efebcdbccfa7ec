//! The library's doc comments in Spanish.
//!
//! `spanish.txt` has a paragraph for each module: `[Name] its comment`, and then `signature its comment` on each line.

const COMMENTS: &str = include_str!("spanish.txt");

/// The comment of a library module, or of one of its messages.
pub(crate) fn comment(module: &str, signature: Option<&str>) -> Option<&'static str> {
    comments().find(|&(owner, message, _)| (owner, message) == (module, signature)).map(|(.., text)| text)
}

/// Each comment, after its module and its message's signature.
pub(super) fn comments() -> impl Iterator<Item = (&'static str, Option<&'static str>, &'static str)> {
    let mut module = "";
    COMMENTS.lines().filter_map(move |line| {
        if let Some(heading) = line.strip_prefix('[') {
            let (name, text) = heading.split_once("] ")?;
            module = name;
            return Some((module, None, text));
        }
        let (signature, text) = line.split_at(line.find(") ")? + 1);
        Some((module, Some(signature), text.trim_start()))
    })
}
