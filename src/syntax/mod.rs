//! Turns text into a tree. The result is always a tree plus problems.

pub mod tree;
mod walk;

use std::sync::Arc;

pub use walk::Node;

use crate::diagnostic::{Diagnostic, words};
use crate::source::{Place, Source, Span};

/// Whether statements may stand at the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A file of a project, which holds only definitions.
    Definitions,
    /// A script or a prompt entry.
    Script,
}

/// Parses a whole file or prompt entry.
pub fn parse(source: Arc<Source>, _mode: Mode) -> tree::File {
    tree::File { source, items: Vec::new(), comments: Vec::new(), problems: Vec::new() }
}

/// The problem with `ave.energia`, once it is known that `energia` was meant as a message and `ave` is no package.
pub fn missing_parentheses(source: &Arc<Source>, message: &tree::Name) -> Diagnostic {
    let name = message.symbol;
    Diagnostic::error(
        "missingReference",
        Place::new(source, message.span),
        words!("the message `{name}` needs its parentheses", "al mensaje `{name}` le faltan los paréntesis"),
    )
    .with_mend(
        words!(
            "A message always has parentheses, even with no arguments:",
            "Un mensaje siempre lleva paréntesis, aunque no tenga argumentos:"
        ),
        Span::at(message.span.end),
        "()",
    )
}
