//! The natives that read, print and assemble text.

use super::{arguments, number};
use crate::bytecode::Storage;
use crate::diagnostic::words;
use crate::vm::{Call, ClassId, Fault, Native, Value};

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "readLine" => |call| {
            let line = read_line(call)?;
            Ok(call.heap.new_string(&line))
        },
        "readInt" => read_int,
        "line" => |call| {
            let line = format!("{}\n", arguments::text(call, 0, "println")?);
            call.host.print(&line);
            call.heap.spend(line.len());
            Ok(Value::VOID)
        },
        "joined" => |call| join(call, call.argument(0), call.argument(1)),
        "isInsideItself" => |call| call.answer_is_reentered(),
        _ => return None,
    })
}

fn read_line(call: &mut Call) -> Result<String, Fault> {
    let line = call.read_line()?;
    line.ok_or_else(|| Fault::evaluation(words!("there is no more input to read", "no hay más entrada para leer")))
}

fn read_int(call: &mut Call) -> Result<Value, Fault> {
    let line = read_line(call)?;
    match line.trim().parse::<i64>() {
        Ok(number) => Ok(Value::number(number as f64)),
        Err(_) => {
            let line = call.heap.new_string(&line);
            Err(arguments::needs(call, "readInt", ("a whole number", "un número entero"), line))
        }
    }
}

/// `List.join`, when no element needs to be sent `toString`.
pub fn join_plain_list(call: &mut Call) -> Result<Value, Fault> {
    let (list, separator) = (call.receiver(), call.argument(0));
    let is_plain = |element: &Value| element.is(ClassId::STRING) || element.is(ClassId::NUMBER);
    if list.is(ClassId::LIST) && separator.is(ClassId::STRING) && call.heap.list(list).iter().all(is_plain) {
        join(call, list, separator)
    } else {
        Ok(Value::DECLINED)
    }
}

fn join(call: &mut Call, list: Value, separator: Value) -> Result<Value, Fault> {
    if call.class_of(list).storage != Storage::List {
        return Err(arguments::needs(call, "join", ("a list", "una lista"), list));
    }
    let length = |value| call.heap.text(value).map_or(1, str::len);
    let bytes = call.heap.list(list).iter().map(|&element| length(element) + length(separator)).sum();
    call.heap.reserve(bytes)?;
    call.heap.spend(call.heap.list_length(list));

    let separator = call.heap.text(separator).unwrap_or_default();
    let mut joined = String::with_capacity(bytes);
    for (index, &element) in call.heap.list(list).iter().enumerate() {
        joined.push_str(if index == 0 { "" } else { separator });
        match (call.heap.text(element), element.as_number()) {
            (Some(text), _) => joined.push_str(text),
            (_, Some(number)) => number::with_digits(number, |digits| joined.push_str(digits)),
            // A user's `toString` may answer anything.
            _ => joined.push_str(&arguments::shown(call, element)),
        }
    }
    Ok(call.heap.new_string(&joined))
}
