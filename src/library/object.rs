//! The natives of every object, and those of `runtime`, which mostly look inside objects and exceptions.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::arguments;
use crate::diagnostic::words;
use crate::vm::{Call, Detail, Fault, Native, Value};

pub fn native(module: &str, message: &str) -> Option<Native> {
    Some(match (module, message) {
        ("Object", "==" | "===") => |call| Ok(call.heap.identical(call.receiver(), call.argument(0)).into()),
        ("Object", "identity") => identity,
        ("Object", "className") => |call| {
            let name = call.program().qualified_name(call.class_of(call.receiver()).module);
            Ok(call.heap.new_string(&name))
        },
        ("Object", "kindName") => |call| {
            let name = kind_name(call, call.receiver());
            Ok(call.heap.new_string(&name))
        },
        ("Object", "checkNotNull") => check_not_null,
        ("Object", "generateDoesNotUnderstandMessage") => does_not_understand,
        ("Closure", "toString") => |call| {
            let source = call.closure_source(call.receiver()).unwrap_or("a Closure");
            Ok(call.heap.new_string(source))
        },
        ("runtime", "callsOf") => calls_of,
        ("runtime", "fieldNames") => |call| {
            let fields = call.class_of(call.argument(0)).fields.keys();
            let names: Vec<_> = fields.map(|name| call.heap.new_string(name.as_str())).collect();
            Ok(call.heap.new_list(&names))
        },
        ("runtime", "field") => field,
        ("runtime", "randomIndex") => {
            |call| Ok(Value::number((call.host.random() * call.argument(0).as_float()).floor()))
        }
        _ => return None,
    })
}

fn kind_name(call: &Call, value: Value) -> String {
    if value == Value::NULL { "null".to_owned() } else { call.program().kind_name(call.class_of(value).module) }
}

fn identity(call: &mut Call) -> Result<Value, Fault> {
    let receiver = call.receiver();
    let identity = match call.heap.text(receiver) {
        Some(text) => format!("string-{:x}", FxBuildHasher.hash_one(text)),
        None if receiver.is_object() => format!("object-{}", call.heap.identity(receiver)),
        None => format!("value-{}", arguments::shown(call, receiver)),
    };
    Ok(call.heap.new_string(&identity))
}

fn check_not_null(call: &mut Call) -> Result<Value, Fault> {
    let selector = arguments::text(call, 1, "checkNotNull")?;
    if call.argument(0) == Value::NULL {
        let words =
            words!("`{selector}` can't take null as an argument", "`{selector}` no puede recibir null como argumento");
        let (message, receiver) = (selector.into(), call.receiver());
        return Err(Detail::WrongArgument { words, message, receiver, argument: Value::NULL }.into());
    }
    Ok(Value::VOID)
}

fn does_not_understand(call: &mut Call) -> Result<Value, Fault> {
    const SELECTOR: &str = "generateDoesNotUnderstandMessage";
    const BYTES_PER_ARGUMENT: usize = 64;
    let arity = arguments::index(call, 2, SELECTOR)?;
    call.heap.reserve(arity.saturating_mul(BYTES_PER_ARGUMENT))?;
    let (target, selector) = (arguments::text(call, 0, SELECTOR)?, arguments::text(call, 1, SELECTOR)?);
    let placeholders: Vec<_> = (0..arity).map(|index| format!("arg {index}")).collect();
    let text = format!("{target} does not understand {selector}({})", placeholders.join(","));
    Ok(call.heap.new_string(&text))
}

fn calls_of(call: &mut Call) -> Result<Value, Fault> {
    let mut calls = Vec::new();
    for line in call.stack_trace(call.argument(0)) {
        let location = format!("{}:{}", line.place.source.path, line.place.line());
        let parts = [call.heap.new_string(&line.context), call.heap.new_string(&location)];
        calls.push(call.heap.new_list(&parts));
    }
    Ok(call.heap.new_list(&calls))
}

fn field(call: &mut Call) -> Result<Value, Fault> {
    let (object, name) = (call.argument(0), arguments::text(call, 1, "resolve")?);
    match call.class_of(object).fields.iter().find(|(field, _)| field.as_str() == name) {
        Some((_, field)) => call.answer_field(object, field.slot),
        None => Ok(Value::VOID),
    }
}
