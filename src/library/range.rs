//! The arithmetic of ranges.

use super::arguments;
use crate::bytecode::rounding::to_five_decimals;
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Native, Value};

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "size" => |call| match Steps::of(call)? {
            Steps { step: 0.0, .. } => Err(Fault::evaluation(words!(
                "a range whose step is 0 has no size",
                "un rango que avanza de a 0 no tiene tamaño"
            ))),
            steps => Ok(Value::number(steps.count)),
        },
        "beyond" => |call| Steps::of(call).map(|steps| Value::number(steps.nth(steps.count))),
        "includes" => |call| {
            let (steps, wanted) = (Steps::of(call)?, call.argument(3).as_float());
            let index = ((wanted - steps.start) / steps.step).round();
            Ok(((0.0..steps.count).contains(&index) && steps.nth(index) == wanted).into())
        },
        "numbers" => numbers,
        _ => return None,
    })
}

struct Steps {
    start: f64,
    step: f64,
    count: f64,
}

impl Steps {
    /// From a native's first three arguments: start, end and step.
    fn of(call: &Call) -> Result<Self, Fault> {
        let number = |index| arguments::number(call, index, "Range");
        let (start, end, step) = (number(0)?, number(1)?, number(2)?);
        if !step.is_finite() || !start.is_finite() {
            let [start, step] = [0, 2].map(|index| arguments::shown(call, call.argument(index)));
            return Err(Fault::evaluation(words!(
                "a range can't count from {start} in steps of {step}",
                "un rango no puede contar desde {start} de a {step}"
            )));
        }
        if step == 0.0 {
            return Ok(Self { start, step, count: 0.0 });
        }
        // The division may land just on the wrong side of a whole number, so its nearest is tried.
        let steps = Self { start, step, count: ((end - start) / step).round() };
        let overshoots = (steps.nth(steps.count) - end) * step > 0.0;
        Ok(Self { count: (steps.count + f64::from(!overshoots)).max(0.0), ..steps })
    }

    fn nth(&self, index: f64) -> f64 {
        to_five_decimals(self.start + index * self.step)
    }
}

fn numbers(call: &mut Call) -> Result<Value, Fault> {
    let steps = Steps::of(call)?;
    let count = steps.count as usize;
    call.heap.reserve(count.saturating_mul(size_of::<Value>()))?;
    Ok(call.heap.new_list_with(count, |index| Value::number(steps.nth(index as f64))))
}
