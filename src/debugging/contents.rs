//! Tells values apart across the moments of a run, in which objects move but keep their identities.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::bytecode::Storage;
use crate::engine::Lens;
use crate::vm::{Machine, Value};

/// A larger collection is taken to be the same for as long as its size is, and a longer text while its ends are.
const MAX_COMPARED: usize = 256;

/// The same for the same object, and for equal numbers, strings, positions and dates.
fn key(machine: &Machine, value: Value, hasher: &mut FxHasher, looks_inside: bool) {
    let (heap, class) = (&machine.world().heap, &machine.code[value.class()]);
    value.class().hash(hasher);
    if let Some(text) = heap.text(value).map(str::as_bytes) {
        let ends = text.len().min(MAX_COMPARED);
        (text.len(), &text[..ends], &text[text.len() - ends..]).hash(hasher);
    } else if !value.is_object() {
        value.bits().hash(hasher);
    } else if looks_inside && !class.fields.is_empty() && machine.program.is_library(class.module) {
        let fields = class.fields.values().filter_map(|field| heap.field(value, field.slot));
        fields.for_each(|field| key(machine, field, hasher, false));
    } else {
        heap.identity(value).hash(hasher);
    }
}

/// The elements of a collection, each with its value if it is a dictionary, and how many they are.
fn entries(machine: &Machine, value: Value) -> Option<(usize, impl Iterator<Item = (Value, Option<Value>)>)> {
    let (heap, storage) = (&machine.world().heap, machine.code[value.class()].storage);
    let (list, table) = match storage {
        Storage::List => (heap.list(value), None),
        Storage::Set | Storage::Dictionary => (&[][..], Some(heap.table(value))),
        Storage::Plain | Storage::Exception => return None,
    };
    let pairs = table.into_iter().flat_map(|table| table.iter());
    let pairs = pairs.map(move |(key, value)| (key, (storage == Storage::Dictionary).then_some(value)));
    Some((table.map_or(list.len(), |it| it.len()), list.iter().map(|&element| (element, None)).chain(pairs)))
}

/// A field or an element. A field that has never been read has no value.
pub struct Part {
    pub name: String,
    pub value: Option<Value>,
}

/// How many elements a value has, and its fields followed by those elements, from an index on.
pub fn parts(machine: &Machine, object: Value, first: usize) -> (usize, impl Iterator<Item = Part>) {
    let lens = Lens::new(machine);
    let fields = machine.code[object.class()].fields.iter().filter(move |_| object.is_object());
    let fields =
        fields.map(move |(name, it)| Part { name: name.to_string(), value: lens.heap().field(object, it.slot) });
    let (count, elements) = entries(machine, object).unzip();
    let skipped = first.saturating_sub(fields.clone().count());
    let elements = elements.into_iter().flatten().enumerate().skip(skipped).map(move |(index, entry)| match entry {
        (key, Some(value)) => Part { name: lens.describe(key), value: Some(value) },
        (element, None) => Part { name: index.to_string(), value: Some(element) },
    });
    (count.unwrap_or(0), fields.skip(first).chain(elements))
}

fn entry_key(machine: &Machine, (element, value): (Value, Option<Value>)) -> u64 {
    let mut hasher = FxHasher::default();
    std::iter::once(element).chain(value).for_each(|it| key(machine, it, &mut hasher, true));
    hasher.finish()
}

/// It changes when a value is replaced by another, and when what is in a collection or in a position does.
pub fn fingerprint(machine: &Machine, value: Value) -> u64 {
    let mut hasher = FxHasher::default();
    key(machine, value, &mut hasher, true);
    if let Some((count, entries)) = entries(machine, value) {
        count.hash(&mut hasher);
        entries
            .take(if count <= MAX_COMPARED { count } else { 0 })
            .for_each(|it| entry_key(machine, it).hash(&mut hasher));
    }
    hasher.finish()
}

/// What is in a collection, as how many times each thing is.
pub struct Census {
    pub collection: u32,
    counts: FxHashMap<u64, usize>,
}

impl Census {
    pub fn of(machine: &Machine, value: Value) -> Option<Self> {
        let mut counts = FxHashMap::default();
        entries(machine, value)?.1.for_each(|entry| *counts.entry(entry_key(machine, entry)).or_default() += 1);
        Some(Self { collection: machine.world().heap.identity(value), counts })
    }

    /// The first few things that a collection has and that were not counted, and how many those are in all.
    pub fn missing(mut self, machine: &Machine, value: Value, most: usize) -> (Vec<String>, usize) {
        let lens = Lens::new(machine);
        let mut missing = entries(machine, value).into_iter().flat_map(|it| it.1).filter(|&entry| {
            let count = self.counts.entry(entry_key(machine, entry)).or_default();
            std::mem::replace(count, count.saturating_sub(1)) == 0
        });
        let described = missing.by_ref().take(most).map(|(element, value)| match value {
            Some(value) => format!("{} -> {}", lens.describe(element), lens.describe(value)),
            None => lens.describe(element),
        });
        let described: Vec<String> = described.collect();
        let count = described.len() + missing.count();
        (described, count)
    }
}
