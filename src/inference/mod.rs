//! Works out which objects can reach each expression of a project, without running it and with no annotations.
//!
//! The [`code`] becomes a [`graph`] whose nodes hold objects. When an object reaches the receiver of a send, the method
//! that answers is [connected](sends), until nothing changes. A method is followed once for each class that runs it.
//! All the instances of a class are one object, but collections and closures are told apart by where they were made.
//! What the standard [`library`] does is declared, not read. `null` and void are no objects here.

mod analysis;
mod code;
mod graph;
mod guards;
mod library;
mod sends;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use graph::Doubt;
pub use guards::denials;
pub use library::is_sent_by_library;

use crate::program::{Definition, FileId, MemberId, ModuleId, Program};
use crate::source::{Span, Symbol};
use graph::{Fact, Graph, NodeId, ValueId};

/// What is known of a program's objects. It borrows nothing, and is good for as long as the program stays as it is.
#[derive(Debug, Default)]
pub struct Inference {
    graph: Graph,
    places: Places,
    /// False if the work ran out, so that any object may be missing.
    is_complete: bool,
    missed: sends::Missed,
    addressed: FxHashSet<ModuleId>,
    definers: OnceLock<Definers>,
}

/// The nodes of each expression and of each declared name of a file, in order: one for each class that runs the code.
type Places = FxHashMap<FileId, Vec<(Span, NodeId)>>;

/// The modules that declare a method or a property with each name. The user's come first.
pub type Definers = IndexMap<Symbol, Vec<ModuleId>, FxBuildHasher>;

/// The objects that can be somewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Objects {
    /// Their classes, or themselves if they are singletons, in the order of their definitions.
    pub modules: Vec<ModuleId>,
    /// The same for the elements of the lists, sets and ranges among them.
    pub elements: Vec<ModuleId>,
    /// Others may come too, from somewhere that couldn't be followed.
    pub is_anything: bool,
}

/// An object that reaches an expression.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub module: ModuleId,
    pub doubt: Doubt,
    /// The code that first hands it over, such as `roque.ave(pepon)`.
    pub way: Option<(FileId, Span)>,
}

impl Inference {
    /// Follows all the code of some files, and as much of other files as that reaches.
    pub fn of(program: &Program, files: &[FileId]) -> Self {
        analysis::Analysis::new(program, files).run(files)
    }

    /// The objects that the expression with this span can give, or that the name declared there can hold.
    pub fn objects(&self, file: FileId, span: Span) -> Objects {
        let modules_of = |facts: &mut dyn Iterator<Item = &Fact>| {
            let mut modules: Vec<ModuleId> = facts.filter_map(|fact| self.graph.module(fact.value)).collect();
            modules.sort_unstable();
            modules.dedup();
            modules
        };
        let collections = self.facts(file, span).filter_map(|fact| self.graph.elements(fact.value));
        Objects {
            modules: modules_of(&mut self.facts(file, span)),
            elements: modules_of(&mut collections.flat_map(|elements| self.graph.facts(elements))),
            is_anything: self.is_anything(file, span),
        }
    }

    /// The objects that a local, a field or a global can hold.
    pub fn variable(&self, program: &Program, variable: Definition) -> Objects {
        program.declaration(variable).map(|(file, name)| self.objects(file, name.span)).unwrap_or_default()
    }

    /// The objects that a method can answer.
    pub fn answer(&self, program: &Program, method: MemberId) -> Objects {
        self.variable(program, Definition::Method(method))
    }

    /// Each of an expression's objects once, by its surest way, in the order of their definitions.
    pub fn arrivals(&self, file: FileId, span: Span) -> Vec<Arrival> {
        let arrival = |fact: &Fact| {
            Some(Arrival { module: self.graph.module(fact.value)?, doubt: fact.doubt, way: self.graph.place(fact.way) })
        };
        let mut arrivals: Vec<Arrival> = self.facts(file, span).filter_map(arrival).collect();
        arrivals.sort_by_key(|arrival| (arrival.module, arrival.doubt));
        arrivals.dedup_by_key(|arrival| arrival.module);
        arrivals
    }

    /// The first few messages that an object is sent and doesn't understand, wherever this way takes it.
    pub fn missed_by(&self, arrival: &Arrival) -> &[Symbol] {
        self.missed.get(&(arrival.module, arrival.way)).map_or(&[], Vec::as_slice)
    }

    /// Whether any send is answered by a method that the user gave to a module.
    pub fn is_addressed(&self, module: ModuleId) -> bool {
        self.addressed.contains(&module)
    }

    /// Whether an expression may also give objects that couldn't be followed.
    pub fn is_anything(&self, file: FileId, span: Span) -> bool {
        !self.is_complete
            || self.nodes(file, span).next().is_none()
            || self.facts(file, span).any(|fact| fact.value == ValueId::ANYTHING)
    }

    /// The one class or singleton that an expression's objects all have, if there is no doubt of it.
    pub fn sole_module(&self, file: FileId, span: Span) -> Option<ModuleId> {
        let mut modules = self.facts(file, span).map(|fact| self.graph.module(fact.value));
        let first = modules.next()??;
        let is_sure = self.facts(file, span).any(|fact| fact.doubt < Doubt::Possible);
        (self.is_complete && is_sure && modules.all(|module| module == Some(first))).then_some(first)
    }

    /// Who could answer each message, for where it isn't known who gets it.
    pub fn definers(&self, program: &Program) -> &Definers {
        self.definers.get_or_init(|| {
            let (library, users): (Vec<_>, Vec<_>) = program.modules().partition(|&module| program.is_library(module));
            let mut definers = Definers::default();
            for module in users.into_iter().chain(library) {
                for answerer in program.own_answerers(module) {
                    let modules = definers.entry(answerer.name()).or_default();
                    modules.extend(Some(module).filter(|module| modules.last() != Some(module)));
                }
            }
            definers
        })
    }

    fn nodes(&self, file: FileId, span: Span) -> impl Iterator<Item = NodeId> {
        let places = self.places.get(&file).map_or(&[][..], Vec::as_slice);
        let first = places.partition_point(|place| place.0 < span);
        places[first..].iter().take_while(move |place| place.0 == span).map(|place| place.1)
    }

    fn facts(&self, file: FileId, span: Span) -> impl Iterator<Item = &Fact> {
        self.nodes(file, span).flat_map(|node| self.graph.facts(node))
    }
}
