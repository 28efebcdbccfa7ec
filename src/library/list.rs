//! The natives of lists.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::equality::{self, Search};
use super::{arguments, console, number};
use crate::bytecode::Storage;
use crate::diagnostic::words;
use crate::vm::{Call, ClassId, Fault, Native, Value};

/// With fewer to remove, a pass over the list for each is faster than counting them first.
const MANY_TO_REMOVE: usize = 16;

pub fn native(module: &str, message: &str) -> Option<Native> {
    Some(match (module, message) {
        ("List", "add") => |call| {
            call.heap.list_push(call.receiver(), call.argument(0));
            Ok(Value::VOID)
        },
        ("List", "addAll") => add_all,
        ("List", "remove") => remove,
        ("List", "removeAll") => remove_all,
        ("List", "clear") => |call| {
            call.heap.list_clear(call.receiver());
            Ok(Value::VOID)
        },
        ("List", "size") => |call| Ok(Value::count(call.heap.list_length(call.receiver()))),
        ("List", "isEmpty") => |call| Ok(unless_inherited(call, |list| Some(list.is_empty().into()))),
        ("List", "first" | "head") => |call| Ok(unless_inherited(call, |list| list.first().copied())),
        ("List", "last") => |call| Ok(unless_inherited(call, |list| list.last().copied())),
        ("List", "contains") => |call| Ok(search(call, call.argument(0)).answer()),
        ("List", "get") => get,
        ("List", "reverse") => |call| {
            let reversed = slice(call, call.receiver(), 0..usize::MAX);
            call.heap.list_mut(reversed).reverse();
            Ok(reversed)
        },
        ("List", "join") => console::join_plain_list,
        ("List", "randomize") => randomize,
        ("lists", "isList") => |call| Ok(is_list(call, call.argument(0)).into()),
        ("lists", "slice") => |call| Ok(slice(call, list_argument(call, 0)?, range_argument(call, 1))),
        ("lists", "refill") => |call| {
            let (list, source) = (list_argument(call, 0)?, list_argument(call, 1)?);
            call.heap.list_clear(list);
            extend(call, list, source)
        },
        _ => return None,
    })
}

#[inline]
fn is_list(call: &Call, value: Value) -> bool {
    value.is(ClassId::LIST) || call.class_of(value).storage == Storage::List
}

/// A user's collection may answer anything to `asList`.
#[inline]
pub(super) fn list_argument(call: &Call, index: usize) -> Result<Value, Fault> {
    let list = call.argument(index);
    if is_list(call, list) { Ok(list) } else { Err(arguments::needs(call, "sortedBy", ("a list", "una lista"), list)) }
}

#[inline]
fn range_argument(call: &Call, index: usize) -> Range<usize> {
    call.argument(index).as_float() as usize..call.argument(index + 1).as_float() as usize
}

/// A subclass may override the messages that the Wollok body sends, so it gets that body.
#[inline]
fn unless_inherited(call: &Call, answer: impl FnOnce(&[Value]) -> Option<Value>) -> Value {
    let list = Some(call.receiver()).filter(|list| list.is(ClassId::LIST));
    list.and_then(|list| answer(call.heap.list(list))).unwrap_or(Value::DECLINED)
}

fn slice(call: &mut Call, list: Value, range: Range<usize>) -> Value {
    let end = range.end.min(call.heap.list_length(list));
    call.heap.list_slice(list, range.start.min(end)..end)
}

fn extend(call: &mut Call, list: Value, source: Value) -> Result<Value, Fault> {
    call.heap.reserve((call.heap.list_length(list) + call.heap.list_length(source)) * size_of::<Value>())?;
    call.heap.list_extend_from(list, source);
    Ok(Value::VOID)
}

fn add_all(call: &mut Call) -> Result<Value, Fault> {
    let (list, source) = (call.receiver(), call.argument(0));
    if list.is(ClassId::LIST) && source.is(ClassId::LIST) { extend(call, list, source) } else { Ok(Value::DECLINED) }
}

fn get(call: &mut Call) -> Result<Value, Fault> {
    let element = call.heap.list_get(call.receiver(), call.argument(0).as_index());
    element.map_or_else(|| get_at_unusual_index(call), Ok)
}

#[cold]
fn get_at_unusual_index(call: &Call) -> Result<Value, Fault> {
    let (list, index) = (call.heap.list(call.receiver()), arguments::number(call, 0, "get")?);
    if let Some(&element) = list.get(number::nearest(index) as usize).filter(|_| index >= 0.0) {
        return Ok(element);
    }
    let index = arguments::shown(call, call.argument(0));
    Err(Fault::evaluation(match list.len().checked_sub(1) {
        None => {
            words!("there is no index {index}: the list is empty", "no existe el índice {index}: la lista está vacía")
        }
        Some(last) => words!(
            "there is no index {index}: this list's indexes go from 0 to {last}",
            "no existe el índice {index}: los índices de esta lista van de 0 a {last}"
        ),
    }))
}

fn position_of_identical(call: &mut Call, wanted: Value) -> Option<usize> {
    let list = call.heap.list(call.receiver());
    let position = if wanted.is(ClassId::NUMBER) || wanted.is(ClassId::STRING) {
        list.iter().position(|&element| call.heap.identical(wanted, element))
    } else {
        list.iter().position(|&element| element == wanted)
    };
    equality::spend_on_search(call, position.unwrap_or(list.len()));
    position
}

fn search(call: &mut Call, wanted: Value) -> Search {
    if call.is_hashable(wanted) {
        return position_of_identical(call, wanted).into();
    }
    equality::spend_on_search(call, call.heap.list_length(call.receiver()));
    equality::search_loose(call, wanted, call.heap.list(call.receiver()).iter().copied().enumerate())
}

fn remove(call: &mut Call) -> Result<Value, Fault> {
    let unwanted = call.argument(0);
    let found = match position_of_identical(call, unwanted) {
        None if !call.is_hashable(unwanted) => search(call, unwanted),
        position => position.into(),
    };
    match found {
        Search::Found(position) => call.heap.list_remove(call.receiver(), position),
        Search::Absent => {}
        Search::Undecided => return Ok(Value::DECLINED),
    }
    Ok(Value::VOID)
}

/// Removes many elements in one pass, provided that each is in the list as that very word.
fn remove_all(call: &mut Call) -> Result<Value, Fault> {
    let (list, unwanted) = (call.receiver(), call.argument(0));
    if !list.is(ClassId::LIST) || !unwanted.is(ClassId::LIST) || call.heap.list_length(unwanted) < MANY_TO_REMOVE {
        return Ok(Value::DECLINED);
    }
    let key =
        |value: Value| (call.heap.text(value), (!value.is(ClassId::STRING)).then(|| (value.high(), value.payload())));
    let mut pending = FxHashMap::<_, usize>::default();
    for &element in call.heap.list(unwanted) {
        *pending.entry(key(element)).or_default() += 1;
    }
    let mut kept = call.heap.list(list).to_vec();
    kept.retain(|&element| {
        pending.get_mut(&key(element)).filter(|count| **count > 0).map(|count| *count -= 1).is_none()
    });
    if pending.values().any(|&count| count > 0) {
        return Ok(Value::DECLINED);
    }
    call.heap.spend(call.heap.list_length(list));
    call.heap.list_clear(list);
    call.heap.list_extend(list, &kept);
    Ok(Value::VOID)
}

fn randomize(call: &mut Call) -> Result<Value, Fault> {
    let list = call.heap.list_mut(call.receiver());
    let length = list.len();
    for last in (1..length).rev() {
        list.swap(last, ((call.host.random() * (last + 1) as f64) as usize).min(last));
    }
    call.heap.spend(length);
    Ok(Value::VOID)
}
