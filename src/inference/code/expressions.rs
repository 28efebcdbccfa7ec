//! Gives each expression the node of its objects.

use super::{Function, Reader, is_blank};
use crate::inference::graph::{Doubt, Edge, NodeId, Passage, Shape};
use crate::inference::guards::{self, Question};
use crate::inference::sends::Selector;
use crate::program::{Definition, Entity, ModuleId};
use crate::source::Span;
use crate::syntax::tree::{Closure, Expr, ExprKind, If, Member, Module, ModuleKind, New, Send, Try};

/// The tree may be thousands of levels deep: with less native stack left than the first, the second is added.
const STACK_GROWTH: (usize, usize) = (128 * 1024, 2 * 1024 * 1024);

/// How many of the conditions around some code count, from the nearest out.
const GUARDS_HEEDED: usize = 32;

impl<'a> Reader<'_, 'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) -> NodeId {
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
