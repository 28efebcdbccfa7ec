//! Classes: how the instances of a module are laid out.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Captures, ClassId, Code, FunctionId, Origin, Slot, Value};
use crate::program::{ModuleId, Program};
use crate::source::Symbol;

/// An instance has its storage's hidden slots, then its fields, then what an object literal captures.
#[derive(Debug)]
pub struct Class {
    pub module: ModuleId,
    pub storage: Storage,
    pub fields: IndexMap<Symbol, Field, FxBuildHasher>,
    /// Whether its `==` is built in and can't change, so that its instances can be hashed.
    pub is_hashable: bool,
    pub(super) captures: Rc<Captures>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub slot: Slot,
    pub is_const: bool,
    pub(super) initializer: FunctionId,
}

/// What the machine keeps in an instance besides its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Plain,
    /// An array and a length.
    List,
    /// A table.
    Set,
    /// A table.
    Dictionary,
    /// A stack trace, and what the machine knows of the error.
    Exception,
}

impl Storage {
    pub fn hidden_slots(self) -> usize {
        match self {
            Self::Plain => 0,
            Self::Set | Self::Dictionary => 1,
            Self::List | Self::Exception => 2,
        }
    }
}

impl ClassId {
    pub const NUMBER: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const VOID: Self = Self(3);
    /// A field or a global that has no value yet.
    pub const PENDING: Self = Self(4);
    /// The table inside a set or a dictionary.
    pub const TABLE: Self = Self(5);
    /// Bare slots: a list's elements, or a captured variable's cell. From this class on, values live in the heap.
    pub const ARRAY: Self = Self(6);
    pub const STRING: Self = Self(7);
    pub const CLOSURE: Self = Self(8);
    pub const LIST: Self = Self(9);
    pub const SET: Self = Self(10);
    pub const DICTIONARY: Self = Self(11);
    pub const EVALUATION_ERROR: Self = Self(12);
    pub const STACK_OVERFLOW: Self = Self(13);
    /// Its fields are its start, its end and its step.
    pub const RANGE: Self = Self(14);

    /// Whether `new` can make one, which it can't of a number or a string.
    pub(super) fn has_slots(self) -> bool {
        self.0 > Self::CLOSURE.0
    }
}

/// The module behind each of the [`ClassId`] constants, in their order.
const BUILT_IN: [Option<&str>; 15] = [
    Some("Number"),
    None,
    Some("Boolean"),
    None,
    None,
    None,
    None,
    Some("String"),
    Some("Closure"),
    Some("List"),
    Some("Set"),
    Some("Dictionary"),
    Some("EvaluationError"),
    Some("StackOverflowException"),
    Some("Range"),
];

/// The modules of the library that the compiler treats in a way of their own.
#[derive(Debug)]
pub(super) struct Known {
    pub object: ModuleId,
    pub void: ModuleId,
    pub runtime: ModuleId,
    storages: [(ModuleId, Storage); 4],
}

impl Known {
    pub fn find(program: &Program) -> Self {
        let storages = [
            ("List", Storage::List),
            ("Set", Storage::Set),
            ("Dictionary", Storage::Dictionary),
            ("Exception", Storage::Exception),
        ];
        Self {
            object: library_module(program, "Object"),
            void: library_module(program, "void"),
            runtime: library_module(program, "runtime"),
            storages: storages.map(|(name, storage)| (library_module(program, name), storage)),
        }
    }
}

fn library_module(program: &Program, name: &str) -> ModuleId {
    program.library_module(name).unwrap_or_else(|| panic!("the embedded library defines {name}"))
}

impl Class {
    pub fn slot_of(&self, name: Symbol) -> Option<Slot> {
        self.fields.get(&name).map(|field| field.slot)
    }

    pub fn field_name(&self, slot: Slot) -> Option<Symbol> {
        let index = usize::from(slot).checked_sub(self.storage.hidden_slots())?;
        self.fields.get_index(index).map(|(&name, _)| name)
    }

    /// How many slots an instance has before its captures.
    pub fn own_slots(&self) -> usize {
        self.storage.hidden_slots() + self.fields.len()
    }
}

impl Code {
    pub(super) fn add_built_in_classes(&mut self, program: &Program) {
        for name in BUILT_IN {
            let module = name.map_or(self.known.object, |name| library_module(program, name));
            let class = self.add_class(program, module);
            self.classes_by_module.extend(class.filter(|_| name.is_some()).map(|class| (module, class)));
        }
        for class in [ClassId::NUMBER, ClassId::BOOLEAN, ClassId::STRING] {
            self.classes[class.index()].is_hashable = true;
        }
    }

    /// The class of a module that captures nothing. There is none if it is too large, or one too many.
    pub(super) fn class_of(&mut self, program: &Program, module: ModuleId) -> Option<ClassId> {
        let class = self.classes_by_module.get(&module).copied().or_else(|| self.add_class(program, module))?;
        Some(*self.classes_by_module.entry(module).or_insert(class))
    }

    pub(super) fn add_class(&mut self, program: &Program, module: ModuleId) -> Option<ClassId> {
        let class = ClassId(self.classes.len() as u32);
        let inherited = self.known.storages.iter().find(|&&(ancestor, _)| program[module].inherits(ancestor));
        let storage = inherited.map_or(Storage::Plain, |&(_, storage)| storage);
        let mut fields = IndexMap::default();
        for (index, field) in program.fields(module).iter().enumerate() {
            let slot = Slot::try_from(storage.hidden_slots() + index).ok()?;
            let initializer = self.declare(Origin::Field { class, slot });
            let laid_out = Field { slot, is_const: field.tree.is_const, initializer };
            fields.insert(field.tree.name.symbol, laid_out);
        }
        let is_hashable = self.inherits_from_object(program, module, "==");
        (class.index() < Value::MAX_CLASSES).then(|| {
            self.classes.push(Class { module, storage, fields, is_hashable, captures: Rc::default() });
            class
        })
    }

    /// Whether it is `Object` that answers this operator for a module.
    pub(super) fn inherits_from_object(&self, program: &Program, module: ModuleId, operator: &str) -> bool {
        let answerer = program.find_answerer(&program[module].linearization, Symbol::new(operator), 1);
        answerer.is_some_and(|(owner, _)| owner == self.known.object)
    }
}
