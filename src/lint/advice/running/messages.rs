//! Advice for a message that wasn't understood, now that its receiver is known.

use super::{Advice, Operand, Shape, Spot, operands};
use crate::diagnostic::{Hint, words};
use crate::lint::advice::first_few;
use crate::lint::advice::messages::{Unanswered, likely_slip};
use crate::program::{ModuleId, Program};
use crate::source::Symbol;

/// How many of an object's messages a hint lists.
const MAX_LISTED: usize = 6;

pub fn not_understood(spots: &[Spot], receiver: &Operand, name: Symbol, arity: usize) -> Advice {
    let (spot, module) = (&spots[0], receiver.module);
    let (program, written) = (spot.cx.program, spot.send_of(&name));
    let ((who, quien), message) = (receiver.shown.both(), format!("{name}({})", vec!["_"; arity].join(", ")));
    let plain = words!("{who} doesn't understand {message}", "{quien} no entiende {message}");
    let code = written.map_or_else(|| Some(spot.compound_assignment()?.0), |(_, send)| spot.quote(send.receiver.span));
    let label = match (code, &receiver.shape) {
        (Some(code), Shape::Null) if code != "null" => words!(
            "`{code}` is null, and null doesn't understand {message}",
            "`{code}` es null, y null no entiende {message}"
        ),
        (Some(code), Shape::String(_)) if !code.starts_with(['"', '\'']) => words!(
            "`{code}` is the string {who}, which doesn't understand {message}",
            "`{code}` es el string {quien}, que no entiende {message}"
        ),
        _ => plain.clone(),
    };
    let understands = |module: ModuleId| program.find_answerer(&program[module].linearization, name, arity).is_some();
    let hint = match &receiver.shape {
        Shape::Null => Some(operands::about_null()),
        Shape::Block { parameters, .. } if name == "apply" => Some(Hint::new(words!(
            "The block's parameters ({parameters}) must match the arguments that it gets ({arity}), as in `{{ x => ... }}` for one.",
            "Los parámetros del bloque ({parameters}) tienen que coincidir con los argumentos que recibe ({arity}), como en `{{ x => ... }}` para uno.",
        ))),
        Shape::Block { place, .. } => {
            Some(place.as_ref().and_then(operands::empty_block).unwrap_or_else(operands::about_a_block))
        }
        shape => operands::needless_quotes(spots, receiver, understands)
            .or_else(|| operands::for_implied_message(shape, name))
            .or_else(|| likely_slip(&spot.cx, Unanswered { module, name, arity, written }))
            .or_else(|| {
                matches!(*shape, Shape::Collection(Some(it)) if understands(it)).then(|| for_each_element(name, arity))
            })
            .or_else(|| own_messages(program, module)),
    };
    Advice { translation: Some(plain.both().1.to_owned()), label: Some(label), hints: hint.into_iter().collect() }
}

fn for_each_element(name: Symbol, arity: usize) -> Hint {
    let arguments = if arity == 0 { "" } else { "..." };
    Hint::new(words!(
        "Its elements do. Send it to each with `forEach` or `map`: `map {{ each => each.{name}({arguments}) }}`.",
        "Sus elementos sí. Mandáselo a cada uno con `forEach` o `map`: `map {{ cada => cada.{name}({arguments}) }}`.",
    ))
}

fn own_messages(program: &Program, module: ModuleId) -> Option<Hint> {
    let answerers = program.answerers(module).into_iter().filter(|&(owner, _)| !program.is_library(owner));
    let listed = first_few(answerers.map(|(_, it)| it.signature()), MAX_LISTED);
    (!listed.is_empty()).then(|| Hint::new(words!("It understands {listed}", "Entiende {listed}")))
}
