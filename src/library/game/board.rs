//! Finds the visuals on a cell. Each collision handler asks at every frame, so visuals that keep their position in a
//! plain field are ruled out here, without sending them anything.

use std::sync::LazyLock;

use crate::bytecode::Slot;
use crate::source::Symbol;
use crate::vm::{Call, ClassId, Fault, Native, Value};

static POSITION: LazyLock<Symbol> = LazyLock::new(|| Symbol::new("position"));
static COORDINATES: LazyLock<[Symbol; 2]> = LazyLock::new(|| ["x", "y"].map(Symbol::new));

/// Two coordinates under this fit in one exact number.
const FARTHEST: f64 = (1 << 24) as f64;

pub(in crate::library) fn native(message: &str) -> Option<Native> {
    Some(match message {
        "cellAt" => cell_at,
        "candidates" => candidates,
        "append" => append,
        "withdraw" => withdraw,
        _ => return None,
    })
}

fn cell_at(call: &mut Call) -> Result<Value, Fault> {
    let [x, y] = [0, 1].map(|index| call.argument(index).as_float());
    Ok(match near_cell(x, y) {
        Some(cell) => Value::number(cell),
        None => call.heap.new_string(&format!("{}@{}", (x + 0.5).floor(), (y + 0.5).floor())),
    })
}

fn near_cell(x: f64, y: f64) -> Option<f64> {
    // Made positive first, so that the cast rounds down.
    let index = |coordinate: f64| f64::from((coordinate + (FARTHEST + 0.5)) as u32);
    (x.abs() < FARTHEST && y.abs() < FARTHEST).then(|| index(x) * 4.0 * FARTHEST + index(y))
}

fn candidates(call: &mut Call) -> Result<Value, Fault> {
    let (visuals, fields) = (call.heap.list(call.argument(0)), call.heap.list(call.argument(1)));
    let wanted = call.argument(2).as_float();
    let mut kinds: Vec<(ClassId, [Option<Slot>; 2])> = Vec::new();
    let mut plain_cell = |visual: Value, field: Value| {
        let position = call.heap.field(visual, field.as_number()? as Slot)?;
        let known = kinds.iter().find(|(class, _)| position.is(*class)).map(|(_, slots)| *slots);
        let [x, y] = known.unwrap_or_else(|| {
            let slots = COORDINATES.map(|name| call.getter_slot(position, name));
            kinds.push((position.class(), slots));
            slots
        });
        near_cell(call.heap.field(position, x?)?.as_float(), call.heap.field(position, y?)?.as_float())
    };
    let may_be_there =
        |&(&visual, &field): &(&Value, &Value)| plain_cell(visual, field).is_none_or(|cell| cell == wanted);
    let found: Vec<Value> = visuals.iter().zip(fields).filter(may_be_there).map(|(visual, _)| *visual).collect();
    let looked_at = visuals.len();
    call.heap.spend(looked_at);
    Ok(call.heap.new_list(&found))
}

fn append(call: &mut Call) -> Result<Value, Fault> {
    let (is_new, visual) = (index_of_visual(call).is_none(), call.argument(2));
    if is_new {
        let field = call.getter_slot(visual, *POSITION).map_or(Value::NULL, |slot| Value::count(slot.into()));
        call.heap.list_push(call.argument(0), visual);
        call.heap.list_push(call.argument(1), field);
    }
    Ok(is_new.into())
}

fn withdraw(call: &mut Call) -> Result<Value, Fault> {
    if let Some(index) = index_of_visual(call) {
        call.heap.list_remove(call.argument(0), index);
        call.heap.list_remove(call.argument(1), index);
    }
    Ok(Value::VOID)
}

fn index_of_visual(call: &mut Call) -> Option<usize> {
    call.heap.spend(call.heap.list_length(call.argument(0)));
    call.heap.list(call.argument(0)).iter().position(|visual| *visual == call.argument(2))
}
