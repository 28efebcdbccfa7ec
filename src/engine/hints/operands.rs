//! Advice for an operand of the wrong kind: `null`, no boolean, or no block.

use super::{Advice, Site};
use crate::diagnostic::{Hint, Language, Words, words};
use crate::source::Symbol;
use crate::syntax::tree::ExprKind;
use crate::vm::{ClassId, Value};

pub fn about_null() -> Hint {
    Hint::new(words!(
        "`null` stands for no object at all. Give it one before using it.",
        "`null` significa que no hay ningún objeto. Asignale uno antes de usarlo.",
    ))
}

/// For a message that the user didn't write as such, but that an operator or the library sent.
pub fn for_implied_message(receiver: Value, name: Symbol) -> Option<Hint> {
    Some(Hint::new(match name.as_str() {
        "negate" | "&&" | "||" | "and" | "or" => words!(
            "Only true or false will do here. To get one, compare: `energia > 0`.",
            "Acá solo sirve true o false. Para obtener uno, compará: `energia > 0`."
        ),
        "apply" if !receiver.is(ClassId::CLOSURE) => words!(
            "A block is needed here. Put the code between braces: `{{ ... }}`.",
            "Acá hace falta un bloque. Poné el código entre llaves: `{{ ... }}`."
        ),
        "<" | "<=" | ">" | ">=" if receiver.is(ClassId::BOOLEAN) => words!(
            "Comparisons don't chain. Write `a < b && b < c`, or `b.between(a, c)`.",
            "Las comparaciones no se encadenan. Escribí `a < b && b < c`, o `b.between(a, c)`."
        ),
        _ => return None,
    }))
}

impl<'a> Site<'a> {
    /// Names the argument, when the library has refused a `null` and the user's send has only one.
    pub(super) fn null_argument(&self, complaint: &Words) -> Option<Advice> {
        let complaint = complaint.get(Language::English);
        let argument = match self.send() {
            Some(send) if complaint.contains(send.message.symbol.as_str()) => match send.arguments.as_slice() {
                [only] if !matches!(only.kind, ExprKind::Null) => self.text(only.span)?,
                _ => return None,
            },
            Some(_) => return None,
            None => self.compound_assignment()?.1,
        };
        let label = words!("`{argument}` is null", "`{argument}` es null");
        let is_about_null = complaint.ends_with("got null") || complaint.contains("can't take null");
        is_about_null.then(|| Advice { label: Some(label), hints: vec![about_null()] })
    }

    /// The two sides of `energia += km`, if that is where the user's code was.
    pub(super) fn compound_assignment(&self) -> Option<(&'a str, &'a str)> {
        let (target, value) = self.text(self.frame?.place.span)?.split_once('=')?;
        let target = target.strip_suffix(['+', '-', '*', '/', '%'])?.trim();
        target.chars().all(|it| it.is_alphanumeric() || it == '_').then(|| (target, value.trim()))
    }
}
