//! The registers and the frames of the calls in progress.

use super::{Point, Value};
use crate::bytecode::{Address, HALT, Register};

/// The most calls in progress at once. One more raises a `StackOverflowException`.
pub const MAX_CALL_DEPTH: usize = 50_000;

/// Every register that an instruction can name and the few that a native may read past it, so that indexing needs no check.
pub type Window = [Value; WINDOW];
pub const WINDOW: usize = Register::MAX as usize + 8;

/// How far up the stack a window may start before the stack has to grow.
const FIRST_HEADROOM: usize = 1024;

pub struct Stack {
    /// Only those that a function has used are ever touched. Each holds a value that the collector can follow.
    pub registers: Vec<Value>,
    /// For each call in progress, how to go back to its caller.
    pub frames: Vec<Frame>,
    /// The next instruction.
    pub next: Address,
    /// Where the running function's window starts.
    pub base: usize,
    /// Whether a run has started and has not ended.
    pub is_running: bool,
    /// The point at which a watched run is paused.
    pub point: Option<Point>,
    /// What it is raising there.
    pub exception: Option<Value>,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub next: Address,
    /// How far above the caller's the window is.
    pub offset: Register,
    /// The caller's register for the result.
    pub to: Register,
}

impl Stack {
    pub fn new() -> Self {
        let registers = bytemuck::zeroed_vec(WINDOW + FIRST_HEADROOM);
        // The outermost frame belongs to the engine and doesn't count.
        let frames = Vec::with_capacity(MAX_CALL_DEPTH + 1);
        Self { registers, frames, next: HALT, base: 0, is_running: false, point: None, exception: None }
    }

    /// A copy of what is in use, which is the registers below `top`. It can only be [restored](Self::restore).
    pub fn copy(&self, top: usize) -> Self {
        Self { registers: self.registers[..top].to_vec(), frames: self.frames.clone(), ..*self }
    }

    /// The registers must have been cleared.
    pub fn restore(&mut self, copy: &Self) {
        self.grow_for(copy.base);
        let (mut registers, mut frames) = (std::mem::take(&mut self.registers), std::mem::take(&mut self.frames));
        registers[..copy.registers.len()].copy_from_slice(&copy.registers);
        // The limit of depth is the capacity, so the vector has to stay the same one.
        frames.clear();
        frames.extend_from_slice(&copy.frames);
        *self = Self { registers, frames, ..*copy };
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.registers[..]) + size_of_val(&self.frames[..])
    }

    pub fn end(&mut self) {
        (self.is_running, self.point, self.exception) = (false, None, None);
    }

    pub fn start(&mut self, registers: &[Value], address: Address) {
        self.registers[..registers.len()].copy_from_slice(registers);
        self.frames.clear();
        self.frames.push(Frame { next: HALT, offset: 0, to: 0 });
        self.end();
        (self.next, self.base, self.is_running) = (address, 0, true);
    }

    pub fn register(&mut self, register: Register) -> &mut Value {
        &mut self.registers[self.base + usize::from(register)]
    }

    /// Goes back to the caller of the running function, with no result.
    pub fn leave(&mut self) {
        let frame = self.frames.pop().unwrap_or(Frame { next: HALT, offset: 0, to: 0 });
        (self.next, self.base) = (frame.next, self.base - usize::from(frame.offset));
    }

    /// For each caller, innermost first, its next instruction and its window.
    pub fn callers(&self) -> impl Iterator<Item = (Address, &[Value])> {
        self.frames.iter().rev().scan(self.base, |base, frame| {
            *base -= usize::from(frame.offset);
            Some((frame.next, &self.registers[*base..]))
        })
    }

    /// Makes room for a window that starts here.
    pub fn grow_for(&mut self, base: usize) {
        if self.registers.len() < base + WINDOW {
            self.registers.resize(base + base / 2 + WINDOW, Value::BLANK);
        }
    }

    /// Forgets what was left from this register on, and gives back the room that a deep recursion took.
    pub fn clear_from(&mut self, top: usize, largest_function: usize) {
        let touched = self.registers.len() - WINDOW + largest_function;
        self.registers.truncate(WINDOW + FIRST_HEADROOM.max(2 * top));
        let touched = touched.min(self.registers.len());
        self.registers[top.min(touched)..touched].fill(Value::BLANK);
    }

    /// The instruction that each call in progress is at, innermost first.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        let callers = self.frames.iter().skip(1).rev().map(|frame| frame.next);
        std::iter::once(self.next).chain(callers).map(|next| next.saturating_sub(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_deep_recursion_left_outlives_the_shrinking() {
        let mut stack = Stack::new();
        stack.grow_for(20_000);
        stack.registers[..20_010].fill(Value::TRUE);
        stack.clear_from(5, 10);
        assert_eq!(stack.registers.len(), WINDOW + FIRST_HEADROOM);
        assert_eq!(stack.registers.iter().filter(|&&value| value == Value::TRUE).count(), 5);
    }
}
