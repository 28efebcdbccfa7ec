//! Functions: each piece of code that runs in a frame of its own.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::instruction::MOST_SKIPPED;
use super::{Address, ClassId, Code, FunctionId, GlobalSlot, HALT, Instruction, Register, SelectorId, Slot};
use super::{Captures, Names, Statement, compile};
use crate::program::{Entity, FileId, ModuleId, Program, Scope};
use crate::source::{Place, Span};
use crate::syntax::tree;

#[derive(Debug)]
pub struct Function {
    pub origin: Origin,
    /// It has a name that meant nothing, and that the prompt may yet define.
    is_provisional: bool,
}

/// What a function is compiled from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A method that `owner` declares, as instances of `class` run it.
    Method {
        class: ClassId,
        owner: ModuleId,
        tree: Arc<tree::Method>,
    },
    Closure {
        scope: Scope,
        tree: Arc<tree::Closure>,
        span: Span,
        captures: Rc<Captures>,
        outer: FunctionId,
    },
    /// The initializer of a field.
    Field {
        class: ClassId,
        slot: Slot,
    },
    /// An argument of a `new` in a global's initializer. It waits like a field's, so that globals can name each other.
    Argument {
        class: ClassId,
        slot: Slot,
    },
    /// What makes a named object, or the initializer of a global.
    Global {
        entity: Entity,
        slot: GlobalSlot,
    },
    Test {
        scope: Scope,
        describe: Option<ModuleId>,
        tree: Arc<tree::Test>,
    },
    Program {
        scope: Scope,
        tree: Arc<tree::Program>,
    },
    /// A statement of a script or of the prompt.
    Statement {
        scope: Scope,
        tree: Arc<tree::Statement>,
    },
    /// A statement that is evaluated as if it were inside a paused call.
    Probe {
        scope: Scope,
        tree: Arc<tree::Statement>,
        captures: Rc<Captures>,
    },
    /// Sends its arguments one message, on behalf of the engine.
    Sender(SelectorId),
}

/// What a call needs to know of a function.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub address: Address,
    /// The number of arguments with which it can be entered directly. None fits while it is uncompiled or variadic.
    pub arity: u32,
}

impl Entry {
    const UNCOMPILED: Self = Self { address: HALT, arity: u32::MAX };
}

/// A function's instructions.
#[derive(Debug)]
pub struct Compiled {
    pub function: FunctionId,
    pub file: Option<FileId>,
    pub start: Address,
    pub registers: usize,
    /// Inner ones come before those around them.
    pub handlers: Vec<Handler>,
    pub names: Names,
}

/// Where an exception goes when it is raised in a range of instructions.
#[derive(Debug)]
pub struct Handler {
    pub range: Range<Address>,
    pub target: Address,
    pub exception: Register,
}

/// What the compiler hands over, with addresses that count from the function's start.
pub(super) struct Assembly {
    pub instructions: Vec<Instruction>,
    pub spans: Vec<Span>,
    pub statements: Vec<Statement>,
    pub names: Names,
    pub handlers: Vec<Handler>,
    pub registers: usize,
    pub file: Option<FileId>,
    pub is_provisional: bool,
}

impl Origin {
    pub fn parameters(&self) -> &[tree::Parameter] {
        match self {
            Self::Method { tree, .. } => &tree.parameters,
            Self::Closure { tree, .. } => &tree.parameters,
            _ => &[],
        }
    }

    /// A closure as it was written.
    pub fn closure_source<'p>(&self, program: &'p Program) -> Option<&'p str> {
        let Self::Closure { scope, span, .. } = self else { return None };
        Some(program.source(scope.file).slice(*span))
    }
}

impl Code {
    pub fn declare(&mut self, origin: Origin) -> FunctionId {
        self.functions.push(Function { origin, is_provisional: false });
        self.entries.push(Entry::UNCOMPILED);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// A function that sends this message to its register 0.
    pub fn sender(&mut self, selector: SelectorId) -> FunctionId {
        let sender = self.senders.get(&selector).copied().unwrap_or_else(|| self.declare(Origin::Sender(selector)));
        *self.senders.entry(selector).or_insert(sender)
    }

    /// Where a function starts. It is compiled if it wasn't yet.
    pub fn address_of(&mut self, program: &Program, function: FunctionId) -> Address {
        if self.entries[function.index()].address == HALT {
            let assembly = compile::function(self, program, function);
            self.install(function, assembly);
        }
        self.entries[function.index()].address
    }

    pub(super) fn install(&mut self, function: FunctionId, assembly: Assembly) {
        let Assembly { mut instructions, spans, statements, names, mut handlers, registers, file, is_provisional } =
            assembly;
        let start = self.instructions.len() as Address;
        instructions.iter_mut().filter_map(Instruction::target_mut).for_each(|target| *target += start);
        for Handler { range, target, .. } in &mut handlers {
            (*range, *target) = (range.start + start..range.end + start, *target + start);
        }
        self.instructions.extend(instructions);
        // The machine goes from one instruction to the next unchecked. Even after a faulty function it would stop here.
        self.instructions.extend([Instruction::Halt; MOST_SKIPPED + 1]);
        self.spans.extend(spans);
        self.spans.resize(self.instructions.len(), Span::default());
        if !statements.is_empty() {
            self.statements.add(start, self.instructions.len() as Address, &statements);
        }
        self.compiled.push(Compiled { function, file, start, registers, handlers, names });
        self.most_registers = self.most_registers.max(registers);
        self.functions[function.index()].is_provisional = is_provisional;
        let parameters = self[function].origin.parameters();
        let arity = if tree::is_variadic(parameters) { Entry::UNCOMPILED.arity } else { parameters.len() as u32 };
        self.entries[function.index()] = Entry { address: start, arity };
    }

    /// Says that the names in some files may come to mean something else.
    pub fn mark_provisional(&mut self, is_chosen: impl Fn(FileId) -> bool) {
        for compiled in self.compiled.iter().filter(|compiled| compiled.file.is_some_and(&is_chosen)) {
            self.functions[compiled.function.index()].is_provisional = true;
        }
    }

    /// Has the functions with names that meant nothing compiled again when next run. Answers whether there were any.
    pub fn forget_provisional(&mut self) -> bool {
        let mut any = false;
        for (function, entry) in self.functions.iter_mut().zip(&mut self.entries) {
            if std::mem::take(&mut function.is_provisional) {
                (*entry, any) = (Entry::UNCOMPILED, true);
            }
        }
        any
    }

    /// The function that an instruction belongs to. `Halt` belongs to none.
    pub fn compiled_at(&self, address: Address) -> Option<&Compiled> {
        self.compiled[..self.compiled.partition_point(|compiled| compiled.start <= address)].last()
    }

    /// The code that an instruction came from.
    pub fn place_at(&self, program: &Program, address: Address) -> Option<Place> {
        Some(program.place(self.compiled_at(address)?.file?, self.spans[address as usize]))
    }

    /// The method, test or other definition that a function is, or that a closure is written in.
    pub fn outermost(&self, mut function: FunctionId) -> &Origin {
        while let Origin::Closure { outer, .. } = self[function].origin {
            function = outer;
        }
        &self[function].origin
    }
}
