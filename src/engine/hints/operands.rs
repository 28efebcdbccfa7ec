//! Advice for an operand of the wrong kind: `null`, no boolean, no number, no block, or a block.

use super::{Advice, Site};
use crate::bytecode::Origin;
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

pub fn about_a_block() -> Hint {
    Hint::new(words!(
        "This is a block, not its result. Send it `apply()`, or take off the braces if it comes from `method m() = {{ ... }}`.",
        "Esto es un bloque, no su resultado. Mandale `apply()`, o sacá las llaves si viene de `method m() = {{ ... }}`.",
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

    /// For `5 + " años"`.
    pub(super) fn text_added_to_a_number(&self, complaint: &Words) -> Option<Hint> {
        let is_text = complaint.get(Language::English).starts_with("`+` needs a number, but got \"");
        let send = self.send().filter(|send| is_text && send.message.symbol == "+")?;
        let number = match (&send.receiver.kind, self.text(send.receiver.span)) {
            (ExprKind::Reference(_) | ExprKind::Number(_), Some(code)) => code,
            _ => "(...)",
        };
        let advice = words!(
            "Only a string joins text with `+`, so the number has to become one: `{number}.toString()`.",
            "Solo un string pega textos con `+`, así que el número tiene que pasar a serlo: `{number}.toString()`."
        );
        Some(Hint::new(advice))
    }

    /// For `{}` taken for an empty collection.
    pub(super) fn empty_block(&self, origin: &Origin) -> Option<Hint> {
        let Origin::Closure { scope, span, .. } = origin else { return None };
        let is_empty = origin.closure_source(self.program)?.trim_matches(['{', ' ', '}']).is_empty();
        let advice = words!(
            "`{{}}` is an empty block. An empty set is `#{{}}`, and an empty list is `[]`:",
            "`{{}}` es un bloque vacío. Un conjunto vacío es `#{{}}`, y una lista vacía es `[]`:"
        );
        is_empty.then(|| Hint::mending(advice, self.program.place(scope.file, *span), "[]"))
    }

    /// The two sides of `energia += km`, if that is where the user's code was.
    pub(super) fn compound_assignment(&self) -> Option<(&'a str, &'a str)> {
        let (target, value) = self.text(self.frame?.place.span)?.split_once('=')?;
        let target = target.strip_suffix(['+', '-', '*', '/', '%'])?.trim();
        target.chars().all(|it| it.is_alphanumeric() || it == '_').then(|| (target, value.trim()))
    }
}
