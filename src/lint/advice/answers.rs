//! Advice for a message that answers nothing where a value is needed, whether lint foresees it or a run meets it.

use crate::diagnostic::{Hint, words};
use crate::lint::context::Context;
use crate::lint::endings;
use crate::lint::rules::looks_like_an_answer;
use crate::program::{Answerer, ModuleId};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Method, MethodBody, Return, Send, Statement};

/// Library messages that answer nothing, though their source can't show it.
const VOID_NATIVES: [&str; 6] = ["add", "clear", "println", "put", "randomize", "remove"];

pub fn is_void(cx: &Context, owner: ModuleId, answerer: Answerer) -> bool {
    match answerer {
        Answerer::Method(method) if cx.program.is_library(owner) => {
            let is_native = matches!(method.body, MethodBody::Native);
            is_native && VOID_NATIVES.contains(&method.name.symbol.as_str()) || has_void_body(cx, method)
        }
        Answerer::Method(method) => has_void_body(cx, method),
        Answerer::Getter(_) => false,
        Answerer::Setter(_) => true,
    }
}

fn has_void_body(cx: &Context, method: &Method) -> bool {
    cx.findings.is_void.get_or(method, || endings::void_body(method).is_some())
}

/// `name` is where the message's name is written, and `returned` the send itself if it follows `=` or `return`.
pub fn for_no_answer(
    cx: &Context,
    owner: ModuleId,
    answerer: Answerer,
    name: Option<Span>,
    returned: Option<&Send>,
) -> Hint {
    if let Some(hint) = forgotten_return(cx, owner, answerer) {
        return hint;
    }
    match (returned, name) {
        (Some(send), _) => just_send(cx, send),
        (None, Some(name)) if answerer.name() == "forEach" => {
            let advice = words!(
                "`forEach` keeps no result. For a list of what the block answers, use `map`:",
                "`forEach` no guarda ningún resultado. Para tener la lista de lo que responde el bloque, usá `map`:",
            );
            Hint::mending(advice, cx.place(name), "map")
        }
        _ => Hint::new(words!(
            "It is an order, not a question: send it on a line of its own. To run it later, put it in `{{ }}`.",
            "Es una orden, no una pregunta: mandalo en una línea aparte. Para ejecutarlo después, ponelo entre `{{ }}`."
        )),
    }
}

/// The mend for a void method that ends in what looks like its answer.
fn forgotten_return(cx: &Context, owner: ModuleId, answerer: Answerer) -> Option<Hint> {
    let Answerer::Method(method) = answerer else { return None };
    let MethodBody::Block(body) = &method.body else { return None };
    let start = |last| Span::at(cx.program[cx.program[owner].scope.file].tree.with_parentheses(last).start);
    let last = endings::last_expression(body)?;
    let place =
        cx.place_in(owner, start(last)).filter(|_| looks_like_an_answer(last) || is_always_answered(cx, last))?;
    let name = method.name.symbol;
    let advice = words!("`{name}` seems to lack its `return`:", "Parece que a `{name}` le falta el `return`:");
    Some(Hint::mending(advice, place, "return "))
}

/// Whether an expression is a message that every method for it answers, whoever the receiver is.
fn is_always_answered(cx: &Context, expr: &Expr) -> bool {
    let ExprKind::Send(send) = &expr.kind else { return false };
    let of = |owner| cx.program.own_answerers_named(owner, send.message.symbol).map(move |it| (owner, it));
    let mut answerers = cx.program.modules().flat_map(of).filter(|(_, it)| it.accepts(send.arguments.len())).peekable();
    answerers.peek().is_some() && answerers.all(|(owner, answerer)| !is_void(cx, owner, answerer))
}

/// Advice for an order that follows a method's `=` or a `return`.
fn just_send(cx: &Context, send: &Send) -> Hint {
    let is_it = |value: &Expr| matches!(&value.kind, ExprKind::Send(it) if std::ptr::eq(&**it, send));
    // A method that redefines another has to answer if that one does, so the mend starts there.
    match cx.surroundings.method().filter(|method| !method.is_override).map(|method| (method, &method.body)) {
        Some((method, MethodBody::Expression(value))) if is_it(value) => {
            let value = cx.extent(value);
            let sign = cx.text(Span::new(method.span.start, value.start)).rfind('=').unwrap_or_default() as u32;
            let advice =
                words!("To just send it, write it between braces:", "Para solamente mandarlo, escribilo entre llaves:");
            let sign = Span::new(method.span.start + sign, method.span.start + sign + 1);
            Hint::editing(advice, vec![cx.edit(sign, "{"), cx.edit(Span::at(value.end), " }")])
        }
        Some((_, MethodBody::Block(body)))
            if let [Statement::Return(Return { value: Some(value), span })] = &body.statements[..]
                && is_it(value) =>
        {
            let advice =
                words!("To just send it, leave the `return` out:", "Para solamente mandarlo, sacá el `return`:");
            Hint::mending(advice, cx.place(Span::new(span.start, cx.extent(value).start)), "")
        }
        _ => Hint::new(words!(
            "To just send it, write it between braces, with no `=` and no `return`.",
            "Para solamente mandarlo, escribilo entre llaves, sin `=` y sin `return`."
        )),
    }
}
