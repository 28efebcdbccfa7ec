//! All the state of a running program, as a value that can be copied and compared.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ClassId, Heap, Value};
use crate::bytecode::{FunctionId, GlobalSlot, Slot, StringId};

/// What an entry of a world's tables holds until it has a value.
pub(super) const UNSET: Value = Value::pending(FunctionId(0));

/// The objects and the globals. A clone shares nothing with its original.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub heap: Heap,
    pub(super) globals: Vec<Value>,
    /// The string literals that have been used.
    pub(super) strings: Vec<Value>,
    /// How often its garbage has been collected, which also drops the heap's caches.
    pub collections: u32,
}

impl World {
    /// How much memory a copy of it takes.
    pub fn bytes(&self) -> usize {
        self.heap.bytes() + size_of::<Value>() * (self.globals.len() + self.strings.len())
    }

    #[inline]
    pub fn global(&self, global: GlobalSlot) -> Option<Value> {
        self.globals.get(global.index()).copied().filter(|value| !value.is(ClassId::PENDING))
    }

    /// A global that holds this very value.
    pub fn global_with(&self, value: Value) -> Option<GlobalSlot> {
        self.globals.iter().position(|&global| global == value).map(|index| GlobalSlot(index as u32))
    }

    pub(super) fn global_mut(&mut self, global: GlobalSlot) -> &mut Value {
        entry(&mut self.globals, global.index())
    }

    pub(super) fn string_mut(&mut self, string: StringId) -> &mut Value {
        entry(&mut self.strings, string.index())
    }

    /// Each object but the strings that some values reach, and then those that the globals do.
    pub fn objects(&self, first: Vec<Value>) -> impl Iterator<Item = Value> {
        let (mut ahead, mut seen) = ([self.globals.clone(), first].concat(), FxHashSet::default());
        std::iter::from_fn(move || {
            loop {
                let value = ahead.pop()?;
                match value.class() {
                    ClassId::TABLE => ahead.extend(self.heap.table_behind(value).flat()),
                    ClassId::STRING => {}
                    _ if !value.is_object() || !seen.insert(value.payload()) => {}
                    _ => {
                        ahead.extend(self.heap.slots(value));
                        return Some(value);
                    }
                }
            }
        })
    }

    /// The fields that have yet to be read, each with its initializer.
    pub fn unread(&self) -> Vec<(FunctionId, Value, Slot)> {
        let unread = self.objects(Vec::new()).flat_map(|object| {
            let slots = self.heap.slots(object).iter().enumerate();
            slots.filter_map(move |(slot, value)| Some((value.initializer()?, object, slot as Slot)))
        });
        unread.collect()
    }

    /// The fields that an earlier world has yet to read and this one has read, if they differ in nothing else.
    ///
    /// Objects with an identity past `newest` were made apart in each world, so they are matched by their contents.
    pub(super) fn unread_in(
        &self,
        earlier: &World,
        newest: u32,
        is_list: impl Fn(ClassId) -> bool,
    ) -> Option<Vec<(Value, Slot)>> {
        if self.extends(earlier) {
            return Some(Vec::new());
        }
        let global = |world: &World, index: usize| world.global(GlobalSlot(index as u32)).unwrap_or(UNSET);
        let globals = 0..self.globals.len().max(earlier.globals.len());
        let mut pending: Vec<_> = globals.map(|index| (global(self, index), global(earlier, index))).collect();
        let (now, then) = (&self.heap, &earlier.heap);
        let (mut matches, mut taken, mut unread) = (FxHashMap::default(), FxHashSet::default(), Vec::new());
        while let Some((a, b)) = pending.pop() {
            let is_new = now.identity(a).min(then.identity(b)) > newest;
            let is_same = match a.class() {
                class if class != b.class() => false,
                ClassId::STRING => now.text(a) == then.text(b),
                ClassId::TABLE => pair(now.table_behind(a).flat(), then.table_behind(b).flat(), &mut pending),
                _ if !a.is_object() => a == b,
                _ if !is_new && now.identity(a) != then.identity(b) => false,
                _ if let Some(partner) = matches.insert(a.payload(), b) => partner == b,
                _ if is_new && !taken.insert(b.payload()) => false,
                class if is_list(class) => {
                    let contents = |heap: &Heap, list| [heap.list(list), &heap.slots(list)[2..]].concat();
                    pair(contents(now, a), contents(then, b), &mut pending)
                }
                _ => {
                    for (slot, (&ours, &theirs)) in now.slots(a).iter().zip(then.slots(b)).enumerate() {
                        match theirs.is(ClassId::PENDING) && !ours.is(ClassId::PENDING) {
                            true => unread.push((b, slot as Slot)),
                            false => pending.push((ours, theirs)),
                        }
                    }
                    now.slots(a).len() == then.slots(b).len()
                }
            };
            if !is_same {
                return None;
            }
        }
        Some(unread)
    }
}

/// Leaves two sequences to be compared item by item, and answers whether they are as long.
fn pair(a: Vec<Value>, b: Vec<Value>, pending: &mut Vec<(Value, Value)>) -> bool {
    let is_as_long = a.len() == b.len();
    pending.extend(a.into_iter().zip(b));
    is_as_long
}

fn entry(table: &mut Vec<Value>, index: usize) -> &mut Value {
    if table.len() <= index {
        table.resize(index + 1, UNSET);
    }
    &mut table[index]
}
