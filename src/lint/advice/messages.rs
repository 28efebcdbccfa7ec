//! Advice for a message that its receiver doesn't understand.

use crate::diagnostic::{Hint, synonyms, words};
use crate::lint::context::Context;
use crate::program::{Answerer, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send, SendForm, Variable};

pub fn for_message(cx: &Context, module: ModuleId, expr: &Expr, send: &Send) -> Option<Hint> {
    if send.form != SendForm::Dotted {
        return None;
    }
    outer_self(cx, send)
        .or_else(|| comparing_assertion(cx, module, send))
        .or_else(|| other_arity(cx, module, expr, send))
        .or_else(|| attribute(cx, module, expr, send))
        .or_else(|| foreign_message(cx, module, send))
        .or_else(|| misspelling(cx, module, send))
        .or_else(|| how_to_define(cx, module, send))
}

fn outer_self(cx: &Context, send: &Send) -> Option<Hint> {
    cx.is_for_outer_self(send).then(|| {
        Hint::new(words!(
            "Inside `object {{ }}`, `self` is that new object. For the outer one, write `const outer = self` before it.",
            "Adentro de `object {{ }}`, `self` es ese objeto nuevo. Para el de afuera, escribí antes `const duenio = self`."
        ))
    })
}

/// `assert.that(5, ave.energia())`
fn comparing_assertion(cx: &Context, module: ModuleId, send: &Send) -> Option<Hint> {
    let is_assert = cx.program.library_module("assert") == Some(module);
    (is_assert && send.message.symbol == "that" && send.arguments.len() == 2).then(|| {
        let advice = words!(
            "`that` takes one condition. To compare two values, use `equals`:",
            "`that` recibe una sola condición. Para comparar dos valores, usá `equals`:"
        );
        Hint::mending(advice, cx.place(send.message.span), "equals")
    })
}

fn other_arity(cx: &Context, module: ModuleId, expr: &Expr, send: &Send) -> Option<Hint> {
    let namesakes = cx.declarations(&cx.program[module].linearization, send.message.symbol);
    let distance = |answerer: &Answerer| match answerer {
        Answerer::Method(method) => method.parameters.len().abs_diff(send.arguments.len()),
        Answerer::Getter(_) => send.arguments.len(),
        Answerer::Setter(_) => send.arguments.len().abs_diff(1),
    };
    let is_misused_getter = |it: &Answerer| matches!(it, Answerer::Getter(_)) && send.arguments.len() == 1;
    let namesakes = cx.search.among(namesakes).map(|(_, answerer)| answerer);
    let signature = namesakes.filter(|it| !is_misused_getter(it)).min_by_key(distance)?.signature();
    let advice = words!(
        "It understands `{signature}`. The number of arguments is part of the message:",
        "Sí entiende `{signature}`. La cantidad de argumentos es parte del mensaje:"
    );
    Some(Hint::mending(advice, cx.place(send.message.span.to(expr.span)), signature))
}

/// A field that has no getter, or no setter.
fn attribute(cx: &Context, module: ModuleId, expr: &Expr, send: &Send) -> Option<Hint> {
    let name = send.message.symbol;
    let (owner, field) = cx.program.find_field(module, name).filter(|_| send.arguments.len() < 2)?;
    if matches!(send.receiver.kind, ExprKind::SelfObject) && send.arguments.is_empty() {
        let advice = words!(
            "`{name}` is an attribute, and its own object uses it by name:",
            "`{name}` es un atributo, y su propio objeto lo usa por el nombre:"
        );
        return Some(Hint::mending(advice, cx.place(expr.span), name.as_str()));
    }
    if send.arguments.is_empty() {
        return to_property(cx, owner, field);
    }
    let advice = words!(
        "`{name}` is an attribute. For a message to change it, it must be a `var property`:",
        "`{name}` es un atributo. Para cambiarlo con un mensaje, tiene que ser `var property`:"
    );
    let keywords = Span::new(field.span.start, field.name.span.start);
    Some(Hint::mending(advice, cx.place_in(owner, keywords)?, "var property "))
}

/// The mend that gives a field its getter.
pub fn to_property(cx: &Context, owner: ModuleId, field: &Variable) -> Option<Hint> {
    let name = field.name.symbol;
    let advice = words!(
        "`{name}` is an attribute. For others to ask for it, make it a `property`:",
        "`{name}` es un atributo. Para que otros lo puedan consultar, hacelo `property`:"
    );
    Some(Hint::mending(advice, cx.place_in(owner, Span::at(field.name.span.start))?, "property "))
}

fn foreign_message(cx: &Context, module: ModuleId, send: &Send) -> Option<Hint> {
    let linearization = &cx.program[module].linearization;
    let is_understood =
        |ours: &&str| cx.program.find_answerer(linearization, Symbol::new(ours), send.arguments.len()).is_some();
    let ours = synonyms(&send.message.symbol).find(is_understood)?;
    let advice = words!("In Wollok that message is `{ours}`:", "En Wollok ese mensaje es `{ours}`:");
    Some(Hint::mending(advice, cx.place(send.message.span), ours))
}

fn misspelling(cx: &Context, module: ModuleId, send: &Send) -> Option<Hint> {
    let answerers = cx.program[module].linearization.iter().flat_map(|&owner| cx.program.own_answerers(owner));
    let right = cx.likely(send.message.symbol, answerers.map(|answerer| answerer.name().as_str()))?;
    Some(cx.respelling(send.message, right))
}

fn how_to_define(cx: &Context, module: ModuleId, send: &Send) -> Option<Hint> {
    let (owner, name) = (cx.name_of(module), send.message.symbol);
    let parameters = if send.arguments.is_empty() { "" } else { "..." };
    let heirs = cx.search.among(&cx.program[module].heirs);
    let is_for_heirs = { heirs }.any(|&heir| cx.program.own_answerers_named(heir, name).next().is_some());
    (!cx.program.is_library(module)).then(|| {
        Hint::new(match is_for_heirs {
            true => words!(
                "If each heir has its own, declare it in `{owner}` without a body: `method {name}({parameters})`.",
                "Si cada subclase tiene el suyo, declaralo en `{owner}` sin cuerpo: `method {name}({parameters})`."
            ),
            false => words!(
                "Define `method {name}({parameters})` in `{owner}`, or check who should get this message.",
                "Definí `method {name}({parameters})` en `{owner}`, o fijate quién tiene que recibir este mensaje."
            ),
        })
    })
}
