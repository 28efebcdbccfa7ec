//! Conditions and logical operators that can't work, or that say more than they need to.

use super::Piece;
use super::results::COMPARISONS;
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, Words, words};
use crate::lint::context::Context;
use crate::lint::endings;
use crate::program::Answerer;
use crate::source::Span;
use crate::syntax::tree::{Block, Expr, ExprKind, If, MethodBody, Return, Send, SendForm, Statement};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Expr(expr @ Expr { kind: ExprKind::If(branch), .. }, _) => {
            cx.report(should_use_boolean_value_in_if_condition(cx, &branch.condition));
            cx.report(constant_condition(cx, branch));
            cx.report(same_branches(cx, expr, branch));
            if let Some(otherwise) = branch.otherwise.as_ref().and_then(endings::sole_value) {
                cx.report(should_use_conditional_expression(cx, expr.span, branch, otherwise));
            }
        }
        Piece::Succession(
            Statement::Expression(Expr { kind: ExprKind::If(branch), span }),
            Statement::Return(Return { value: Some(otherwise), span: last }),
        ) if branch.otherwise.is_none() && is_return(&branch.then) => {
            cx.report(should_use_conditional_expression(cx, span.to(*last), branch, otherwise));
        }
        Piece::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }, _) if is_logical(send) => {
            cx.report(
                should_use_boolean_value_in_logic_operation(cx, send).or_else(|| constant_operand(cx, expr, send)),
            );
        }
        Piece::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }, _) => {
            cx.report(should_not_compare_against_boolean_literals(cx, expr, send));
            cx.report(should_not_compare_equality_of_singleton(cx, expr, send));
        }
        _ => {}
    }
}

pub fn is_logical(send: &Send) -> bool {
    matches!((send.message.symbol.as_str(), send.arguments.len()), ("&&" | "and" | "||" | "or", 1) | ("negate", 0))
}

fn boolean(expr: &Expr) -> Option<bool> {
    match expr.kind {
        ExprKind::Boolean(value) => Some(value),
        _ => None,
    }
}

/// Whether an expression is a comparison, a logical operation, a yes-or-no question or a variable that starts as one.
pub fn is_surely_boolean(cx: &Context, expr: &Expr) -> bool {
    let starts_as_one = || boolean(cx.variable(cx.meaning_of(expr)?)?.value.as_ref()?);
    match &expr.kind {
        ExprKind::Send(send) if is_plainly_boolean(send) => true,
        ExprKind::Send(send) => match cx.known_answerer(send) {
            Some((_, Answerer::Getter(field))) => field.value.as_ref().and_then(boolean).is_some(),
            Some((_, Answerer::Method(method))) => matches!(&method.body,
                MethodBody::Expression(Expr { kind: ExprKind::Send(answer), .. }) if is_plainly_boolean(answer)),
            _ => false,
        },
        _ => boolean(expr).or_else(starts_as_one).is_some(),
    }
}

fn is_plainly_boolean(send: &Send) -> bool {
    let name = send.message.symbol.as_str();
    is_logical(send)
        || COMPARISONS.contains(&name)
        || matches!(name, "isEmpty" | "contains" | "any" | "all" | "between")
}

fn is_return(block: &Block) -> bool {
    matches!(block.statements[..], [Statement::Return(_)])
}

/// From `if` to the end of its condition.
pub fn heading(cx: &Context, whole: Span, branch: &If) -> Span {
    let heading = cx.text(Span::new(whole.start, branch.then.span.start)).trim_end();
    cx.first_line(Span::new(whole.start, whole.start + heading.len() as u32))
}

pub fn cannot_be_boolean(cx: &Context, expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Boolean(_) => false,
        ExprKind::Reference(_) | ExprKind::Qualified(_) => cx.named_object(expr).is_some(),
        _ => endings::is_plain_value(expr),
    }
}

pub fn ask_a_question() -> Words {
    words!(
        "Write a comparison, such as `energia > 0`, or a message that answers `true` or `false`.",
        "Escribí una comparación, como `energia > 0`, o un mensaje que responda `true` o `false`."
    )
}

fn should_use_boolean_value_in_if_condition(cx: &Context, condition: &Expr) -> Option<Diagnostic> {
    cannot_be_boolean(cx, condition).then(|| {
        let message = words!(
            "the condition of an `if` must be a boolean, and this isn't one",
            "la condición de un `if` tiene que ser un booleano, y esto no lo es"
        );
        cx.error(ProblemCode::ShouldUseBooleanValueInIfCondition, cx.first_line(condition.span), message)
            .with_hint(ask_a_question())
    })
}

fn should_use_boolean_value_in_logic_operation(cx: &Context, send: &Send) -> Option<Diagnostic> {
    let is_its_own = cx.known_answerer(send).is_some();
    let mut operands = std::iter::once(&send.receiver).chain(&send.arguments).filter(|_| !is_its_own);
    let operand = operands.find(|operand| cannot_be_boolean(cx, operand))?;
    let operator = cx.text(send.message.span);
    let message = words!(
        "`{operator}` works on booleans, and this isn't one",
        "`{operator}` funciona con booleanos, y esto no lo es"
    );
    let advice = match send.arguments.is_empty() {
        true => ask_a_question(),
        false => words!(
            "Each side must be a whole condition, as in `x == 1 {operator} y == 2`.",
            "Cada lado tiene que ser una condición completa, como en `x == 1 {operator} y == 2`."
        ),
    };
    Some(
        cx.error(ProblemCode::ShouldUseBooleanValueInLogicOperation, cx.first_line(operand.span), message)
            .with_hint(advice),
    )
}

/// `if (true)` and `if (false)`.
fn constant_condition(cx: &Context, branch: &If) -> Option<Diagnostic> {
    let value = boolean(&branch.condition)?;
    let skipped = if value { branch.otherwise.as_ref() } else { Some(&branch.then) };
    match skipped.and_then(|block| block.statements.first()) {
        Some(statement) => Some(code_should_be_reachable(cx, statement.span(), &branch.condition)),
        None => value.then(|| should_not_define_unnecesary_if(cx, &branch.condition)),
    }
}

fn code_should_be_reachable(cx: &Context, code: Span, cause: &Expr) -> Diagnostic {
    let value = cx.text(cause.span);
    cx.error(
        ProblemCode::CodeShouldBeReachable,
        cx.first_line(code),
        words!("this code never runs", "este código no se ejecuta nunca"),
    )
    .with_related(cx.place(cause.span), words!("because this is always `{value}`", "porque esto siempre es `{value}`"))
    .with_hint(words!(
        "Write the real condition, or remove what can't run.",
        "Escribí la condición de verdad, o borrá lo que no se puede ejecutar."
    ))
}

fn should_not_define_unnecesary_if(cx: &Context, condition: &Expr) -> Diagnostic {
    let message = words!("this `if` decides nothing: it is always true", "este `if` no decide nada: siempre se cumple");
    cx.error(ProblemCode::ShouldNotDefineUnnecesaryIf, condition.span, message).with_hint(words!(
        "Write the real condition, or keep only what is inside.",
        "Escribí la condición de verdad, o dejá solo lo de adentro."
    ))
}

/// `false && x` never looks at `x`, and `true && x` is just `x`.
fn constant_operand(cx: &Context, expr: &Expr, send: &Send) -> Option<Diagnostic> {
    let (left, right) = (&send.receiver, send.arguments.first()?);
    let neutral = matches!(send.message.symbol.as_str(), "&&" | "and");
    let rest = match (boolean(left), boolean(right)) {
        (Some(value), _) if value != neutral => return Some(code_should_be_reachable(cx, right.span, left)),
        (Some(_), _) => right,
        (None, Some(value)) if value == neutral => left,
        _ => return None,
    };
    let message = words!("the `{neutral}` changes nothing here", "el `{neutral}` no cambia nada acá");
    let problem = cx.warning(ProblemCode::ShouldNotDefineUnnecessaryCondition, cx.first_line(expr.span), message);
    Some(problem.with_mend(this_is_enough(), expr.span, cx.text(cx.extent(rest))).marked(Safety::Safe))
}

fn this_is_enough() -> Words {
    words!("This says the same:", "Esto dice lo mismo:")
}

fn same_branches(cx: &Context, expr: &Expr, branch: &If) -> Option<Diagnostic> {
    let (one, other) = (endings::sole_value(&branch.then)?, endings::sole_value(branch.otherwise.as_ref()?)?);
    let is_literal =
        matches!(one.kind, ExprKind::Null | ExprKind::Boolean(_) | ExprKind::Number(_) | ExprKind::String(_));
    (is_literal && cx.text(one.span) == cx.text(other.span)).then(|| {
        let message = words!("both branches of this `if` give the same", "las dos ramas de este `if` dan lo mismo");
        cx.warning(ProblemCode::ShouldNotDefineUnnecessaryCondition, heading(cx, expr.span, branch), message).with_hint(
            words!(
                "Either one of them should be different, or the `if` isn't needed.",
                "O una de las dos debería ser distinta, o el `if` está de más."
            ),
        )
    })
}

fn should_use_conditional_expression(cx: &Context, whole: Span, branch: &If, otherwise: &Expr) -> Option<Diagnostic> {
    let if_so = boolean(endings::sole_value(&branch.then)?)?;
    (boolean(otherwise)? != if_so).then(|| {
        let message = words!(
            "this `if` only turns a boolean into a boolean",
            "este `if` solo convierte un booleano en un booleano"
        );
        let advice = words!("The condition is already the answer:", "La condición ya es la respuesta:");
        let keyword = if is_return(&branch.then) { "return " } else { "" };
        let mended = format!("{keyword}{}", as_is_or_negated(cx, &branch.condition, if_so));
        let problem = cx.warning(ProblemCode::ShouldUseConditionalExpression, heading(cx, whole, branch), message);
        // With one `return` alone, the two branches don't do the same with their values.
        let is_even = branch.otherwise.as_ref().is_none_or(|otherwise| is_return(otherwise) == is_return(&branch.then));
        problem.with_mend(advice, whole, mended).marked(Safety::safe_if(is_even && is_alone(cx, whole)))
    })
}

/// Whether no operator comes before some code, to take a part of what is put in its stead.
fn is_alone(cx: &Context, code: Span) -> bool {
    let before = cx.text(Span::new(0, code.start)).trim_end();
    !["==", "!=", "!", "&&", "||", " and", " or", "not", "+", "->"].iter().any(|it| before.ends_with(it))
}

fn as_is_or_negated(cx: &Context, expr: &Expr, is_kept: bool) -> String {
    let text = cx.text(expr.span);
    match &expr.kind {
        _ if is_kept => text.to_owned(),
        ExprKind::Send(send) if send.form == SendForm::Infix => format!("not ({text})"),
        _ => format!("not {text}"),
    }
}

/// The two sides of a comparison for equality, and whether it asks if they are equal or if they differ.
fn comparison(send: &Send) -> Option<(&Expr, &Expr, bool)> {
    let [right] = &send.arguments[..] else { return None };
    match send.message.symbol.as_str() {
        "==" | "===" | "equals" => Some((&send.receiver, right, true)),
        "!=" | "!==" => Some((&send.receiver, right, false)),
        _ => None,
    }
}

fn should_not_compare_against_boolean_literals(cx: &Context, expr: &Expr, send: &Send) -> Option<Diagnostic> {
    let (left, right, asks_equal) = comparison(send)?;
    let (value, other) = boolean(right).map(|value| (value, left)).or(boolean(left).map(|value| (value, right)))?;
    let message = words!("there is no need to compare with `{value}`", "no hace falta comparar con `{value}`");
    let problem = cx.warning(ProblemCode::ShouldNotCompareAgainstBooleanLiterals, cx.first_line(expr.span), message);
    let mended = match value == asks_equal {
        true => cx.text(cx.extent(other)).to_owned(),
        false => as_is_or_negated(cx, other, false),
    };
    // `null == true` is false, where `null` alone would fail.
    let is_sure = send.form == SendForm::Infix && is_surely_boolean(cx, other);
    Some(problem.with_mend(this_is_enough(), expr.span, mended).marked(Safety::safe_if(is_sure)))
}

fn should_not_compare_equality_of_singleton(cx: &Context, expr: &Expr, send: &Send) -> Option<Diagnostic> {
    let (left, right, _) = comparison(send)?;
    let is_an_assertion = send.form == SendForm::Dotted && cx.named_object(left) == cx.library_module("assert");
    let name = cx.name_of(cx.named_object(right).or_else(|| cx.named_object(left)).filter(|_| !is_an_assertion)?);
    let message = words!("this asks whether an object is `{name}`", "esto pregunta si un objeto es `{name}`");
    Some(cx.warning(ProblemCode::ShouldNotCompareEqualityOfSingleton, cx.first_line(expr.span), message).with_hint(
        words!(
            "Rather than asking who it is, send it a message that each object answers in its own way.",
            "En vez de preguntar quién es, mandale un mensaje que cada objeto responda a su manera."
        ),
    ))
}
