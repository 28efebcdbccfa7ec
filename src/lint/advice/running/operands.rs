//! Advice for an operand of the wrong kind: `null`, no boolean, no block, a block, or a string.

use super::{Advice, Operand, Shape, Spot};
use crate::diagnostic::{Hint, words};
use crate::program::{Definition, Entity, ModuleId};
use crate::source::{Place, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{Expr, ExprKind};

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
pub fn for_implied_message(receiver: &Shape, name: Symbol) -> Option<Hint> {
    Some(Hint::new(match name.as_str() {
        "negate" | "&&" | "||" | "and" | "or" => words!(
            "Only true or false will do here. To get one, compare: `energia > 0`.",
            "Acá solo sirve true o false. Para obtener uno, compará: `energia > 0`."
        ),
        "apply" => words!(
            "A block is needed here. Put the code between braces: `{{ ... }}`.",
            "Acá hace falta un bloque. Poné el código entre llaves: `{{ ... }}`."
        ),
        "<" | "<=" | ">" | ">=" if matches!(receiver, Shape::Boolean) => words!(
            "Comparisons don't chain. Write `a < b && b < c`, or `b.between(a, c)`.",
            "Las comparaciones no se encadenan. Escribí `a < b && b < c`, o `b.between(a, c)`."
        ),
        _ => return None,
    }))
}

/// For `{}` taken for an empty collection.
pub fn empty_block(place: &Place) -> Option<Hint> {
    let advice = words!(
        "`{{}}` is an empty block. An empty set is `#{{}}`, and an empty list is `[]`:",
        "`{{}}` es un bloque vacío. Un conjunto vacío es `#{{}}`, y una lista vacía es `[]`:"
    );
    place.text().trim_matches(['{', ' ', '}']).is_empty().then(|| Hint::mending(advice, place.clone(), "[]"))
}

pub fn wrong_argument(spots: &[Spot], message: &str, receiver: &Operand, argument: &Operand) -> Advice {
    let (spot, written) = (&spots[0], spots[0].send_of(message).map(|(_, send)| send));
    // The code of the receiver and of the only argument, if the user's own send is the one that was refused.
    let (left, right) = match written.map(|send| (&send.receiver, &send.arguments[..])) {
        Some((left, [right])) => (spot.quote(left.span), spot.quote(right.span)),
        Some(_) => (None, None),
        None => spot.compound_assignment().unzip(),
    };
    let (code, culprit) = match (&receiver.shape, &argument.shape) {
        (Shape::String(_), Shape::Number) if matches!(message, "<" | "<=" | ">" | ">=") => (left, receiver),
        _ => (right, argument),
    };
    let shown = culprit.shown.both().0;
    let code = code.filter(|code| *code != shown && !code.starts_with(['"', '\'']));
    let (label, hint) = match culprit.shape {
        Shape::Null => (code.map(|code| words!("`{code}` is null", "`{code}` es null")), code.map(|_| about_null())),
        Shape::String(_) => {
            let number = spot.cx.program.library_module("Number");
            let joins = written.filter(|_| message == "+").map(|send| match (&send.receiver.kind, left) {
                (ExprKind::Reference(_) | ExprKind::Number(_), Some(code)) => code,
                _ => "(...)",
            });
            (
                code.map(|code| words!("`{code}` is the string {shown}", "`{code}` es el string {shown}")),
                needless_quotes(spots, culprit, |module| Some(module) == number)
                    .or_else(|| joins.map(joined_to_a_number)),
            )
        }
        _ => (None, None),
    };
    Advice { label, ..hint.into() }
}

/// For `5 + " años"`.
fn joined_to_a_number(number: &str) -> Hint {
    Hint::new(words!(
        "Only a string joins text with `+`, so the number has to become one: `{number}.toString()`.",
        "Solo un string pega textos con `+`, así que el número tiene que pasar a serlo: `{number}.toString()`."
    ))
}

/// For `"3"`, `"true"` or `"alpiste"`, when what is inside the quotes is an object that would have done.
pub fn needless_quotes(spots: &[Spot], string: &Operand, would_do: impl Fn(ModuleId) -> bool) -> Option<Hint> {
    let Shape::String(text) = &string.shape else { return None };
    let (program, digits) = (spots[0].cx.program, text.strip_prefix('-').unwrap_or(text));
    let is_number = digits.splitn(2, '.').all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit()));
    let advice = if is_number {
        program.library_module("Number").filter(|&it| would_do(it))?;
        words!(
            "In quotes, \"{text}\" is a string. The number is written without them:",
            "Entre comillas, \"{text}\" es un string. El número se escribe sin ellas:"
        )
    } else {
        let is_understood_by_any = program.modules().any(|module| !program.is_library(module) && would_do(module));
        let is_meant = |entity: &Entity| match *entity {
            Entity::Module(module) => program[module].is_named_object() && would_do(module),
            Entity::Global(_) => is_understood_by_any,
            Entity::Package(_) => false,
        };
        let is_boolean =
            matches!(text.as_str(), "true" | "false") && program.library_module("Boolean").is_some_and(&would_do);
        let is_variable = || is_understood_by_any && spots.iter().any(|spot| spot.quotes_a_variable(text));
        (is_boolean || program.namesakes(Symbol::new(text)).iter().any(is_meant) || is_variable()).then_some(())?;
        words!(
            "In quotes, \"{text}\" is only a string. For the object `{text}`, leave them out:",
            "Entre comillas, \"{text}\" es solo un string. Para usar el objeto `{text}`, sacalas:"
        )
    };
    Some(match spots.iter().find_map(|spot| spot.literal(text)) {
        Some(place) => Hint::mending(advice, place, text),
        None => Hint::without_fix(advice),
    })
}

impl Spot<'_> {
    /// Where the code here has a string with this text.
    fn literal(&self, text: &str) -> Option<Place> {
        let mut found = None;
        Node::Expr(self.expression()?).any(|node| {
            if let Node::Expr(Expr { kind: ExprKind::String(written), span }) = node {
                found = (**written == *text).then(|| self.cx.place(*span));
            }
            found.is_some()
        });
        found
    }

    /// Whether the code here has a string with this text, where a local or a field of that name is in sight.
    fn quotes_a_variable(&self, text: &str) -> bool {
        let meaning = || self.cx.program.meaning_at(self.cx.file, self.span.start, Symbol::new(text));
        self.literal(text).is_some() && matches!(meaning(), Some(Definition::Local(_) | Definition::Field(_)))
    }
}
