//! Values that are worked out and then lost. Wollok lets these pass, so all of them are warnings.

use super::{Piece, conditions};
use crate::diagnostic::{Diagnostic, Edit, Hint, ProblemCode, Safety, Words, words};
use crate::lint::advice;
use crate::lint::context::Context;
use crate::lint::endings::{self, Ending, Fate};
use crate::lint::surroundings::Enclosure;
use crate::program::{Answerer, Definition};
use crate::source::Span;
use crate::syntax::tree::{Block, Expr, ExprKind, If, Method, MethodBody, Send, SendForm, Statement};
use crate::syntax::{Node, increment_advice};

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "**"];
pub const COMPARISONS: [&str; 8] = ["==", "!=", "===", "!==", "<", "<=", ">", ">="];

/// Messages that only ask, whoever gets them.
const PLAIN_QUESTIONS: [&str; 20] = [
    "abs",
    "anyOne",
    "asList",
    "asSet",
    "between",
    "contains",
    "copyWith",
    "copyWithout",
    "difference",
    "intersection",
    "isEmpty",
    "max",
    "min",
    "size",
    "sortedBy",
    "sum",
    "toLowerCase",
    "toUpperCase",
    "union",
    "withoutDuplicates",
];

/// Messages that only ask when the library answers them. `map` isn't one, since many use it for its effects.
const LIBRARY_QUESTIONS: [&str; 12] =
    ["all", "any", "count", "drop", "filter", "find", "first", "head", "last", "reverse", "take", "trim"];

/// Messages that answer another position, and leave their receiver where it was.
const STEPS: [&str; 4] = ["up", "down", "left", "right"];

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    if let Piece::Expr(expr, flow) = piece
        && flow.fate.is_lost()
        && is_only_a_value(cx, expr)
        && !cx.damage.is_misread(cx.surroundings.method())
    {
        let mut names = cx.findings.in_lost_values.borrow_mut();
        Node::Expr(expr).walk(|node| {
            if let Node::Expr(Expr { kind: ExprKind::Reference(name), .. }) = node {
                names.insert(*name);
            }
            true
        });
        cx.report([match flow.fate {
            _ if let Some(problem) = increment_before(cx, expr) => problem,
            Fate::Last if meant_assignment(cx, expr).is_none() && !matches!(expr.kind, ExprKind::Closure(_)) => {
                missing_return(cx, expr)
            }
            _ => discarded_result(cx, expr, flow.fate),
        }]);
    }
}

/// `++n` is valid: it is `n` with two signs.
fn increment_before(cx: &Context, expr: &Expr) -> Option<Diagnostic> {
    let (signs, name) = cx.text(expr.span).split_at_checked(2).filter(|it| matches!(it.0, "++" | "--"))?;
    let ExprKind::Send(outer) = &expr.kind else { return None };
    let ExprKind::Send(inner) = &outer.receiver.kind else { return None };
    cx.variable(cx.meaning_of(&inner.receiver)?).filter(|variable| !variable.is_const)?;
    let (message, mend) = increment_advice(&signs[..1], name.trim(), cx.program.place(cx.file, expr.span));
    let problem = cx.warning(ProblemCode::IncrementOperator, expr.span, message);
    (outer.form == SendForm::Prefix).then(|| Diagnostic { hints: vec![mend], ..problem })
}

fn is_operation(send: &Send) -> bool {
    let name = send.message.symbol.as_str();
    send.form == SendForm::Prefix
        || send.form == SendForm::Infix
            && (ARITHMETIC.contains(&name) || COMPARISONS.contains(&name) || conditions::is_logical(send))
}

fn is_question(send: &Send) -> bool {
    let name = send.message.symbol.as_str();
    PLAIN_QUESTIONS.contains(&name) || LIBRARY_QUESTIONS.contains(&name)
}

/// Whether an expression, by its looks alone, is written for its value.
pub fn looks_like_an_answer(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Send(send) => is_operation(send) || is_question(send),
        ExprKind::If(branch) => endings::last_expression(&branch.then)
            .is_some_and(|last| !matches!(last.kind, ExprKind::If(_)) && looks_like_an_answer(last)),
        _ => endings::is_plain_value(expr),
    }
}

/// Whether evaluating an expression surely does nothing but give its value.
fn is_only_a_value(cx: &Context, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Reference(_) | ExprKind::Qualified(_) => {
            let meaning = cx.meaning_of(expr);
            meaning.is_some_and(|it| !matches!(it, Definition::Entity(_)) || cx.variable(it).is_some())
        }
        ExprKind::Send(send) => !is_tried(cx) && only_asks(cx, send),
        // An `initialize` may be what it is made for, but an exception is made to be thrown.
        ExprKind::New(_) => is_exception(cx, expr),
        // `null` is how many say "do nothing".
        ExprKind::Null | ExprKind::Object(_) => false,
        _ => endings::is_plain_value(expr),
    }
}

/// Inside a `try`, a question may be asked just to see it fail.
fn is_tried(cx: &Context) -> bool {
    cx.surroundings.open_attempts > 0
}

pub fn is_exception(cx: &Context, expr: &Expr) -> bool {
    let class = cx.receiver(expr).map(|receiver| receiver.module);
    class.zip(cx.library_module("Exception")).is_some_and(|(class, exception)| cx.program[class].inherits(exception))
}

fn only_asks(cx: &Context, send: &Send) -> bool {
    let Some(receiver) = cx.receiver(&send.receiver) else {
        let has_block = matches!(send.arguments[..], [Expr { kind: ExprKind::Closure(_), .. }]);
        let is_plain = PLAIN_QUESTIONS.contains(&send.message.symbol.as_str());
        return is_operation(send) || is_plain || has_block && is_question(send) || is_step(cx, send);
    };
    match cx.answerer(receiver, send) {
        Some((owner, _)) if cx.program.is_library(owner) => {
            is_operation(send) || is_question(send) || is_step(cx, send)
        }
        Some((_, Answerer::Getter(_))) => true,
        Some((_, Answerer::Method(method))) => cx.program[receiver.module].heirs.is_empty() && only_answers(method),
        Some((_, Answerer::Setter(_))) | None => false,
    }
}

/// Whether all that a method does is answer a name, a literal or a calculation.
fn only_answers(method: &Method) -> bool {
    let value = match &method.body {
        MethodBody::Expression(value) => Some(value),
        MethodBody::Block(body) if Ending::of(Some(body)) == Ending::Returns => endings::sole_value(body),
        _ => None,
    };
    let may_be_for_its_effect =
        |value: &Expr| matches!(value.kind, ExprKind::New(_) | ExprKind::Null | ExprKind::If(_));
    value.is_some_and(|value| looks_like_an_answer(value) && !may_be_for_its_effect(value))
}

/// `position.up(1)`, on a variable that starts as a position of the game.
fn is_step(cx: &Context, send: &Send) -> bool {
    let first_value = || cx.variable(cx.meaning_of(&send.receiver)?)?.value.as_ref();
    let is_from_game = |value: &Expr| match &value.kind {
        ExprKind::Send(send) => matches!(send.receiver.kind, ExprKind::Reference(name) if name == "game"),
        _ => false,
    };
    STEPS.contains(&send.message.symbol.as_str()) && first_value().is_some_and(is_from_game)
}

/// The edits that turn `energia + gramos`, `energia == 0` or `position.up(1)` into an assignment.
fn meant_assignment(cx: &Context, expr: &Expr) -> Option<Vec<Edit>> {
    let ExprKind::Send(send) = &expr.kind else { return None };
    let mut leftmost = &**send;
    while let ExprKind::Send(inner) = &leftmost.receiver.kind
        && inner.form == SendForm::Infix
    {
        leftmost = inner;
    }
    let variable = cx.variable(cx.meaning_of(&leftmost.receiver)?).filter(|variable| !variable.is_const)?;
    let (name, operator) = (variable.name.symbol, send.message.symbol.as_str());
    // An assignment can't stand between parentheses, nor can its target.
    let is_simple = std::ptr::eq(leftmost, &**send) && cx.extent(&send.receiver) == send.receiver.span;
    let sign = match operator {
        "==" if is_simple => "=".to_owned(),
        _ if ARITHMETIC.contains(&operator) && is_simple => format!("{operator}="),
        _ if ARITHMETIC.contains(&operator) || is_step(cx, send) => {
            return Some(vec![cx.edit(start_of(cx, expr), format!("{name} = "))]);
        }
        _ => return None,
    };
    let whole = cx.extent(expr);
    let parentheses = [Span::new(whole.start, expr.span.start), Span::new(expr.span.end, whole.end)];
    let removals = parentheses.into_iter().filter(|it| it.start < it.end).map(|span| cx.edit(span, ""));
    Some(removals.chain([cx.edit(send.message.span, sign)]).collect())
}

/// Adds the mend that returns an expression.
pub fn with_return(cx: &Context, problem: Diagnostic, expr: &Expr) -> Diagnostic {
    let advice = words!(
        "Between braces, a method answers only what follows `return`:",
        "Entre llaves, un método responde solo lo que sigue a `return`:"
    );
    problem.with_mend(advice, start_of(cx, expr), "return ")
}

fn start_of(cx: &Context, expr: &Expr) -> Span {
    Span::at(cx.extent(expr).start)
}

pub fn not_thrown() -> Words {
    words!("this exception is made but not thrown", "esta excepción se crea pero no se lanza")
}

/// Adds the mend that throws an exception.
pub fn with_throw(cx: &Context, problem: Diagnostic, exception: &Expr) -> Diagnostic {
    let advice =
        words!("An exception does nothing until it is thrown:", "Una excepción no hace nada hasta que se la lanza:");
    problem.with_mend(advice, start_of(cx, exception), "throw ").marked(Safety::Safe)
}

fn missing_return(cx: &Context, expr: &Expr) -> Diagnostic {
    if is_exception(cx, expr) {
        return discarded_result(cx, expr, Fate::Dropped);
    }
    let message = words!("this value is worked out but not returned", "este valor se calcula pero no se devuelve");
    let problem = with_return(cx, cx.warning(ProblemCode::MissingReturn, cx.first_line(expr.span), message), expr);
    // `energia == 0` may be an assignment gone wrong, and a calculation may have been meant to change something.
    let is_sure = conditions::is_surely_boolean(cx, expr)
        && !matches!(&expr.kind, ExprKind::Send(it) if it.message.symbol == "==");
    let is_last = |body| endings::last_expression(body).is_some_and(|last| std::ptr::eq(last, expr));
    let is_only_way_out = cx.surroundings.method().and_then(endings::void_body).is_some_and(is_last);
    let mut problem = problem.marked(Safety::safe_if(is_sure && is_only_way_out));
    let takes_arguments = cx.surroundings.method().is_some_and(|method| !method.parameters.is_empty());
    problem.hints.splice(if takes_arguments { 0..0 } else { 1..1 }, advice::for_lost_copy(cx, expr));
    problem
}

/// An `if` that ends a method, with a lost value in every branch, lacks just one `return`.
pub fn unreturned_if(cx: &Context, expr: &Expr, branch: &If, fate: Fate) -> Option<Diagnostic> {
    let is_answer = |block: &Block| {
        let only = endings::last_expression(block).filter(|_| block.statements.len() == 1);
        only.is_some_and(|it| is_only_a_value(cx, it) && meant_assignment(cx, it).is_none() && !is_exception(cx, it))
    };
    let ends_well = |branch: &If| else_if(branch).is_some() || branch.otherwise.as_ref().is_some_and(is_answer);
    let mut chain = std::iter::successors(Some(branch), |branch| else_if(branch));
    (fate == Fate::Last && chain.all(|it| is_answer(&it.then) && ends_well(it))).then(|| missing_return(cx, expr))
}

fn discarded_result(cx: &Context, expr: &Expr, fate: Fate) -> Diagnostic {
    let start = start_of(cx, expr);
    let problem = |message| cx.warning(ProblemCode::DiscardedResult, cx.first_line(expr.span), message);
    let is_check = |send: &Send| COMPARISONS.contains(&send.message.symbol.as_str());
    match &expr.kind {
        ExprKind::New(_) => with_throw(cx, problem(not_thrown()), expr),
        ExprKind::Closure(_) => {
            problem(words!("this block never runs", "este bloque no se ejecuta nunca")).with_hint(words!(
                "Braces on their own make a block for later. For the code to run now, remove them.",
                "Unas llaves sueltas arman un bloque para después. Para que el código se ejecute ahora, sacalas."
            ))
        }
        kind => {
            let problem = problem(words!(
                "this changes nothing, and its result is lost",
                "esto no cambia nada, y su resultado se pierde"
            ));
            let is_in_test = matches!(cx.surroundings.innermost(), Some(Enclosure::Test));
            match (meant_assignment(cx, expr), kind) {
                (_, ExprKind::Send(send)) if is_in_test && is_check(send) => {
                    let advice =
                        words!("For the test to check it, assert it:", "Para que el test lo verifique, usá `assert`:");
                    problem.with_mend(advice, expr.span, format!("assert.that({})", cx.text(expr.span)))
                }
                (Some(edits), _) => {
                    let advice = words!("To change the variable, assign it:", "Para cambiar la variable, asignala:");
                    let problem = Diagnostic { hints: vec![Hint::editing(advice, edits)], ..problem };
                    match fate {
                        Fate::Last => problem.with_mend(
                            words!("To answer it, return it:", "Para responderlo, devolvelo:"),
                            start,
                            "return ",
                        ),
                        _ => problem,
                    }
                }
                (None, _) => {
                    let hint = advice::for_lost_copy(cx, expr).unwrap_or_else(|| {
                        Hint::new(words!(
                            "Keep it in a variable, return it, or remove it.",
                            "Guardalo en una variable, devolvelo, o borralo."
                        ))
                    });
                    Diagnostic { hints: vec![hint], ..problem }
                }
            }
        }
    }
}

/// `else (a) { b }` reads as `else a`, and then a block that nobody runs. Without the braces, `b` always runs.
pub fn else_with_condition(cx: &Context, statement: &Statement, next: &Statement) -> Option<Diagnostic> {
    let Statement::Expression(first) = statement else { return None };
    let chain = std::iter::successors(as_if(first), |branch| else_if(branch));
    let condition = endings::sole_value(chain.last()?.otherwise.as_ref()?)?;
    let start = cx.extent(condition).start;
    let follows_else = cx.text(Span::new(0, start)).trim_end().ends_with("else");
    let is_block = matches!(next, Statement::Expression(Expr { kind: ExprKind::Closure(_), .. }));
    let is_beside = || !cx.text(Span::new(condition.span.end, next.span().start)).contains(['\n', ';']);
    (follows_else && start < condition.span.start && (is_block || is_beside())).then(|| {
        let message = match is_block {
            true => words!(
                "an `else` takes no condition, so the block after it never runs",
                "un `else` no lleva condición, así que el bloque que le sigue no se ejecuta nunca"
            ),
            false => words!(
                "an `else` takes no condition, so what comes after it is no part of the `if`",
                "un `else` no lleva condición, así que lo que le sigue no es parte del `if`"
            ),
        };
        let advice = words!("To ask something more, write `else if`:", "Para preguntar algo más, escribí `else if`:");
        cx.warning(ProblemCode::ElseWithCondition, cx.first_line(condition.span), message)
            .with_mend(advice, Span::at(start), "if ")
            .marked(Safety::Safe)
    })
}

fn else_if(branch: &If) -> Option<&If> {
    match &branch.otherwise.as_ref()?.statements[..] {
        [Statement::Expression(only)] => as_if(only),
        _ => None,
    }
}

fn as_if(expr: &Expr) -> Option<&If> {
    match &expr.kind {
        ExprKind::If(branch) => Some(branch),
        _ => None,
    }
}
