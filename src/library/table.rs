//! The natives of sets and dictionaries. They decline a key that only its own `==` can find.

use super::equality::{self, Search};
use crate::bytecode::Storage;
use crate::vm::{Call, ClassId, KeyKind, Native, Part, Value};

pub fn native(module: &str, message: &str) -> Option<Native> {
    Some(match (module, message) {
        (_, "size") => |call| Ok(Value::count(call.heap.table(call.receiver()).len())),
        (_, "clear") => |call| {
            call.heap.table_clear(call.receiver());
            Ok(Value::VOID)
        },
        ("Set", "asList") | ("Dictionary", "keys") => |call| Ok(call.heap.table_list(call.receiver(), Part::Keys)),
        ("Dictionary", "values") => |call| Ok(call.heap.table_list(call.receiver(), Part::Values)),
        ("Set", "anyOne") => |call| Ok(any_one(call)),
        ("Set", "contains") => |call| Ok(search_set(call).answer()),
        ("Set", "add") => |call| Ok(put(call, search_set, call.receiver(), call.argument(0), Value::BLANK)),
        ("Set", "unsafeAdd") => |call| {
            let find = |call: &mut Call| match call.argument(0) {
                element if call.is_hashable(element) => search_set(call),
                _ => Search::Absent,
            };
            Ok(put(call, find, call.receiver(), call.argument(0), Value::BLANK))
        },
        ("Set", "remove") => |call| {
            let found = match search_by_identity(call, call.receiver(), call.argument(0)) {
                Search::Absent => search_set(call),
                found => found,
            };
            Ok(remove(call, call.receiver(), found))
        },
        ("Dictionary", "containsKey") => |call| Ok(search_dictionary(call).answer()),
        ("Dictionary", "get" | "getOrElse") => |call| Ok(get(call, Value::DECLINED)),
        ("Dictionary", "basicGet") => {
            |call| Ok(if call.argument(0) == Value::NULL { Value::DECLINED } else { get(call, Value::NULL) })
        }
        ("Dictionary", "put") => |call| {
            let (key, value) = (call.argument(0), call.argument(1));
            let has_null = key == Value::NULL || value == Value::NULL;
            Ok(if has_null { Value::DECLINED } else { put(call, search_dictionary, call.receiver(), key, value) })
        },
        ("Dictionary", "remove") => |call| {
            let found = search_dictionary(call);
            Ok(remove(call, call.receiver(), found))
        },
        ("tables", "isSet") => |call| Ok((call.class_of(call.argument(0)).storage == Storage::Set).into()),
        ("tables", "get") => |call| match search_arguments(call) {
            Search::Found(position) => Ok(call.heap.table(call.argument(0)).value_at(position)),
            _ => Ok(Value::NULL),
        },
        ("tables", "put") => {
            |call| Ok(put(call, search_arguments, call.argument(0), call.argument(1), call.argument(2)))
        }
        ("tables", "remove") => |call| {
            let found = search_arguments(call);
            Ok(remove(call, call.argument(0), found))
        },
        ("tables", "keysToCompare") => |call| {
            let keys: Vec<_> = rivals(call, call.argument(0), call.argument(1)).map(|(_, key)| key).collect();
            Ok(call.heap.new_list(&keys))
        },
        _ => return None,
    })
}

/// A subclass may override the messages that the Wollok body sends, so it gets that body.
fn any_one(call: &mut Call) -> Value {
    let (set, size) = (call.receiver(), call.heap.table(call.receiver()).len());
    if !set.is(ClassId::SET) || size == 0 {
        return Value::DECLINED;
    }
    call.heap.table_key_ranked(set, ((call.host.random() * size as f64) as usize).min(size - 1))
}

/// The loose keys that a dictionary compares with this one: those of its class.
fn rivals<'a>(call: &'a Call, dictionary: Value, key: Value) -> impl Iterator<Item = (usize, Value)> + 'a {
    let module = call.class_of(key).module;
    call.heap.table(dictionary).loose_keys().filter(move |&(_, rival)| call.class_of(rival).module == module)
}

/// Looks a key up in O(1), if the table has an index of every key that it could equal.
#[inline]
fn look_up(call: &mut Call, owner: Value, key: Value) -> Search {
    match equality::key_kind(call, key) {
        KeyKind::Hashed => call.heap.table_find(owner, key).into(),
        KeyKind::Record if call.heap.table(owner).indexes_records_of(key.class()) => {
            call.heap.table_find_record(owner, key).into()
        }
        _ => Search::Undecided,
    }
}

/// Finds a key with no regard for a user's `==`.
fn search_by_identity(call: &mut Call, owner: Value, key: Value) -> Search {
    look_up(call, owner, key).or_else(|| {
        equality::spend_on_search(call, call.heap.table(owner).len());
        call.heap.table(owner).loose_keys().find(|&(_, found)| found == key).map(|(position, _)| position).into()
    })
}

fn search_arguments(call: &mut Call) -> Search {
    search_by_identity(call, call.argument(0), call.argument(1))
}

#[inline]
fn search_set(call: &mut Call) -> Search {
    let (set, element) = (call.receiver(), call.argument(0));
    // An element that isn't hashable is sent `==` with each of the others, hashed ones too.
    if !call.is_hashable(element) && call.heap.table(set).has_hashed_keys() {
        return Search::Undecided;
    }
    look_up(call, set, element).or_else(|| {
        equality::spend_on_search(call, call.heap.table(set).len());
        equality::search_loose(call, element, call.heap.table(set).loose_keys())
    })
}

/// Most searches find a hashed key, so that is tried before asking what kind of key it is.
#[inline(always)]
fn search_dictionary(call: &mut Call) -> Search {
    let (dictionary, key) = (call.receiver(), call.argument(0));
    call.heap.table_find(dictionary, key).map_or_else(|| search_unhashed(call, dictionary, key), Search::Found)
}

#[inline(never)]
fn search_unhashed(call: &mut Call, dictionary: Value, key: Value) -> Search {
    if call.is_hashable(key) {
        return Search::Absent;
    }
    look_up(call, dictionary, key).or_else(|| {
        equality::spend_on_search(call, call.heap.table(dictionary).len());
        equality::search_loose(call, key, rivals(call, dictionary, key))
    })
}

#[inline(always)]
fn get(call: &mut Call, if_absent: Value) -> Value {
    match search_dictionary(call) {
        Search::Found(position) => call.heap.table(call.receiver()).value_at(position),
        Search::Absent => if_absent,
        Search::Undecided => Value::DECLINED,
    }
}

#[inline(always)]
fn put(call: &mut Call, find: impl FnOnce(&mut Call) -> Search, owner: Value, key: Value, value: Value) -> Value {
    match find(call) {
        Search::Found(position) => call.heap.table_set(owner, position, value),
        Search::Absent => call.heap.table_add(owner, key, value, equality::key_kind(call, key)),
        Search::Undecided => return Value::DECLINED,
    }
    Value::VOID
}

fn remove(call: &mut Call, owner: Value, found: Search) -> Value {
    match found {
        Search::Found(position) => call.heap.table_remove(owner, position),
        Search::Absent => {}
        Search::Undecided => return Value::DECLINED,
    }
    Value::VOID
}
