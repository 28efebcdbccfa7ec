//! Connects a send with what answers it for each object that reaches its receiver.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::graph::{Doubt, Edge, Fact, NodeId, Passage, Shape, ValueId};
use super::guards::Question;
use super::library::{self, Call, Model};
use crate::program::{Answerer, FileId, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::Method;

/// How many of the messages that an object misses are kept.
const MISSED_KEPT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SendId(u32);

/// A message's name and its number of arguments and, for `super`, the module after which the search starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Selector {
    pub name: Symbol,
    pub arity: usize,
    pub after: Option<ModuleId>,
}

/// A send, in the code as one class runs it.
#[derive(Clone)]
pub struct Site {
    selector: Selector,
    first_argument: usize,
    pub result: NodeId,
    /// That of the arguments.
    pub passage: Passage,
    /// If its first argument is a block, what that asks of its parameter.
    pub questions: Range<usize>,
}

/// The first few messages that each object fails to understand after coming by each way.
pub type Missed = FxHashMap<(ModuleId, Option<(FileId, Span)>), Vec<Symbol>>;

#[derive(Default)]
pub struct Sends<'a> {
    sites: Vec<Site>,
    arguments: Vec<NodeId>,
    pub questions: Vec<Question>,
    targets: FxHashMap<(ModuleId, Selector), Target<'a>>,
    /// The object of each class that the library makes for a send.
    pub made: FxHashMap<(SendId, ModuleId), ValueId>,
    pub missed: Missed,
    /// The modules whose own methods answer some send.
    pub addressed: FxHashSet<ModuleId>,
}

#[derive(Clone, Copy)]
enum Target<'a> {
    /// With the node of its result.
    Method(&'a Method, NodeId),
    Getter(NodeId),
    Setter(NodeId),
    Library(Model),
    NotUnderstood,
}

impl Sends<'_> {
    pub fn arguments(&self, site: &Site) -> &[NodeId] {
        &self.arguments[site.first_argument..][..site.selector.arity]
    }
}

impl<'a> Analysis<'a> {
    /// Sends a message to whatever reaches a node, and answers the node of its result.
    pub fn send(
        &mut self,
        receiver: NodeId,
        selector: Selector,
        arguments: &[NodeId],
        passage: Passage,
        questions: Range<usize>,
    ) -> NodeId {
        let (id, result) = (SendId(self.sends.sites.len() as u32), self.graph.node());
        self.sends.sites.push(Site {
            selector,
            first_argument: self.sends.arguments.len(),
            result,
            passage,
            questions,
        });
        self.sends.arguments.extend(arguments);
        self.connect(receiver, Edge::Send(id));
        result
    }

    /// What is passed and what is answered are only as sure as it is that this object gets the message.
    pub fn receive(&mut self, id: SendId, receiver: Fact) {
        let site = self.sends.sites[id.0 as usize].clone();
        let (inwards, outwards) = (site.passage.doubting(receiver.doubt), Passage::default().doubting(receiver.doubt));
        let Some(module) = self.graph.module(receiver.value) else { return self.graph.add(site.result, receiver) };
        let argument = |it: &Self, index: usize| it.sends.arguments(&site)[index];
        if let Shape::Closure(parameters) = self.graph.shape(receiver.value)
            && site.selector.name == self.library.apply
        {
            for index in 0..site.selector.arity.min(parameters as usize) {
                self.flow(argument(self, index), self.graph.part(receiver.value, 1 + index), inwards);
            }
            return self.flow(self.graph.part(receiver.value, 0), site.result, outwards);
        }
        // An answer may be meant for another instance of the class, or for another sender's arguments.
        let is_exact = site.selector.arity == 0 && self.program[module].is_named_object();
        let outwards = if is_exact { outwards } else { outwards.doubting(Doubt::Picked) };
        match self.target(module, site.selector) {
            Target::Method(method, result) => {
                // The last parameter of a variadic method takes all the rest.
                for index in 0..site.selector.arity {
                    self.flow(argument(self, index), result.nth(method.parameters.len().min(1 + index)), inwards);
                }
                self.flow(result, site.result, outwards);
            }
            Target::Getter(field) => self.flow(field, site.result, outwards),
            Target::Setter(field) => self.flow(argument(self, 0), field, inwards),
            Target::Library(model) => model(&mut Call { analysis: self, id, site, receiver, module }),
            Target::NotUnderstood => {
                let missed = self.sends.missed.entry((module, self.graph.place(receiver.way))).or_default();
                if missed.len() < MISSED_KEPT
                    && !missed.contains(&site.selector.name)
                    && receiver.doubt < Doubt::Possible
                {
                    missed.push(site.selector.name);
                }
                // What follows a mistake isn't a mistake too.
                self.flow(NodeId::ANYTHING, site.result, outwards);
            }
        }
    }

    fn target(&mut self, module: ModuleId, selector: Selector) -> Target<'a> {
        if let Some(&known) = self.sends.targets.get(&(module, selector)) {
            return known;
        }
        let program = self.program;
        let modules = &program[module].linearization;
        let skipped = selector.after.and_then(|after| modules.iter().position(|&module| module == after));
        self.spend(modules.len());
        let target =
            match program.find_answerer(&modules[skipped.map_or(0, |it| it + 1)..], selector.name, selector.arity) {
                Some((owner, answerer)) if program.is_library(owner) => {
                    Target::Library(library::model(program, owner, answerer, selector.arity))
                }
                Some((owner, Answerer::Method(method))) => {
                    Target::Method(method, self.activation(module, owner, method))
                }
                Some((_, Answerer::Getter(_))) => Target::Getter(self.field(module, selector.name)),
                Some((_, Answerer::Setter(_))) => Target::Setter(self.field(module, selector.name)),
                None => Target::NotUnderstood,
            };
        if !matches!(target, Target::Library(_) | Target::NotUnderstood) {
            self.sends.addressed.insert(module);
        }
        self.sends.targets.insert((module, selector), target);
        target
    }
}

impl Site {
    pub fn name(&self) -> Symbol {
        self.selector.name
    }
}
