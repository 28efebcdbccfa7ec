//! The natives through which the library asks things of the machine.

use crate::diagnostic::Words;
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
        "notUnderstood" => |call| {
            let (receiver, name) = (call.argument(1), call.argument(2));
            call.explain(call.argument(0), Detail::NotUnderstood { receiver, name, arity: count(call, 3).into() });
            Ok(Value::VOID)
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

fn text<'a>(call: &'a Call, index: usize) -> &'a str {
    call.heap.text(call.argument(index)).unwrap_or_default()
}

fn count(call: &Call, index: usize) -> u16 {
    call.argument(index).as_float() as u16
}
