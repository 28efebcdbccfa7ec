//! Learns which of the user's statements run. A run that isn't asked about pays nothing.

use rustc_hash::FxHashSet;

use super::Session;
use crate::bytecode::{Address, FunctionId};
use crate::program::FileId;
use crate::source::Span;
use crate::vm::{Driver, Machine, Point, Standing, Thrown, Value};

#[derive(Default)]
struct Reached(FxHashSet<Address>);

impl Driver for Reached {
    fn run(&mut self, machine: &mut Machine, function: FunctionId, registers: &[Value]) -> Result<Value, Thrown> {
        machine.start(function, registers);
        loop {
            match machine.watch_until(u64::MAX) {
                Standing::Ended(result) => return result,
                Standing::Paused if machine.point() == Some(Point::Statement) => _ = self.0.insert(machine.address()),
                Standing::Paused => {}
            }
        }
    }
}

impl Session {
    /// Does something, and answers too the statements that it reached.
    ///
    /// A method's `= expression` and a variable's first value count as statements, unless that value is a literal.
    pub fn covering<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (T, FxHashSet<(FileId, Span)>) {
        let (result, Reached(addresses)) = self.driven(Reached::default(), action);
        let statements = addresses.into_iter().flat_map(|address| self.machine.code.statements_at(address));
        (result, statements.map(|statement| (statement.file, statement.span)).collect())
    }
}
