//! Messages that their receiver doesn't understand, or that answer nothing where a value is needed.

use super::{Piece, conditions};
use crate::diagnostic::{Diagnostic, ProblemCode, Words, words};
use crate::lint::advice::{self, is_void};
use crate::lint::context::Context;
use crate::lint::endings::Fate;
use crate::lint::sends::Receiver;
use crate::lint::surroundings::Enclosure;
use crate::program::{Answerer, ModuleId};
use crate::syntax::tree::{Expr, ExprKind, Parameter, Send, SendForm};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Parameters(parameters) => cx.report(only_last_parameter_can_be_var_arg(cx, parameters)),
        Piece::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }, flow) => {
            let Some(receiver) = cx.receiver_of(send) else { return };
            cx.report(match cx.answerer(receiver, send) {
                Some((owner, answerer)) => {
                    should_not_use_void_method_as_value(cx, send, receiver, owner, answerer, flow.fate)
                }
                None => method_should_exist(cx, expr, send, receiver),
            });
        }
        _ => {}
    }
}

fn only_last_parameter_can_be_var_arg(cx: &Context, parameters: &[Parameter]) -> Option<Diagnostic> {
    let misplaced = parameters.split_last()?.1.iter().find(|parameter| parameter.is_variadic)?.name;
    let name = misplaced.symbol;
    let message =
        words!("only the last parameter can end in `...`", "solo el último parámetro puede terminar en `...`");
    Some(cx.error(ProblemCode::OnlyLastParameterCanBeVarArg, misplaced.span, message).with_hint(words!(
        "`{name}...` takes all the arguments that are left, so move it to the end.",
        "`{name}...` se lleva todos los argumentos que quedan, así que movelo al final."
    )))
}

fn method_should_exist(cx: &Context, expr: &Expr, send: &Send, receiver: Receiver) -> Option<Diagnostic> {
    let module = receiver.module;
    if !receiver.is_named
        || cx.may_understand(module, send.message.symbol, send.arguments.len())
        || conditions::is_logical(send)
    {
        return None;
    }
    if cx.program.find_field(module, send.message.symbol).is_some() {
        cx.findings.last_unknown.set(Some(expr.span.start));
    }
    let message = not_understood(cx, module, send, cx.text(send.message.span));
    let mut problem = match cx.is_for_outer_self(send) {
        true => cx.warning(ProblemCode::UnknownMessage, send.message.span, message),
        false => cx.error(ProblemCode::MethodShouldExist, send.message.span, message),
    };
    problem.hints.extend(advice::for_message(cx, module, expr, send));
    Some(problem)
}

/// `unknown` is how to show a message that the module has with no number of arguments.
pub fn not_understood(cx: &Context, module: ModuleId, send: &Send, unknown: &str) -> Words {
    let (receiver, name) = (cx.object_name(module), cx.text(send.message.span));
    if send.form != SendForm::Dotted || !cx.declares(module, send.message.symbol) {
        return words!("`{receiver}` doesn't understand `{unknown}`", "`{receiver}` no entiende `{unknown}`");
    }
    let (english, spanish) = with_its_arguments(send);
    words!("`{receiver}` doesn't understand `{name}` {english}", "`{receiver}` no entiende `{name}` {spanish}")
}

/// Such as `with 2 arguments`, in English and in Spanish.
pub fn with_its_arguments(send: &Send) -> (String, String) {
    match send.arguments.len() {
        0 => ("without arguments".into(), "sin argumentos".into()),
        1 => ("with 1 argument".into(), "con 1 argumento".into()),
        count => (format!("with {count} arguments"), format!("con {count} argumentos")),
    }
}

/// Whether an expression is a message that is known to have an answer.
pub fn surely_answers(cx: &Context, expr: &Expr) -> bool {
    let ExprKind::Send(send) = &expr.kind else { return false };
    cx.known_answerer(send).is_some_and(|(owner, answerer)| !is_void(cx, owner, answerer))
}

/// It is an error only where the standard validation sees it, and our own warning wherever else it must fail.
fn should_not_use_void_method_as_value(
    cx: &Context,
    send: &Send,
    receiver: Receiver,
    owner: ModuleId,
    answerer: Answerer,
    fate: Fate,
) -> Option<Diagnostic> {
    if !matches!(fate, Fate::Operand | Fate::Returned | Fate::Unchecked) || !is_void(cx, owner, answerer) {
        return None;
    }
    let is_self = matches!(send.receiver.kind, ExprKind::SelfObject);
    let is_self_in_closure = is_self && matches!(cx.surroundings.innermost(), Some(Enclosure::Closure));
    let is_standard =
        receiver.is_named && !cx.program.is_library(owner) && !is_self_in_closure && !cx.is_for_outer_self(send);
    let may_be_redefined = is_self && !cx.program[receiver.module].heirs.is_empty();
    let name = send.message.symbol;
    let message = words!(
        "`{name}` doesn't return anything, and a value is needed here",
        "`{name}` no devuelve nada, y acá hace falta un valor"
    );
    let mut problem = match fate {
        Fate::Operand | Fate::Returned if is_standard => {
            cx.error(ProblemCode::ShouldNotUseVoidMethodAsValue, send.message.span, message)
        }
        Fate::Operand | Fate::Unchecked if !may_be_redefined && !cx.damage.is_misread(cx.surroundings.method()) => {
            cx.warning(ProblemCode::VoidUsedAsValue, send.message.span, message)
        }
        // It runs, but whoever reads the method takes it for a question.
        Fate::Returned if cx.program.is_library(owner) && !may_be_redefined => {
            let message = words!(
                "`{name}` doesn't return anything, so there is nothing to answer here",
                "`{name}` no devuelve nada, así que acá no hay nada que responder"
            );
            cx.warning(ProblemCode::VoidUsedAsValue, send.message.span, message)
        }
        _ => return None,
    };
    let returned = (fate == Fate::Returned).then_some(send);
    problem.hints.push(advice::for_no_answer(cx, owner, answerer, Some(send.message.span), returned));
    Some(problem)
}
