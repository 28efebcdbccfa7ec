//! Runs one instruction at a time and tells an observer what happens. The ordinary loop knows nothing of it.

use std::any::Any;

use super::detours::Progress;
use super::dispatch::Target;
use super::{Machine, Thrown, Value};
use crate::bytecode::{Instruction, Register, Send, Slot};
use crate::program::{ModuleId, Role};
use crate::source::Symbol;

/// Watches a run. It gets the machine only to look at, and must not keep a value.
pub trait Observer: Any {
    fn observe(&mut self, machine: &Machine, event: Event);
}

/// Each `Sent` is matched by an `Answered` or a `Raised`, and they nest. Arithmetic on numbers is not an event.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Sent {
        receiver: Value,
        message: Symbol,
        arguments: &'a [Value],
        /// The module whose method or property answers, if any does.
        answerer: Option<ModuleId>,
        is_super: bool,
        /// Whether the sender is library code.
        from_library: bool,
    },
    Answered {
        receiver: Value,
        value: Value,
    },
    /// With no exception, the run was stopped.
    Raised {
        receiver: Value,
        exception: Option<Value>,
    },
    /// A field is about to be assigned. It had no old value if it had never been read.
    Assigned {
        object: Value,
        field: Symbol,
        old: Option<Value>,
        new: Value,
    },
}

/// A send that hasn't been answered.
struct Open {
    depth: usize,
    /// Where its answer will be.
    register: usize,
}

impl Machine {
    pub(super) fn run_observed(&mut self) -> Result<Value, Thrown> {
        let mut open: Vec<Open> = Vec::new();
        loop {
            open.extend(self.announce());
            self.ration(u64::MAX);
            let detour = self.interpret::<true, false>();
            let (progress, exception) = match self.take(detour) {
                Progress::Raised(exception) => (self.unwind(exception), Some(Some(exception))),
                stopped @ Progress::Ended(Err(_)) => (stopped, Some(None)),
                progress => (progress, None),
            };
            while let Some(send) = open.pop_if(|send| send.depth >= self.stack.frames.len()) {
                let receiver = self.pinned.pop().unwrap_or(Value::NULL);
                self.tell(match exception {
                    None => Event::Answered { receiver, value: self.stack.registers[send.register] },
                    Some(exception) => Event::Raised { receiver, exception },
                });
            }
            if let Progress::Ended(result) = progress {
                return result;
            }
        }
    }

    /// Tells what the next instruction is about to do.
    fn announce(&mut self) -> Option<Open> {
        match self.code.instructions()[self.stack.next as usize] {
            Instruction::Send(send) => return Some(self.announce_send(send)),
            Instruction::SetField { object, slot, from } => self.announce_assignment(object, slot, from),
            _ => {}
        }
        None
    }

    fn announce_send(&mut self, send: Send) -> Open {
        let receiver = *self.stack.register(send.receiver);
        // With its target in the cache, the instruction won't have to be tried twice.
        let target = self.dispatch.resolve(&self.program, &mut self.code, receiver.class(), send.selector);
        let registers = std::iter::once(send.argument).chain(send.base + 2..).take(send.arity.into());
        let arguments: Vec<Value> = registers.map(|register| *self.stack.register(register)).collect();
        let selector = self.code[send.selector];
        let file = self.code.compiled_at(self.stack.next).and_then(|compiled| compiled.file);
        self.tell(Event::Sent {
            receiver,
            message: selector.name,
            arguments: &arguments,
            answerer: self.code.find_answerer(&self.program, receiver.class(), selector).map(|(module, _)| module),
            is_super: selector.after.is_some(),
            from_library: file.is_none_or(|file| self.program[file].role == Role::Library),
        });
        if let Target::Setter(slot, _) = target {
            self.announce_assignment(send.receiver, slot, send.argument);
        }
        self.pinned.push(receiver);
        Open { depth: self.stack.frames.len(), register: self.stack.base + usize::from(send.to) }
    }

    fn announce_assignment(&mut self, object: Register, slot: Slot, from: Register) {
        let (object, new) = (*self.stack.register(object), *self.stack.register(from));
        if let Some(field) = self.code[object.class()].field_name(slot) {
            self.tell(Event::Assigned { object, field, old: self.world.heap.field(object, slot), new });
        }
    }

    fn tell(&mut self, event: Event) {
        if let Some(mut observer) = self.observer.take() {
            observer.observe(self, event);
            self.observer = Some(observer);
        }
    }
}
