//! Stack traces: taken as bare addresses, and put into words only when someone reads them.

use super::exceptions::TRACE_SLOT;
use super::stack::Stack;
use super::{ClassId, Heap, Machine, Value};
use crate::bytecode::{Address, Code, Origin};
use crate::program::{Answerer, Entity, Program, Role};
use crate::source::Place;

/// A trace keeps this many of the innermost calls, so that making an exception costs little at any depth.
const INNERMOST: usize = 256;
/// And this many of the outermost, which say how it all began.
const OUTERMOST: usize = 16;

/// The instruction that each call was at, innermost first, with how many calls were left out after it.
#[derive(Debug, Default)]
pub struct Trace(Vec<Value>);

/// One of the user's own calls.
#[derive(Clone, Debug)]
pub struct TraceLine {
    /// Such as `aves.pepita.volar(km)`. It is empty for a statement of a script or of the prompt.
    pub context: String,
    /// Such as `pepita.volar(km)`.
    pub name: String,
    pub place: Place,
    /// How many calls were left out of the trace between this one and the next.
    pub omitted: usize,
}

impl Trace {
    pub(super) fn of(stack: &Stack) -> Self {
        let omitted = stack.frames.len().saturating_sub(INNERMOST + OUTERMOST);
        let mut addresses = stack.addresses().map(|address| Value::raw(0, address));
        let mut kept = Vec::with_capacity(stack.frames.len() + 1 - omitted);
        addresses.by_ref().take(INNERMOST).for_each(|address| kept.push(address));
        if let Some(last) = kept.last_mut() {
            *last = Value::raw(omitted as u32, last.payload());
        }
        if kept.len() == INNERMOST {
            kept.extend(addresses.skip(omitted));
        }
        Self(kept)
    }

    pub fn lines(&self, program: &Program, code: &Code) -> Vec<TraceLine> {
        let mut lines: Vec<TraceLine> = Vec::new();
        for call in &self.0 {
            lines.extend(line_at(call.payload(), program, code));
            if let Some(last) = lines.last_mut() {
                last.omitted += call.high() as usize;
            }
        }
        lines
    }
}

pub(super) fn line_at(address: Address, program: &Program, code: &Code) -> Option<TraceLine> {
    let compiled = code.compiled_at(address)?;
    let file = compiled.file.filter(|&file| program[file].role != Role::Library)?;
    let named = |module| program.nearest_name(module).to_owned();
    let (module, name) = match code.outermost(compiled.function) {
        Origin::Method { owner, tree, .. } => {
            (Some(*owner), format!("{}.{}", named(*owner), Answerer::Method(tree).signature()))
        }
        &(Origin::Field { class, slot } | Origin::Argument { class, slot }) => {
            (Some(code[class].module), format!("{}.{}", named(code[class].module), code[class].field_name(slot)?))
        }
        &Origin::Global { entity: Entity::Module(module), .. } => (Some(module), named(module)),
        &Origin::Global { entity: Entity::Global(global), .. } => (None, program[global].tree.name.symbol.to_string()),
        Origin::Test { tree, .. } => (None, format!("\"{}\"", tree.name.symbol)),
        Origin::Program { tree, .. } => (None, tree.name.symbol.to_string()),
        _ => (None, String::new()),
    };
    let package = module.map_or(program[file].package, |module| program[program.nearest_named(module)].scope.package);
    let context = match program[package].qualified_name.as_str() {
        package if package.is_empty() || name.is_empty() => name.clone(),
        package => format!("{package}.{name}"),
    };
    Some(TraceLine { context, name, place: code.place_at(program, address)?, omitted: 0 })
}

impl Heap {
    /// Where an exception was made.
    pub fn trace_of(&self, exception: Value, code: &Code) -> Trace {
        Trace(self.hidden_array(exception, TRACE_SLOT, code).to_vec())
    }
}

impl Machine {
    pub(super) fn take_trace(&mut self) -> Value {
        self.world.heap.allocate(ClassId::ARRAY, &Trace::of(&self.stack).0)
    }
}
