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
    /// A message of the library was given the wrong kind of thing.
    WrongArgument {
        words: Words,
        message: Box<str>,
        receiver: Value,
        argument: Value,
    },
    EmptyCollection,
    /// No element met a condition.
    NoMatch,
    NoKey(Value),
    /// What `assert.equals` was given, each printed as a string.
    Unequal {
        expected: Value,
        actual: Value,
    },
    /// `assert.that` or `assert.notThat` didn't get what it wanted. If a comparison decided that, `offset` is where its
    /// message is written, and else it is null.
    Untrue {
        wanted: bool,
        offset: Value,
        operands: [Value; 2],
    },
    /// The library's message in Spanish, as a string.
    Translated(Value),
}

impl From<Detail> for Fault {
    #[cold]
    fn from(detail: Detail) -> Self {
        Cause::Evaluation(detail).into()
    }
}

impl Heap {
    /// It is kept as an array, where the collector sees its values. The first element tells its kind.
    pub(super) fn set_detail(&mut self, exception: Value, detail: Detail, code: &Code) {
        let raw = |number| Value::raw(0, number);
        let mut strings =
            |words: Words| [Language::English, Language::Spanish].map(|it| self.new_string(words.get(it)));
        let slots = match detail {
            Detail::Words(words) => [&[raw(0)][..], &strings(words)].concat(),
            Detail::Refused(refusal) => vec![raw(1), raw(refusal.0)],
            Detail::NoValue { receiver, selector } => vec![raw(2), receiver, raw(selector.0)],
            Detail::NotUnderstood { receiver, name, arity } => vec![raw(3), receiver, name, raw(arity)],
            Detail::WrongArgument { words, message, receiver, argument } => {
                let [english, spanish] = strings(words);
                vec![raw(4), english, spanish, self.new_string(&message), receiver, argument]
            }
            Detail::EmptyCollection => vec![raw(5)],
            Detail::NoMatch => vec![raw(6)],
            Detail::NoKey(key) => vec![raw(7), key],
            Detail::Unequal { expected, actual } => vec![raw(8), expected, actual],
            Detail::Untrue { wanted, offset, operands: [left, right] } => {
                vec![raw(9), wanted.into(), offset, left, right]
            }
            Detail::Translated(spanish) => vec![raw(10), spanish],
        };
        if code[exception.class()].storage == Storage::Exception {
            let detail = self.allocate(ClassId::ARRAY, &slots);
            self.set_slot(exception, DETAIL_SLOT, detail);
        }
    }

    pub fn detail_of(&self, exception: Value, code: &Code) -> Option<Detail> {
        let (kind, parts) = self.hidden_array(exception, DETAIL_SLOT, code).split_first()?;
        let words = |english, spanish| Some(Words::new(self.text(english)?, self.text(spanish)?));
        Some(match (kind.payload(), parts) {
            (0, &[english, spanish]) => Detail::Words(words(english, spanish)?),
            (1, &[refusal]) => Detail::Refused(RefusalId(refusal.payload())),
            (2, &[receiver, selector]) => Detail::NoValue { receiver, selector: SelectorId(selector.payload()) },
            (3, &[receiver, name, arity]) => Detail::NotUnderstood { receiver, name, arity: arity.payload() },
            (4, &[english, spanish, message, receiver, argument]) => Detail::WrongArgument {
                words: words(english, spanish)?,
                message: self.text(message)?.into(),
                receiver,
                argument,
            },
            (5, []) => Detail::EmptyCollection,
            (6, []) => Detail::NoMatch,
            (7, &[key]) => Detail::NoKey(key),
            (8, &[expected, actual]) => Detail::Unequal { expected, actual },
            (9, &[wanted, offset, left, right]) => {
                Detail::Untrue { wanted: wanted == Value::TRUE, offset, operands: [left, right] }
            }
            (10, &[spanish]) => Detail::Translated(spanish),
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
                self.note_catch(exception, compiled.function, compiled.file);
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
