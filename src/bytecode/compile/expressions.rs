//! Compiles expressions, each to its destination.

use super::usage::may_assign;
use super::{Compiler, Destination, operators};
use crate::bytecode::{Holder, Instruction, Refusal, Register, Value};
use crate::syntax::tree::{Expr, ExprKind, Name, SendForm};

/// The tree may be thousands of levels deep: with less native stack left than the first, the second is added.
pub(super) const STACK_GROWTH: (usize, usize) = (128 * 1024, 4 * 1024 * 1024);

/// The value of a literal that needs no heap.
pub fn constant(expression: &Expr) -> Option<Value> {
    match &expression.kind {
        ExprKind::Null => Some(Value::NULL),
        ExprKind::Boolean(truth) => Some(Value::boolean(*truth)),
        ExprKind::Number(number) => Some(Value::number(*number)),
        ExprKind::Send(send) if send.form == SendForm::Prefix && send.message.symbol == "invert" => {
            match send.receiver.kind {
                ExprKind::Number(number) => Some(Value::number(-number)),
                _ => None,
            }
        }
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expression: &Expr, destination: Destination) {
        let (outer, mark) = (std::mem::replace(&mut self.out.span, expression.span), self.out.mark());
        stacker::maybe_grow(STACK_GROWTH.0, STACK_GROWTH.1, || self.expression_in_place(expression, destination));
        self.out.span = outer;
        self.out.release(mark);
    }

    fn expression_in_place(&mut self, expression: &Expr, destination: Destination) {
        if let Some(value) = constant(expression) {
            return self.load(value, destination);
        }
        match &expression.kind {
            ExprKind::String(text) => {
                let string = self.code.string(text);
                self.produce(destination, |it, to| it.out.emit(Instruction::LoadString { to, string }));
            }
            ExprKind::SelfObject => match self.this {
                Some(holder) => self.read_holder(holder, destination),
                None => self.refuse(Refusal::NoSelf),
            },
            ExprKind::Reference(symbol) => {
                let meaning = self.meaning(Name { symbol: *symbol, span: expression.span });
                self.read(meaning, destination);
            }
            ExprKind::Qualified(name) => {
                let meaning = self.global_meaning(self.names.entity(name), &name.to_string());
                self.read(meaning, destination);
            }
            ExprKind::Send(send) => self.send_expression(send, destination),
            ExprKind::Super(arguments) => self.super_send(arguments, destination),
            ExprKind::List(elements) => self.produce(destination, |it, to| it.list(elements, to)),
            ExprKind::Set(elements) => self.produce(destination, |it, to| it.set(elements, to)),
            ExprKind::New(new) => self.produce(destination, |it, to| it.new_instance(new, to)),
            ExprKind::Closure(closure) => self.produce(destination, |it, to| it.closure_literal(closure, to)),
            ExprKind::Object(literal) => self.produce(destination, |it, to| it.object_literal(literal, to)),
            ExprKind::If(branch) => self.branch(branch, destination),
            ExprKind::Try(attempt) => self.attempt(attempt, destination),
            ExprKind::Throw(exception) => {
                let from = self.operand(exception, &[]);
                self.out.emit(Instruction::Throw { from });
            }
            // A block with one that it doesn't skip is refused whole, and the others are constants.
            ExprKind::Malformed(_) | ExprKind::Null | ExprKind::Boolean(_) | ExprKind::Number(_) => {}
        }
    }

    /// Whether an expression writes its destination only once it is done, so that it may be a variable that it reads.
    pub(super) fn writes_last(&self, expression: &Expr) -> bool {
        match &expression.kind {
            ExprKind::Send(send) => !operators::is_logical(send.message.symbol) && !self.is_form(send),
            ExprKind::Reference(_) => self.register_of(expression).is_some(),
            _ => constant(expression).is_some(),
        }
    }

    /// Compiles an argument, or a local's first value.
    ///
    /// The official tool lets an `if` with no `else` pass here, and it is often used only under the same condition.
    pub(super) fn hand_over(&mut self, value: &Expr, to: Register) {
        let may_be_void = matches!(&value.kind, ExprKind::If(branch) if branch.otherwise.is_none());
        self.expression(value, if may_be_void { Destination::Outcome(to) } else { Destination::Value(to) });
    }

    /// A register with an expression's value, which stays good while those in `later` are evaluated.
    pub(super) fn operand(&mut self, expression: &Expr, later: &[Expr]) -> Register {
        self.register_with(expression, later).unwrap_or_else(|| {
            let to = self.out.reserve(1);
            self.expression(expression, Destination::Value(to));
            to
        })
    }

    /// As [`Self::operand`], with the register to use if one is needed.
    pub(super) fn operand_in(&mut self, spare: Register, expression: &Expr, later: &[Expr]) -> Register {
        self.register_with(expression, later).unwrap_or_else(|| {
            self.expression(expression, Destination::Value(spare));
            spare
        })
    }

    pub(super) fn register_with(&self, expression: &Expr, later: &[Expr]) -> Option<Register> {
        match (&expression.kind, self.this) {
            (ExprKind::SelfObject, Some(Holder::Register(register))) => Some(register),
            (ExprKind::Reference(_), _) => {
                let (register, is_assigned) = self.register_of(expression)?;
                (!is_assigned || !later.iter().any(may_assign)).then_some(register)
            }
            _ => None,
        }
    }

    /// A free register after all those in use. The destination itself will do if it is the last and has no name.
    pub(super) fn scratch(&mut self, to: Register) -> Register {
        if self.out.is_last_reserved(to) && !self.is_local(to) { to } else { self.out.reserve(1) }
    }

    /// Has `emit` leave a result in a register, and takes it from there to its destination.
    pub(super) fn produce(&mut self, destination: Destination, emit: impl FnOnce(&mut Self, Register)) {
        match destination {
            Destination::Value(to) | Destination::Outcome(to) => emit(self, to),
            Destination::Discard | Destination::Return => {
                let mark = self.out.mark();
                let to = self.out.reserve(1);
                emit(self, to);
                self.deliver(to, destination);
                self.out.release(mark);
            }
        }
    }

    pub(super) fn deliver(&mut self, from: Register, destination: Destination) {
        match destination {
            Destination::Value(to) | Destination::Outcome(to) if to != from => {
                self.out.emit(Instruction::Move { to, from })
            }
            Destination::Return => self.out.emit(Instruction::Return { from }),
            _ => {}
        }
    }

    pub(super) fn load(&mut self, value: Value, destination: Destination) {
        match destination {
            Destination::Value(_) if value == Value::VOID => self.refuse(Refusal::NoValue),
            Destination::Discard => {}
            Destination::Return => self.out.emit(Instruction::ReturnConstant { value }),
            _ => self.produce(destination, |it, to| it.out.emit(Instruction::Load { to, value })),
        }
    }
}
