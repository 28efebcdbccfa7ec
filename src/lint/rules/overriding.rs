//! Methods that redefine an inherited one, and `super`.

use super::{Piece, returns};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, Safety, words};
use crate::lint::context::{Context, keyword_at};
use crate::lint::endings;
use crate::program::{Answerer, ModuleId};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Expr, ExprKind, Method, MethodBody, ModuleKind};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Method(method) => {
            cx.report(should_use_override_keyword(cx, method));
            cx.report(should_not_use_override(cx, method));
            cx.report(overriding_method_should_have_a_body(cx, method));
            cx.report(should_not_redefine_identity(cx, method));
            cx.report(should_not_only_call_to_super(cx, method));
        }
        Piece::Expr(expr @ Expr { kind: ExprKind::Super(arguments), .. }, _) => {
            cx.report(should_use_super_only_on_overriding_method(cx, expr, arguments.len()));
        }
        _ => {}
    }
}

/// What a method of the current module redefines.
pub fn overridden<'a>(cx: &Context<'a>, method: &Method) -> Option<(ModuleId, Answerer<'a>)> {
    cx.declarations(ancestors(cx), method.name.symbol).find(|(_, inherited)| inherited.accepts(method.parameters.len()))
}

fn ancestors<'a>(cx: &Context<'a>) -> &'a [ModuleId] {
    cx.surroundings.module().and_then(|module| cx.program[module].linearization.get(1..)).unwrap_or_default()
}

/// Whether all that the current module will ever inherit is known. A mixin's depends on where it is used.
fn knows_its_ancestors(cx: &Context) -> bool {
    cx.surroundings.module().is_some_and(|module| cx.kind_of(module) != ModuleKind::Mixin && cx.damage.is_whole(module))
}

fn should_use_override_keyword(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let name = method.name.symbol;
    let (owner, _) = (!method.is_override && name != "initialize").then(|| overridden(cx, method)).flatten()?;
    if cx.kind_of(cx.surroundings.module()?) == ModuleKind::Mixin && cx.kind_of(owner) != ModuleKind::Mixin {
        return None;
    }
    let owner = cx.name_of(owner);
    let message = words!("`{name}` redefines a method of `{owner}`", "`{name}` redefine un método de `{owner}`");
    let advice = words!("If that is what you want, say so:", "Si es lo que querés, avisalo:");
    let problem = cx.warning(ProblemCode::ShouldUseOverrideKeyword, method.name.span, message);
    // An `override` is held to more rules, which this method may break.
    let breaks_more = matches!(method.body, MethodBody::Abstract)
        || name == "==="
        || returns::should_match_superclass_return_value(cx, method).is_some();
    Some(problem.with_mend(advice, Span::at(method.span.start), "override ").marked(Safety::Safe.unless(breaks_more)))
}

fn should_not_use_override(cx: &Context, method: &Method) -> Option<Diagnostic> {
    if !method.is_override || !knows_its_ancestors(cx) || overridden(cx, method).is_some() {
        return None;
    }
    let name = method.name.symbol;
    let message = words!(
        "`{name}` is marked `override`, but no such method is inherited",
        "`{name}` está marcado con `override`, pero no se hereda ningún método así"
    );
    let other_arity = cx.declarations(ancestors(cx), name).next().map(|(owner, inherited)| {
        let (owner, signature) = (cx.name_of(owner), inherited.signature());
        Hint::new(words!(
            "`{owner}` has `{signature}`. To redefine it, take the same number of parameters.",
            "`{owner}` tiene `{signature}`. Para redefinirlo, recibí la misma cantidad de parámetros."
        ))
    });
    let misspelling = || {
        let inherited = ancestors(cx).iter().flat_map(|&owner| cx.program.own_answerers(owner));
        Some(
            cx.respelling(method.name, cx.likely(name, inherited.map(|it| it.name().as_str()))?).marked(Safety::Unsafe),
        )
    };
    let removal = || {
        let is_super = |node| matches!(node, Node::Expr(Expr { kind: ExprKind::Super(_), .. }));
        let calls_super = Node::of_body(&method.body).is_some_and(|body| body.any(is_super));
        let advice = words!(
            "Check the `inherits`. If the method is a new one, it needs no `override`:",
            "Revisá el `inherits`. Si el método es nuevo, no lleva `override`:"
        );
        Hint::mending(advice, cx.place(Span::new(method.span.start, method.name.span.start)), "method ")
            .marked(Safety::Unsafe.unless(calls_super))
    };
    let mut problem = cx.error(ProblemCode::ShouldNotUseOverride, keyword_at(method.span, "override"), message);
    problem.hints.push(other_arity.or_else(misspelling).unwrap_or_else(removal));
    Some(problem)
}

fn overriding_method_should_have_a_body(cx: &Context, method: &Method) -> Option<Diagnostic> {
    (method.is_override && matches!(method.body, MethodBody::Abstract)).then(|| {
        let name = method.name.symbol;
        let message = words!("`{name}` is redefined without a body", "`{name}` está redefinido sin cuerpo");
        let advice = words!(
            "Say what it does now. Empty braces mean that it does nothing:",
            "Escribí qué hace ahora. Las llaves vacías dicen que no hace nada:"
        );
        let problem = cx.error(ProblemCode::OverridingMethodShouldHaveABody, method.name.span, message);
        problem.with_mend(advice, Span::at(method.span.end), " { }")
    })
}

fn should_not_redefine_identity(cx: &Context, method: &Method) -> Option<Diagnostic> {
    (method.is_override && method.name.symbol == "===" && !matches!(method.body, MethodBody::Native)).then(|| {
        let message = words!("`===` can't be redefined", "`===` no se puede redefinir");
        let advice = words!(
            "It always asks for the very same object. To say when two are equal, redefine `==`:",
            "Siempre pregunta si es el mismísimo objeto. Para decir cuándo dos son iguales, redefiní `==`:"
        );
        cx.error(ProblemCode::ShouldNotRedefineIdentity, method.name.span, message).with_mend(
            advice,
            method.name.span,
            "==",
        )
    })
}

fn should_not_only_call_to_super(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let only = match &method.body {
        MethodBody::Expression(value) => value,
        MethodBody::Block(body) => endings::sole_value(body)?,
        MethodBody::Abstract | MethodBody::Native => return None,
    };
    let ExprKind::Super(arguments) = &only.kind else { return None };
    let mut pairs = arguments.iter().zip(&method.parameters);
    let passes_all_on = arguments.len() == method.parameters.len()
        && pairs.all(|(argument, it)| matches!(argument.kind, ExprKind::Reference(name) if name == it.name.symbol));
    (passes_all_on && (overridden(cx, method).is_some() || !knows_its_ancestors(cx))).then(|| {
        let name = method.name.symbol;
        let message = words!(
            "`{name}` does only what the inherited method does",
            "`{name}` hace lo mismo que el método heredado"
        );
        cx.warning(ProblemCode::ShouldNotOnlyCallToSuper, only.span, message)
            .with_hint(words!("Remove it: it is inherited anyway.", "Borralo: igual se hereda."))
    })
}

fn should_use_super_only_on_overriding_method(cx: &Context, expr: &Expr, arity: usize) -> Option<Diagnostic> {
    if cx.surroundings.module().is_some() && !knows_its_ancestors(cx) {
        return None;
    }
    let method = cx.surroundings.method();
    let inherited = method.and_then(|method| overridden(cx, method));
    let (message, advice) = match (method, inherited) {
        (_, Some((_, inherited))) if inherited.accepts(arity) => return None,
        (Some(method), Some((_, inherited))) => {
            let signature = inherited.signature();
            let parameters: Vec<&str> = method.parameters.iter().map(|it| it.name.symbol.as_str()).collect();
            let advice = words!("Pass one for each parameter:", "Pasale uno por cada parámetro:");
            (
                words!(
                    "`super` runs the inherited `{signature}`, and these arguments don't fit it",
                    "`super` ejecuta el `{signature}` heredado, y estos argumentos no le corresponden"
                ),
                Hint::mending(advice, cx.place(expr.span), format!("super({})", parameters.join(", "))),
            )
        }
        // `shouldNotUseOverride` has said it.
        (Some(method), None) if method.is_override => return None,
        _ => (
            words!(
                "`super` works only in a method that redefines an inherited one",
                "`super` solo sirve en un método que redefine a uno heredado"
            ),
            Hint::new(words!(
                "To use any other method, inherited or not, send its message to `self`.",
                "Para usar cualquier otro método, heredado o no, mandale el mensaje a `self`."
            )),
        ),
    };
    let mut problem = cx.error(ProblemCode::ShouldUseSuperOnlyOnOverridingMethod, cx.first_line(expr.span), message);
    problem.hints.push(advice);
    Some(problem)
}
