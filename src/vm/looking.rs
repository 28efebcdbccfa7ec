//! What can be seen of a paused run: its point, its calls and its objects.

use super::trace::{self, TraceLine};
use super::{ClassId, Machine, Point, Value};
use crate::bytecode::{Address, Compiled, Instruction, Send};

/// A call in progress.
#[derive(Clone, Copy)]
pub struct Activation<'a> {
    pub compiled: &'a Compiled,
    /// The instruction that it is at.
    pub address: Address,
    pub registers: &'a [Value],
}

impl Activation<'_> {
    /// As a stack trace has it, unless it is the library's.
    pub fn line(&self, machine: &Machine) -> Option<TraceLine> {
        trace::line_at(self.address, &machine.program, &machine.code)
    }
}

impl Machine {
    /// The point at which the run is paused, if it is at one.
    #[inline]
    pub fn point(&self) -> Option<Point> {
        self.stack.point
    }

    /// What is being raised at this point.
    pub fn raised(&self) -> Option<Value> {
        self.stack.exception
    }

    /// At a return from a message, that message and its answer.
    pub fn answered(&self) -> Option<(Send, Value)> {
        match (self.stack.point?, self.code.instructions()[self.address() as usize]) {
            (Point::Return, Instruction::Send(send)) => {
                Some((send, self.stack.registers[self.stack.base + usize::from(send.to)]))
            }
            _ => None,
        }
    }

    /// How many calls are in progress.
    #[inline]
    pub fn depth(&self) -> usize {
        self.stack.frames.len()
    }

    /// The instruction that a paused run is at.
    #[inline]
    pub fn address(&self) -> Address {
        self.stack.next.saturating_sub(matches!(self.stack.point, Some(Point::Return | Point::Raise)).into())
    }

    /// The calls in progress, innermost first.
    pub fn activations(&self) -> impl Iterator<Item = Activation<'_>> {
        let running = (self.address(), &self.stack.registers[self.stack.base..]);
        let callers = self.stack.callers().map(|(next, registers)| (next.saturating_sub(1), registers));
        std::iter::once(running).chain(callers).filter(|_| self.is_running()).filter_map(|(address, registers)| {
            Some(Activation { compiled: self.code.compiled_at(address)?, address, registers })
        })
    }

    /// The object with an identity, if the world or the run reaches it.
    pub fn find(&self, identity: u32) -> Option<Value> {
        let held = self.stack.registers[..self.top()].iter().copied().chain(self.stack.exception);
        self.world.objects(held.collect()).find(|&object| self.world.heap.identity(object) == identity)
    }

    /// Bare slots, such as a cell or what a closure captures.
    pub fn new_array(&mut self, slots: &[Value]) -> Value {
        self.world.heap.allocate(ClassId::ARRAY, slots)
    }
}
