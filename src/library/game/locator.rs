//! Reads a visual's cell from its fields, without sending it anything, when its `position()` is plain enough.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::bytecode::Slot;
use crate::program::{Answerer, Definition, Entity};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind, MethodBody, Statement};
use crate::vm::{Call, ClassId, Value};

static POSITION: LazyLock<Symbol> = LazyLock::new(|| Symbol::new("position"));
static COORDINATES: LazyLock<[Symbol; 2]> = LazyLock::new(|| ["x", "y"].map(Symbol::new));

/// Two coordinates under this fit in one exact number.
const FARTHEST: f64 = (1 << 24) as f64;

/// A number for all the coordinates that round to the same place.
pub type Cell = u64;

pub fn cell_at(x: f64, y: f64) -> Option<Cell> {
    // Made positive first, so that the cast rounds down.
    let index = |coordinate: f64| Cell::from((coordinate + (FARTHEST + 0.5)) as u32);
    (x.abs() < FARTHEST && y.abs() < FARTHEST).then(|| index(x) * 4 * FARTHEST as Cell + index(y))
}

/// What is known of each class that has been met.
#[derive(Clone, Default)]
pub struct Locator {
    visuals: FxHashMap<ClassId, Option<Method>>,
    positions: FxHashMap<ClassId, Option<[Slot; 2]>>,
}

/// All that a `position()` does.
#[derive(Clone, Copy)]
enum Method {
    Reads(Slot),
    /// It answers `game.at` of two of these.
    Makes([Coordinate; 2]),
}

#[derive(Clone, Copy)]
enum Coordinate {
    Field(Slot),
    Literal(Value),
}

impl Locator {
    /// A visual's cell if its fields tell, and the position whose fields that depends on if they may change.
    pub fn locate(&mut self, call: &Call, visual: Value) -> (Option<Cell>, Option<Value>) {
        let cell_of = |[x, y]: [Option<Value>; 2]| cell_at(x?.as_float(), y?.as_float());
        let position = match *self.visuals.entry(visual.class()).or_insert_with(|| method_of(call, visual)) {
            Some(Method::Reads(slot)) if let Some(position) = call.heap.field(visual, slot) => position,
            Some(Method::Makes(coordinates)) => {
                let read = |coordinate| match coordinate {
                    Coordinate::Field(slot) => call.heap.field(visual, slot),
                    Coordinate::Literal(number) => Some(number),
                };
                return (cell_of(coordinates.map(read)), None);
            }
            _ => return (None, None),
        };
        let slots = || Some([call.getter_slot(position, COORDINATES[0])?, call.getter_slot(position, COORDINATES[1])?]);
        let Some(slots) = *self.positions.entry(position.class()).or_insert_with(slots) else { return (None, None) };
        let cell = cell_of(slots.map(|slot| call.heap.field(position, slot)));
        let is_fixed = cell.is_some() && call.class_of(position).fields.values().all(|field| field.is_const);
        (cell, (!is_fixed).then_some(position))
    }
}

fn method_of(call: &Call, visual: Value) -> Option<Method> {
    call.getter_slot(visual, *POSITION).map(Method::Reads).or_else(|| coordinates_of(call, visual).map(Method::Makes))
}

/// The `x` and the `y` of `method position() = game.at(x, y)`.
fn coordinates_of(call: &Call, visual: Value) -> Option<[Coordinate; 2]> {
    let (program, class) = (call.program(), call.class_of(visual));
    let (owner, answerer) = program.find_answerer(&program[class.module].linearization, *POSITION, 0)?;
    let Answerer::Method(method) = answerer else { return None };
    let answer = match &method.body {
        MethodBody::Expression(answer) => answer,
        MethodBody::Block(block) if let [Statement::Return(exit)] = block.statements.as_slice() => {
            exit.value.as_ref()?
        }
        _ => return None,
    };
    let ExprKind::Send(send) = &answer.kind else { return None };
    let names = program.resolution_at(program[owner].scope.file, answer.span.start);
    let coordinate = |expression: &Expr| match expression.kind {
        ExprKind::Number(number) => Some(Coordinate::Literal(Value::number(number))),
        _ => {
            let name = names.reference_in(expression)?;
            let is_own = matches!(name.definition, Some(Definition::Field(_))) && name.holder == Some(owner);
            class.slot_of(name.symbol()).filter(|_| is_own).map(Coordinate::Field)
        }
    };
    let is_game = names.reference_in(&send.receiver)?.entity()? == Entity::Module(program.library_module("game")?);
    match send.arguments.as_slice() {
        [x, y] if is_game && send.message.symbol == "at" => Some([coordinate(x)?, coordinate(y)?]),
        _ => None,
    }
}
