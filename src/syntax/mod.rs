//! Turns text into a tree. The result is always a tree plus problems.
//!
//! The [`lexer`] cuts tokens, [`brackets`] pairs them up, the [`grammar`] builds the tree, and [`mistakes`] words
//! whatever went wrong. Each step repairs what it reports, so that the next one has nothing to add about it.

mod annotations;
mod brackets;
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

pub use comments::{Expectation, ExpectationKind, expectations, has_expectations};
pub use prompt::{Highlight, highlights, is_unfinished, without_prose};
pub use walk::Node;

use crate::diagnostic::{Diagnostic, ProblemCode};
use crate::source::{Place, Source, Span};
use cursor::Tokens;
use grammar::Parsed;
use lexer::Lexed;
use tree::{File, Item};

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
    let mut comments = Vec::new();
    let parsed = limits::check_size(&source).and_then(|()| best_reading(&source, mode, &mut comments));
    let (items, mut problems) = match parsed {
        Ok(parsed) => (parsed.items, parsed.problems),
        Err(refusal) => (vec![Item::Malformed(Span::new(0, source.text.len() as u32))], vec![*refusal]),
    };
    if problems.iter().any(Diagnostic::is_error)
        && let Some(cause) = mistakes::leftovers::in_text(&source, &comments)
    {
        problems = vec![cause];
    }
    problems.sort_by_key(|problem| problem.place.span.start);
    problems.truncate(limits::MAX_PROBLEMS);
    File { source, items, comments, problems }
}

/// A string without its closing quote runs on to the next quote, and turns the rest of the file inside out. So a
/// broken file is also read with such a string ending on its own line, and the reading with the fewest problems wins.
fn best_reading(source: &Arc<Source>, mode: Mode, comments: &mut Vec<Span>) -> Result<Parsed, Box<Diagnostic>> {
    let errors = |reading: &Result<Parsed, _>| {
        reading
            .as_ref()
            .map_or(usize::MAX, |parsed| parsed.problems.iter().filter(|problem| problem.is_error()).count())
    };
    let mut lexed = lexer::lex(source, None);
    limits::check_text(source, &lexed.tokens)?;
    let suspects = std::mem::take(&mut lexed.long_strings);
    comments.clone_from(&lexed.comments);
    let mut best = read(source, lexed, mode);
    if errors(&best) == 0 {
        return best;
    }
    for &suspect in suspects.iter().take(SUSPECT_STRINGS).rev() {
        let lexed = lexer::lex(source, Some(suspect));
        let its_comments = lexed.comments.clone();
        let reading = read(source, lexed, mode);
        if reading.is_ok() && errors(&reading) <= errors(&best) {
            (best, *comments) = (reading, its_comments);
        }
    }
    best
}

fn read(source: &Arc<Source>, lexed: Lexed, mode: Mode) -> Result<Parsed, Box<Diagnostic>> {
    let Lexed { mut tokens, problems, comments, has_unclosed_comment, .. } = lexed;
    let mut unpaired = brackets::balance(source, &mut tokens, mode)?;
    let flaws = problems.iter().chain(&unpaired).map(|problem| problem.place.span.start).collect();
    // A string or a comment that isn't closed swallows brackets.
    let is_explained = |bracket: &Diagnostic| problems.iter().any(|other| other.place.line() == bracket.place.line());
    unpaired.retain(|bracket| !has_unclosed_comment && !is_explained(bracket));
    annotations::drop_from(&mut tokens);
    if mode == Mode::Script {
        comments::end_statements_at_expectations(source, &comments, &mut tokens);
    }
    let mut parsed = grammar::parse(&Tokens::new(source, tokens, flaws), mode)?;
    parsed.problems.extend(problems.into_iter().chain(unpaired));
    Ok(parsed)
}

/// The problem with `ave.energia`, once it is known that `energia` was meant as a message and `ave` is no package.
pub fn missing_parentheses(source: &Arc<Source>, message: &tree::Name) -> Diagnostic {
    mistakes::without_parentheses(ProblemCode::MissingReference, Place::new(source, message.span))
}

#[cfg(test)]
mod tests;
