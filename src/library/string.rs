//! The natives of strings, which are kept as UTF-8 and indexed in UTF-16 units.

use std::cmp::Ordering;
use std::ops::Range;

use super::{arguments, number, replacing};
use crate::diagnostic::words;
use crate::vm::{Call, ClassId, Fault, Native, Value};

/// Looking at this many bytes costs about as much as a call.
const BYTES_PER_STEP: usize = 16;

/// What the smallest string takes, with its place in a list.
const BYTES_PER_PIECE: usize = 40;

/// The pieces of a shorter text are few enough not to be worth counting beforehand.
const UNCOUNTED_BYTES: usize = 256;

pub fn native(message: &str, parameters: usize) -> Option<Native> {
    Some(match (message, parameters) {
        ("+" | "concat", _) => concat,
        ("<", _) => |call| Ok(compare(call, "<")?.is_lt().into()),
        ("<=", _) => |call| Ok(compare(call, "<=")?.is_le().into()),
        (">", _) => |call| Ok(compare(call, ">")?.is_gt().into()),
        (">=", _) => |call| Ok(compare(call, ">=")?.is_ge().into()),
        ("length" | "size", _) => |call| Ok(Value::count(length(call))),
        ("contains", _) => |call| Ok(search(call, "contains", |text, part| text.contains(part))?.into()),
        ("startsWith", _) => |call| Ok(receiver(call).starts_with(arguments::text(call, 0, "startsWith")?).into()),
        ("endsWith", _) => |call| Ok(receiver(call).ends_with(arguments::text(call, 0, "endsWith")?).into()),
        ("indexOf", _) => |call| index_of(call, "indexOf", |text, part| text.find(part)),
        ("lastIndexOf", _) => |call| index_of(call, "lastIndexOf", |text, part| text.rfind(part)),
        ("charAt", _) => |call| match call.argument(0).as_number() {
            Some(index @ 0.0..) if number::is_integer(index) => {
                Ok(slice(call, index as usize..(index as usize).saturating_add(1)))
            }
            _ => Ok(Value::DECLINED),
        },
        ("substring", 1) => |call| Ok(slice(call, arguments::index(call, 0, "substring")?..usize::MAX)),
        ("substring", _) => |call| {
            let (start, end) = (arguments::index(call, 0, "substring")?, arguments::index(call, 1, "substring")?);
            Ok(slice(call, start.min(end)..start.max(end)))
        },
        ("take", _) => |call| by_count(call, "take", |count| 0..count),
        ("drop", _) => |call| by_count(call, "drop", |count| count..usize::MAX),
        ("split", _) => split,
        ("replace", _) => replacing::replace,
        ("trim", _) => |call| transform(call, |text| text.trim_matches(is_blank).to_owned()),
        ("reverse", _) => |call| transform(call, |text| text.chars().rev().collect()),
        ("toUpperCase", _) => |call| transform(call, str::to_uppercase),
        ("toLowerCase", _) => |call| transform(call, str::to_lowercase),
        _ => return None,
    })
}

/// An instance of a user's subclass of `String` has no text.
#[inline]
pub fn receiver<'a>(call: &'a Call) -> &'a str {
    call.heap.text(call.receiver()).unwrap_or_default()
}

#[inline]
fn length(call: &Call) -> usize {
    if call.receiver().is(ClassId::STRING) { call.heap.string_length(call.receiver()) } else { 0 }
}

/// Counts a pass over the receiver against the time budget.
#[inline]
fn spend_a_pass(call: &mut Call) {
    call.heap.spend(length(call) / BYTES_PER_STEP);
}

fn concat(call: &mut Call) -> Result<Value, Fault> {
    let tail = match call.argument(0) {
        tail if tail.is(ClassId::STRING) => tail,
        tail if tail.is(ClassId::NUMBER) => number::to_string(call.heap, tail.as_float()),
        _ => return Ok(Value::DECLINED),
    };
    if length(call) == 0 { Ok(tail) } else { call.heap.concat(call.receiver(), tail) }
}

fn compare(call: &mut Call, selector: &str) -> Result<Ordering, Fault> {
    spend_a_pass(call);
    let (text, other) = (receiver(call), arguments::text(call, 0, selector)?);
    // Only between an emoji and the last few thousand characters before them do the two encodings sort otherwise.
    Ok(if text.len() == length(call) { text.cmp(other) } else { text.encode_utf16().cmp(other.encode_utf16()) })
}

fn search<T>(call: &mut Call, selector: &str, look: impl FnOnce(&str, &str) -> T) -> Result<T, Fault> {
    spend_a_pass(call);
    Ok(look(receiver(call), arguments::text(call, 0, selector)?))
}

fn index_of(call: &mut Call, selector: &str, find: fn(&str, &str) -> Option<usize>) -> Result<Value, Fault> {
    let Some(offset) = search(call, selector, find)? else {
        let [text, part] = [call.receiver(), call.argument(0)].map(|value| arguments::shown(call, value));
        return Err(Fault::evaluation(words!(
            "`{selector}` didn't find {part} in {text}; ask `contains` first",
            "`{selector}` no encontró {part} en {text}; preguntá antes con `contains`"
        )));
    };
    Ok(Value::count(if offset == 0 { 0 } else { call.heap.units_before(call.receiver(), offset) }))
}

fn by_count(call: &mut Call, selector: &str, units: fn(usize) -> Range<usize>) -> Result<Value, Fault> {
    if !call.argument(0).is(ClassId::NUMBER) {
        return Ok(Value::DECLINED);
    }
    Ok(slice(call, units(arguments::index(call, 0, selector)?)))
}

/// The receiver's units in that range, as far as it has them.
fn slice(call: &mut Call, units: Range<usize>) -> Value {
    match length(call) {
        0 => call.heap.new_string(""),
        length => call.heap.string_slice(call.receiver(), units.start.min(length)..units.end.min(length)),
    }
}

fn split(call: &mut Call) -> Result<Value, Fault> {
    let (text, separator) = (receiver(call).to_owned(), arguments::text(call, 0, "split")?);
    match separator.as_bytes() {
        [] => list_of(call, text.len(), text.split_inclusive(|_| true)),
        &[only] => list_of(call, text.len(), text.split(|character| character == char::from(only))),
        _ => list_of(call, text.len(), text.split(&separator.to_owned())),
    }
}

/// A list of the pieces of a text of so many bytes.
fn list_of<'a>(call: &mut Call, bytes: usize, pieces: impl Iterator<Item = &'a str> + Clone) -> Result<Value, Fault> {
    let most = if bytes < UNCOUNTED_BYTES { bytes + 1 } else { pieces.clone().count() };
    call.heap.reserve(most.saturating_mul(BYTES_PER_PIECE).saturating_add(bytes))?;
    let list = call.heap.new_list(&[]);
    for piece in pieces {
        let piece = call.heap.new_string(piece);
        call.heap.list_push(list, piece);
    }
    Ok(list)
}

fn transform(call: &mut Call, change: fn(&str) -> String) -> Result<Value, Fault> {
    spend_a_pass(call);
    call.heap.reserve(receiver(call).len())?;
    let changed = change(receiver(call));
    Ok(call.heap.new_string(&changed))
}

/// JavaScript's blank space, which is Unicode's but for two characters.
fn is_blank(character: char) -> bool {
    character == '\u{feff}' || character.is_whitespace() && character != '\u{85}'
}
