//! Turns code into nodes and edges.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::graph::{Doubt, Edge, NodeId, Passage, Shape};
use super::guards::{self, Question};
use super::sends::Selector;
use crate::program::{Definition, Entity, FileId, GlobalId, ModuleId, Reference, Resolution};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{
    Assignment, Block, Closure, Expr, ExprKind, If, Member, Method, MethodBody, Module, ModuleKind, Name, New, Send,
    Statement, Try, Variable,
};

/// The tree may be thousands of levels deep: with less native stack left than the first, the second is added.
const STACK_GROWTH: (usize, usize) = (128 * 1024, 2 * 1024 * 1024);

/// How many of the conditions around some code count, from the nearest out.
const GUARDS_HEEDED: usize = 32;

/// Some code to read. `this` is the module whose objects run it.
pub enum Task<'a> {
    Method {
        this: ModuleId,
        owner: ModuleId,
        method: &'a Method,
    },
    Field {
        this: ModuleId,
        writer: ModuleId,
        field: &'a Variable,
        value: &'a Expr,
    },
    Global(GlobalId),
    /// A test, a program or a statement.
    Code {
        file: FileId,
        this: Option<ModuleId>,
        code: Node<'a>,
    },
}

struct Reader<'r, 'a> {
    analysis: &'r mut Analysis<'a>,
    file: FileId,
    names: Arc<Resolution>,
    /// The module whose objects run the code, outside any object literal in it.
    host: Option<ModuleId>,
    function: Function,
    /// By the offsets of their names.
    locals: FxHashMap<u32, NodeId>,
    /// What the conditions around the code have asked, and of whom.
    guards: Vec<(Symbol, Question)>,
    /// Code that is expected to fail may pass and send anything on purpose.
    doubt: Doubt,
}

/// The method or the closure that is being read.
#[derive(Clone, Copy)]
struct Function {
    this: Option<ModuleId>,
    /// What `super` goes on from.
    method: Option<(ModuleId, Symbol)>,
    result: NodeId,
}

impl<'a> Analysis<'a> {
    pub fn read(&mut self, task: Task<'a>) {
        let program = self.program;
        match task {
            Task::Method { this, owner, method } => {
                self.reader(program[owner].scope.file, method.span, Some(this)).method(this, owner, method);
            }
            Task::Field { this, writer, field, value } => {
                self.reader(program[writer].scope.file, value.span, Some(this)).first_value(this, field, value);
            }
            Task::Global(global) => {
                let (node, tree) = (self.global(global), &program[global].tree);
                self.reader(program[global].scope.file, tree.span, None).declaration(tree, node);
            }
            Task::Code { file, this, code } => {
                let mut reader = self.reader(file, code.span(), this);
                match code {
                    Node::Block(block) => reader.block(block),
                    Node::Statement(statement) => reader.statement(statement),
                    Node::Module(_) | Node::Expr(_) => return,
                };
            }
        }
    }

    fn reader(&mut self, file: FileId, code: Span, this: Option<ModuleId>) -> Reader<'_, 'a> {
        Reader {
            names: self.program.resolution_at(file, code.start),
            analysis: self,
            file,
            host: this,
            function: Function { this, method: None, result: NodeId::NOTHING },
            locals: FxHashMap::default(),
            guards: Vec::new(),
            doubt: Doubt::Sure,
        }
    }
}

impl<'a> Reader<'_, 'a> {
    fn method(&mut self, this: ModuleId, owner: ModuleId, method: &'a Method) {
        let result = self.analysis.activation(this, owner, method);
        self.function = Function { this: Some(this), method: Some((owner, method.name.symbol)), result };
        self.note(method.name.span, result);
        for (index, parameter) in method.parameters.iter().enumerate() {
            let node = result.nth(1 + index);
            let node = if parameter.is_variadic { self.analysis.list_of(node) } else { node };
            self.declare(parameter.name, node);
        }
        match &method.body {
            MethodBody::Expression(value) => self.hand_over(value, result, method.span),
            MethodBody::Block(block) => _ = self.block(block),
            MethodBody::Native | MethodBody::Abstract => {
                self.analysis.flow(NodeId::ANYTHING, result, Passage::default())
            }
        }
    }

    fn first_value(&mut self, this: ModuleId, field: &Variable, value: &'a Expr) {
        let may_be_replaced = !field.is_const || self.analysis.program[this].tree.kind != ModuleKind::Singleton;
        let doubt = if is_blank(value) && may_be_replaced { Doubt::Unlikely } else { Doubt::Sure };
        let place = if field.span.contains(value.span) { field.span } else { value.span };
        let (from, to) = (self.expression(value), self.analysis.field(this, field.name.symbol));
        let way = self.analysis.graph.way(self.file, place, false);
        self.analysis.flow(from, to, Passage { doubt, way });
    }

    fn declaration(&mut self, variable: &'a Variable, node: NodeId) {
        self.note(variable.name.span, node);
        variable.value.iter().for_each(|value| self.hand_over(value, node, variable.span));
    }

    fn declare(&mut self, name: Name, node: NodeId) {
        self.locals.insert(name.span.start, node);
        self.note(name.span, node);
    }

    /// A closure may name a local before its declaration has been read.
    fn local(&mut self, offset: u32) -> NodeId {
        *self.locals.entry(offset).or_insert_with(|| self.analysis.graph.node())
    }

    fn note(&mut self, span: Span, node: NodeId) {
        self.analysis.places.push((self.file, span, node));
    }

    fn hand_over(&mut self, value: &'a Expr, to: NodeId, place: Span) {
        let from = self.expression(value);
        let way = self.analysis.graph.way(self.file, place, false);
        self.analysis.flow(from, to, Passage { doubt: Doubt::Sure, way });
    }

    /// The passage of the arguments of a message, or of anything else that hands objects over on purpose.
    fn passage(&mut self, place: Span) -> Passage {
        Passage { doubt: self.doubt, way: self.analysis.graph.way(self.file, place, true) }
    }

    /// Answers the node of the last statement.
    fn block(&mut self, block: &'a Block) -> NodeId {
        let (guards, mut last) = (self.guards.len(), NodeId::NOTHING);
        for statement in &block.statements {
            last = self.statement(statement);
            if let Statement::Expression(Expr { kind: ExprKind::If(branch), .. }) = statement
                && branch.then.statements.last().is_some_and(leaves)
            {
                guards::questions(&branch.condition, false, &mut self.guards);
            }
        }
        self.guards.truncate(guards);
        last
    }

    fn statement(&mut self, statement: &'a Statement) -> NodeId {
        match statement {
            Statement::Expression(value) => return self.expression(value),
            Statement::Variable(variable) => {
                let node = self.local(variable.name.span.start);
                self.declaration(variable, node);
            }
            Statement::Assignment(assignment) => self.assignment(assignment),
            Statement::Return(exit) => {
                exit.value.iter().for_each(|it| self.hand_over(it, self.function.result, exit.span))
            }
        }
        NodeId::NOTHING
    }

    fn assignment(&mut self, Assignment { target, operator, value, span }: &'a Assignment) {
        let reference = self.names.reference(*target).copied();
        let (to, mut from) = (self.variable(reference), self.expression(value));
        let passage = self.passage(*span);
        if let Some(operator) = operator {
            from = self.analysis.send(
                to,
                Selector { name: operator.symbol, arity: 1, after: None },
                &[from],
                passage,
                0..0,
            );
        }
        self.note(target.span, to);
        self.analysis.flow(from, to, passage);
    }

    fn variable(&mut self, reference: Option<Reference>) -> NodeId {
        let program = self.analysis.program;
        let Some(reference) = reference else { return NodeId::ANYTHING };
        match reference.definition {
            Some(Definition::Local(local)) if local.file == self.file => self.local(local.offset),
            Some(Definition::Field(_)) => match reference.holder.filter(|&it| program[it].is_literal).or(self.host) {
                Some(module) => self.analysis.field(module, reference.symbol()),
                None => NodeId::ANYTHING,
            },
            Some(Definition::Entity(Entity::Global(global))) => self.analysis.global(global),
            Some(Definition::Entity(Entity::Module(module))) if program[module].is_named_object() => {
                self.object(module)
            }
            _ => NodeId::ANYTHING,
        }
    }

    fn object(&mut self, module: ModuleId) -> NodeId {
        let value = self.analysis.instance(module);
        self.analysis.graph.constant(value)
    }

    /// A mixin that nothing inherits from is only part of an object.
    fn this(&mut self) -> NodeId {
        let this = self.function.this.filter(|&it| self.analysis.program[it].tree.kind != ModuleKind::Mixin);
        this.map_or(NodeId::ANYTHING, |this| self.object(this))
    }

    fn expression(&mut self, expr: &'a Expr) -> NodeId {
        self.analysis.spend(1);
        let mut node = stacker::maybe_grow(STACK_GROWTH.0, STACK_GROWTH.1, || self.unguarded(expr));
        if let Some(subject) = guards::subject(expr) {
            for &(_, question) in self.guards.iter().rev().take(GUARDS_HEEDED).filter(|guard| guard.0 == subject) {
                let behind = self.analysis.graph.node();
                self.analysis.connect(std::mem::replace(&mut node, behind), Edge::Guarded(behind, question));
            }
        }
        self.note(expr.span, node);
        node
    }

    fn unguarded(&mut self, expr: &'a Expr) -> NodeId {
        let library = self.analysis.library;
        match &expr.kind {
            ExprKind::Null => NodeId::NOTHING,
            ExprKind::Boolean(_) => self.object(library.boolean),
            ExprKind::Number(_) => self.object(library.number),
            ExprKind::String(_) => self.object(library.string),
            ExprKind::List(elements) => self.collection(library.list, elements, expr.span),
            ExprKind::Set(elements) => self.collection(library.set, elements, expr.span),
            ExprKind::SelfObject => self.this(),
            ExprKind::Reference(_) | ExprKind::Qualified(_) => self.reference(expr),
            ExprKind::Send(send) => self.send(send, expr.span),
            ExprKind::Super(arguments) => self.super_send(arguments, expr.span),
            ExprKind::New(new) => self.new_instance(new, expr.span),
            ExprKind::If(branch) => self.branch(branch),
            ExprKind::Try(attempt) => self.attempt(attempt),
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Object(literal) => self.object_literal(literal),
            ExprKind::Throw(exception) => {
                self.expression(exception);
                NodeId::NOTHING
            }
            ExprKind::Malformed(remains) => {
                self.expressions(remains);
                NodeId::ANYTHING
            }
        }
    }

    fn expressions(&mut self, expressions: &'a [Expr]) -> Vec<NodeId> {
        expressions.iter().map(|it| self.expression(it)).collect()
    }

    /// A local or a global that is assigned holds one thing after another, each for the lines that follow it.
    fn reference(&mut self, expr: &Expr) -> NodeId {
        let reference = self.names.reference_in(expr).copied();
        let node = self.variable(reference);
        let changes = match reference.and_then(|reference| reference.definition) {
            Some(Definition::Local(local)) => self.names.local_at(local.offset).is_some_and(|it| it.is_assigned),
            Some(Definition::Entity(Entity::Global(global))) => !self.analysis.program[global].tree.is_const,
            _ => false,
        };
        if changes { self.analysis.doubted(node, Doubt::Possible) } else { node }
    }

    fn collection(&mut self, class: ModuleId, elements: &'a [Expr], span: Span) -> NodeId {
        let (collection, passage) = (self.analysis.fresh(class), self.passage(span));
        for element in elements {
            let element = self.expression(element);
            self.analysis.flow(element, self.analysis.graph.part(collection, 0), passage);
        }
        self.analysis.graph.constant(collection)
    }

    fn send(&mut self, send: &'a Send, span: Span) -> NodeId {
        let (receiver, guards, doubt) = (self.expression(&send.receiver), self.guards.len(), self.doubt);
        match send.message.symbol.as_str() {
            "&&" | "and" => guards::questions(&send.receiver, true, &mut self.guards),
            "||" | "or" => guards::questions(&send.receiver, false, &mut self.guards),
            name if name.starts_with("throwsException") => self.doubt = Doubt::Unlikely,
            _ => {}
        }
        let arguments = self.expressions(&send.arguments);
        self.guards.truncate(guards);
        self.doubt = doubt;
        let first_question = self.analysis.sends.questions.len();
        if let Some(Expr { kind: ExprKind::Closure(block), .. }) = send.arguments.first() {
            self.analysis.sends.questions.extend(questions_of(block));
        }
        let questions = first_question..self.analysis.sends.questions.len();
        let selector = Selector { name: send.message.symbol, arity: arguments.len(), after: None };
        let passage = if arguments.is_empty() { Passage::default() } else { self.passage(span) };
        self.analysis.send(receiver, selector, &arguments, passage, questions)
    }

    fn super_send(&mut self, arguments: &'a [Expr], span: Span) -> NodeId {
        let (receiver, arguments, passage) = (self.this(), self.expressions(arguments), self.passage(span));
        let Some((owner, name)) = self.function.method else { return NodeId::ANYTHING };
        let selector = Selector { name, arity: arguments.len(), after: Some(owner) };
        self.analysis.send(receiver, selector, &arguments, passage, 0..0)
    }

    fn new_instance(&mut self, new: &'a New, span: Span) -> NodeId {
        let class =
            self.names.module(&new.class).filter(|&it| self.analysis.program[it].tree.kind == ModuleKind::Class);
        let (made, passage) = (class.map(|class| self.analysis.new_instance(class)), self.passage(span));
        self.expressions(&new.unnamed);
        for argument in &new.arguments {
            let value = self.expression(&argument.value);
            let Some((class, made)) = class.zip(made) else { continue };
            let field = match (self.analysis.graph.shape(made), argument.name.symbol.as_str()) {
                (Shape::Association, "x") => self.analysis.graph.part(made, 0),
                (Shape::Association, "y") => self.analysis.graph.part(made, 1),
                _ => self.analysis.field(class, argument.name.symbol),
            };
            self.analysis.flow(
                value,
                field,
                if is_blank(&argument.value) { passage.doubting(Doubt::Unlikely) } else { passage },
            );
        }
        made.map_or(NodeId::ANYTHING, |made| self.analysis.graph.constant(made))
    }

    fn branch(&mut self, branch: &'a If) -> NodeId {
        self.expression(&branch.condition);
        let (result, guards) = (self.analysis.graph.node(), self.guards.len());
        for (block, truth) in std::iter::once((&branch.then, true)).chain(branch.otherwise.iter().zip([false])) {
            guards::questions(&branch.condition, truth, &mut self.guards);
            let last = self.block(block);
            self.analysis.flow(last, result, Passage::default());
            self.guards.truncate(guards);
        }
        result
    }

    fn attempt(&mut self, attempt: &'a Try) -> NodeId {
        let (result, doubt) = (self.analysis.graph.node(), self.doubt);
        if !attempt.catches.is_empty() {
            self.doubt = doubt.max(Doubt::Possible);
        }
        let last = self.block(&attempt.body);
        self.doubt = doubt;
        self.analysis.flow(last, result, Passage::default());
        for catch in &attempt.catches {
            let class = catch.class.as_ref().map_or(Some(self.analysis.library.exception), |it| self.names.module(it));
            let caught = class.map_or(NodeId::ANYTHING, |class| self.analysis.caught(class));
            self.declare(catch.name, caught);
            let last = self.block(&catch.body);
            self.analysis.flow(last, result, Passage::default());
        }
        attempt.always.iter().for_each(|always| _ = self.block(always));
        result
    }

    fn closure(&mut self, closure: &'a Closure) -> NodeId {
        let graph = &mut self.analysis.graph;
        let value = graph.value(self.analysis.library.closure, Shape::Closure(closure.parameters.len() as u32));
        let (result, outer) = (graph.part(value, 0), self.function);
        for (index, parameter) in closure.parameters.iter().enumerate() {
            self.declare(parameter.name, if parameter.is_variadic { NodeId::ANYTHING } else { result.nth(1 + index) });
        }
        self.function.result = result;
        let last = self.block(&closure.body);
        self.analysis.flow(last, result, Passage::default());
        self.function = outer;
        self.analysis.graph.constant(value)
    }

    fn object_literal(&mut self, literal: &'a Module) -> NodeId {
        let program = self.analysis.program;
        let Some(module) = program.module_at(self.file, literal) else { return NodeId::ANYTHING };
        let outer = self.function;
        self.function = Function { this: Some(module), method: None, result: NodeId::NOTHING };
        for field in program.fields(module) {
            let own = field.initializer.filter(|&(_, writer)| writer == module);
            own.inspect(|(value, _)| self.first_value(module, field.tree, value));
        }
        for member in &literal.members {
            if let Member::Method(method) = member {
                self.method(module, module, method);
            }
        }
        self.function = outer;
        self.object(module)
    }
}

/// What a block such as that of a `filter` asks of its parameter.
fn questions_of(block: &Closure) -> impl Iterator<Item = Question> {
    let mut found = Vec::new();
    if let ([_], Some(condition)) = (block.parameters.as_slice(), guards::sole_expression(&block.body)) {
        guards::questions(condition, true, &mut found);
    }
    found.into_iter().filter(|(subject, _)| *subject == block.parameters[0].name.symbol).map(|(_, question)| question)
}

/// Whether a field's first value may only stand for "nothing yet".
fn is_blank(value: &Expr) -> bool {
    matches!(&value.kind, ExprKind::String(text) if text.is_empty()) || matches!(value.kind, ExprKind::Number(0.0))
}

/// Whether nothing runs after a statement.
fn leaves(statement: &Statement) -> bool {
    match statement {
        Statement::Return(_) | Statement::Expression(Expr { kind: ExprKind::Throw(_), .. }) => true,
        Statement::Expression(Expr { kind: ExprKind::Send(send), .. }) => send.message.symbol == "error",
        _ => false,
    }
}
