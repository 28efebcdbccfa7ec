//! The order of the timers that fall due in one frame.
//!
//! On the official engine it follows from their names, and games depend on it without knowing: whether an enemy that
//! one timer adds is moved by another in that very frame. So each name has a turn, and those that share one go in the
//! order added.

use crate::vm::{Call, Fault, Native, Value};

const NAMED_TURNS: u32 = 16;

/// The official engine gives scheduled blocks and ticks any turn, by chance. In the middle, they are on their likelier
/// side of every named timer.
const UNNAMED_TURN: f64 = (NAMED_TURNS - 1) as f64 / 2.0;

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "turnAfter" => turn_after,
        "namesInTurn" => names_in_turn,
        _ => return None,
    })
}

fn turn_after(call: &mut Call) -> Result<Value, Fault> {
    let later = names(call).map(|name| turn_of(call, name)).filter(|turn| *turn > call.argument(1).as_float());
    Ok(later.reduce(f64::min).map_or(Value::NULL, Value::number))
}

fn names_in_turn(call: &mut Call) -> Result<Value, Fault> {
    let names: Vec<Value> = names(call).filter(|name| turn_of(call, *name) == call.argument(1).as_float()).collect();
    Ok(call.heap.new_list(&names))
}

fn names(call: &Call) -> impl Iterator<Item = Value> {
    call.heap.table(call.argument(0)).iter().map(|(name, _)| name)
}

fn turn_of(call: &Call, name: Value) -> f64 {
    let turn = |text: &str| text.encode_utf16().step_by(4).fold(0, |sum, unit| (sum + u32::from(unit)) % NAMED_TURNS);
    let named = call.heap.text(name).map(turn).or_else(|| Some(turn(&name.as_number()?.to_string())));
    named.map_or(UNNAMED_TURN, f64::from)
}
