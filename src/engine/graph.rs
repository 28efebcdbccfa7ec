//! The objects of a world and the references between them, as bounded plain data.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Contents, Lens, ObjectView, View};
use crate::program::{Entity, ModuleId, Program, Role};
use crate::source::Symbol;
use crate::vm::Value;

/// More objects than this couldn't be read on a screen.
const MAX_NODES: usize = 100;
const MAX_ARROWS: usize = 300;
/// The references that one object shows.
const MAX_REFERENCES: usize = 60;
/// The elements shown of a collection that is too long to show whole, or that holds only plain values.
const SAMPLE: usize = 12;
/// The objects that are left out are counted up to this many, so that a huge world doesn't hold the prompt up.
pub const MAX_COUNTED: usize = 1_000_000;
/// The library's immutable classes, whose instances read better as text.
const PLAIN_CLASSES: [&str; 4] = ["Position", "CenterOffset", "Date", "Range"];

/// What an object diagram shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectGraph {
    /// The roots come first, and then what they reach, nearest first.
    pub nodes: Vec<Node>,
    /// How many more objects the roots reach, up to [`MAX_COUNTED`].
    pub left_out: usize,
}

/// Stands for the same object for as long as that lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub kind: NodeKind,
    /// A named object's name, or else its class's.
    pub title: String,
    pub references: Vec<Reference>,
    /// How many more elements, fields or variables it has.
    pub left_out: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// No object: it holds the variables of the prompt and of the loaded file.
    Variables,
    NamedObject,
    Instance,
    Collection,
}

/// A field, a variable or an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// An index in a list, a key in a dictionary, and empty in a set. A key with no name has a reference of its own.
    pub name: String,
    pub is_constant: bool,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Node(NodeId),
    /// A value whose identity doesn't matter, or an object that there was no room for.
    Text(String),
    /// A lazy field that nothing has read yet.
    Unread,
}

impl NodeId {
    /// Past every object's identity.
    const VARIABLES: Self = Self(1 << u32::BITS);
}

impl Node {
    /// The nodes that it refers to, once for each reference.
    pub fn targets(&self) -> impl Iterator<Item = NodeId> {
        self.references.iter().filter_map(|reference| reference.target.node())
    }

    /// What stands for it where it has no card.
    pub fn mention(&self) -> String {
        if self.kind == NodeKind::NamedObject { self.title.clone() } else { format!("{}(…)", self.title) }
    }
}

impl Target {
    pub fn node(&self) -> Option<NodeId> {
        if let Self::Node(id) = self { Some(*id) } else { None }
    }
}

impl ObjectGraph {
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// What the classroom's named objects reach.
    pub fn of_classroom(lens: Lens) -> Self {
        Self::of(lens, &Vec::from_iter(classroom_objects(lens.program())))
    }

    /// What some named objects and variables reach. It runs no code.
    pub fn of(lens: Lens, roots: &[Entity]) -> Self {
        let mut survey = Survey { lens, found: IndexMap::new(), arrows: 0 };
        let mut variables = Vec::new();
        for &root in roots {
            match (root, lens.global(root)) {
                (Entity::Global(global), value) => {
                    let tree = &lens.program()[global].tree;
                    variables.push(Slot { name: tree.name.symbol.to_string(), is_constant: tree.is_const, value });
                }
                (_, Some(object)) => _ = survey.discover(object),
                _ => {}
            }
        }
        let mut nodes = Vec::new();
        if !variables.is_empty() {
            // The latest are those that a lesson is about.
            let left_out = variables.len().saturating_sub(MAX_REFERENCES);
            let references = variables.drain(left_out..).map(|slot| survey.follow(slot)).collect();
            let (id, kind, title) = (NodeId::VARIABLES, NodeKind::Variables, "variables".to_owned());
            nodes.push(Node { id, kind, title, references, left_out });
        }
        let mut next = 0;
        while let Some((&id, &object)) = survey.found.get_index(next) {
            nodes.extend(survey.object(object).map(|object| survey.node(id, &object)));
            next += 1;
        }
        let reached = survey.count(roots.iter().filter_map(|&root| lens.global(root)));
        Self { nodes, left_out: reached.saturating_sub(next).min(MAX_COUNTED) }
    }
}

/// The classroom's named objects. A project has none.
pub fn classroom_objects(program: &Program) -> impl Iterator<Item = Entity> {
    let is_one = |&module: &ModuleId| {
        program[module].is_named_object() && program[program[module].scope.file].role == Role::Classroom
    };
    program.modules().filter(is_one).map(Entity::Module)
}

/// A reference that hasn't been followed.
struct Slot {
    name: String,
    is_constant: bool,
    value: Option<Value>,
}

struct Survey<'a> {
    lens: Lens<'a>,
    /// The objects that get a node, in the order found.
    found: IndexMap<NodeId, Value>,
    arrows: usize,
}

impl<'a> Survey<'a> {
    /// The value as an object that deserves a node. The library's objects keep their workings to themselves.
    fn object(&self, value: Value) -> Option<ObjectView<'a>> {
        let View::Object(mut object) = self.lens.view(value) else { return None };
        let program = self.lens.program();
        if program.is_library(object.module) {
            let module = &program[object.module];
            if module.name().is_some_and(|name| PLAIN_CLASSES.contains(&name.as_str())) {
                return None;
            }
            object.fields.retain(|field| !module.is_named_object() && !field.name.as_str().starts_with('_'));
        }
        Some(object)
    }

    /// Whether a dictionary's key needs a node, because no text would tell which object it is.
    fn is_nameless(&self, key: Value) -> bool {
        self.object(key).is_some_and(|object| !self.lens.program()[object.module].is_named_object())
    }

    /// The node of a value, if it deserves one and there is room.
    fn discover(&mut self, value: Value) -> Option<NodeId> {
        let id = NodeId(self.object(value)?.identity.into());
        if self.found.len() < MAX_NODES {
            self.found.insert(id, value);
        }
        self.found.contains_key(&id).then_some(id)
    }

    fn follow(&mut self, Slot { name, is_constant, value }: Slot) -> Reference {
        let node = value.filter(|_| self.arrows < MAX_ARROWS).and_then(|value| self.discover(value));
        self.arrows += usize::from(node.is_some());
        let text = || value.map_or(Target::Unread, |value| Target::Text(self.describe(value)));
        Reference { name, is_constant, target: node.map_or_else(text, Target::Node) }
    }

    /// A position that follows the board's middle has no coordinates until some code asks for them.
    fn describe(&self, value: Value) -> String {
        let offset = |name| Some(self.lens.describe(self.lens.field(value, Symbol::new(name))?));
        let is_plain = self.object(value).is_none() && matches!(self.lens.view(value), View::Object(_));
        match is_plain.then(|| offset("xOffset").zip(offset("yOffset"))).flatten() {
            Some((x, y)) if x == "0" && y == "0" => "game.center()".to_owned(),
            Some((x, y)) => format!("game.center() + {x}@{y}"),
            None => self.lens.describe(value),
        }
    }

    fn node(&mut self, id: NodeId, object: &ObjectView) -> Node {
        let program = self.lens.program();
        let module = &program[object.module];
        let title = module.name().map_or_else(|| program.kind_name(object.module), |name| name.to_string());
        let kind = match object.contents {
            _ if module.is_named_object() => NodeKind::NamedObject,
            Contents::None => NodeKind::Instance,
            _ => NodeKind::Collection,
        };
        let fields = object.fields.iter().take(MAX_REFERENCES);
        let fields = fields.map(|it| Slot { name: it.name.to_string(), is_constant: it.is_const, value: it.value });
        let (elements, elements_left_out) = self.elements(&object.contents);
        let references = fields.chain(elements).map(|slot| self.follow(slot)).collect();
        Node {
            id,
            kind,
            title,
            references,
            left_out: object.fields.len().saturating_sub(MAX_REFERENCES) + elements_left_out,
        }
    }

    /// The slots of the elements that are shown, and how many aren't.
    fn elements(&self, contents: &Contents) -> (Vec<Slot>, usize) {
        let (length, entries) = entries(contents);
        let entries: Vec<_> = entries.take(MAX_REFERENCES).collect();
        let is_drawn = |value: Value| self.object(value).is_some();
        let is_whole = length <= MAX_REFERENCES && entries.iter().any(|&(_, value)| is_drawn(value));
        let shown = if is_whole { length } else { length.min(SAMPLE) };
        let slot = |name, value| Slot { name, is_constant: false, value: Some(value) };
        let slots = entries.into_iter().take(shown).enumerate().flat_map(|(index, (key, value))| match key {
            Some(key) if self.is_nameless(key) => {
                vec![slot(format!("key {index}"), key), slot(format!("value {index}"), value)]
            }
            Some(key) => vec![slot(self.lens.describe(key), value)],
            None if matches!(contents, Contents::Set(_)) => vec![slot(String::new(), value)],
            None => vec![slot(index.to_string(), value)],
        });
        (slots.collect(), length - shown)
    }

    /// How many objects that deserve a node some values reach.
    fn count(&self, roots: impl Iterator<Item = Value>) -> usize {
        let (mut seen, mut pending) = (FxHashSet::default(), Vec::from_iter(roots));
        while let Some(value) = pending.pop().filter(|_| seen.len() < MAX_COUNTED + MAX_NODES) {
            if let Some(object) = self.object(value).filter(|object| seen.insert(object.identity)) {
                let elements = entries(&object.contents)
                    .1
                    .flat_map(|(key, value)| key.filter(|&key| self.is_nameless(key)).into_iter().chain([value]));
                let fields = object.fields.iter().filter_map(|field| field.value);
                pending.extend(fields.chain(elements).filter(|value| value.is_object()));
            }
        }
        seen.len()
    }
}

/// An element, with its key if it is in a dictionary.
type Entry = (Option<Value>, Value);

/// A collection's length and elements.
fn entries<'a>(contents: &Contents<'a>) -> (usize, Box<dyn Iterator<Item = Entry> + 'a>) {
    match *contents {
        Contents::None => (0, Box::new(std::iter::empty())),
        Contents::List(list) => (list.len(), Box::new(list.iter().map(|&element| (None, element)))),
        Contents::Set(set) => (set.len(), Box::new(set.iter().map(|(element, _)| (None, element)))),
        Contents::Dictionary(table) => (table.len(), Box::new(table.iter().map(|(key, value)| (Some(key), value)))),
    }
}
