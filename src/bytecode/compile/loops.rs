//! Compiles loops in place, with no closure to call at each turn.
//!
//! Wollok has no loops, so the library has two forms of its own. A user's `times` or `forEach` with a literal block
//! gets a loop too, beside the ordinary send for any receiver that the machine can't go over by itself.

use super::assembler::Label;
use super::{Compiler, Destination};
use crate::bytecode::{Instruction, Iteration, Register, Value};
use crate::program::{Entity, InlineLoop};
use crate::source::Symbol;
use crate::syntax::tree::{Block, Closure, Expr, ExprKind, Send, Statement};

impl Compiler<'_> {
    pub(super) fn library_loop(&mut self, form: &InlineLoop) {
        self.in_scope(|it| match *form {
            InlineLoop::Each(collection, body) => it.each(collection, body),
            InlineLoop::While(test, body) => it.repeat(&test.body, &body.body),
        });
    }

    /// Compiles a send if it is a `times` or a `forEach` with a literal block, and answers whether it was.
    pub(super) fn user_loop(&mut self, send: &Send, destination: Destination) -> bool {
        let (iteration, argument, block) = match (send.message.symbol.as_str(), send.arguments.as_slice()) {
            ("times", [it @ Expr { kind: ExprKind::Closure(block), .. }]) => (Iteration::Times, it, block),
            ("forEach", [it @ Expr { kind: ExprKind::Closure(block), .. }]) => (Iteration::ForEach, it, block),
            _ => return false,
        };
        if !matches!(block.parameters.as_slice(), [only] if !only.is_variadic)
            || matches!(destination, Destination::Value(_))
        {
            return false;
        }
        self.produce(destination, |it, to| {
            let (otherwise, end) = (it.out.label(), it.out.label());
            let state = it.start_loop(&send.receiver, iteration, otherwise, None);
            let outer = (std::mem::take(&mut it.always), it.next_turn);
            it.out.loops += 1;
            it.turns(state, block, true);
            it.out.loops -= 1;
            (it.always, it.next_turn) = outer;
            it.out.emit(Instruction::Load { to, value: Value::VOID });
            it.out.emit(Instruction::Jump { target: end });
            it.out.place(otherwise);
            let closure = it.operand(argument, &[]);
            it.send_to(state, send.message.symbol, Some(closure), Destination::Outcome(to));
            it.out.place(end);
        });
        true
    }

    fn each(&mut self, collection: &Expr, body: &Closure) {
        let (again, otherwise, end) = (self.out.label(), self.out.label(), self.out.label());
        let state = self.start_loop(collection, Iteration::Elements, otherwise, Some(again));
        self.turns(state, body, false);
        self.out.emit(Instruction::Jump { target: end });
        self.out.place(otherwise);
        let (runtime, global) = (self.out.reserve(1), self.code.global(Entity::Module(self.code.known.runtime)));
        self.out.emit(Instruction::GetGlobal { to: runtime, global });
        self.send_to(runtime, Symbol::new("elementsOf"), Some(state), Destination::Value(state));
        self.out.emit(Instruction::Loop { target: again });
        self.out.place(end);
    }

    /// Answers the first register of the loop's state, which still has the source if the loop doesn't start.
    fn start_loop(&mut self, source: &Expr, iteration: Iteration, otherwise: Label, again: Option<Label>) -> Register {
        let state = self.out.reserve(1);
        self.expression(source, Destination::Value(state));
        self.out.reserve(2);
        again.inspect(|&label| self.out.place(label));
        self.out.emit(Instruction::StartLoop { iteration, state, target: otherwise });
        state
    }

    /// In a user's block `return` ends only that turn. In the library's it leaves the method.
    fn turns(&mut self, state: Register, block: &Closure, is_users: bool) {
        let (start, next) = (self.out.label(), self.out.label());
        if is_users {
            self.next_turn = Some(next);
        }
        self.in_scope(|it| {
            let element = it.out.reserve(1);
            it.out.emit(Instruction::Jump { target: next });
            it.out.place(start);
            if let Some(parameter) = block.parameters.first() {
                it.declare(parameter.name, element);
            }
            it.block(&block.body, Destination::Discard);
            it.out.place(next);
            it.out.emit(Instruction::Next { to: element, state, target: start });
        });
    }

    fn repeat(&mut self, test: &Block, body: &Block) {
        let (start, end) = (self.out.label(), self.out.label());
        self.out.place(start);
        if let [Statement::Expression(condition)] = test.statements.as_slice() {
            self.jump_if(condition, false, end);
        } else {
            let condition = self.out.reserve(1);
            self.block(test, Destination::Value(condition));
            self.out.emit(Instruction::JumpIf { expected: false, condition, target: end });
        }
        self.block(body, Destination::Discard);
        self.out.emit(Instruction::Loop { target: start });
        self.out.place(end);
    }
}
