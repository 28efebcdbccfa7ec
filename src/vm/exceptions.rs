//! Raises exceptions, and unwinds the stack to their handlers.

use super::detours::Progress;
use super::native::Cause;
use super::trace::Trace;
use super::world::UNSET;
use super::{ClassId, Fault, Heap, Machine, Stop, Value};
use crate::bytecode::{Code, Compiled, Origin, RefusalId, SelectorId, Slot, Storage};
use crate::diagnostic::{Language, Words, words};

pub(super) const TRACE_SLOT: Slot = 0;
const DETAIL_SLOT: Slot = 1;

/// How a run ended, when it didn't answer.
#[derive(Debug)]
pub enum Thrown {
    Exception(Value),
    Stopped(Stop, Trace),
}

/// What the machine knows of an exception, and the program can't read.
#[derive(Clone, Debug)]
pub enum Detail {
    Words(Words),
    Refused(RefusalId),
    /// A message answered nothing where a value was needed.
    NoValue {
        receiver: Value,
        selector: SelectorId,
    },
    /// The message's name is a string.
    NotUnderstood {
        receiver: Value,
        name: Value,
        arity: u32,
    },
}

impl Heap {
    pub(super) fn set_detail(&mut self, exception: Value, detail: Detail, code: &Code) {
        let slots = match detail {
            Detail::Refused(refusal) => vec![Value::raw(0, refusal.0)],
            Detail::Words(words) => {
                [Language::English, Language::Spanish].map(|it| self.new_string(words.get(it))).into()
            }
            Detail::NoValue { receiver, selector } => vec![receiver, Value::raw(0, selector.0)],
            Detail::NotUnderstood { receiver, name, arity } => vec![receiver, name, Value::raw(0, arity)],
        };
        if code[exception.class()].storage == Storage::Exception {
            let detail = self.allocate(ClassId::ARRAY, &slots);
            self.set_slot(exception, DETAIL_SLOT, detail);
        }
    }

    pub fn detail_of(&self, exception: Value, code: &Code) -> Option<Detail> {
        Some(match *self.hidden_array(exception, DETAIL_SLOT, code) {
            [refusal] => Detail::Refused(RefusalId(refusal.payload())),
            [receiver, selector] if !selector.is_object() => {
                Detail::NoValue { receiver, selector: SelectorId(selector.payload()) }
            }
            [english, spanish] => Detail::Words(Words::new(self.text(english)?, self.text(spanish)?)),
            [receiver, name, arity] => Detail::NotUnderstood { receiver, name, arity: arity.payload() },
            _ => return None,
        })
    }

    /// What is in one of an exception's hidden slots. It is empty for any other object.
    pub(super) fn hidden_array(&self, exception: Value, slot: Slot, code: &Code) -> &[Value] {
        let array = (code[exception.class()].storage == Storage::Exception).then(|| self.slot(exception, slot));
        array.filter(|array| array.is_object()).map_or(&[], |array| self.slots(array))
    }
}

impl Machine {
    pub(super) fn raise(&mut self, fault: Fault) -> Progress {
        let (class, detail) = match *fault.0 {
            Cause::Stop(stop) => return Progress::Ended(Err(self.stop(stop))),
            Cause::Request(request) => {
                return self.grant(request).map_or_else(|it| self.raise(it), |()| Progress::Went);
            }
            Cause::Evaluation(detail) => (ClassId::EVALUATION_ERROR, detail),
            Cause::StackOverflow => {
                let words = words!(
                    "too many messages are waiting for an answer",
                    "hay demasiados mensajes esperando respuesta",
                );
                (ClassId::STACK_OVERFLOW, Detail::Words(words))
            }
        };
        let mut slots = vec![Value::NULL; self.code[class].own_slots()];
        slots[usize::from(TRACE_SLOT)] = self.take_trace();
        let exception = self.world.heap.allocate(class, &slots);
        self.world.heap.set_detail(exception, detail, &self.code);
        Progress::Raised(exception)
    }

    pub(super) fn throw(&mut self, exception: Value) -> Result<Progress, Fault> {
        if self.code[exception.class()].storage != Storage::Exception {
            let words = words!(
                "only an exception can be thrown, such as `new Exception(message = \"...\")`",
                "solo se puede lanzar una excepción, como `new Exception(message = \"...\")`"
            );
            return Err(Fault::evaluation(words));
        }
        Ok(Progress::Raised(exception))
    }

    /// Goes to an exception's handler or, if it has none, ends the run.
    pub(super) fn unwind(&mut self, exception: Value) -> Progress {
        loop {
            let address = self.stack.next.saturating_sub(1);
            let Some(compiled) = self.code.compiled_at(address) else {
                return Progress::Ended(Err(Thrown::Exception(exception)));
            };
            if let Some(handler) = compiled.handlers.iter().find(|handler| handler.range.contains(&address)) {
                self.stack.next = handler.target;
                *self.stack.register(handler.exception) = exception;
                return Progress::Went;
            }
            abandon(compiled, &self.code, &mut self.world, &mut self.stack);
        }
    }

    /// Ends the run in progress where it is.
    pub(super) fn stop(&mut self, stop: Stop) -> Thrown {
        let trace = Trace::of(&self.stack);
        while let Some(compiled) = self.code.compiled_at(self.stack.next.saturating_sub(1)) {
            abandon(compiled, &self.code, &mut self.world, &mut self.stack);
        }
        self.stack.end();
        if stop == Stop::OutOfMemory {
            self.collect();
        }
        Thrown::Stopped(stop, trace)
    }
}

/// Leaves the running function. If it is an initializer, it will run again the next time that it is needed.
fn abandon(compiled: &Compiled, code: &Code, world: &mut super::World, stack: &mut super::stack::Stack) {
    match code[compiled.function].origin {
        Origin::Global { slot, .. } => *world.global_mut(slot) = UNSET,
        Origin::Field { slot, .. } | Origin::Argument { slot, .. } => {
            let object = *stack.register(0);
            if world.heap.slot(object, slot).is(ClassId::PENDING) {
                world.heap.set_slot(object, slot, Value::pending(compiled.function));
            }
        }
        _ => {}
    }
    stack.leave();
}
