//! Advice for a test that fails because of how its assertion is written.

use super::Site;
use crate::diagnostic::{Hint, words};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind};
use crate::vm::{ClassId, Value};

impl Site<'_> {
    /// For `assert.throwsException(pepita.volar(999))`, whose exception is thrown before the assertion starts.
    pub(super) fn block_without_braces(&self) -> Option<Hint> {
        let span = self.frame?.place.span;
        let unguarded = |expression| block_of_assertion(expression).filter(|block| block.span.contains(span));
        let block = self.program[self.file()?].tree.find_around(span, unguarded)?;
        let advice = words!(
            "This ran before the assertion could watch it. Put it between braces:",
            "Esto se ejecutó antes de que el assert pudiera vigilarlo. Ponelo entre llaves:"
        );
        let place = self.place(block.span)?;
        let mended = format!("{{ {} }}", place.source.slice(block.span));
        Some(Hint::mending(advice, place, mended))
    }

    /// For an `assert.equals` that was given a block, and expected something else.
    pub(super) fn block_for_a_value(&self, exception: Value) -> Option<Hint> {
        let is_block = |name| self.lens.field(exception, Symbol::new(name)).map(|value| value.is(ClassId::CLOSURE));
        (is_block("actual")? != is_block("expected")?).then(super::operands::about_a_block)
    }
}

/// The message that stands where an assertion about exceptions takes its block.
fn block_of_assertion(expression: &Expr) -> Option<&Expr> {
    let ExprKind::Send(send) = &expression.kind else { return None };
    let block = match send.message.symbol.as_str() {
        "throwsExceptionByComparing" => send.arguments.first(),
        name if name.starts_with("throwsException") => send.arguments.last(),
        _ => None,
    };
    block.filter(|block| matches!(block.kind, ExprKind::Send(_) | ExprKind::New(_)))
}
