//! `try`, `catch` and `then always`.

use rustc_hash::FxHashMap;

use super::Piece;
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, words};
use crate::lint::context::{Context, keyword_at};
use crate::program::ModuleId;
use crate::source::Span;
use crate::syntax::tree::{Catch, Expr, ExprKind, Try};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Expr(expr @ Expr { kind: ExprKind::Try(attempt), .. }, _) => {
            cx.report(should_have_catch_or_always(cx, expr, attempt));
            catch_should_be_reachable(cx, &attempt.catches);
        }
        Piece::Catch(catch) => cx.report(should_catch_using_exception_hierarchy(cx, catch)),
        _ => {}
    }
}

fn heading(catch: &Catch) -> Span {
    catch.span.to(catch.class.as_ref().map_or(catch.name.span, |class| class.span))
}

fn should_have_catch_or_always(cx: &Context, expr: &Expr, attempt: &Try) -> Option<Diagnostic> {
    (attempt.catches.is_empty() && attempt.always.is_none()).then(|| {
        let message = words!(
            "this `try` has no `catch` and no `then always`",
            "a este `try` le falta un `catch` o un `then always`"
        );
        let advice = words!("Say what to do if it fails:", "Decí qué hacer si falla:");
        let problem = cx.error(ProblemCode::ShouldHaveCatchOrAlways, keyword_at(expr.span, "try"), message);
        problem.with_mend(advice, Span::at(expr.span.end), " catch e : DomainException { ... }").marked(Safety::ForShow)
    })
}

fn should_catch_using_exception_hierarchy(cx: &Context, catch: &Catch) -> Option<Diagnostic> {
    let name = catch.class.as_ref()?;
    let class = cx.module_named(name).filter(|&class| cx.damage.is_whole(class))?;
    (!cx.program[class].inherits(cx.library_module("Exception")?)).then(|| {
        let message = words!("`{name}` is not an exception", "`{name}` no es una excepción");
        cx.error(ProblemCode::ShouldCatchUsingExceptionHierarchy, name.span, message).with_hint(words!(
            "Only a class that inherits from `Exception` can be thrown and caught.",
            "Solo se puede lanzar y atrapar una clase que herede de `Exception`."
        ))
    })
}

/// A `catch` whose class is unknown counts as one without a class, which takes every exception.
fn catch_should_be_reachable(cx: &Context, catches: &[Catch]) {
    let Some(exception) = cx.library_module("Exception") else { return };
    let mut earlier: FxHashMap<ModuleId, &Catch> = FxHashMap::default();
    for catch in catches {
        let named = catch.class.as_ref().map(|name| cx.module_named(name));
        let class = named.flatten().unwrap_or(exception);
        let taker = cx.program[class].linearization.iter().find_map(|ancestor| earlier.get(ancestor));
        if let Some(taker) = taker.filter(|_| named != Some(None)) {
            cx.report([unreachable_catch(cx, catch, taker)]);
        }
        let is_hidden = catch.class.iter().flat_map(|name| &name.parts).any(|part| cx.damage.may_hide(part.symbol));
        if named != Some(None) || !is_hidden {
            earlier.entry(class).or_insert(catch);
        }
    }
}

fn unreachable_catch(cx: &Context, catch: &Catch, taker: &Catch) -> Diagnostic {
    let message = words!("no exception can get to this `catch`", "ninguna excepción puede llegar a este `catch`");
    let problem = cx.error(ProblemCode::CatchShouldBeReachable, heading(catch), message);
    let place = cx.place(heading(taker));
    match taker.class.as_ref().filter(|name| cx.module_named(name).is_none()) {
        Some(unknown) => problem.with_related(
            place,
            words!(
                "while `{unknown}` is unknown, this one stops them all",
                "mientras `{unknown}` no exista, este las frena a todas"
            ),
        ),
        None => {
            problem.with_related(place, words!("this one takes them first", "este las atrapa antes")).with_hint(words!(
                "They are tried in order, so put the most specific first and the most general last.",
                "Se prueban en orden, así que poné primero el más específico y al final el más general."
            ))
        }
    }
}
