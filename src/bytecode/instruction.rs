//! The instructions of the register machine.

use super::number::{Divisor, Factor, Fraction, Units};
use super::{ClassId, FunctionId, GlobalSlot, RefusalId, SelectorId, StringId, Value};
use crate::program::ModuleId;

/// A place in the running function's window of the stack. Register 0 is the receiver, and the arguments follow.
pub type Register = u16;

/// A place inside an object.
pub type Slot = u16;

/// A place in the one list of instructions that all functions share.
pub type Address = u32;

/// One step.
///
/// Every operator is a message, so those marked *shortcut* are followed by the instructions that send it. A shortcut
/// that can answer by itself, as for two numbers, skips them; otherwise it does nothing.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Instruction {
    Move { to: Register, from: Register },
    Load { to: Register, value: Value },
    LoadString { to: Register, string: StringId },

    /// Runs the global's initializer first, if it is still pending.
    GetGlobal { to: Register, global: GlobalSlot },
    /// The global if it has its value, else a pending value with this initializer.
    PeekGlobal { to: Register, global: GlobalSlot, otherwise: FunctionId },
    SetGlobal { from: Register, global: GlobalSlot },

    /// Reads a captured value or a cell.
    GetSlot { to: Register, object: Register, slot: Slot },
    SetSlot { object: Register, slot: Slot, from: Register },
    /// Runs the field's initializer first, if it is still pending.
    GetField { to: Register, object: Register, slot: Slot },
    /// As `SetSlot`, but a trace shows it.
    SetField { object: Register, slot: Slot, from: Register },

    /// Makes an object, a closure or a cell whose slots are consecutive registers.
    New { to: Register, from: Register, count: u16, class: ClassId },
    /// Adds consecutive registers to a list.
    Append { list: Register, from: Register, count: u16 },
    /// Takes the stack trace for an exception that is being made.
    TakeTrace { to: Register },

    /// *Shortcuts* that skip one instruction.
    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },
    Remainder { to: Register, a: Register, b: Register },
    Less { to: Register, a: Register, b: Register },
    LessOrEqual { to: Register, a: Register, b: Register },
    Equal { to: Register, a: Register, b: Register, expected: bool },
    Not { to: Register, a: Register },
    /// The second operand of `&&` or `||`, once the first is a boolean that didn't decide.
    Second { to: Register, a: Register, b: Register },
    /// `get`, for a list's index or a dictionary's hashed key.
    Get { to: Register, collection: Register, key: Register },
    /// `add`, for a list.
    Push { to: Register, list: Register, element: Register },
    /// `put`, for a number, a string or a hashed key that a dictionary has.
    Put { to: Register, dictionary: Register, key: Register, value: Register },
    /// Calls a closure, with the operands of the `Send` that follows.
    Apply(Send),
    /// Calls the method that the `Send` that follows is known to find, once that is compiled.
    Call(Send<FunctionId>),

    /// *Shortcuts* that skip two instructions.
    AddNumber { to: Register, a: Register, units: Units },
    MultiplyWhole { to: Register, a: Register, factor: i32 },
    RemainderWhole { to: Register, a: Register, divisor: Divisor },
    JumpIfLess { a: Register, b: Register, target: Address },
    JumpIfLessOrEqual { a: Register, b: Register, target: Address },
    JumpIfEqual { expected: bool, a: Register, b: Register, target: Address },

    /// *Shortcuts* that skip three instructions.
    /// A product or a quotient by a literal, unless the number is negative or large, or the result is near a tie.
    Scale { to: Register, a: Register, factor: Factor },
    JumpIfLessThanNumber { expected: bool, a: Register, target: Address, number: Value },
    JumpIfGreaterThanNumber { expected: bool, a: Register, target: Address, number: Value },
    JumpIfEqualToNumber { expected: bool, a: Register, target: Address, number: Value },

    /// A *shortcut* that skips six: `(a * 31) % 200`, as in a hash, whose product is often too large to be fast.
    RemainderOfProduct { to: Register, a: Register, divisor: u16, fraction: Fraction },

    Jump { target: Address },
    /// A jump backwards, where the budgets are checked.
    Loop { target: Address },
    /// Turns a value into the three registers of a loop's state, or jumps if the machine can't go over it.
    StartLoop { iteration: Iteration, state: Register, target: Address },
    /// Jumps back with a loop's next element, if there is one.
    Next { to: Register, state: Register, target: Address },
    /// Raises an error unless the condition is a boolean.
    JumpIf { expected: bool, condition: Register, target: Address },
    JumpIfSame { expected: bool, a: Register, target: Address, value: Value },
    /// `getOrElse`, for a hashed key that a dictionary has. It jumps past making the block, and past the send.
    /// If the block is a small whole number, as in a tally, it also answers that for a number or a string that is absent.
    JumpIfFound { to: Register, dictionary: Register, key: Register, target: Address, otherwise: Option<u16> },
    JumpUnlessInstance { a: Register, module: ModuleId, target: Address },
    /// Remembers where to go on after a `then always`.
    LoadAddress { to: Register, target: Address },
    JumpToAddress { from: Register },

    Send(Send),
    Return { from: Register },
    ReturnConstant { value: Value },
    Throw { from: Register },
    /// Raises the error that the compiler found in this code.
    Refuse { refusal: RefusalId },
    /// Where the outermost call returns to.
    Halt,
}

/// What a loop stands for.
#[derive(Clone, Copy, Debug)]
pub enum Iteration {
    Times,
    ForEach,
    /// The library's `inline.each`.
    Elements,
}

/// The operands of a message.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Send<Selector: Copy = SelectorId> {
    /// Whether answering nothing is an error.
    pub needs_value: bool,
    pub to: Register,
    pub receiver: Register,
    /// The first argument. The others are in place already, from `base + 2` on.
    pub argument: Register,
    /// The register that becomes the method's register 0.
    pub base: Register,
    pub arity: u16,
    pub selector: Selector,
}

/// The most instructions that a shortcut skips.
pub const MOST_SKIPPED: usize = 6;

const _: () = assert!(size_of::<Instruction>() == 16);

impl Instruction {
    /// Where it may jump to.
    pub(super) fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::JumpIfLess { target, .. }
            | Self::JumpIfLessOrEqual { target, .. }
            | Self::JumpIfEqual { target, .. }
            | Self::JumpIfLessThanNumber { target, .. }
            | Self::JumpIfGreaterThanNumber { target, .. }
            | Self::JumpIfEqualToNumber { target, .. }
            | Self::Jump { target }
            | Self::Loop { target }
            | Self::StartLoop { target, .. }
            | Self::Next { target, .. }
            | Self::JumpIf { target, .. }
            | Self::JumpIfSame { target, .. }
            | Self::JumpIfFound { target, .. }
            | Self::JumpUnlessInstance { target, .. }
            | Self::LoadAddress { target, .. } => Some(target),
            _ => None,
        }
    }
}
