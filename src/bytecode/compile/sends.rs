//! Compiles messages, with a shortcut before those that have a usual receiver.

use super::{Compiler, Destination};
use crate::bytecode::{
    FunctionId, Instruction, Origin, Refusal, Register, Response, Selector, SelectorId, Send, Value,
};
use crate::program::InlineLoop;
use crate::source::Symbol;
use crate::syntax::tree::{self, Expr, ExprKind};

impl Compiler<'_> {
    /// Whether a send is one of the library's forms that are compiled in place.
    pub(super) fn is_form(&self, send: &tree::Send) -> bool {
        self.is_library() && (InlineLoop::of(send).is_some() || void_test(send).is_some())
    }

    pub(super) fn send_expression(&mut self, send: &tree::Send, destination: Destination) {
        if let Some(inlined) = InlineLoop::of(send).filter(|_| self.is_library()) {
            self.library_loop(&inlined);
            self.load(Value::VOID, destination);
        } else if let Some(tested) = void_test(send).filter(|_| self.is_library()) {
            self.produce(destination, |it, to| it.is_void(tested, to));
        } else if !self.user_loop(send, destination) && !self.assertion(send, destination) {
            self.message(&send.receiver, send.message.symbol, &send.arguments, destination);
        }
    }

    fn is_void(&mut self, tested: &Expr, to: Register) {
        let (outcome, end) = (self.out.reserve(1), self.out.label());
        self.expression(tested, Destination::Outcome(outcome));
        self.out.emit(Instruction::Load { to, value: Value::TRUE });
        self.out.emit(Instruction::JumpIfSame { expected: true, a: outcome, target: end, value: Value::VOID });
        self.out.emit(Instruction::Load { to, value: Value::FALSE });
        self.out.place(end);
    }

    pub(super) fn message(&mut self, receiver: &Expr, name: Symbol, arguments: &[Expr], destination: Destination) {
        let needs_value = matches!(destination, Destination::Value(_));
        let mark = self.out.mark();
        self.produce(destination, |it, to| {
            if !it.operator(receiver, name, arguments, to, needs_value) {
                let selector = it.code.selector(name, arguments.len() as u16);
                it.send(receiver, selector, arguments, to, needs_value);
            }
        });
        self.out.release(mark);
    }

    pub(super) fn super_send(&mut self, arguments: &[Expr], destination: Destination) {
        let Some((owner, name)) = self.method else { return self.refuse(Refusal::NoSuper) };
        let selector = self.code.intern(Selector { name, arity: arguments.len() as u16, after: Some(owner) });
        let this = Expr { kind: ExprKind::SelfObject, span: self.out.span };
        let needs_value = matches!(destination, Destination::Value(_));
        self.produce(destination, |it, to| it.send(&this, selector, arguments, to, needs_value));
    }

    fn send(&mut self, receiver: &Expr, selector: SelectorId, arguments: &[Expr], to: Register, needs_value: bool) {
        let known = self.known_method(receiver, selector);
        let base = self.scratch(to);
        let receiver = self.operand_in(base, receiver, arguments);
        let first = self.out.reserve(1);
        let (mut argument, end) = (receiver, self.out.label());
        if let Some((value, others)) = arguments.split_first() {
            argument = self.register_with(value, others).unwrap_or_else(|| {
                self.hand_over(value, first);
                first
            });
            if let [Expr { kind: ExprKind::Closure(block), .. }] = others
                && self.code[selector].name == "getOrElse"
            {
                let (dictionary, otherwise) = (receiver, small_number_in(block));
                self.out.emit(Instruction::JumpIfFound { to, dictionary, key: argument, target: end, otherwise });
            }
            for value in others {
                let register = self.out.reserve(1);
                self.hand_over(value, register);
            }
        }
        let arity = arguments.len() as u16;
        let send = Send { needs_value, to, receiver, argument, base, arity, selector };
        if let Some(shortcut) = self.shortcut_for(send, known) {
            self.out.emit(shortcut);
        }
        self.out.emit(Instruction::Send(send));
        self.out.place(end);
    }

    /// The instruction that does a send's work for its usual receiver.
    fn shortcut_for(&self, send: Send, known: Option<FunctionId>) -> Option<Instruction> {
        let Send { needs_value, to, receiver, argument, base, arity, selector } = send;
        Some(match (known, self.code[selector].name.as_str(), arity) {
            (Some(selector), ..) => {
                Instruction::Call(Send { needs_value, to, receiver, argument, base, arity, selector })
            }
            (_, "apply", _) => Instruction::Apply(send),
            (_, "get", 1) => Instruction::Get { to, collection: receiver, key: argument },
            (_, "add", 1) if !needs_value => Instruction::Push { to, list: receiver, element: argument },
            (_, "put", 2) if !needs_value => {
                Instruction::Put { to, dictionary: receiver, key: argument, value: base.wrapping_add(2) }
            }
            _ => return None,
        })
    }

    /// The user's method that a message to `self` or `super` runs. A library's may have a native, so it isn't known.
    fn known_method(&mut self, receiver: &Expr, selector: SelectorId) -> Option<FunctionId> {
        let (class, _) =
            self.receiver.filter(|_| matches!(receiver.kind, ExprKind::SelfObject) && !self.is_library())?;
        let Response::Method(function) = self.code.resolve(self.program, class, self.code[selector]) else {
            return None;
        };
        matches!(self.code[function].origin, Origin::Method { owner, .. } if !self.program.is_library(owner))
            .then_some(function)
    }

    /// Sends a message whose receiver and only argument, if any, are in registers. It is exactly one instruction.
    pub(super) fn send_to(
        &mut self,
        receiver: Register,
        name: Symbol,
        argument: Option<Register>,
        destination: Destination,
    ) {
        let mark = self.out.mark();
        let base = self.out.reserve(2);
        let (to, needs_value) = match destination {
            Destination::Value(to) => (to, true),
            Destination::Outcome(to) => (to, false),
            Destination::Discard | Destination::Return => (base, false),
        };
        let arity = u16::from(argument.is_some());
        let (selector, argument) = (self.code.selector(name, arity), argument.unwrap_or(receiver));
        self.out.emit(Instruction::Send(Send { needs_value, to, receiver, argument, base, arity, selector }));
        self.out.release(mark);
    }
}

/// What `primitive.isVoid(...)` asks about.
fn void_test(send: &tree::Send) -> Option<&Expr> {
    let is_primitive = matches!(send.receiver.kind, ExprKind::Reference(name) if name == "primitive");
    send.arguments.first().filter(|_| is_primitive && send.message.symbol == "isVoid")
}

/// The `0` of `{ 0 }`.
fn small_number_in(block: &tree::Closure) -> Option<u16> {
    match block.body.statements.as_slice() {
        [tree::Statement::Expression(only)] if block.parameters.is_empty() => {
            super::constant(only)?.as_integer()?.try_into().ok()
        }
        _ => None,
    }
}
