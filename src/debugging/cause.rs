//! Tells what began the calls in progress: an entry, a test, or what a game was answering to.

use super::calls::Variables;
use crate::bytecode::Origin;
use crate::engine::Lens;
use crate::program::Role;
use crate::source::Symbol;
use crate::vm::{Activation, ClassId, Machine, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// With its text.
    Entry(String),
    Test(String),
    Program(String),
    /// With its code, such as `ArrowUp`.
    Key(String),
    Release(String),
    HeldKey,
    /// With its name, if that is a string.
    Timer(Option<String>),
    Collision,
    /// The board was asking how things look.
    Drawing,
}

impl Cause {
    pub fn is_of_game(&self) -> bool {
        !matches!(self, Self::Entry(_) | Self::Test(_) | Self::Program(_))
    }
}

pub fn of(machine: &Machine) -> Option<Cause> {
    let activations: Vec<Activation> = machine.activations().collect();
    let (program, mut cause) = (&machine.program, None);
    for &activation in activations.iter().rev() {
        let Some(file) = activation.compiled.file else { continue };
        match (&machine.code[activation.compiled.function].origin, program[file].role) {
            (Origin::Method { owner, tree, .. }, Role::Library) => {
                let found = in_game(machine, activation, &program[*owner].name()?, &tree.name.symbol);
                cause = found.or(cause);
            }
            (_, Role::Library) => {}
            _ if cause.is_some() => break,
            (Origin::Statement { .. } | Origin::Global { .. }, Role::Entry) => {
                return Some(Cause::Entry(program.source(file).text.trim().to_owned()));
            }
            (Origin::Test { tree, .. }, _) => return Some(Cause::Test(tree.name.symbol.to_string())),
            (Origin::Program { tree, .. }, _) => return Some(Cause::Program(tree.name.symbol.to_string())),
            _ => break,
        }
    }
    cause
}

/// It reads the locals of the methods in `library/game` that run a frame's handlers.
fn in_game(machine: &Machine, activation: Activation, owner: &str, method: &str) -> Option<Cause> {
    let (heap, lens) = (&machine.world().heap, Lens::new(machine));
    let local = |name| Variables::of(machine, activation)?.locals.get(&Symbol::new(name)).copied();
    let text = |value: Value| heap.text(value).map(str::to_owned);
    match (owner, method) {
        ("frames", "scene") => Some(Cause::Drawing),
        ("timers", "runAll") => {
            let name = local("name")?;
            let is_of_key = machine.program[lens.module_of(name)].name().is_some_and(|it| it == "Repetition");
            Some(if is_of_key { Cause::HeldKey } else { Cause::Timer(text(name)) })
        }
        ("handlers", "runAll") => match local("key").filter(|key| key.is(ClassId::LIST)).map(|key| heap.list(key)) {
            Some(&[event, code]) if heap.text(event) == Some("keypress") => text(code).map(Cause::Key),
            Some(&[_, code]) => text(code).map(Cause::Release),
            _ => Some(Cause::Collision),
        },
        _ => None,
    }
}
