//! Lays a file out, changing nothing but its white space.
//!
//! A [`Writer`](writer::Writer) goes down the tree and hands out the file's own tokens in order, so none can be lost
//! or moved. The rules only choose what goes in each [`gap`], and `pretty` breaks the lines that are too long.

mod blocks;
mod comments;
mod definitions;
mod expressions;
mod gap;
mod lists;
mod meaning;
mod piece;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Words, words};
use crate::source::{self, Source};
use crate::syntax::tree::File;
use crate::syntax::{self, Mode};

const COLUMNS: usize = 100;
const INDENT: isize = 2;

/// A line that was broken for its length counts as its author's in the next pass, which may then choose otherwise
/// around it. Breaks only add up, so this settles, nearly always at once.
const MOST_PASSES: usize = 8;

/// Why a file is left as it is.
#[derive(Debug)]
pub enum Refusal {
    NotUtf8,
    /// The first of them.
    SyntaxError(Box<Diagnostic>),
    /// The new text would be read otherwise, as when keywords are used as names, or would pass a limit.
    WouldChange,
}

impl Refusal {
    pub fn words(&self) -> Words {
        match self {
            Self::NotUtf8 => words!("it is not saved in UTF-8", "no está guardado en UTF-8"),
            Self::SyntaxError(error) => {
                let line = error.place.line();
                words!("it has a syntax error in line {line}", "tiene un error de sintaxis en la línea {line}")
            }
            Self::WouldChange => words!(
                "with other line breaks it would not be read the same",
                "con otros saltos de línea no se leería igual"
            ),
        }
    }
}

/// Formats a file as it is saved, keeping its byte order mark and its line ends.
pub fn saved(path: &str, bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let old = source::decode(path.to_owned(), bytes);
    if !old.is_too_long() && str::from_utf8(bytes).is_err() {
        return Err(Refusal::NotUtf8);
    }
    let new = source(Arc::clone(&old))?;
    source::rewritten(bytes, (new != old.text).then_some((old.whole_span(), &*new))).ok_or(Refusal::NotUtf8)
}

/// Formats decoded text.
pub fn source(source: Arc<Source>) -> Result<String, Refusal> {
    // Any `.wlk` may be run as a script.
    let has_only_definitions = [".wtest", ".wpgm"].iter().any(|extension| source.path.ends_with(extension));
    let mode = if has_only_definitions { Mode::Definitions } else { Mode::Script };
    let mut file = syntax::parse(source, mode);
    if let Some(error) = file.errors().next() {
        return Err(Refusal::SyntaxError(Box::new(error.clone())));
    }
    for _ in 0..MOST_PASSES {
        let text = laid_out(&file);
        if text == file.source.text {
            break;
        }
        let next = syntax::parse(Source::new("", text), mode);
        if !meaning::is_same(&file, &next) {
            return Err(Refusal::WouldChange);
        }
        file = next;
    }
    Ok(comments::aligned(&file))
}

fn laid_out(file: &File) -> String {
    let arena = pretty::Arena::new();
    writer::Writer::new(&arena, file).file().render()
}
