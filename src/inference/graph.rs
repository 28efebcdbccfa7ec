//! The nodes that hold objects, and the edges along which those travel.

use std::collections::VecDeque;

use smallvec::{SmallVec, smallvec};

use super::guards::Question;
use super::sends::SendId;
use crate::program::{FileId, ModuleId};
use crate::source::Span;

/// The most objects that one node tells apart. Past it the node holds anything, which keeps the work linear.
const MOST_FACTS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

/// An object, or all those that aren't told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueId(u32);

/// How far it is from sure that an object gets somewhere when the program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    #[default]
    Sure,
    /// It is among those from which something chooses by place or by state, as `first()` and most conditions do.
    Picked,
    /// It is among those from which something chooses by kind or by chance, as `==` and a collision do.
    Possible,
    /// A condition keeps it out, or it only stands for "nothing yet".
    Unlikely,
}

/// The code that hands an object over. The lowest bit says that it does so on purpose, as an argument does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Way(u32);

/// That an object reaches a node.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    pub value: ValueId,
    pub doubt: Doubt,
    pub way: Way,
}

/// What going along an edge adds to a fact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passage {
    pub doubt: Doubt,
    pub way: Way,
}

/// What is done with each object that reaches a node.
#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Flow(NodeId, Passage),
    /// Its elements go to the node.
    Elements(NodeId, Passage),
    /// It goes to the node, as surely as it would get past a condition.
    Guarded(NodeId, Question),
    /// It receives a message.
    Send(SendId),
}

/// Most have one fact and one edge.
#[derive(Debug, Default)]
struct Node {
    /// An object is here again each time that it comes with less doubt.
    facts: SmallVec<[Fact; 1]>,
    edges: SmallVec<[Edge; 1]>,
    /// How many of the facts have gone along the edges.
    delivered: u32,
    /// It takes no more facts.
    is_closed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Value {
    module: Option<ModuleId>,
    /// The node that holds just this value. Its parts come right after.
    node: NodeId,
    shape: Shape,
}

/// Which parts a value has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Plain,
    /// Its elements.
    Collection,
    /// A dictionary's keys and values, or the two sides of a pair.
    Association,
    /// Its result, then so many parameters.
    Closure(u32),
}

#[derive(Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    values: Vec<Value>,
    ways: Vec<(FileId, Span)>,
    /// The nodes with facts still to deliver.
    queue: VecDeque<NodeId>,
}

impl NodeId {
    /// It never holds an object: it is the node of `null`, and of void.
    pub const NOTHING: Self = Self(0);
    pub const ANYTHING: Self = Self(1);

    /// One of some nodes that were made together.
    pub fn nth(self, index: usize) -> Self {
        Self(self.0 + index as u32)
    }
}

impl ValueId {
    pub const ANYTHING: Self = Self(0);
}

impl Passage {
    pub fn doubting(self, doubt: Doubt) -> Self {
        Self { doubt: self.doubt.max(doubt), ..self }
    }
}

impl Fact {
    /// An object keeps the first way by which it was handed over on purpose or, until then, the first of any kind.
    pub fn through(self, passage: Passage) -> Self {
        let keeps_its_way = self.way != Way::default() && self.way.0 & 1 >= passage.way.0 & 1;
        Self { doubt: self.doubt.max(passage.doubt), way: if keeps_its_way { self.way } else { passage.way }, ..self }
    }
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { nodes: vec![Node { is_closed: true, ..Node::default() }], ..Self::default() };
        graph.push_value(None, Shape::Plain);
        graph
    }

    pub fn node(&mut self) -> NodeId {
        self.nodes(1)
    }

    /// The first of so many new nodes.
    pub fn nodes(&mut self, count: usize) -> NodeId {
        let first = self.nodes.len();
        self.nodes.resize_with(first + count, Node::default);
        NodeId(first as u32)
    }

    pub fn value(&mut self, module: ModuleId, shape: Shape) -> ValueId {
        self.push_value(Some(module), shape)
    }

    fn push_value(&mut self, module: Option<ModuleId>, shape: Shape) -> ValueId {
        let (value, node) = (ValueId(self.values.len() as u32), NodeId(self.nodes.len() as u32));
        let facts = smallvec![Fact { value, doubt: Doubt::Sure, way: Way::default() }];
        self.nodes.push(Node { facts, edges: SmallVec::new(), delivered: 1, is_closed: true });
        self.values.push(Value { module, node, shape });
        self.nodes(match shape {
            Shape::Plain => 0,
            Shape::Collection => 1,
            Shape::Association => 2,
            Shape::Closure(parameters) => 1 + parameters as usize,
        });
        value
    }

    /// The node that holds a value and nothing else.
    pub fn constant(&self, value: ValueId) -> NodeId {
        self.values[value.0 as usize].node
    }

    pub fn module(&self, value: ValueId) -> Option<ModuleId> {
        self.values[value.0 as usize].module
    }

    pub fn shape(&self, value: ValueId) -> Shape {
        self.values[value.0 as usize].shape
    }

    /// The node of one of the parts that a value's [`Shape`] gives it.
    pub fn part(&self, value: ValueId, index: usize) -> NodeId {
        self.constant(value).nth(1 + index)
    }

    pub fn elements(&self, value: ValueId) -> Option<NodeId> {
        (self.shape(value) == Shape::Collection).then(|| self.part(value, 0))
    }

    pub fn way(&mut self, file: FileId, span: Span, is_on_purpose: bool) -> Way {
        self.ways.push((file, span));
        Way((self.ways.len() as u32) << 1 | u32::from(is_on_purpose))
    }

    pub fn place(&self, way: Way) -> Option<(FileId, Span)> {
        Some(self.ways[(way.0 as usize >> 1).checked_sub(1)?])
    }

    pub fn facts(&self, node: NodeId) -> &[Fact] {
        &self.nodes[node.0 as usize].facts
    }

    pub fn add(&mut self, id: NodeId, mut fact: Fact) {
        let node = &mut self.nodes[id.0 as usize];
        if node.is_closed || node.facts.iter().any(|known| known.value == fact.value && known.doubt <= fact.doubt) {
            return;
        }
        if node.facts.len() == node.delivered as usize {
            self.queue.push_back(id);
        }
        if node.facts.len() >= MOST_FACTS {
            node.facts.truncate(node.delivered as usize);
            (node.is_closed, fact.value) = (true, ValueId::ANYTHING);
        }
        node.facts.push(fact);
    }

    /// Adds an edge, and answers how many of the node's facts it has missed.
    pub fn attach(&mut self, id: NodeId, edge: Edge) -> usize {
        let node = &mut self.nodes[id.0 as usize];
        if !node.is_closed || node.facts.len() > node.delivered as usize {
            node.edges.push(edge);
        }
        node.delivered as usize
    }

    /// The next fact to deliver, with its node and how many edges that has.
    pub fn next_delivery(&mut self) -> Option<(NodeId, Fact, usize)> {
        let id = *self.queue.front()?;
        let node = &mut self.nodes[id.0 as usize];
        let fact = node.facts[node.delivered as usize];
        node.delivered += 1;
        if node.facts.len() == node.delivered as usize {
            self.queue.pop_front();
        }
        Some((id, fact, node.edges.len()))
    }

    pub fn edge(&self, node: NodeId, index: usize) -> Edge {
        self.nodes[node.0 as usize].edges[index]
    }
}
