//! Turns methods, declarations and statements into nodes and edges.

mod expressions;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::graph::{Doubt, NodeId, Passage};
use super::guards::{self, Question};
use super::sends::Selector;
use crate::program::{Definition, Entity, FileId, GlobalId, ModuleId, Reference, Resolution};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{
    Assignment, Block, Expr, ExprKind, Method, MethodBody, ModuleKind, Name, Statement, Variable,
};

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
        self.analysis.note(self.file, span, node);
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
