//! Code that is valid, but that a slip of the hand has made say something else.

use super::Piece;
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, words};
use crate::lint::context::Context;
use crate::program::ModuleId;
use crate::source::Span;
use crate::syntax::tree::{Assignment, Expr, ExprKind, Statement};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Assignment(assignment) => cx.report(reversed_assignment(cx, assignment)),
        Piece::Succession(Statement::Expression(first), Statement::Expression(next)) => {
            cx.report(closure_after_parentheses(cx, first, next));
        }
        _ => {}
    }
}

/// `total =+ precio`. With `-` it takes the spaces to tell: `x=-1` and `x =-x` mean what they say.
fn reversed_assignment(cx: &Context, assignment: &Assignment) -> Option<Diagnostic> {
    let (name, value) = (assignment.target.symbol, cx.extent(&assignment.value));
    let between = cx.text(Span::new(assignment.target.span.end, value.start));
    let (operator, operand) = cx.text(value).split_at_checked(1).filter(|_| assignment.operator.is_none())?;
    let is_negative = operand.starts_with(|it: char| it.is_ascii_digit()) || operand.starts_with(name.as_str());
    let is_reversed = match operator {
        "+" => true,
        "-" => between.ends_with('=') && (operand.starts_with(' ') || between.starts_with(' ') && !is_negative),
        _ => false,
    };
    is_reversed.then_some(())?;
    let sign = Span::new(assignment.target.span.end + between.rfind('=')? as u32, value.start + 1);
    let message = words!(
        "`={operator}` replaces the value of `{name}`: it is not `{operator}=`",
        "`={operator}` reemplaza el valor de `{name}`: no es `{operator}=`"
    );
    let advice = match operator {
        "+" => words!("To add to it, the `+` goes first:", "Para sumarle, el `+` va primero:"),
        _ => words!("To subtract from it, the `-` goes first:", "Para restarle, el `-` va primero:"),
    };
    let space = if between.starts_with(' ') && !operand.starts_with(' ') { " " } else { "" };
    Some(cx.warning(ProblemCode::ReversedAssignment, sign, message).with_mend(
        advice,
        sign,
        format!("{operator}={space}"),
    ))
}

/// The parser has taken the braces of `luz.apagar() { … }` for an argument, which only helps if `apagar` takes one.
fn closure_after_parentheses(cx: &Context, first: &Expr, next: &Expr) -> Option<Diagnostic> {
    let (ExprKind::Send(send), ExprKind::Closure(closure)) = (&first.kind, &next.kind) else { return None };
    let is_it =
        |it: &&Diagnostic| it.code == ProblemCode::ClosureAfterParentheses && it.place.span.start == next.span.start;
    let problem = cx.program[cx.file].tree.problems.iter().find(is_it)?;
    let (name, arity) = (send.message.symbol, send.arguments.len() + 1);
    let takes_it = |&module: &ModuleId| cx.program.own_answerers_named(module, name).any(|it| it.accepts(arity));
    let is_argument = match cx.receiver(&send.receiver) {
        Some(receiver) => cx.program[receiver.module].linearization.iter().any(takes_it),
        None => cx.program.modules().any(|module| takes_it(&module)),
    };
    if is_argument || closure.body.statements.is_empty() {
        return None;
    }
    let hint = if closure.parameters.is_empty() {
        let advice = words!(
            "`{name}` takes no block. For this code to run after it, leave the braces out:",
            "`{name}` no recibe ningún bloque. Para que este código se ejecute después, sacá las llaves:"
        );
        let inside = cx.text(Span::new(next.span.start + 1, next.span.end - 1));
        let mended = format!("\n{}{}", cx.source().margin(first.span.start), inside.trim());
        Hint::mending(advice, cx.place(Span::new(first.span.end, next.span.end)), mended)
    } else {
        Hint::new(words!(
            "`{name}` takes no block. Check which message this one is for.",
            "`{name}` no recibe ningún bloque. Fijate para qué mensaje es este."
        ))
    };
    Some(Diagnostic { hints: vec![hint], ..problem.clone() })
}
