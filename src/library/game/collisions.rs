//! The natives that go over the collision handlers in the order of their dictionary.

use crate::vm::{Native, Value};

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "runOf" => |call| {
            let (table, sample) = (call.argument(0), call.argument(2));
            let Some(first) = call.heap.table_find(table, call.argument(1)) else { return Ok(Value::count(0)) };
            let alike = call.heap.table(table).iter_from(first).take_while(|(_, it)| it.high() == sample.high());
            Ok(Value::count(alike.count()))
        },
        "comesAfter" => |call| {
            let [one, other] = [1, 2].map(|name| call.heap.table_find(call.argument(0), call.argument(name)));
            Ok((one > other).into())
        },
        _ => return None,
    })
}
