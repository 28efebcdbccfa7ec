//! The user's calls that are in progress in a paused run, with what each one can name. Looking runs nothing.

use indexmap::IndexMap;

use crate::bytecode::{Access, Binding, Holder, Origin, Slot};
use crate::engine::Lens;
use crate::program::{Entity, FileId};
use crate::source::{Place, Symbol};
use crate::vm::{Activation, Machine, Point, Value};

/// A call, as data that outlives the world.
#[derive(Clone, Debug)]
pub struct Call {
    /// The definition that it runs, such as `pepita.volar(km)`. It is empty for a statement of a script or an entry.
    pub name: String,
    /// For a method, the message as it was sent, such as `pepita.volar(3)`.
    pub message: Option<String>,
    /// It is a block that is written in that definition.
    pub is_block: bool,
    pub place: Place,
}

/// What the code of a call can name. Its values are good until code runs on this world.
pub struct Variables {
    pub file: FileId,
    pub offset: u32,
    pub receiver: Option<Value>,
    /// In the order of their declarations.
    pub locals: IndexMap<Symbol, Value>,
    /// The fields of the objects around an object literal.
    pub outer_fields: Vec<(Symbol, Value, Slot)>,
}

fn users(machine: &Machine) -> impl Iterator<Item = Activation<'_>> {
    machine.activations().filter(|activation| machine.code.is_users(activation.address))
}

/// How many of the user's calls are in progress.
pub fn count(machine: &Machine) -> usize {
    users(machine).count()
}

/// Those from an index on, innermost first.
pub fn calls(machine: &Machine, first: usize) -> impl Iterator<Item = Call> {
    users(machine).enumerate().skip(first).filter_map(|(index, activation)| {
        let (lens, origin) = (Lens::new(machine), &machine.code[activation.compiled.function].origin);
        let message = match origin {
            Origin::Method { tree, .. } => {
                let described = activation.registers[..=tree.parameters.len()].iter().map(|&it| lens.describe(it));
                let described: Vec<String> = described.collect();
                Some(format!("{}.{}({})", described[0], tree.name.symbol, described[1..].join(", ")))
            }
            _ => None,
        };
        let (name, is_block) = (activation.line(machine)?.name, matches!(origin, Origin::Closure { .. }));
        Some(Call { name, message, is_block, place: place_of(machine, activation, index == 0)? })
    })
}

fn place_of(machine: &Machine, activation: Activation, is_innermost: bool) -> Option<Place> {
    let is_ahead = is_innermost && machine.point() == Some(Point::Statement);
    match machine.code.statements_at(activation.address).last().filter(|_| is_ahead) {
        Some(statement) => Some(machine.program.place(statement.file, statement.span)),
        None => machine.code.place_at(&machine.program, activation.address),
    }
}

/// Those of the call with an index, from the innermost.
pub fn variables(machine: &Machine, index: usize) -> Option<Variables> {
    let mut outwards = users(machine).skip(index);
    let activation = outwards.next()?;
    let mut found = Variables::of(machine, activation)?;
    found.offset = place_of(machine, activation, index == 0)?.span.start;
    // A block holds only what it mentions. The rest is in the call that made it, if that is still in progress.
    let mut function = activation.compiled.function;
    while let Origin::Closure { outer, .. } = machine.code[function].origin {
        function = outer;
        let makers = outwards.by_ref().filter(|it| it.compiled.function == outer);
        let mut makers = makers.filter_map(|it| Variables::of(machine, it));
        if let Some(maker) = makers.find(|it| found.receiver.is_none() || it.receiver == found.receiver) {
            let resolution = machine.program.resolution_at(found.file, found.offset);
            let is_in_sight = |name| resolution.locals_at(found.offset).any(|local| local.name.symbol == name);
            let around = maker.locals.into_iter().filter(|&(name, _)| is_in_sight(name));
            found.locals = around.chain(found.locals).collect();
            found.receiver = found.receiver.or(maker.receiver);
        }
    }
    if let Origin::Method { class, .. } | Origin::Field { class, .. } = machine.code[function].origin {
        found.receiver = found.receiver.or_else(|| machine.peek_global(Entity::Module(machine.code[class].module)));
    }
    Some(found)
}

impl Variables {
    /// Those that a call holds itself, be it the library's.
    pub fn of(machine: &Machine, Activation { compiled, address, registers }: Activation) -> Option<Self> {
        let heap = &machine.world().heap;
        let held = |holder| match holder {
            Holder::Register(register) => Some(registers[usize::from(register)]),
            Holder::Captured(slot) => heap.field(registers[0], slot),
        };
        let receiver = compiled.names.this.and_then(held).filter(|&it| it != Value::NULL);
        let mut found =
            Self { file: compiled.file?, offset: 0, receiver, locals: IndexMap::new(), outer_fields: Vec::new() };
        for (name, Binding { holder, access, .. }) in compiled.names.at(address - compiled.start) {
            let Some(held) = held(holder) else { continue };
            match access {
                Access::Direct => _ = found.locals.insert(name, held),
                Access::Cell => found.locals.extend(heap.field(held, 0).map(|value| (name, value))),
                Access::Field(slot) => found.outer_fields.push((name, held, slot)),
            }
        }
        found.receiver = receiver.or(found.outer_fields.first().map(|&(_, object, _)| object));
        Some(found)
    }
}
