//! What the standard library does with objects. It is declared here, so that no send has to read the library's code.

mod models;

pub use models::model;

use super::analysis::Analysis;
use super::graph::{Doubt, Edge, Fact, Graph, NodeId, Passage, Shape, ValueId};
use super::sends::{Selector, SendId, Site};
use crate::program::{ModuleId, Program};
use crate::source::Symbol;

/// The messages that the library sends to the objects that it is given, apart from those that every object has.
const SENT: [(&str, usize); 27] = [
    ("position", 0),
    ("position", 1),
    ("image", 0),
    ("text", 0),
    ("textColor", 0),
    ("x", 0),
    ("y", 0),
    ("round", 0),
    ("up", 1),
    ("down", 1),
    ("left", 1),
    ("right", 1),
    ("apply", 0),
    ("apply", 1),
    ("apply", 2),
    ("forEach", 1),
    ("fold", 2),
    ("contains", 1),
    ("println", 1),
    ("keys", 0),
    ("containsKey", 1),
    ("get", 1),
    ("<", 1),
    ("<=", 1),
    (">", 1),
    (">=", 1),
    ("negate", 0),
];

/// How many subclasses of an exception are told apart where it is caught.
const MOST_CAUGHT: usize = 32;

/// Whether the library may send this message to an object of the user's that doesn't inherit it from the library.
pub fn is_sent_by_library(name: Symbol, arity: usize) -> bool {
    SENT.contains(&(name.as_str(), arity))
}

/// The parts of the library that the language itself uses.
#[derive(Clone, Copy)]
pub struct Library {
    pub boolean: ModuleId,
    pub number: ModuleId,
    pub string: ModuleId,
    pub closure: ModuleId,
    pub list: ModuleId,
    pub set: ModuleId,
    pub exception: ModuleId,
    collection: ModuleId,
    range: ModuleId,
    dictionary: ModuleId,
    pair: ModuleId,
    pub apply: Symbol,
    pub initialize: Symbol,
    /// What is put on the board, and what the board gives back.
    pub added_visuals: NodeId,
    pub visuals: NodeId,
}

impl Library {
    pub fn new(program: &Program, graph: &mut Graph) -> Self {
        let class = |name| class(program, name);
        Self {
            boolean: class("Boolean"),
            number: class("Number"),
            string: class("String"),
            closure: class("Closure"),
            list: class("List"),
            set: class("Set"),
            exception: class("Exception"),
            collection: class("Collection"),
            range: class("Range"),
            dictionary: class("Dictionary"),
            pair: class("Pair"),
            apply: Symbol::new("apply"),
            initialize: Symbol::new("initialize"),
            added_visuals: graph.node(),
            visuals: graph.node(),
        }
    }

    pub fn shape_of(&self, program: &Program, module: ModuleId) -> Shape {
        let shape = |&ancestor: &ModuleId| match ancestor {
            _ if ancestor == self.collection || ancestor == self.range => Some(Shape::Collection),
            _ if ancestor == self.dictionary || ancestor == self.pair => Some(Shape::Association),
            _ => None,
        };
        program[module].linearization.iter().find_map(shape).unwrap_or(Shape::Plain)
    }
}

fn class(program: &Program, name: &str) -> ModuleId {
    program.library_module(name).unwrap_or_else(|| panic!("the embedded library defines {name}"))
}

impl Analysis<'_> {
    pub fn new_instance(&mut self, class: ModuleId) -> ValueId {
        let made = self.fresh(class);
        if self.program[class].inherits(self.library.range) {
            let number = self.instance(self.library.number);
            self.flow(self.graph.constant(number), self.graph.part(made, 0), Passage::default());
        }
        made
    }

    /// A node with a new list of what reaches another.
    pub fn list_of(&mut self, elements: NodeId) -> NodeId {
        let list = self.fresh(self.library.list);
        self.flow(elements, self.graph.part(list, 0), Passage::default());
        self.graph.constant(list)
    }

    /// A node with what reaches another, but less surely.
    pub fn doubted(&mut self, from: NodeId, doubt: Doubt) -> NodeId {
        let to = self.graph.node();
        self.flow(from, to, Passage::default().doubting(doubt));
        to
    }

    /// A node with what a `catch` of this class may take.
    pub fn caught(&mut self, class: ModuleId) -> NodeId {
        let (node, mut classes) = (self.graph.node(), vec![class]);
        for index in 0..MOST_CAUGHT {
            let Some(&class) = classes.get(index) else { return node };
            classes.extend(self.program[class].heirs.iter().take(MOST_CAUGHT));
            let exception = self.instance(class);
            self.flow(self.graph.constant(exception), node, Passage::default().doubting(Doubt::Possible));
        }
        NodeId::ANYTHING
    }
}

/// What one of the library's methods does for one receiver.
pub type Model = fn(&mut Call);

/// A send that one of the library's methods answers.
pub struct Call<'r, 'a> {
    pub analysis: &'r mut Analysis<'a>,
    pub id: SendId,
    pub site: Site,
    pub receiver: Fact,
    pub module: ModuleId,
}

impl Call<'_, '_> {
    fn argument(&self, index: usize) -> NodeId {
        self.analysis.sends.arguments(&self.site)[index]
    }

    /// A collection's elements, a dictionary's keys or a pair's first.
    fn elements(&self) -> NodeId {
        self.analysis.graph.part(self.receiver.value, 0)
    }

    /// A dictionary's values, or a pair's second.
    fn values(&self) -> NodeId {
        self.analysis.graph.part(self.receiver.value, 1)
    }

    fn this(&self) -> NodeId {
        self.analysis.graph.constant(self.receiver.value)
    }

    fn object(&mut self, module: ModuleId) -> NodeId {
        let value = self.analysis.instance(module);
        self.analysis.graph.constant(value)
    }

    fn class(&self, name: &str) -> ModuleId {
        class(self.analysis.program, name)
    }

    fn outwards(&self) -> Passage {
        Passage::default().doubting(self.receiver.doubt)
    }

    fn inwards(&self) -> Passage {
        self.site.passage.doubting(self.receiver.doubt)
    }

    fn answer(&mut self, node: NodeId) {
        self.analysis.flow(node, self.site.result, self.outwards());
    }

    /// Answers an object of a class whatever the receiver, and so with no doubt.
    fn answer_a(&mut self, class: ModuleId) {
        let object = self.object(class);
        self.analysis.flow(object, self.site.result, Passage::default());
    }

    /// Answers the collection, the pair or the range that this send makes, and gives the node of its first part.
    fn answer_new(&mut self, class: ModuleId) -> NodeId {
        let known = self.analysis.sends.made.get(&(self.id, class)).copied();
        let made = known.unwrap_or_else(|| self.analysis.new_instance(class));
        self.analysis.sends.made.insert((self.id, class), made);
        self.answer(self.analysis.graph.constant(made));
        self.analysis.graph.part(made, 0)
    }

    /// Answers a new collection with these elements, and gives the node of its own.
    fn answer_with(&mut self, class: ModuleId, elements: NodeId) -> NodeId {
        let own = self.answer_new(class);
        self.analysis.flow(elements, own, self.outwards());
        own
    }

    fn answer_list(&mut self, elements: NodeId) {
        self.answer_with(self.analysis.library.list, elements);
    }

    /// As [`Self::answer_with`], with a collection of the receiver's kind.
    fn answer_alike(&mut self, elements: NodeId) -> NodeId {
        let Library { list, set, .. } = self.analysis.library;
        self.answer_with(if self.analysis.program[self.module].inherits(set) { set } else { list }, elements)
    }

    fn store(&mut self, argument: usize, to: NodeId) {
        self.analysis.flow(self.argument(argument), to, self.inwards());
    }

    /// Takes the elements of the collections in a node to another.
    fn store_elements(&mut self, collections: NodeId, to: NodeId) {
        self.analysis.connect(collections, Edge::Elements(to, self.inwards()));
    }

    /// Runs the block that is one of the arguments, and gives the node of its result.
    fn apply(&mut self, block: usize, arguments: &[NodeId]) -> NodeId {
        let selector = Selector { name: self.analysis.library.apply, arity: arguments.len(), after: None };
        self.analysis.send(self.argument(block), selector, arguments, self.outwards(), 0..0)
    }

    /// Runs the first argument with each element.
    fn each(&mut self) -> NodeId {
        self.apply(0, &[self.elements()])
    }

    /// The elements of which one is taken by its place.
    fn picked(&mut self, from: NodeId) -> NodeId {
        self.analysis.doubted(from, Doubt::Picked)
    }

    /// The elements that may meet the condition that is the first argument.
    fn chosen(&mut self) -> NodeId {
        self.each();
        let doubt = if self.site.questions.is_empty() { Doubt::Possible } else { Doubt::Sure };
        let mut node = self.analysis.doubted(self.elements(), doubt);
        for index in self.site.questions.clone() {
            let (behind, question) = (self.analysis.graph.node(), self.analysis.sends.questions[index]);
            self.analysis.connect(std::mem::replace(&mut node, behind), Edge::Guarded(behind, question));
        }
        node
    }
}
