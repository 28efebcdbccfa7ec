//! Learns which of the user's statements run. A run that isn't asked about pays nothing.

use std::any::Any;

use rustc_hash::FxHashSet;

use super::Session;
use crate::bytecode::{Address, FunctionId};
use crate::program::FileId;
use crate::source::Span;
use crate::vm::{Attempts, Driver, Machine, Point, Standing, Thrown, Value};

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

    /// Does something sealed off from all but coverage, for work that tests would otherwise have done themselves.
    pub(super) fn sealed_but_covered<T>(
        &mut self,
        steps: u64,
        action: impl FnOnce(&mut Machine) -> T,
    ) -> (T, Attempts) {
        let machine = &mut self.machine;
        let coverage = machine.driver.take_if(|driver| (&**driver as &dyn Any).is::<Reached>());
        let seal = machine.seal(steps);
        machine.driver = coverage;
        let result = action(machine);
        let (coverage, attempts) = (machine.driver.take(), machine.unseal(seal));
        machine.driver = coverage.or(machine.driver.take());
        (result, attempts)
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::tests::load;
    use crate::vm::Budgets;

    #[test]
    fn it_tells_the_statements_that_ran_from_those_that_did_not() {
        let script = "object o { var n = 1 + 1 \n method n() = n \n method n(m) { n = m } \n method unused() = 7 \n\
            method go(list) { if (n > 9) { 8 } \n list.forEach { it => self.n(it) } \n try { return self.n() } catch e { 9 } } }\n\
            o.go([3])";
        let (mut session, file) = load(script, Budgets::default());
        let (result, reached) = session.covering(|session| session.evaluate(file, 1));
        let mut reached: Vec<&str> = reached.iter().map(|(_, span)| &script[span.range()]).collect();
        reached.sort_unstable();
        assert_eq!(result.unwrap().as_deref(), Some("3"));
        assert_eq!(
            reached,
            [
                "1 + 1",
                "if (n > 9) { 8 }",
                "list.forEach { it => self.n(it) }",
                "n",
                "n = m",
                "o.go([3])",
                "return self.n()",
                "self.n(it)",
                "try { return self.n() } catch e { 9 }"
            ]
        );
    }
}
