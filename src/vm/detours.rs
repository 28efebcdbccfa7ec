//! What the interpreter's loop leaves to be done: compiling, lazy initializers, budgets, errors and unusual sends.

use super::dispatch::Target;
use super::native::{Cause, Request};
use super::stack::{Frame, MAX_CALL_DEPTH};
use super::{ClassId, Detail, Fault, Machine, Stop, Thrown, Value};
use crate::bytecode::{Address, FunctionId, Instruction, Register, Send, Slot};
use crate::diagnostic::words;
use crate::source::Symbol;
use crate::syntax::tree;

/// Why the interpreter's loop was left.
pub(super) enum Detour {
    Halt,
    /// It has run as far as it was asked to.
    Stepped,
    /// A watched run is back in the user's code.
    Returned,
    /// A watched run is to enter a method that needs no frame. Its operands are in place.
    Frameless(Send),
    SafePoint,
    /// The last instruction can't be run inside the loop.
    Instruction,
    /// A field is pending.
    Field {
        object: Value,
        slot: Slot,
        to: Register,
    },
    /// A call has no room on the stack. Its operands are in place.
    Call {
        address: Address,
        base: Register,
        to: Register,
    },
    /// A send's target is an unusual one. Its operands are in place.
    Send(Send, Target),
    /// The last instruction needed a value and got void.
    NoValue,
    Fault(Fault),
}

/// How a detour ended.
pub(super) enum Progress {
    Went,
    /// The same instruction has to be tried again.
    Again,
    /// A step has just been counted and the budgets looked at, so the run may pause here.
    Polled,
    /// The stack has yet to be unwound.
    Raised(Value),
    Ended(Result<Value, Thrown>),
}

impl Machine {
    pub(super) fn take(&mut self, detour: Detour) -> Progress {
        let progress = match detour {
            Detour::Halt => Ok(Progress::Ended(Ok(*self.stack.register(0)))),
            Detour::Instruction => self.slow_instruction(),
            Detour::Stepped | Detour::Returned => Ok(Progress::Went),
            // It takes no step, so that a run counts the same steps whether it is watched or not.
            Detour::Frameless(send) => {
                let class = self.stack.register(send.base).class();
                let address = self.dispatch.body(&self.program, &mut self.code, class, send.selector);
                self.enter(send.base, address, send.to).map(|()| Progress::Went)
            }
            Detour::SafePoint => self.safe_point(),
            Detour::Field { object, slot, to } => {
                self.initialize_field(object, slot, to).and_then(|()| self.burn_fuel())
            }
            // A recursion may consist of these calls alone, so they meet the budgets too.
            Detour::Call { address, base, to } => self.enter(base, address, to).and_then(|()| self.burn_fuel()),
            Detour::Send(send, target) => self.unusual_send(send, target).and_then(|()| self.burn_fuel()),
            Detour::NoValue => Err(self.no_value()),
            Detour::Fault(fault) => Err(fault),
        };
        progress.unwrap_or_else(|fault| self.raise(fault))
    }

    fn slow_instruction(&mut self) -> Result<Progress, Fault> {
        match self.code.instructions()[self.stack.next as usize - 1] {
            Instruction::Send(send) => {
                let class = self.stack.register(send.receiver).class();
                self.dispatch.resolve(&self.program, &mut self.code, class, send.selector);
                self.stack.next -= 1;
                return Ok(Progress::Again);
            }
            Instruction::LoadString { to, string } => {
                let value = self.world.heap.new_string(&self.code[string]);
                (*self.world.string_mut(string), *self.stack.register(to)) = (value, value);
            }
            Instruction::GetGlobal { to, global } => {
                let initializer = self.code.initializer(global);
                self.world.global_mut(global).initializer().ok_or_else(cycle)?;
                self.call_initializer(initializer, Value::NULL, to)?;
                *self.world.global_mut(global) = Value::pending(initializer).running();
            }
            Instruction::SetGlobal { from, global } => *self.world.global_mut(global) = *self.stack.register(from),
            Instruction::TakeTrace { to } => *self.stack.register(to) = self.take_trace(),
            Instruction::Throw { from } => {
                let exception = *self.stack.register(from);
                return self.throw(exception);
            }
            Instruction::Refuse { refusal } => return Err(Cause::Evaluation(Detail::Refused(refusal)).into()),
            Instruction::JumpIf { .. } => {
                let words = words!("a condition must be true or false", "una condición tiene que ser true o false");
                return Err(Fault::evaluation(words));
            }
            other => unreachable!("{other:?} runs inside the loop"),
        }
        Ok(Progress::Went)
    }

    fn burn_fuel(&mut self) -> Result<Progress, Fault> {
        if self.world.heap.burn_fuel() { self.safe_point() } else { Ok(Progress::Went) }
    }

    fn safe_point(&mut self) -> Result<Progress, Fault> {
        // A safe point follows a jump, so the instruction at hand is the next one and not the last.
        self.stack.next += 1;
        if self.world.heap.wants_collection() {
            self.collect();
        }
        self.world.heap.refuel();
        if self.world.heap.is_over_budget() || self.stack.base * size_of::<Value>() > self.budgets.memory_bytes {
            return Err(Stop::OutOfMemory.into());
        }
        self.deadline.poll(self.host.as_mut(), &self.world.heap)?;
        self.stack.next -= 1;
        Ok(Progress::Polled)
    }

    /// Collects garbage. What a run in progress holds is kept.
    pub fn collect(&mut self) {
        let top = self.top();
        self.stack.clear_from(top, self.code.most_registers());
        let world = &mut self.world;
        let (registers, pinned) = (&mut self.stack.registers[..top], &mut self.pinned);
        let (exception, followed) = (self.stack.exception.as_mut_slice(), self.followed.as_mut_slice());
        let roots = [&mut world.globals[..], &mut world.strings, registers, pinned, exception, followed];
        world.heap.collect(roots, &mut self.spare);
        world.collections = world.collections.wrapping_add(1);
    }

    /// Collects garbage, and answers where a value now is.
    pub fn collect_keeping(&mut self, value: Value) -> Value {
        self.pinned.push(value);
        self.collect();
        self.pinned.pop().unwrap_or(value)
    }

    /// The first register past the running function's.
    pub(super) fn top(&self) -> usize {
        let running = self.code.compiled_at(self.stack.next).map_or(1, |compiled| compiled.registers);
        if self.stack.is_running { self.stack.base + running } else { 0 }
    }

    fn initialize_field(&mut self, object: Value, slot: Slot, to: Register) -> Result<(), Fault> {
        let pending = self.world.heap.slot(object, slot);
        self.call_initializer(pending.initializer().ok_or_else(cycle)?, object, to)?;
        self.world.heap.set_slot(object, slot, pending.running());
        Ok(())
    }

    /// An initializer may be needed in the middle of anything, so its window starts past the whole of the caller's.
    fn call_initializer(&mut self, initializer: FunctionId, receiver: Value, to: Register) -> Result<(), Fault> {
        let address = self.code.address_of(&self.program, initializer);
        self.enter((self.top() - self.stack.base) as Register, address, to)?;
        *self.stack.register(0) = receiver;
        Ok(())
    }

    fn enter(&mut self, offset: Register, address: Address, to: Register) -> Result<(), Fault> {
        if self.stack.frames.len() > MAX_CALL_DEPTH {
            return Err(Cause::StackOverflow.into());
        }
        let base = self.stack.base + usize::from(offset);
        self.stack.grow_for(base);
        self.stack.frames.push(Frame { next: self.stack.next, offset, to });
        (self.stack.next, self.stack.base) = (address, base);
        Ok(())
    }

    fn unusual_send(&mut self, send: Send, target: Target) -> Result<(), Fault> {
        let function = match target {
            Target::Variadic(function) => Some(function),
            Target::Apply => self.world.heap.closure_function(*self.stack.register(send.base)),
            _ => None,
        };
        let Some(function) = function else { return self.not_understood(send) };
        let (parameters, arity) = (self.code[function].origin.parameters(), usize::from(send.arity));
        match (tree::is_variadic(parameters), parameters.len()) {
            (true, count) if arity + 1 >= count => self.gather(send, count - 1),
            (false, count) if arity == count => {}
            _ => return self.not_understood(send),
        }
        let address = self.code.address_of(&self.program, function);
        self.enter(send.base, address, send.to)
    }

    /// Makes one list of the arguments from this index on.
    fn gather(&mut self, send: Send, first: usize) {
        let arguments = self.stack.base + usize::from(send.base) + 1;
        self.stack.grow_for(arguments + 1);
        let rest = &self.stack.registers[arguments + first..arguments + usize::from(send.arity)];
        self.stack.registers[arguments + first] = self.world.heap.new_list(rest);
    }

    fn not_understood(&mut self, send: Send) -> Result<(), Fault> {
        let receiver = *self.stack.register(send.base);
        if let Some(alias) = self.alias_for(receiver, send.selector) {
            let sender = self.code.sender(alias);
            let address = self.code.address_of(&self.program, sender);
            return self.enter(send.base, address, send.to);
        }
        self.gather(send, 0);
        let selector = self.code.selector(Symbol::new("messageNotUnderstood"), 2);
        let sender = self.code.sender(selector);
        let name = self.world.heap.new_string(&self.code[send.selector].name);
        let first = self.stack.base + usize::from(send.base) + 1;
        self.stack.registers[first + 1] = std::mem::replace(&mut self.stack.registers[first], name);
        if receiver.is(ClassId::VOID) {
            return Err(Fault::evaluation(crate::bytecode::Refusal::NoValue.words(&self.program)));
        }
        let address = self.code.address_of(&self.program, sender);
        self.enter(send.base, address, send.to)
    }

    pub(super) fn grant(&mut self, request: Request) -> Result<(), Fault> {
        let to = self.last_send().to;
        match request {
            Request::Field { object, slot } => return self.initialize_field(object, slot, to),
            Request::IsReentered => {
                let function = |next: Address| self.code.compiled_at(next.checked_sub(1)?).map(|it| it.function);
                let (running, receiver) = (function(self.stack.next), self.stack.registers[self.stack.base]);
                let is_reentered =
                    self.stack.callers().any(|(next, it)| it[0] == receiver && function(next) == running);
                *self.stack.register(to) = is_reentered.into();
            }
        }
        Ok(())
    }

    fn last_send(&self) -> Send {
        match self.code.instructions()[self.stack.next as usize - 1] {
            Instruction::Send(send) => send,
            other => unreachable!("{other:?} is not a send"),
        }
    }

    fn no_value(&mut self) -> Fault {
        let Send { receiver, selector, .. } = self.last_send();
        Cause::Evaluation(Detail::NoValue { receiver: *self.stack.register(receiver), selector }).into()
    }
}

fn cycle() -> Fault {
    Fault::evaluation(words!(
        "this is needed to work out its own first value",
        "esto hace falta para calcular su propio valor inicial",
    ))
}
