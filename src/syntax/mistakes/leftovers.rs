//! Lines that another tool left in a file, which account for all of its syntax errors.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::source::{Place, Source, Span};

/// The first mark of a git conflict, or fence of a Markdown block, that isn't in a comment.
pub fn in_text(source: &Arc<Source>, comments: &[Span]) -> Option<Diagnostic> {
    let line_with = |mark: &str| {
        let is_code = |&at: &u32| {
            let earlier = &comments[..comments.partition_point(|comment| comment.start <= at)];
            earlier.last().is_none_or(|comment| comment.end <= at)
        };
        let starts = source.text.match_indices(mark).map(|(at, _)| at);
        let start =
            starts.filter(|&at| at == 0 || source.text[..at].ends_with('\n')).map(|at| at as u32).find(is_code)?;
        Some(Place::new(source, source.line_around(start)))
    };
    if let Some(place) = line_with("<<<<<<< ") {
        let message = words!("git left a conflict here", "git dejó un conflicto acá");
        return Some(Diagnostic::error(ProblemCode::MalformedEntity, place, message).with_hint(words!(
            "Two versions of this code follow. Keep what you want of them, and delete the lines that start with \
             `<<<<<<<`, `=======` and `>>>>>>>`.",
            "Siguen dos versiones de este código. Quedate con lo que quieras de cada una, y borrá las líneas que \
             empiezan con `<<<<<<<`, `=======` y `>>>>>>>`."
        )));
    }
    let message = words!("this line is not Wollok", "esta línea no es Wollok");
    Some(Diagnostic::error(ProblemCode::MalformedEntity, line_with("```")?, message).with_hint(words!(
        "In a document, such lines mark where the code starts and ends. Delete them.",
        "En un documento, estas líneas marcan dónde empieza y dónde termina el código. Borralas."
    )))
}
