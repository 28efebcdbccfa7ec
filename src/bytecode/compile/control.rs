//! Compiles statements, `if`, `try` and `return`.

use super::assembler::Label;
use super::usage::malformed;
use super::{Compiler, Destination, RECEIVER};
use crate::bytecode::{Instruction, Origin, Refusal, Register, Value};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Block, Catch, Expr, ExprKind, If, Return, Statement, Try};

/// A `then always` block. It is compiled once, and every way out of its `try` calls it.
#[derive(Clone, Copy)]
pub(super) struct Always {
    start: Label,
    /// Holds the address to go on from.
    resume: Register,
    /// Holds what is being returned or thrown meanwhile.
    kept: Register,
}

impl Compiler<'_> {
    /// A block's result is that of its last statement. If one of them didn't parse, none runs.
    pub(super) fn block(&mut self, block: &Block, destination: Destination) {
        self.in_scope(|it| {
            let mut broken = block.statements.iter().filter_map(|statement| malformed(Node::Statement(statement)));
            if let Some(span) = broken.find(|span| !it.skipped.contains(span)) {
                it.out.span = span;
                return it.refuse(Refusal::Malformed);
            }
            it.declare_ahead(block);
            let Some((last, others)) = block.statements.split_last() else {
                return it.load(Value::VOID, destination);
            };
            others.iter().for_each(|statement| it.statement(statement, Destination::Discard));
            it.statement(last, destination);
        });
    }

    /// A closure that ends in an `if` answers its value only if both branches end in an expression.
    pub(super) fn closure_body(&mut self, body: &Block) {
        let has_value = |block: &Block| matches!(block.statements.last(), Some(Statement::Expression(_)));
        match body.statements.last() {
            None => self.procedure(body),
            Some(Statement::Expression(Expr { kind: ExprKind::If(branch), .. }))
                if !(has_value(&branch.then) && branch.otherwise.as_ref().is_some_and(has_value)) =>
            {
                self.procedure(body)
            }
            Some(_) => self.block(body, Destination::Return),
        }
    }

    pub(super) fn in_scope(&mut self, emit: impl FnOnce(&mut Self)) {
        let (mark, locals, span) = (self.out.mark(), self.locals.len(), self.out.span);
        emit(self);
        self.forget_locals_from(locals);
        self.out.release(mark);
        self.out.span = span;
    }

    pub(super) fn statement(&mut self, statement: &Statement, destination: Destination) {
        self.as_statement(statement.span(), |it| {
            match statement {
                Statement::Expression(expression) => return it.expression(expression, destination),
                Statement::Return(exit) => return it.exit(exit),
                Statement::Variable(variable) => it.variable(variable),
                Statement::Assignment(assignment) => it.assignment(assignment),
            }
            it.load(Value::VOID, destination);
        });
    }

    /// Compiles some code so that a watched run pauses before it, if it is the user's.
    pub(super) fn as_statement(&mut self, span: Span, emit: impl FnOnce(&mut Self)) {
        self.out.span = span;
        let start =
            (!self.is_library() && span != Span::default()).then(|| self.out.start_statement(self.scope.file, span));
        emit(self);
        // With no instruction of its own, it would be taken for whatever comes after it.
        if start == Some(self.out.here()) {
            self.out.emit(Instruction::Move { to: RECEIVER, from: RECEIVER });
        }
    }

    fn exit(&mut self, exit: &Return) {
        let is_in_test = self.next_turn.is_none() && matches!(self.code[self.function].origin, Origin::Test { .. });
        let destination = match self.always.first() {
            _ if is_in_test || self.next_turn.is_some() => Destination::Discard,
            Some(outermost) => Destination::Outcome(outermost.kept),
            None => Destination::Return,
        };
        match &exit.value {
            Some(value) => self.expression(value, destination),
            None => self.load(Value::VOID, destination),
        }
        if is_in_test {
            return self.refuse(Refusal::ReturnInTest);
        }
        self.always.clone().into_iter().rev().for_each(|always| self.call_always(always));
        match (self.next_turn, destination) {
            (Some(target), _) => self.out.emit(Instruction::Jump { target }),
            (None, Destination::Outcome(from)) => self.out.emit(Instruction::Return { from }),
            _ => {}
        }
    }

    pub(super) fn branch(&mut self, branch: &If, destination: Destination) {
        let (otherwise, end) = (self.out.label(), self.out.label());
        self.jump_if(&branch.condition, false, otherwise);
        self.block(&branch.then, destination);
        let falls_through =
            destination == Destination::Return || destination == Destination::Discard && branch.otherwise.is_none();
        if !falls_through {
            self.out.emit(Instruction::Jump { target: end });
        }
        self.out.place(otherwise);
        match &branch.otherwise {
            Some(block) => self.block(block, destination),
            None => self.load(Value::VOID, destination),
        }
        self.out.place(end);
    }

    pub(super) fn attempt(&mut self, attempt: &Try, destination: Destination) {
        let Some(block) = &attempt.always else { return self.catching(attempt, destination) };
        if destination == Destination::Return {
            return self.produce(destination, |it, to| it.attempt(attempt, Destination::Outcome(to)));
        }
        let always = Always { start: self.out.label(), resume: self.out.reserve(1), kept: self.out.reserve(1) };
        let (start, end) = (self.out.here(), self.out.label());
        self.always.push(always);
        self.catching(attempt, destination);
        self.always.pop();
        let guarded = start..self.out.here();
        self.call_always(always);
        self.out.emit(Instruction::Jump { target: end });

        self.out.handle(guarded, always.kept);
        self.call_always(always);
        self.out.emit(Instruction::Throw { from: always.kept });

        self.out.place(always.start);
        self.block(block, Destination::Discard);
        self.out.emit(Instruction::JumpToAddress { from: always.resume });
        self.out.place(end);
    }

    fn call_always(&mut self, always: Always) {
        let next = self.out.label();
        self.out.emit(Instruction::LoadAddress { to: always.resume, target: next });
        self.out.emit(Instruction::Jump { target: always.start });
        self.out.place(next);
    }

    fn catching(&mut self, attempt: &Try, destination: Destination) {
        let (start, end) = (self.out.here(), self.out.label());
        self.block(&attempt.body, destination);
        if attempt.catches.is_empty() {
            return;
        }
        let guarded = start..self.out.here();
        self.out.emit(Instruction::Jump { target: end });
        let exception = self.out.reserve(1);
        self.out.handle(guarded, exception);
        for catch in &attempt.catches {
            self.in_scope(|it| it.catch(catch, exception, destination, end));
        }
        // A `catch` of an unknown class takes nothing, and is blamed only if no other takes the exception.
        let mut classes = attempt.catches.iter().filter_map(|catch| catch.class.as_ref());
        if let Some(class) = classes.find(|class| self.names.module(class).is_none()) {
            self.out.span = class.span;
            self.refuse(Refusal::UnknownName { name: class.to_string().into() });
        }
        self.out.emit(Instruction::Throw { from: exception });
        self.out.place(end);
    }

    fn catch(&mut self, catch: &Catch, exception: Register, destination: Destination, end: Label) {
        let next = self.out.label();
        if let Some(class) = &catch.class {
            self.out.span = class.span;
            let Some(module) = self.names.module(class) else { return };
            self.out.emit(Instruction::JumpUnlessInstance { a: exception, module, target: next });
        }
        self.declare(catch.name, exception);
        self.block(&catch.body, destination);
        self.out.emit(Instruction::Jump { target: end });
        self.out.place(next);
    }
}
