//! The definitions that enclose a piece of code.

use rustc_hash::FxHashMap;

use crate::program::{LocalId, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Method, Name, Parameter, Variable};

/// Something that the walk is inside of.
#[derive(Clone, Copy, Debug)]
pub enum Enclosure<'a> {
    Module(ModuleId),
    Method(&'a Method),
    Closure,
    Test,
    Program,
}

#[derive(Default)]
pub struct Surroundings<'a> {
    enclosures: Vec<Enclosure<'a>>,
    /// Those of each enclosure.
    parameters: Vec<&'a [Parameter]>,
    /// How many bodies of a `try` hold this code.
    pub open_attempts: usize,
    /// The variables of the blocks met so far in this top-level definition, by the offset of their names.
    variables: FxHashMap<u32, &'a Variable>,
    /// Where a local with each name was last declared in it.
    declared: FxHashMap<Symbol, Span>,
}

impl<'a> Surroundings<'a> {
    /// From the outermost to the innermost.
    pub fn enclosures(&self) -> &[Enclosure<'a>] {
        &self.enclosures
    }

    pub fn innermost(&self) -> Option<Enclosure<'a>> {
        self.enclosures.last().copied()
    }

    pub fn enter(&mut self, enclosure: Enclosure<'a>, parameters: &'a [Parameter]) {
        self.parameters.push(parameters);
        parameters.iter().for_each(|parameter| self.note(parameter.name));
        self.enclosures.push(enclosure);
    }

    pub fn leave(&mut self) {
        self.enclosures.pop();
        self.parameters.pop();
        if self.enclosures.is_empty() {
            (self.variables, self.declared) = Default::default();
        }
    }

    /// The module that `self` stands for.
    pub fn module(&self) -> Option<ModuleId> {
        self.modules().next()
    }

    /// The modules around this code, the innermost first.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> + '_ {
        self.enclosures.iter().rev().filter_map(|enclosure| match enclosure {
            Enclosure::Module(module) => Some(*module),
            _ => None,
        })
    }

    /// The module whose method or test holds this code, with no closure in between.
    pub fn direct_module(&self) -> Option<ModuleId> {
        match self.enclosures[..] {
            [.., Enclosure::Module(module), Enclosure::Method(_) | Enclosure::Test] => Some(module),
            _ => None,
        }
    }

    /// The method that holds this code, be it inside closures.
    pub fn method(&self) -> Option<&'a Method> {
        match self.enclosures.iter().rfind(|enclosure| !matches!(enclosure, Enclosure::Closure))? {
            Enclosure::Method(method) => Some(method),
            _ => None,
        }
    }

    pub fn note(&mut self, local: Name) {
        self.declared.insert(local.symbol, local.span);
    }

    pub fn note_variable(&mut self, variable: &'a Variable) {
        self.note(variable.name);
        self.variables.insert(variable.name.span.start, variable);
    }

    pub fn variable(&self, local: LocalId) -> Option<&'a Variable> {
        self.variables.get(&local.offset).copied()
    }

    /// The parameter with this name of the innermost method or closure.
    pub fn own_parameter(&self, name: Symbol) -> Option<&'a Parameter> {
        self.parameters.last()?.iter().find(|parameter| parameter.name.symbol == name)
    }

    /// Where a local was declared with a name that now means nothing.
    pub fn departed(&self, name: Symbol) -> Option<Span> {
        self.declared.get(&name).copied()
    }
}
