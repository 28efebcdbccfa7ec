//! The natives through which the library asks things of the machine.

use super::arguments;
use crate::diagnostic::{Language, Words};
use crate::source::Symbol;
use crate::vm::{Call, Detail, Fault, Native, Value};

pub(super) fn native(message: &str) -> Option<Native> {
    Some(match message {
        "fail" => |call| Err(Fault::evaluation(Words::new(text(call, 0), text(call, 1)))),
        "report" => |call| {
            call.report(call.argument(0));
            Ok(Value::VOID)
        },
        "isFromBrokenCode" => |call| Ok(call.is_from_broken_code(call.argument(0)).into()),
        "nullBlock" => |call| Err(arguments::needs(call, text(call, 0), ("a block", "un bloque"), Value::NULL)),
        "notUnderstood" => |call| {
            let (receiver, name) = (call.argument(1), call.argument(2));
            explained(call, Detail::NotUnderstood { receiver, name, arity: count(call, 3).into() })
        },
        "emptyCollection" => |call| explained(call, Detail::EmptyCollection),
        "noMatch" => |call| explained(call, Detail::NoMatch),
        "noKey" => |call| explained(call, Detail::NoKey(call.argument(1))),
        "unequal" => |call| explained(call, Detail::Unequal { expected: call.argument(1), actual: call.argument(2) }),
        "untrue" => |call| {
            let [wanted, offset, left, right] = [1, 2, 3, 4].map(|index| call.argument(index));
            explained(call, Detail::Untrue { wanted: wanted == Value::TRUE, offset, operands: [left, right] })
        },
        "translated" => |call| explained(call, Detail::Translated(call.argument(1))),
        "spanishKindName" => |call| {
            let name = arguments::shown_in(call, call.argument(0), Language::Spanish);
            Ok(call.heap.new_string(&name))
        },
        "understands" => {
            |call| Ok(call.understands(call.argument(0), Symbol::new(text(call, 1)), count(call, 2)).into())
        }
        "isInstanceOf" => |call| {
            let [module, sample] = [0, 1].map(|index| call.class_of(call.argument(index)).module);
            Ok(call.program()[module].inherits(sample).into())
        },
        "sameClass" => |call| Ok((call.argument(0).class() == call.argument(1).class()).into()),
        _ => return None,
    })
}

fn explained(call: &mut Call, detail: Detail) -> Result<Value, Fault> {
    call.explain(call.argument(0), detail);
    Ok(call.argument(0))
}

fn text<'a>(call: &'a Call, index: usize) -> &'a str {
    call.heap.text(call.argument(index)).unwrap_or_default()
}

fn count(call: &Call, index: usize) -> u16 {
    call.argument(index).as_float() as u16
}
