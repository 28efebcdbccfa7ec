//! The natives that read, print and assemble text.

use super::arguments;
use crate::bytecode::Storage;
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Native, Value};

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
        "joined" => joined,
        "isInsideItself" => |call| call.answer_is_reentered(),
        _ => return None,
    })
}

fn read_line(call: &mut Call) -> Result<String, Fault> {
    let line = call.host.read_line();
    call.poll()?;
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

fn joined(call: &mut Call) -> Result<Value, Fault> {
    let list = call.argument(0);
    if call.class_of(list).storage != Storage::List {
        return Err(arguments::needs(call, "join", ("a list", "una lista"), list));
    }
    let separator = arguments::text(call, 1, "join")?.to_owned();
    let length = |&text| call.heap.text(text).map_or(0, str::len) + separator.len();
    call.heap.reserve(call.heap.list(list).iter().map(length).sum())?;

    let mut joined = String::new();
    for (index, &text) in call.heap.list(list).iter().enumerate() {
        joined.push_str(if index == 0 { "" } else { &separator });
        match call.heap.text(text) {
            Some(text) => joined.push_str(text),
            // A user's `toString` may answer something that is not a string.
            None => joined.push_str(&arguments::shown(call, text)),
        }
    }
    Ok(call.heap.new_string(&joined))
}
