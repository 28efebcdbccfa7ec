//! Advice for a message that its receiver doesn't understand, whether lint foresees it or a run meets it.

use super::differ_only_in_case;
use crate::diagnostic::{Hint, Safety, Words, synonyms, words};
use crate::lint::context::Context;
use crate::program::{Answerer, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send, SendForm, Variable};

/// A message that instances of a module have no method for.
#[derive(Clone, Copy)]
pub struct Unanswered<'a> {
    pub module: ModuleId,
    pub name: Symbol,
    pub arity: usize,
    /// Where the file that is being looked at sends it. The library may have sent it instead.
    pub written: Option<(&'a Expr, &'a Send)>,
}

pub fn for_message(cx: &Context, module: ModuleId, expr: &Expr, send: &Send) -> Option<Hint> {
    if send.form != SendForm::Dotted {
        return None;
    }
    let message =
        Unanswered { module, name: send.message.symbol, arity: send.arguments.len(), written: Some((expr, send)) };
    outer_self(cx, send).or_else(|| likely_slip(cx, message)).or_else(|| how_to_define(cx, module, send))
}

/// What else the receiver has that may have been meant.
pub fn likely_slip(cx: &Context, message: Unanswered) -> Option<Hint> {
    comparing_assertion(cx, message)
        .or_else(|| other_arity(cx, message))
        .or_else(|| attribute(cx, message))
        .or_else(|| foreign_message(cx, message))
        .or_else(|| misspelling(cx, message))
}

impl Unanswered<'_> {
    /// A hint that shows it under another name, if it is written.
    fn renamed(self, cx: &Context, advice: Words, name: &str) -> Hint {
        match self.written {
            Some((_, send)) => Hint::mending(advice, cx.place(send.message.span), name),
            None => Hint::without_fix(advice),
        }
    }

    fn is_understood_as(self, cx: &Context, name: &str) -> bool {
        cx.declarations(&cx.program[self.module].linearization, Symbol::new(name)).any(|(_, it)| it.accepts(self.arity))
    }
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
fn comparing_assertion(cx: &Context, message: Unanswered) -> Option<Hint> {
    let is_assert = cx.program.library_module("assert") == Some(message.module);
    (is_assert && message.name == "that" && message.arity == 2).then(|| {
        let advice = words!(
            "`that` takes one condition. To compare two values, use `equals`:",
            "`that` recibe una sola condición. Para comparar dos valores, usá `equals`:"
        );
        message.renamed(cx, advice, "equals")
    })
}

fn other_arity(cx: &Context, message: Unanswered) -> Option<Hint> {
    let is_misused_getter = |it: &Answerer| matches!(it, Answerer::Getter(_)) && message.arity == 1;
    let namesakes = cx.search.among(cx.declarations(&cx.program[message.module].linearization, message.name));
    let namesakes = namesakes.map(|(_, answerer)| answerer).filter(|it| !is_misused_getter(it));
    let meant = namesakes.min_by_key(|it| it.arity().abs_diff(message.arity))?;
    let (signature, wanted) = (meant.signature(), meant.arity());
    let advice = words!(
        "It understands `{signature}`. The number of arguments is part of the message:",
        "Sí entiende `{signature}`. La cantidad de argumentos es parte del mensaje:"
    );
    let Some((expr, send)) = message.written.filter(|(_, send)| send.form == SendForm::Dotted) else {
        return Some(Hint::without_fix(advice));
    };
    let written = send.arguments.iter().map(|argument| cx.text(cx.extent(argument)));
    let arguments: Vec<&str> = written.chain(std::iter::repeat("...")).take(wanted).collect();
    let after_name = cx.place(Span::new(send.message.span.end, expr.span.end));
    let hint = Hint::mending(advice, after_name, format!("({})", arguments.join(", ")));
    Some(hint.marked(Safety::Unsafe.unless(wanted > message.arity)))
}

/// A field that has no getter, or no setter.
pub(super) fn attribute(cx: &Context, Unanswered { module, name, arity, written }: Unanswered) -> Option<Hint> {
    let (owner, field) = cx.program.find_field(module, name).filter(|_| arity < 2)?;
    if let (Some((expr, Send { receiver: Expr { kind: ExprKind::SelfObject, .. }, .. })), 0) = (written, arity) {
        let advice = words!(
            "`{name}` is an attribute, and its own object uses it by name:",
            "`{name}` es un atributo, y su propio objeto lo usa por el nombre:"
        );
        return Some(Hint::mending(advice, cx.place(expr.span), name.as_str()));
    }
    if arity == 0 {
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

fn foreign_message(cx: &Context, message: Unanswered) -> Option<Hint> {
    let ours = synonyms(&message.name).find(|ours| message.is_understood_as(cx, ours))?;
    Some(message.renamed(cx, words!("In Wollok that message is `{ours}`:", "En Wollok ese mensaje es `{ours}`:"), ours))
}

fn misspelling(cx: &Context, message: Unanswered) -> Option<Hint> {
    let answerers = cx.program[message.module].linearization.iter().flat_map(|&owner| cx.program.own_answerers(owner));
    let right = cx.likely(message.name, answerers.map(|answerer| answerer.name().as_str()))?;
    let safety =
        Safety::safe_if(differ_only_in_case(&message.name, right)).unless(!message.is_understood_as(cx, right));
    Some(message.renamed(cx, super::did_you_mean(&message.name, right), right).marked(safety))
}

fn how_to_define(cx: &Context, module: ModuleId, send: &Send) -> Option<Hint> {
    let (owner, name) = (cx.name_of(module), send.message.symbol);
    let parameters = if send.arguments.is_empty() { "" } else { "..." };
    let mut heirs = cx.search.among(&cx.program[module].heirs);
    let is_for_heirs = heirs.any(|&heir| cx.program.own_answerers_named(heir, name).next().is_some());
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
