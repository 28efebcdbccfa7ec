//! The natives that put visuals on the board and find them there. Most take the board's two dictionaries first.

use super::grid::{Grid, UNKNOWN};
use super::locator::{self, Cell};
use crate::vm::{Call, Fault, KeyKind, Native, Value};

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "cellAt" => cell_at,
        "candidates" => candidates,
        "collidersIn" => colliders,
        "append" => append,
        "withdraw" => withdraw,
        "includes" => |call| {
            let (visuals, visual) = (call.argument(0), call.argument(1));
            let is_plain = call.is_hashable(visual);
            Ok(if is_plain { call.heap.table_find(visuals, visual).is_some().into() } else { Value::DECLINED })
        },
        "restingCell" => resting_cell,
        "watch" => |call| {
            Grid::with(call, |grid, call| grid.place(call, call.argument(2)));
            Ok(Value::VOID)
        },
        "disturb" => |call| {
            Grid::with(call, |grid, call| call.argument(2).as_number().map(|cell| grid.disturb(cell as Cell)));
            Ok(Value::VOID)
        },
        "nextStirred" => |call| Ok(Grid::with(call, |grid, _| grid.stirred.pop()).unwrap_or(Value::NULL)),
        _ => return None,
    })
}

fn cell_at(call: &mut Call) -> Result<Value, Fault> {
    let [x, y] = [0, 1].map(|index| call.argument(index).as_float());
    Ok(match locator::cell_at(x, y) {
        Some(cell) => Value::number(cell as f64),
        None => call.heap.new_string(&format!("{}@{}", (x + 0.5).floor(), (y + 0.5).floor())),
    })
}

fn candidates(call: &mut Call) -> Result<Value, Fault> {
    let cell = call.argument(2).as_number();
    let mut found = Grid::with(call, |grid, _| [grid.on(UNKNOWN), cell.map_or(&[], |it| grid.on(it as Cell))].concat());
    found.sort_by_key(|&(turn, _)| turn);
    Ok(call.heap.new_list(&found.into_iter().map(|(_, visual)| visual).collect::<Vec<_>>()))
}

fn colliders(call: &mut Call) -> Result<Value, Fault> {
    let visual = call.argument(2);
    Ok(Grid::with(call, |grid, call| match grid.cell_of(call, visual) {
        cell if cell != UNKNOWN && grid.on(UNKNOWN).is_empty() => {
            let others = call.heap.new_list(&[]);
            grid.on(cell).iter().filter(|(_, it)| *it != visual).for_each(|&(_, it)| call.heap.list_push(others, it));
            others
        }
        _ => Value::DECLINED,
    }))
}

fn append(call: &mut Call) -> Result<Value, Fault> {
    let (visuals, visual) = (call.argument(0), call.argument(2));
    let is_new = call.heap.table_find(visuals, visual).is_none();
    if is_new {
        Grid::with(call, |grid, call| grid.add(call, visual));
        call.heap.table_add(visuals, visual, Value::TRUE, KeyKind::Hashed);
    }
    Ok(is_new.into())
}

fn withdraw(call: &mut Call) -> Result<Value, Fault> {
    let (visuals, visual) = (call.argument(0), call.argument(2));
    if let Some(position) = call.heap.table_find(visuals, visual) {
        Grid::with(call, |grid, _| grid.remove(visual));
        call.heap.table_remove(visuals, position);
    }
    Ok(Value::VOID)
}

fn resting_cell(call: &mut Call) -> Result<Value, Fault> {
    let visual = call.argument(2);
    let cell = Grid::with(call, |grid, call| grid.cell_of(call, visual));
    let is_off = call.is_hashable(visual) && call.heap.table_find(call.argument(0), visual).is_none();
    Ok(if is_off && cell != UNKNOWN { Value::number(cell as f64) } else { Value::NULL })
}
