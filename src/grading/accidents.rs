//! Takes back the tests that passed by accident, because the code that they check isn't there.

use std::sync::Arc;

use super::names::Use;
use crate::diagnostic::words;
use crate::engine::{Caller, Failure, FailureKind};
use crate::program::{FileId, Program};
use crate::syntax::tree::{Catch, Expr, ExprKind};
use crate::testing::{Outcome, Status};

pub const NOT_UNDERSTOOD: &str = "MessageNotUnderstoodException";

/// `assert.throwsException { pepita.volar(999) }` holds when there is no pepita at all, when she has no `volar`, and
/// when it doesn't parse. None of these deserves a point.
pub fn deny_pass(outcome: &mut Outcome, missing: &[Use], program: &Program, exam: &[FileId]) {
    if outcome.status() == Status::Errored {
        return;
    }
    let title = &outcome.title;
    let is_in_test = |it: &&Use| it.owner == title.place.span && it.place.source.path == title.file();
    if let Some(Use { name, place, .. }) = missing.iter().find(is_in_test) {
        let message =
            words!("the test needs `{name}`, which wasn't found", "el test necesita `{name}`, que no se encontró");
        outcome.failure = Some(Failure::verdict(FailureKind::Exception, message, place.clone()));
    } else if outcome.failure.is_none() {
        let accident = outcome.warnings.iter().position(|survived| {
            is_accident(survived, || {
                survived.frames.iter().find_map(|it| is_asked_for(it, program, exam)) != Some(false)
            })
        });
        outcome.failure = accident.map(|index| outcome.warnings.remove(index));
    }
}

/// `// throws: volar` holds in the same way. Its text is all that tells what it asks for.
pub fn is_accident_for_text(thrown: &Failure, expected: &str) -> bool {
    is_accident(thrown, || ["NotUnderstood", "understand", "entiende"].iter().any(|word| expected.contains(word)))
}

fn is_accident(thrown: &Failure, is_asked_for: impl FnOnce() -> bool) -> bool {
    thrown.kind == FailureKind::BrokenCode || thrown.class == NOT_UNDERSTOOD && !is_asked_for()
}

/// If a test would catch a message that isn't understood at this call, whether it asks for that exception by class.
///
/// What no test catches was caught by a game, which goes on after a handler's slip.
fn is_asked_for(Caller { place, .. }: &Caller, program: &Program, exam: &[FileId]) -> Option<bool> {
    let &file = exam.iter().find(|&&file| Arc::ptr_eq(program.source(file), &place.source))?;
    let innermost = std::cell::Cell::new(None);
    program[file].tree.find_around(place.span, |expression: &Expr| {
        let names_it = || place.source.slice(expression.span).contains(NOT_UNDERSTOOD);
        let asks = match &expression.kind {
            ExprKind::Send(send) => match send.message.symbol.as_str() {
                // These hold only for an exception of the class that they are given.
                "throwsExceptionWithType" | "throwsExceptionLike" => Some(true),
                "throwsExceptionByComparing" => Some(names_it()),
                "throwsException" | "throwsExceptionWithMessage" => Some(false),
                _ => None,
            },
            ExprKind::Try(attempt) if attempt.body.span.contains(place.span) => {
                attempt.catches.iter().any(catches_it).then(names_it)
            }
            _ => None,
        };
        innermost.set(asks.or(innermost.get()));
        None::<()>
    });
    innermost.get()
}

fn catches_it(catch: &Catch) -> bool {
    let class = catch.class.as_ref().and_then(|class| class.parts.last());
    class.is_none_or(|class| class.symbol == "Exception" || class.symbol == NOT_UNDERSTOOD)
}
