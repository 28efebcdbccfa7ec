//! What a method written in Rust can see and do.

use super::host::Deadline;
use super::{Detail, Heap, Host, TraceLine, Value};
use crate::bytecode::{Class, ClassId, Code, Selector, Slot};
use crate::diagnostic::Words;
use crate::program::Program;
use crate::source::Symbol;

/// A method written in Rust. If it also has a Wollok body, it may answer [`Value::DECLINED`] to have that run.
pub type Native = fn(&mut Call) -> Result<Value, Fault>;

/// Finds a native by its module's name, its message and its number of parameters.
pub type Natives = fn(&str, &str, usize) -> Option<Native>;

/// The most arguments that a native can read.
const MAX_ARGUMENTS: usize = 7;

/// One call of a native. No garbage is collected while it lasts, so its values stay good.
pub struct Call<'a> {
    pub heap: &'a mut Heap,
    pub host: &'a mut dyn Host,
    pub(super) registers: &'a [Value; 1 + MAX_ARGUMENTS],
    pub(super) context: &'a Context<'a>,
}

/// The parts of the machine that few natives need.
pub(super) struct Context<'a> {
    pub program: &'a Program,
    pub code: &'a Code,
    pub deadline: Deadline,
}

/// Why an instruction or a native couldn't go on.
#[derive(Debug)]
pub struct Fault(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    Evaluation(Detail),
    StackOverflow,
    Stop(Stop),
    /// Not an error: the native leaves its answer to the machine.
    Request(Request),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Field { object: Value, slot: Slot },
    IsReentered,
}

/// What ends a run without the program being able to catch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfTime,
    OutOfSteps,
    OutOfMemory,
    Interrupted,
    /// A debugger has the run, and will go on with it.
    Paused,
}

impl Fault {
    /// Raises an `EvaluationError`, which the tool shows with these words.
    #[cold]
    pub fn evaluation(words: Words) -> Self {
        Cause::Evaluation(Detail::Words(words)).into()
    }
}

impl From<Cause> for Fault {
    #[cold]
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Cause::Stop(stop).into()
    }
}

/// The most exceptions that wait to be shown. A game may raise one for each visual at each frame.
pub(super) const MAX_REPORTED: usize = 64;

impl<'a> Call<'a> {
    #[inline]
    pub fn receiver(&self) -> Value {
        self.registers[0]
    }

    /// An argument, from 0. A variadic parameter is one list.
    #[inline]
    pub fn argument(&self, index: usize) -> Value {
        self.registers[index + 1]
    }

    pub fn program(&self) -> &'a Program {
        self.context.program
    }

    #[inline]
    pub fn class_of(&self, value: Value) -> &'a Class {
        &self.context.code[value.class()]
    }

    /// Whether a method or a property answers this message.
    pub fn understands(&self, value: Value, name: Symbol, arity: u16) -> bool {
        let selector = Selector { name, arity, after: None };
        self.context.code.find_answerer(self.program(), value.class(), selector).is_some()
    }

    /// The slot that a message with no arguments reads, if that is all it does. It is the same for a whole class.
    pub fn getter_slot(&self, value: Value, name: Symbol) -> Option<Slot> {
        self.context.code.getter_slot(self.program(), value.class(), name)
    }

    /// A closure as it was written.
    pub fn closure_source(&self, value: Value) -> Option<&'a str> {
        self.context.code[self.heap.closure_function(value)?].origin.closure_source(self.program())
    }

    /// The user's own calls that were in progress when an exception was made, innermost first.
    pub fn stack_trace(&self, exception: Value) -> Vec<TraceLine> {
        self.heap.trace_of(exception, self.context.code).lines(self.program(), self.context.code)
    }

    /// Has the tool show an exception that the program survives.
    pub fn report(&mut self, exception: Value) {
        if self.heap.reported.len() < MAX_REPORTED {
            self.heap.reported.push(exception);
        }
    }

    /// Whether an exception was raised by reaching code that didn't parse or link.
    pub fn is_from_broken_code(&self, exception: Value) -> bool {
        let code = self.context.code;
        matches!(self.heap.detail_of(exception, code), Some(Detail::Refused(refusal)) if code[refusal].is_broken_code())
    }

    /// Keeps with an exception what the tool needs to explain it.
    pub fn explain(&mut self, exception: Value, detail: Detail) {
        self.heap.set_detail(exception, detail, self.context.code);
    }

    /// Answers a field, running its initializer if it is pending. The native must return this as it is.
    pub fn answer_field(&self, object: Value, slot: Slot) -> Result<Value, Fault> {
        self.heap.field(object, slot).ok_or_else(|| Cause::Request(Request::Field { object, slot }).into())
    }

    /// Answers whether the method that called this native is already running, further out, on the same receiver.
    /// The native must return this as it is.
    pub fn answer_is_reentered(&self) -> Result<Value, Fault> {
        Err(Cause::Request(Request::IsReentered).into())
    }

    /// Ends a long native if the user has asked to stop or a budget is used up.
    pub fn poll(&mut self) -> Result<(), Fault> {
        self.context.deadline.poll(self.host, self.heap)
    }

    /// Waits for a line of input, but not past the time budget.
    pub fn read_line(&mut self) -> Result<Option<String>, Fault> {
        let line = self.host.read_line(self.context.deadline.time_left(self.host));
        self.poll().map(|()| line)
    }

    /// Whether `==` on this value is built in and can't change.
    #[inline]
    pub fn is_hashable(&self, value: Value) -> bool {
        value.is(ClassId::NUMBER) || self.class_of(value).is_hashable
    }
}
