//! Instructions, and the compiler to them.
//!
//! Nothing is compiled until it is first run, and a method is compiled once for each class that runs it, so that a
//! field is a fixed slot even in a mixin. [`Code`] only grows, and all copies of a world share it.

mod class;
mod compile;
mod function;
mod instruction;
mod lookup;
mod names;
mod number;
mod refusal;
pub mod rounding;
mod statements;
mod value;

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use class::{Class, Field, Storage};
pub use compile::is_plain;
pub use function::{Compiled, Entry, Function, Origin};
pub use instruction::{Address, Instruction, Iteration, MOST_SKIPPED, Register, Send, Slot};
pub use lookup::Response;
pub use names::{Access, Binding, Captures, Holder, Names};
pub use refusal::Refusal;
pub use statements::Statement;
pub use value::Value;

use crate::program::{Entity, ModuleId, Program};
use crate::source::{Span, Symbol};

/// The address of the `Halt` that the outermost call returns to.
pub const HALT: Address = 0;

/// All that has been compiled for a program.
#[derive(Debug)]
pub struct Code {
    instructions: Vec<Instruction>,
    /// For each function, where it starts. It is apart from the rest because each call of a closure reads it.
    pub entries: Vec<Entry>,
    /// For each instruction, the code that it came from.
    spans: Vec<Span>,
    statements: statements::Statements,
    functions: Vec<Function>,
    /// In order of address.
    compiled: Vec<Compiled>,
    most_registers: usize,
    classes: Vec<Class>,
    classes_by_module: FxHashMap<ModuleId, ClassId>,
    selectors: IndexSet<Selector, FxBuildHasher>,
    strings: IndexSet<Box<str>, FxBuildHasher>,
    globals: indexmap::IndexMap<Entity, FunctionId, FxBuildHasher>,
    refusals: Vec<Refusal>,
    methods: FxHashMap<(ClassId, ModuleId, Span), FunctionId>,
    senders: FxHashMap<SelectorId, FunctionId>,
    known: class::Known,
}

/// A message's name and its number of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector {
    pub name: Symbol,
    pub arity: u16,
    /// For `super`, the module after which the search starts.
    pub after: Option<ModuleId>,
}

macro_rules! ids {
    ($($id:ident $(=> $item:ident in $table:ident)?),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(pub u32);

        impl $id {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        $(impl Index<$id> for Code {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$table[id.index()]
            }
        })?
    )*};
}

ids! {
    ClassId => Class in classes,
    FunctionId => Function in functions,
    SelectorId => Selector in selectors,
    RefusalId => Refusal in refusals,
    StringId => str in strings,
    GlobalSlot,
}

impl Code {
    pub fn new(program: &Program) -> Self {
        let mut code = Self {
            instructions: vec![Instruction::Halt],
            entries: Vec::new(),
            spans: vec![Span::default()],
            statements: Default::default(),
            functions: Vec::new(),
            compiled: Vec::new(),
            most_registers: 0,
            classes: Vec::new(),
            classes_by_module: FxHashMap::default(),
            selectors: IndexSet::default(),
            strings: IndexSet::default(),
            globals: Default::default(),
            refusals: Vec::new(),
            methods: FxHashMap::default(),
            senders: FxHashMap::default(),
            known: class::Known::find(program),
        };
        code.add_built_in_classes(program);
        code
    }

    /// Every function's, one after another. Each is followed by more `Halt`s than a shortcut can skip.
    #[inline]
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// Whether void is an error for the call that returns to this address.
    #[inline]
    pub fn needs_value_before(&self, address: Address) -> bool {
        matches!(self.instructions.get((address as usize).wrapping_sub(1)), Some(Instruction::Send(send)) if send.needs_value)
    }

    pub fn selector(&mut self, name: Symbol, arity: u16) -> SelectorId {
        self.intern(Selector { name, arity, after: None })
    }

    fn intern(&mut self, selector: Selector) -> SelectorId {
        SelectorId(self.selectors.insert_full(selector).0 as u32)
    }

    fn string(&mut self, text: &str) -> StringId {
        let index = self.strings.get_index_of(text).unwrap_or_else(|| self.strings.insert_full(text.into()).0);
        StringId(index as u32)
    }

    /// Where a world keeps a named object, a global constant or a global variable.
    pub fn global(&mut self, entity: Entity) -> GlobalSlot {
        if let Some(slot) = self.find_global(entity) {
            return slot;
        }
        let slot = GlobalSlot(self.globals.len() as u32);
        let initializer = self.declare(Origin::Global { entity, slot });
        self.globals.insert(entity, initializer);
        slot
    }

    /// As [`Self::global`], for one that some code has named already.
    pub fn find_global(&self, entity: Entity) -> Option<GlobalSlot> {
        self.globals.get_index_of(&entity).map(|index| GlobalSlot(index as u32))
    }

    /// The function that gives a global its first value.
    pub fn initializer(&self, global: GlobalSlot) -> FunctionId {
        self.globals[global.index()]
    }

    /// The size of the largest function's window.
    pub fn most_registers(&self) -> usize {
        self.most_registers
    }
}
