//! Methods and branches that give a value only some of the time, or not the one that was meant.

use super::{Piece, Verdict, conditions, messages, overriding, results};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, Safety, Words, words};
use crate::lint::context::{Context, keyword_at};
use crate::lint::endings::{self, Ending, Fate, Flow};
use crate::program::Answerer;
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Block, Expr, ExprKind, If, Method, MethodBody, Statement, Try};

/// The library's methods that a redefinition must answer from. Of the others, the standard validation says nothing.
const ANSWERING: [&str; 3] = ["==", "printString", "toString"];

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) -> Verdict {
    let problem = match piece {
        Piece::Method(method) => {
            cx.report(possibly_returning_block(cx, method));
            let mismatch = method.is_override.then(|| should_match_superclass_return_value(cx, method)).flatten();
            mismatch.or_else(|| getter_method_should_return_a_value(cx, method))
        }
        Piece::Expr(_, Flow { fate: Fate::Optional, .. }) if cx.surroundings.innermost().is_none() => None,
        Piece::Expr(expr @ Expr { kind: ExprKind::If(branch), .. }, flow) => {
            uneven_if(cx, expr, branch, flow).or_else(|| results::unreturned_if(cx, expr, branch, flow.fate))
        }
        Piece::Expr(expr @ Expr { kind: ExprKind::Try(attempt), .. }, flow) => uneven_try(cx, expr, attempt, flow),
        Piece::Succession(statement, next) => results::else_with_condition(cx, statement, next),
        _ => None,
    };
    let verdict = if problem.is_some() { Verdict::LosesItsValue } else { Verdict::Fine };
    cx.report(problem);
    verdict
}

fn possibly_returning_block(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let MethodBody::Expression(Expr { kind: ExprKind::Closure(closure), span }) = &method.body else { return None };
    let before = cx.text(Span::new(method.span.start, span.start));
    let sign = Span::new(method.span.start + before.rfind('=')? as u32, span.start);
    closure.parameters.is_empty().then(|| {
        let name = method.name.symbol;
        let message =
            words!("`{name}` returns this block without running it", "`{name}` devuelve este bloque sin ejecutarlo");
        let place = cx.first_line(Span::new(sign.start, span.start + 1));
        let hint = without_the_block(cx, sign, &closure.body, *span);
        Diagnostic { hints: vec![hint], ..cx.warning(ProblemCode::PossiblyReturningBlock, place, message) }
    })
}

/// A method that answers keeps its `=` or gets a `return`, and one that gives an order keeps its braces.
fn without_the_block(cx: &Context, sign: Span, body: &Block, braces: Span) -> Hint {
    let last = endings::last_expression(body);
    let answer = last.filter(|last| results::looks_like_an_answer(last) || messages::surely_answers(cx, last));
    if let (Some(answer), 1) = (answer, body.statements.len()) {
        let advice = words!(
            "A method has either `=` or braces. To answer this value, remove the braces:",
            "Un método lleva `=` o lleva llaves. Para responder este valor, sacá las llaves:"
        );
        return Hint::mending(advice, cx.place(braces), cx.text(cx.extent(answer)));
    }
    let advice = words!(
        "A method has either `=` or braces. For the code to run, remove the `=`:",
        "Un método lleva `=` o lleva llaves. Para que el código se ejecute, sacá el `=`:"
    );
    let returning = answer.map(|answer| cx.edit(Span::at(cx.extent(answer).start), "return "));
    Hint::editing(advice, returning.into_iter().chain([cx.edit(sign, "")]).collect())
}

/// Where to point at what a method does.
fn first_statement(cx: &Context, method: &Method, body: &Block) -> Span {
    body.statements.first().map_or(method.name.span, |first| cx.first_line(first.span()))
}

fn with_missing_return(cx: &Context, problem: Diagnostic, body: &Block, otherwise: Words) -> Diagnostic {
    match endings::last_expression(body).filter(|last| results::looks_like_an_answer(last)) {
        Some(last) => results::with_return(cx, problem, last),
        None => problem.with_hint(otherwise),
    }
}

fn getter_method_should_return_a_value(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let name = method.name.symbol;
    cx.program.find_field(cx.surroundings.module()?, name).filter(|_| method.parameters.is_empty())?;
    let body = endings::void_body(method)?;
    let message = words!(
        "`{name}()` is named after an attribute, but returns nothing",
        "`{name}()` se llama como un atributo, pero no devuelve nada"
    );
    let advice = words!(
        "To answer the attribute, write `method {name}() = {name}`. If it is an order, name it with a verb.",
        "Para responder el atributo, escribí `method {name}() = {name}`. Si es una orden, nombrala con un verbo."
    );
    let problem = cx.warning(ProblemCode::GetterMethodShouldReturnAValue, first_statement(cx, method, body), message);
    let is_the_field = |last: &Expr| matches!(last.kind, ExprKind::Reference(it) if it == name);
    let is_sure = endings::last_expression(body).is_some_and(is_the_field);
    Some(with_missing_return(cx, problem, body, advice).marked(Safety::safe_if(is_sure)))
}

/// The first value that a method plainly returns: in a `catch`, or before a final `throw`, it doesn't count.
fn returned_value(method: &Method) -> Option<&Expr> {
    let body = match &method.body {
        MethodBody::Expression(value) => return Some(value).filter(|value| !endings::raises(value)),
        MethodBody::Block(body) if !endings::ends_raising(body) => body,
        _ => return None,
    };
    let mut value = None;
    Node::Block(body).walk(|node| match node {
        Node::Statement(Statement::Return(exit)) => {
            value = value.or(exit.value.as_ref());
            false
        }
        Node::Statement(statement) => matches!(statement, Statement::Expression(_)),
        Node::Expr(expr) => matches!(expr.kind, ExprKind::If(_)),
        Node::Block(_) | Node::Module(_) => value.is_none(),
    });
    value
}

pub fn should_match_superclass_return_value(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let (owner, inherited) = overriding::overridden(cx, method)?;
    let name = method.name.symbol;
    let does_something = |body: &&Block| !body.statements.is_empty();
    let inherited_answers = match inherited {
        _ if cx.program.is_library(owner) => ANSWERING.contains(&name.as_str()).then_some(true)?,
        Answerer::Method(inherited) => cx.findings.answers.get_or(&**inherited, || {
            let is_void = endings::void_body(inherited).filter(does_something).is_some();
            (is_void || returned_value(inherited).is_some()).then_some(!is_void)
        })?,
        Answerer::Getter(_) => true,
        Answerer::Setter(_) => false,
    };
    let owner = cx.name_of(owner);
    if inherited_answers {
        let body = endings::void_body(method).filter(does_something)?;
        let message = words!(
            "`{name}` returns a value in `{owner}`, and here it returns nothing",
            "`{name}` devuelve un valor en `{owner}`, y acá no devuelve nada"
        );
        let advice = words!(
            "Whoever sends the message expects an answer. Give one with `return`.",
            "Quien manda el mensaje espera una respuesta. Dala con `return`."
        );
        let problem =
            cx.error(ProblemCode::ShouldMatchSuperclassReturnValue, first_statement(cx, method, body), message);
        return Some(with_missing_return(cx, problem, body, advice));
    }
    let value = returned_value(method).filter(|value| results::looks_like_an_answer(value))?;
    let message = words!(
        "`{name}` returns nothing in `{owner}`, and here it returns a value",
        "`{name}` no devuelve nada en `{owner}`, y acá devuelve un valor"
    );
    Some(cx.error(ProblemCode::ShouldMatchSuperclassReturnValue, cx.first_line(value.span), message).with_hint(words!(
        "A message is an order or a question for all who understand it. Make the two methods agree.",
        "Un mensaje es una orden o una pregunta para todos los que lo entienden. Hacé que los dos métodos coincidan."
    )))
}

/// Whether one way gives a value and the other doesn't.
fn disagree(one: Ending, other: Ending, flow: Flow) -> bool {
    use Ending::{NoValue, Returns, Value};
    match (one, other) {
        _ if flow.is_answered_later => false,
        (Value | Returns, NoValue) | (NoValue, Value | Returns) => true,
        (Returns, Value) | (Value, Returns) => flow.fate.is_lost(),
        _ => false,
    }
}

fn uneven_if(cx: &Context, expr: &Expr, branch: &If, flow: Flow) -> Option<Diagnostic> {
    if !disagree(Ending::of(Some(&branch.then)), Ending::of(branch.otherwise.as_ref()), flow) {
        return None;
    }
    let heading = conditions::heading(cx, expr.span, branch);
    if let Some(exception) = endings::last_expression(&branch.then).filter(|last| results::is_exception(cx, last)) {
        let problem =
            cx.error(ProblemCode::ShouldReturnAValueOnAllFlows, cx.first_line(exception.span), results::not_thrown());
        return Some(results::with_throw(cx, problem, exception));
    }
    let Some(otherwise) = &branch.otherwise else {
        let message = words!(
            "this `if` gives a value only when its condition is true",
            "este `if` da un valor solo cuando su condición se cumple"
        );
        let advice = words!("Say what the value is when it isn't:", "Decí cuál es el valor cuando no se cumple:");
        let rest = if Ending::of(Some(&branch.then)) == Ending::Returns { " else return ..." } else { " else ..." };
        let problem = cx.error(ProblemCode::ShouldReturnAValueOnAllFlows, heading, message);
        return Some(problem.with_mend(advice, Span::at(expr.span.end), rest).marked(Safety::ForShow));
    };
    Some(should_return_a_value_on_all_flows(cx, heading, "if", &branch.then, otherwise))
}

/// As in the standard validation, a `then always` stands in for the body when the two are compared with a `catch`.
fn uneven_try(cx: &Context, expr: &Expr, attempt: &Try, flow: Flow) -> Option<Diagnostic> {
    let lead = attempt.always.as_ref().filter(|always| !always.statements.is_empty()).unwrap_or(&attempt.body);
    let has_last_word = attempt.always.is_some() && Ending::of(Some(lead)) == Ending::Returns;
    let disagrees = |body: &&Block| !has_last_word && disagree(Ending::of(Some(lead)), Ending::of(Some(body)), flow);
    let catch = attempt.catches.iter().map(|catch| &catch.body).find(disagrees)?;
    Some(should_return_a_value_on_all_flows(cx, keyword_at(expr.span, "try"), "try", lead, catch))
}

fn should_return_a_value_on_all_flows(
    cx: &Context,
    heading: Span,
    keyword: &str,
    one: &Block,
    other: &Block,
) -> Diagnostic {
    let lacks_it = |block| match Ending::of(Some(block)) {
        Ending::NoValue => 2,
        Ending::Value => 1,
        Ending::Returns | Ending::Open => 0,
    };
    let lacking = if lacks_it(one) > lacks_it(other) { one } else { other };
    let message = words!(
        "this `{keyword}` gives a value on one way and not on another",
        "este `{keyword}` da un valor por un camino y por otro no"
    );
    let last = lacking.statements.last().map_or(lacking.span, Statement::span);
    let problem = cx.error(ProblemCode::ShouldReturnAValueOnAllFlows, heading, message).with_related(
        cx.place(cx.first_line(last)),
        words!("this way returns nothing", "este camino no devuelve nada"),
    );
    let advice = words!(
        "Either every way ends in a value, or none does.",
        "O todos los caminos terminan en un valor, o ninguno."
    );
    with_missing_return(cx, problem, lacking, advice)
}
