//! Where compiled code finds its names: for the compiler, and for whoever looks into a paused call.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Address, Register, Slot};
use crate::program::ModuleId;
use crate::source::Symbol;

/// What a closure or an object literal sees of the code around it.
#[derive(Debug, Default)]
pub struct Captures {
    pub(super) names: IndexMap<Symbol, Binding, FxBuildHasher>,
    pub(super) this: Option<Holder>,
    pub(super) method: Option<(ModuleId, Symbol)>,
    pub(super) delays_arguments: bool,
}

/// Where a function finds a value of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Register(Register),
    /// A slot of the closure or of the object literal in register 0.
    Captured(Slot),
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub holder: Holder,
    pub access: Access,
    pub is_const: bool,
}

/// How to get from what is held to the name's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Direct,
    /// What is held is a cell, which closures share.
    Cell,
    /// What is held is the object with this field.
    Field(Slot),
}

/// The names of a compiled function, but for its receiver's fields.
#[derive(Debug, Default)]
pub struct Names {
    pub this: Option<Holder>,
    pub(super) captures: Option<Rc<Captures>>,
    /// Each with the instructions that have it, counted from the function's start. Inner ones come first.
    pub(super) locals: Vec<(Symbol, Binding, Range<Address>)>,
}

impl Captures {
    /// Of an array with a cell for each local and an object for each field, and last `self`. A later name hides another.
    pub fn of_probe(names: &[(Symbol, Option<Slot>)], has_self: bool) -> Self {
        let this = has_self.then_some(Holder::Captured(names.len() as Slot));
        let bindings = names.iter().enumerate().map(|(index, &(name, field))| {
            let access = field.map_or(Access::Cell, Access::Field);
            (name, Binding { holder: Holder::Captured(index as Slot), access, is_const: false })
        });
        Self { names: bindings.collect(), this, ..Self::default() }
    }
}

impl Names {
    /// Those that an instruction has, outermost first.
    pub fn at(&self, offset: Address) -> impl Iterator<Item = (Symbol, Binding)> {
        let captured = self.captures.iter().flat_map(|captures| &captures.names).map(|(&name, &it)| (name, it));
        let locals = self.locals.iter().rev().filter(move |(.., range)| range.contains(&offset));
        captured.chain(locals.map(|&(name, binding, _)| (name, binding)))
    }
}
