//! Collects a function's instructions, and hands out its registers and labels.

use crate::bytecode::function::{Assembly, Handler};
use crate::bytecode::{Address, Instruction, Names, Register, Statement};
use crate::program::FileId;
use crate::source::Span;

/// A round number, a little short of all that an instruction can name.
const MAX_REGISTERS: usize = 65_000;

/// Registers are handed out and taken back like a stack.
#[derive(Default)]
pub struct Assembler {
    /// The code that the next instructions come from.
    pub span: Span,
    /// How many of the user's blocks that are compiled as loops are around them.
    pub loops: u16,
    pub names: Names,
    instructions: Vec<Instruction>,
    spans: Vec<Span>,
    statements: Vec<Statement>,
    handlers: Vec<Handler>,
    labels: Vec<Address>,
    in_use: usize,
    most_in_use: usize,
}

/// A place to jump to. Until the function is finished, an instruction's target is one of these.
pub type Label = Address;

/// How many registers were in use at some point.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Assembler {
    pub fn emit(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
        self.spans.push(self.span);
    }

    pub fn here(&self) -> Address {
        self.instructions.len() as Address
    }

    /// Says that the next instruction starts one of the user's statements, and answers its address.
    pub fn start_statement(&mut self, file: FileId, span: Span) -> Address {
        self.statements.push(Statement { address: self.here(), file, span, loops: self.loops });
        self.here()
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.here();
    }

    /// Sends to the next instruction whatever is raised in a range.
    pub fn handle(&mut self, range: std::ops::Range<Address>, exception: Register) {
        self.handlers.push(Handler { range, target: self.here(), exception });
    }

    /// The first of some consecutive registers. Past the last one they wrap, and the function is too large.
    pub fn reserve(&mut self, count: usize) -> Register {
        let first = self.in_use;
        self.in_use += count;
        self.most_in_use = self.most_in_use.max(self.in_use);
        first as Register
    }

    pub fn is_last_reserved(&self, register: Register) -> bool {
        usize::from(register) + 1 == self.in_use
    }

    pub fn mark(&self) -> Mark {
        Mark(self.in_use)
    }

    /// Frees the registers reserved since the mark.
    pub fn release(&mut self, mark: Mark) {
        self.in_use = mark.0;
    }

    pub fn is_too_large(&self) -> bool {
        self.most_in_use > MAX_REGISTERS
    }

    pub fn finish(self, file: Option<FileId>, is_provisional: bool) -> Assembly {
        let Self { mut instructions, spans, statements, names, handlers, labels, most_in_use: registers, .. } = self;
        for target in instructions.iter_mut().filter_map(Instruction::target_mut) {
            *target = labels[*target as usize];
        }
        Assembly { instructions, spans, statements, names, handlers, registers, file, is_provisional }
    }
}
