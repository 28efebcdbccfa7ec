//! Turns text into a tree. The result is always a tree plus problems.
//!
//! The [`lexer`] cuts tokens, [`brackets`] pairs them up, the [`grammar`] builds the tree, and [`mistakes`] words
//! whatever went wrong. Each step repairs what it reports, so that the next one has nothing to add about it.

mod annotations;
mod brackets;
mod built_in;
mod comments;
mod cursor;
mod escapes;
mod grammar;
mod lexer;
pub mod limits;
mod mistakes;
mod prompt;
mod token;
pub mod tree;
mod walk;

use std::sync::Arc;

pub use built_in::parse_built_in;
pub use comments::{Expectation, ExpectationKind, expectations, has_expectations};
pub use cursor::composed;
pub use lexer::{is_import_part, is_name_part};
pub use mistakes::increment_advice;
pub use prompt::{Highlight, highlights, is_unfinished, without_prose};
pub use token::{Kind, Token};
pub use walk::Node;

use crate::diagnostic::{Diagnostic, ProblemCode};
use crate::source::{Place, Source, Span};
use cursor::Tokens;
use grammar::Parsed;
use lexer::Lexed;
use tree::File;

/// How many of a broken file's strings of several lines are suspected of lacking their closing quote.
const SUSPECT_STRINGS: usize = 3;

/// Whether statements may stand at the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A file of a project, which holds only definitions.
    Definitions,
    /// A script or a prompt entry.
    Script,
}

/// Parses a whole file or prompt entry.
pub fn parse(source: Arc<Source>, mode: Mode) -> File {
    let mut file = best_reading(&source, mode).unwrap_or_else(|refusal| File::refused(Arc::clone(&source), *refusal));
    if file.has_errors()
        && let Some(cause) = mistakes::leftovers::in_text(&source, &file.comments)
    {
        file.problems = vec![cause];
        file.unread = vec![source.whole_span()];
    }
    file.problems.sort_by_key(|problem| problem.place.span.start);
    file.problems.truncate(limits::MAX_PROBLEMS);
    file
}

/// A string without its closing quote runs on to the next quote, and turns the rest of the file inside out. So a
/// broken file is also read with such a string ending on its own line, and the reading with the fewest problems wins.
fn best_reading(source: &Arc<Source>, mode: Mode) -> Result<File, Box<Diagnostic>> {
    let errors = |reading: &Result<File, _>| reading.as_ref().map_or(usize::MAX, |file| file.errors().count());
    limits::check_size(source)?;
    let mut lexed = lexer::lex(source, None);
    limits::check_text(source, &lexed.tokens)?;
    let suspects = std::mem::take(&mut lexed.long_strings);
    let mut best = read(source, lexed, mode).map(|reading| reading.file);
    if errors(&best) == 0 {
        return best;
    }
    for &suspect in suspects.iter().take(SUSPECT_STRINGS).rev() {
        let reading = read(source, lexer::lex(source, Some(suspect)), mode).map(|reading| reading.file);
        if reading.is_ok() && errors(&reading) <= errors(&best) {
            best = reading;
        }
    }
    best
}

struct Reading {
    file: File,
    /// The text ended where more of it could have made it right.
    wants_more: bool,
}

fn read(source: &Arc<Source>, lexed: Lexed, mode: Mode) -> Result<Reading, Box<Diagnostic>> {
    let Lexed { tokens, problems: lexical, comments, has_unclosed_comment, .. } = lexed;
    let mut repaired = tokens.clone();
    let mut unpaired = brackets::balance(source, &mut repaired, mode)?;
    let flaws: Vec<u32> = lexical.iter().chain(&unpaired).map(|problem| problem.place.span.start).collect();
    let mut unread: Vec<Span> = flaws.iter().map(|&flaw| source.line_around(flaw)).collect();
    unread.extend(comments.last().filter(|_| has_unclosed_comment));
    // A string or a comment that isn't closed swallows brackets.
    let is_explained = |bracket: &Diagnostic| lexical.iter().any(|other| other.place.line() == bracket.place.line());
    unpaired.retain(|bracket| !has_unclosed_comment && !is_explained(bracket));
    let annotations = annotations::take_from(&mut repaired);
    if mode == Mode::Script {
        comments::end_statements_at_expectations(source, &comments, &mut repaired);
    }
    let Parsed { items, groups, skipped, mut problems, wants_more } =
        grammar::parse(&Tokens::new(source, repaired, flaws), mode)?;
    problems.extend(lexical.into_iter().chain(unpaired));
    unread.extend(skipped);
    unread.sort_unstable();
    let file = File { source: Arc::clone(source), items, comments, tokens, annotations, groups, unread, problems };
    Ok(Reading { file, wants_more })
}

/// The problem with `ave.energia`, once it is known that `energia` was meant as a message and `ave` is no package.
pub fn missing_parentheses(source: &Arc<Source>, message: &tree::Name) -> Diagnostic {
    mistakes::without_parentheses(ProblemCode::MissingReference, Place::new(source, message.span))
}

#[cfg(test)]
mod tests;
