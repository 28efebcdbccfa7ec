//! Turns what the machine knows of an exception into the data that advice is made from.

use super::failure::bounded;
use super::{Contents, Lens, View};
use crate::bytecode::{Origin, Refusal};
use crate::diagnostic::{Language, Words, shortened};
use crate::lint::running::{Operand, Shape, Symptom};
use crate::source::Symbol;
use crate::vm::{ClassId, Detail, MAX_CALL_DEPTH, Machine, Value};

/// Longer than any name or number that someone might put in quotes.
const STRING_CHARACTERS: usize = 80;

pub fn of<'a>(machine: &'a Machine, exception: Value, detail: Option<&'a Detail>) -> Symptom<'a> {
    let (lens, code) = (Lens::new(machine), &machine.code);
    let (operand, text) = (|value| operand(machine, value), |value| lens.heap().text(value).unwrap_or_default());
    match detail {
        Some(&Detail::NotUnderstood { receiver, name, arity }) => {
            let name = Symbol::new(&shortened(text(name), STRING_CHARACTERS));
            Symptom::NotUnderstood { receiver: operand(receiver), name, arity: arity as usize }
        }
        Some(Detail::WrongArgument { message, receiver, argument, .. }) => {
            Symptom::WrongArgument { message, receiver: operand(*receiver), argument: operand(*argument) }
        }
        Some(Detail::NoValue { receiver, .. }) if receiver.is(ClassId::CLOSURE) => Symptom::NoAnswerFromBlock,
        Some(&Detail::NoValue { receiver, selector }) => {
            let found = code.find_answerer(&machine.program, receiver.class(), code[selector]);
            found.map_or(Symptom::Other, |(owner, answerer)| Symptom::NoAnswer(owner, answerer))
        }
        Some(&Detail::Refused(refusal)) if matches!(code[refusal], Refusal::Malformed) => Symptom::Malformed,
        Some(Detail::Refused(_)) => Symptom::Refused,
        Some(Detail::EmptyCollection) => Symptom::EmptyCollection,
        Some(Detail::NoMatch) => Symptom::NoMatch,
        Some(&Detail::NoKey(key)) => Symptom::NoKey(operand(key)),
        Some(&Detail::Unequal { expected, actual }) => {
            let is_block = |name| lens.field(exception, Symbol::new(name)).is_some_and(|it| it.is(ClassId::CLOSURE));
            let [expected, actual] = [expected, actual].map(|printed| bounded(text(printed)));
            Symptom::Unequal { expected, actual, is_block_for_value: is_block("expected") != is_block("actual") }
        }
        Some(&Detail::Untrue { wanted, offset, operands }) => {
            Symptom::Untrue { wanted, comparison: offset.as_number().map(|at| (at as u32, operands.map(operand))) }
        }
        _ if exception.is(ClassId::STACK_OVERFLOW) => Symptom::TooDeep(MAX_CALL_DEPTH),
        Some(Detail::Words(_) | Detail::Translated(_)) | None => Symptom::Other,
    }
}

fn operand(machine: &Machine, value: Value) -> Operand {
    let lens = Lens::new(machine);
    let shape = match lens.view(value) {
        View::Null => Shape::Null,
        View::Boolean(_) => Shape::Boolean,
        View::Number(_) => Shape::Number,
        View::String(text) => Shape::String(shortened(text, STRING_CHARACTERS)),
        View::Closure(_) => block(machine, value).unwrap_or(Shape::Other),
        View::Object(object) => match object.contents {
            Contents::List(list) => Shape::Collection(list.first().map(|&it| lens.module_of(it))),
            Contents::Set(set) => Shape::Collection(set.iter().next().map(|(it, _)| lens.module_of(it))),
            Contents::Dictionary(_) | Contents::None => Shape::Other,
        },
        View::Void => Shape::Other,
    };
    let shown = Words::new(lens.describe(value), lens.describe_in(value, Language::Spanish));
    Operand { module: lens.module_of(value), shown, shape }
}

fn block(machine: &Machine, closure: Value) -> Option<Shape> {
    let origin = &machine.code[machine.world().heap.closure_function(closure)?].origin;
    let place = match origin {
        Origin::Closure { scope, span, .. } => Some(machine.program.place(scope.file, *span)),
        _ => None,
    };
    Some(Shape::Block { parameters: origin.parameters().len(), place })
}
