//! Drives the inference: decides which code to follow, and moves objects along the graph until none is left to move.

use std::collections::VecDeque;
use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Task;
use super::graph::{Doubt, Edge, Fact, Graph, NodeId, Passage, Shape, ValueId};
use super::library::Library;
use super::sends::Sends;
use super::{Inference, Places};
use crate::program::{Answerer, FileId, GlobalId, ModuleId, Program};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{Item, Method, ModuleKind};

/// The steps that any program may take, and how many more each byte of its code earns. Past them, nothing is sure.
const BASE_STEPS: usize = 2_000_000;
const STEPS_PER_BYTE: usize = 2;

pub struct Analysis<'a> {
    pub program: &'a Program,
    pub graph: Graph,
    pub library: Library,
    pub sends: Sends<'a>,
    places: Places,
    /// The code that has been reached and is still to be read.
    tasks: VecDeque<Task<'a>>,
    instances: FxHashMap<ModuleId, ValueId>,
    fields: FxHashMap<(ModuleId, Symbol), NodeId>,
    globals: FxHashMap<GlobalId, NodeId>,
    /// For a method as one class runs it, the node of its result. Those of its parameters follow.
    activations: FxHashMap<(ModuleId, *const Method), NodeId>,
    activated: FxHashSet<*const Method>,
    steps_left: usize,
}

impl<'a> Analysis<'a> {
    pub fn new(program: &'a Program, files: &[FileId]) -> Self {
        let bytes: usize = files.iter().map(|&file| program.source(file).text.len()).sum();
        let mut graph = Graph::new();
        Self {
            program,
            library: Library::new(program, &mut graph),
            graph,
            sends: Sends::default(),
            places: Places::default(),
            tasks: VecDeque::new(),
            instances: FxHashMap::default(),
            fields: FxHashMap::default(),
            globals: FxHashMap::default(),
            activations: FxHashMap::default(),
            activated: FxHashSet::default(),
            steps_left: BASE_STEPS + STEPS_PER_BYTE * bytes,
        }
    }

    /// What runs goes first, so that a method that nobody calls is followed in a class that has instances.
    pub fn run(mut self, files: &[FileId]) -> Inference {
        let (program, mut modules) = (self.program, Vec::new());
        for &file in files {
            program[file].tree.items.iter().for_each(|item| self.start(file, item, &mut modules));
            self.settle();
        }
        modules.sort_by_key(|&module| program[module].tree.kind != ModuleKind::Singleton);
        for module in modules {
            let runner = self.runner_of(module);
            self.instance(runner);
            for method in program[module].tree.methods() {
                if !self.activated.contains(&ptr::from_ref(&**method)) {
                    self.activation(runner, module, method);
                }
            }
            self.settle();
        }
        // By now it is known whether there are too many visuals to tell apart, and none has gone anywhere in vain.
        let Library { added_visuals, visuals, .. } = self.library;
        self.flow(added_visuals, visuals, Passage::default().doubting(Doubt::Possible));
        self.settle();
        self.places.values_mut().for_each(|places| places.sort_unstable());
        Inference {
            graph: self.graph,
            places: self.places,
            is_complete: self.steps_left > 0,
            missed: self.sends.missed,
            addressed: self.sends.addressed,
            definers: <_>::default(),
        }
    }

    fn start(&mut self, file: FileId, item: &'a Item, modules: &mut Vec<ModuleId>) {
        match item {
            Item::Package(block) => block.items.iter().for_each(|item| self.start(file, item, modules)),
            Item::Module(tree) => {
                let Some(module) = self.program.module_at(file, tree) else { return };
                modules.push(module);
                if matches!(tree.kind, ModuleKind::Singleton | ModuleKind::Describe) {
                    self.instance(module);
                }
                let tests =
                    tree.tests().map(|test| Task::Code { file, this: Some(module), code: Node::Block(&test.body) });
                self.tasks.extend(tests);
            }
            Item::Variable(tree) => _ = self.program.global_at(file, tree).map(|global| self.global(global)),
            _ => self.tasks.extend(Node::of_item(item).map(|code| Task::Code { file, this: None, code })),
        }
    }

    /// The module itself or, if only its heirs seem meant to have instances, one of those.
    fn runner_of(&self, mut module: ModuleId) -> ModuleId {
        let program = self.program;
        while !self.instances.contains_key(&module) {
            let is_below = |&&heir: &&ModuleId| program[heir].linearization.len() > program[module].linearization.len();
            let mut heirs = program[module].heirs.iter().filter(is_below);
            match heirs.clone().find(|heir| self.instances.contains_key(heir)).or_else(|| heirs.next()) {
                Some(&heir) => module = heir,
                None => break,
            }
        }
        module
    }

    fn settle(&mut self) {
        while self.steps_left > 0 {
            if let Some(task) = self.tasks.pop_front() {
                self.read(task);
            } else if let Some((node, fact, edges)) = self.graph.next_delivery() {
                (0..edges).for_each(|index| self.deliver(fact, self.graph.edge(node, index)));
            } else {
                break;
            }
        }
    }

    /// Records that a node holds the objects of some code.
    pub fn note(&mut self, file: FileId, span: Span, node: NodeId) {
        self.places.entry(file).or_default().push((span, node));
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    pub fn flow(&mut self, from: NodeId, to: NodeId, passage: Passage) {
        self.connect(from, Edge::Flow(to, passage));
    }

    pub fn connect(&mut self, node: NodeId, edge: Edge) {
        for index in 0..self.graph.attach(node, edge) {
            self.deliver(self.graph.facts(node)[index], edge);
        }
    }

    fn deliver(&mut self, fact: Fact, edge: Edge) {
        if self.steps_left == 0 {
            return;
        }
        self.spend(1);
        match edge {
            Edge::Flow(to, passage) => self.graph.add(to, fact.through(passage)),
            Edge::Elements(to, passage) => {
                let elements = self.graph.elements(fact.value).unwrap_or(NodeId::ANYTHING);
                self.flow(elements, to, passage.doubting(fact.doubt));
            }
            Edge::Guarded(to, question) => {
                let doubt = self.graph.module(fact.value).map(|module| question.doubt_about(self.program, module));
                self.graph.add(to, fact.through(Passage::default().doubting(doubt.unwrap_or_default())));
            }
            Edge::Send(send) => self.receive(send, fact),
        }
    }

    /// The one value for all the objects of a module. With the first come its fields' values and its `initialize`.
    pub fn instance(&mut self, module: ModuleId) -> ValueId {
        if let Some(&known) = self.instances.get(&module) {
            return known;
        }
        let program = self.program;
        let value = self.graph.value(module, self.library.shape_of(program, module));
        self.instances.insert(module, value);
        if program.is_library(module) {
            return value;
        }
        self.spend(program[module].linearization.len());
        for field in program.fields(module) {
            let node = self.field(module, field.tree.name.symbol);
            self.note(program[field.owner].scope.file, field.tree.name.span, node);
            // An object literal's own code is read with the code around it, whose locals it sees.
            let written = field.initializer.filter(|&(_, it)| !program.is_library(it) && !program[it].is_literal);
            self.tasks.extend(written.map(|(value, writer)| Task::Field {
                this: module,
                writer,
                field: field.tree,
                value,
            }));
            self.spend(1);
        }
        let initialize = program.find_answerer(&program[module].linearization, self.library.initialize, 0);
        if let Some((owner, Answerer::Method(method))) = initialize.filter(|it| !program.is_library(it.0)) {
            self.activation(module, owner, method);
        }
        value
    }

    /// A new value, told apart from every other of its module.
    pub fn fresh(&mut self, module: ModuleId) -> ValueId {
        match self.library.shape_of(self.program, module) {
            shape @ (Shape::Collection | Shape::Association) if self.program.is_library(module) => {
                self.graph.value(module, shape)
            }
            _ => self.instance(module),
        }
    }

    pub fn field(&mut self, module: ModuleId, name: Symbol) -> NodeId {
        *self.fields.entry((module, name)).or_insert_with(|| self.graph.node())
    }

    pub fn global(&mut self, global: GlobalId) -> NodeId {
        *self.globals.entry(global).or_insert_with(|| {
            self.tasks.push_back(Task::Global(global));
            self.graph.node()
        })
    }

    /// The node of a method's result, as the objects of `this` run it. Those of its parameters follow.
    pub fn activation(&mut self, this: ModuleId, owner: ModuleId, method: &'a Method) -> NodeId {
        *self.activations.entry((this, method)).or_insert_with(|| {
            self.activated.insert(method);
            if !self.program[owner].is_literal {
                self.tasks.push_back(Task::Method { this, owner, method });
            }
            self.graph.nodes(1 + method.parameters.len())
        })
    }
}
