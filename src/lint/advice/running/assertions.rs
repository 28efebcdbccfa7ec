//! Advice for an assertion that fails, or that is written so that it can't do its job.

use super::{Advice, Operand, Spot};
use crate::diagnostic::{Hint, Words, words};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind};

pub fn untrue(spot: &Spot, wanted: bool, comparison: Option<&(u32, [Operand; 2])>) -> Advice {
    let translation = format!("se esperaba {wanted}, pero la condición dio {}", !wanted);
    let label = comparison.and_then(|(offset, operands)| compared(spot, *offset, operands));
    Advice { translation: Some(translation), label, hints: Vec::new() }
}

/// What each side of a comparison was, but for those that are written just so.
fn compared(spot: &Spot, offset: u32, operands: &[Operand; 2]) -> Option<Words> {
    let send = spot.cx.program[spot.cx.file].tree.find_around(Span::at(offset), |expr| match &expr.kind {
        ExprKind::Send(send) if send.message.span.start == offset => Some(send),
        _ => None,
    })?;
    let sides = [(&send.receiver, words!("the left side", "el lado izquierdo"))].into_iter();
    let sides = sides.chain(send.arguments.first().map(|it| (it, words!("the right side", "el lado derecho"))));
    let facts = sides.zip(operands).filter_map(|((side, position), operand)| {
        let is_literal = matches!(side.kind, ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Closure(_));
        let is_plain = is_literal || spot.cx.text(side.span) == operand.shown.both().0;
        let name = spot.quote(side.span).map_or(position, |code| Words::verbatim(&format!("`{code}`")));
        let ((name, nombre), (value, valor)) = (name.both(), operand.shown.both());
        (!is_plain).then(|| words!("{name} is {value}", "{nombre} es {valor}"))
    });
    facts.reduce(|one, other| {
        let ((one, uno), (other, otro)) = (one.both(), other.both());
        words!("{one}, and {other}", "{uno}, y {otro}")
    })
}

/// For `assert.throwsException(pepita.volar(999))`, whose exception is thrown before the assertion starts.
pub fn block_without_braces(Spot { cx, span }: &Spot) -> Option<Hint> {
    let unguarded = |expression| block_of_assertion(expression).filter(|block| block.span.contains(*span));
    let block = cx.program[cx.file].tree.find_around(*span, unguarded)?;
    let advice = words!(
        "This ran before the assertion could watch it. Put it between braces:",
        "Esto se ejecutó antes de que el assert pudiera vigilarlo. Ponelo entre llaves:"
    );
    Some(Hint::mending(advice, cx.place(block.span), format!("{{ {} }}", cx.text(block.span))))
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
