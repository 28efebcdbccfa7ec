//! Advice for a message whose receiver may be one of several objects, or isn't known.

use super::did_you_mean;
use super::messages::{Unanswered, attribute};
use crate::diagnostic::{Hint, words};
use crate::lint::context::Context;
use crate::program::{Answerer, ModuleId};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, Send};

/// The message is right, since `able` gets it too and has it. So it is `lacking` that has to change, or to stay away.
pub fn for_family(cx: &Context, lacking: ModuleId, able: ModuleId, expr: &Expr, send: &Send) -> Hint {
    let (program, name, arity) = (cx.program, send.message.symbol, send.arguments.len());
    let (one, other) = (cx.object_name(lacking), cx.object_name(able));
    if program.is_library(lacking) || program.is_library(able) {
        return Hint::new(words!(
            "`{other}` gets here too, and understands it. Check what is handed over in its place.",
            "`{other}` también llega acá, y sí lo entiende. Fijate qué se está pasando en su lugar."
        ));
    }
    let unanswered = Unanswered { module: lacking, name, arity, written: Some((expr, send)) };
    attribute(cx, unanswered).or_else(|| misnamed(cx, lacking, able, name)).unwrap_or_else(|| {
        let model = cx.declarations(&program[able].linearization, name).find(|(_, it)| it.accepts(arity));
        let signature = model.map_or_else(|| name.to_string(), |(_, answerer)| answerer.signature());
        Hint::new(words!(
            "`{other}` gets here too, and understands it. For them to be polymorphic, define `method {signature}` in `{one}`.",
            "`{other}` también llega acá, y sí lo entiende. Para que sean polimórficos, definí `method {signature}` en `{one}`."
        ))
    })
}

/// A method of `lacking` alone whose name is nearly the message's.
fn misnamed(cx: &Context, lacking: ModuleId, able: ModuleId, name: Symbol) -> Option<Hint> {
    let is_its_own = |it: &Answerer| !cx.declares(able, it.name());
    let wrong = cx.likely(name, cx.program.own_answerers(lacking).filter(is_its_own).map(|it| it.name().as_str()))?;
    let (one, other) = (cx.object_name(lacking), cx.object_name(able));
    Some(Hint::new(words!(
        "`{other}` calls it `{name}`, and `{one}` calls it `{wrong}`. To be polymorphic, both must use one name.",
        "`{other}` lo llama `{name}`, y `{one}` lo llama `{wrong}`. Para ser polimórficos tienen que usar el mismo nombre."
    )))
}

pub fn for_nobody(cx: &Context, send: &Send) -> Hint {
    let (name, definers) = (send.message.symbol, cx.inference.definers(cx.program));
    if let Some(&module) = definers.get(&name).and_then(|modules| modules.first())
        && let Some(namesake) = cx.program.own_answerers_named(module, name).next()
    {
        let (owner, signature) = (cx.object_name(module), namesake.signature());
        return Hint::new(words!(
            "`{owner}` understands `{signature}`. The number of arguments is part of the message.",
            "`{owner}` entiende `{signature}`. La cantidad de argumentos es parte del mensaje."
        ));
    }
    let fits = |right: &&str| {
        let right = Symbol::new(right);
        let mut namesakes = definers[&right].iter().flat_map(|&module| cx.program.own_answerers_named(module, right));
        namesakes.any(|it| it.accepts(send.arguments.len()))
    };
    match cx.likely(name, definers.keys().map(|name| name.as_str())).filter(fits) {
        Some(right) => Hint::mending(did_you_mean(&name, right), cx.place(send.message.span), right),
        None => Hint::new(words!(
            "Define `{name}` in the objects that are to get this message.",
            "Definí `{name}` en los objetos que tienen que recibir este mensaje."
        )),
    }
}
