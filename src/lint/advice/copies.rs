//! Advice for a copy that is thrown away, by someone who meant to change the original.

use crate::diagnostic::{Hint, words};
use crate::lint::context::Context;
use crate::program::ModuleId;
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, SendForm};

/// Messages that answer a changed copy of a collection, each with the one that changes the collection itself.
const COMMANDS: [(&str, &str); 6] = [
    ("copyWith", "add"),
    ("copyWithout", "remove"),
    ("union", "addAll"),
    ("+", "addAll"),
    ("difference", "removeAll"),
    ("sortedBy", "sortBy"),
];

/// Other messages that answer something that can take their receiver's place.
#[rustfmt::skip]
const REPLACEMENTS: [&str; 13] = [
    "abs", "drop", "filter", "intersection", "max", "min", "reverse", "take", "toLowerCase", "toUpperCase", "trim",
    "withoutDuplicates", "asSet",
];

pub fn for_lost_copy(cx: &Context, expr: &Expr) -> Option<Hint> {
    let ExprKind::Send(send) = &expr.kind else { return None };
    let name = send.message.symbol;
    if let Some((_, command)) = COMMANDS.iter().find(|(question, _)| name == *question) {
        let [argument] = &send.arguments[..] else { return None };
        let understands =
            |module: ModuleId| cx.program.find_answerer(&cx.program[module].linearization, Symbol::new(command), 1);
        let is_collection = cx.receiver(&send.receiver).map(|receiver| understands(receiver.module).is_some());
        let advice = words!(
            "`{name}` answers another collection, and leaves this one as it was. To change it, use `{command}`:",
            "`{name}` devuelve otra colección, y deja esta como estaba. Para cambiarla, usá `{command}`:"
        );
        return is_collection.unwrap_or(send.form == SendForm::Dotted).then(|| match send.form {
            SendForm::Dotted => Hint::mending(advice, cx.place(send.message.span), *command),
            _ => {
                let rest = Span::new(cx.extent(&send.receiver).end, expr.span.end);
                Hint::mending(advice, cx.place(rest), format!(".{command}({})", cx.text(argument.span)))
            }
        });
    }
    let variable = cx.meaning_of(&send.receiver).and_then(|meaning| cx.variable(meaning)).filter(|it| !it.is_const);
    // With no number to compare with, `max` and `min` pick an element.
    let picks = matches!(name.as_str(), "max" | "min")
        && send.arguments.first().is_none_or(|it| matches!(it.kind, ExprKind::Closure(_)));
    match variable {
        Some(variable) if REPLACEMENTS.contains(&name.as_str()) && !picks => {
            let target = variable.name.symbol;
            let advice = words!(
                "`{name}` answers a new value, and leaves `{target}` as it was. To keep it, assign it:",
                "`{name}` devuelve un valor nuevo, y deja a `{target}` como estaba. Para quedártelo, asignalo:"
            );
            Some(Hint::mending(advice, cx.place(Span::at(cx.extent(expr).start)), format!("{target} = ")))
        }
        _ => (name == "filter").then(|| {
            Hint::new(words!(
                "`filter` answers another collection. To take elements out of this one, use `removeAllSuchThat` with the \
                 opposite condition.",
                "`filter` devuelve otra colección. Para sacarle elementos a esta, usá `removeAllSuchThat` con la condición \
                 contraria."
            ))
        }),
    }
}
