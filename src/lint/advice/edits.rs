//! The pieces of text that fixes are made of.

use crate::diagnostic::{Diagnostic, Edit, Safety};
use crate::lint::context::Context;
use crate::source::Span;
use crate::syntax::tree::{Expr, File};

impl<'a> Context<'a> {
    /// The span of an expression, with any parentheses around it.
    pub fn extent(&self, expr: &Expr) -> Span {
        self.program[self.file].tree.with_parentheses(expr)
    }

    pub fn edit(&self, span: Span, text: impl Into<String>) -> Edit {
        Edit::new(self.place(span), text)
    }
}

/// No fix is safe that would take a comment away.
pub fn spare_comments(file: &File, problem: &mut Diagnostic) {
    let loses_a_comment = |edit: &Edit| {
        let Span { start, end } = edit.place.span;
        let later = &file.comments[file.comments.partition_point(|comment| comment.start < start)..];
        later.iter().take_while(|it| it.end <= end).any(|&comment| !edit.text.contains(file.source.slice(comment)))
    };
    for fix in problem.hints.iter_mut().flat_map(|hint| &mut hint.fix) {
        if fix.is_safe() && fix.edits.iter().any(|edit| edit.is_in(&file.source) && loses_a_comment(edit)) {
            fix.safety = Safety::Unsafe;
        }
    }
}
