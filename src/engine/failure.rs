//! How a run ended badly, as plain data that outlives the world.

use super::{Contents, Lens, ObjectView, Session, View, hints};
use crate::diagnostic::{Hint, Language, Words, words};
use crate::source::{Place, Symbol};
use crate::vm::{Detail, Stop, Thrown, TraceLine, Value};

/// The most frames that are kept, once repetitions have been folded.
const MAX_FRAMES: usize = 12;
/// The most causes that are followed, since an exception may be its own.
const MAX_CAUSES: usize = 4;
/// The largest collection that is spelled out to show where it differs from another.
const MAX_SPELLED_ELEMENTS: usize = 10_000;

/// An exception that nobody caught, or a run that was stopped.
#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// Such as `DomainException`.
    pub class: String,
    /// Such as `wollok.lang.DomainException`.
    pub qualified_class: String,
    /// A program's own message is the same in both languages.
    pub message: Words,
    /// A few words for under the place where it happened.
    pub label: Option<Words>,
    pub hints: Vec<Hint>,
    /// The user's own calls, innermost first.
    pub frames: Vec<Frame>,
    pub cause: Option<Box<Failure>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Assertion {
        expected: Option<String>,
        actual: Option<String>,
    },
    Exception,
    /// The exception raised by reaching code that didn't parse or link.
    BrokenCode,
    OutOfTime,
    OutOfMemory,
    Interrupted,
    /// Not the end: a debugger has the run.
    Paused,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// Such as `pepita.volar(km)`. It is empty for a statement of a script or of the prompt.
    pub description: String,
    pub place: Place,
    /// How many more calls, which a recursion made, this one stands for.
    pub repeats: usize,
}

impl Failure {
    /// A verdict of the tool's own on some code. It is no exception, so it has no class.
    pub fn verdict(kind: FailureKind, message: Words, place: Place) -> Self {
        let (class, qualified_class, hints) = Default::default();
        let frames = vec![Frame { description: String::new(), place, repeats: 0 }];
        Self { kind, class, qualified_class, message, label: None, hints, frames, cause: None }
    }

    /// Whether the program could have caught it.
    pub fn is_exception(&self) -> bool {
        matches!(self.kind, FailureKind::Exception | FailureKind::BrokenCode | FailureKind::Assertion { .. })
    }

    pub fn is_interruption(&self) -> bool {
        self.kind == FailureKind::Interrupted
    }

    pub fn is_pause(&self) -> bool {
        self.kind == FailureKind::Paused
    }

    /// Its message or, if it has none, its class.
    pub fn gist(&self, language: Language) -> &str {
        Some(self.message.get(language)).filter(|message| !message.is_empty()).unwrap_or(&self.class)
    }
}

impl Session {
    pub fn failure(&mut self, thrown: Thrown) -> Failure {
        match thrown {
            Thrown::Exception(exception) => {
                // Whatever runs from here on is the tool's doing, and no part of a trace.
                let observer = self.machine.observer.take();
                let failure = self.exception(exception, MAX_CAUSES);
                self.machine.observer = observer;
                failure
            }
            Thrown::Stopped(stop, trace) => self.stopped(stop, trace.lines(self.program(), &self.machine.code)),
        }
    }

    fn stopped(&self, stop: Stop, lines: Vec<TraceLine>) -> Failure {
        let budgets = self.budgets();
        let (seconds, megabytes) = (budgets.time.unwrap_or_default().as_secs_f64(), budgets.memory_bytes >> 20);
        let (kind, class, message) = match stop {
            Stop::OutOfTime => (
                FailureKind::OutOfTime,
                "OutOfTime",
                words!("still running after {seconds} s", "seguía corriendo después de {seconds} s"),
            ),
            Stop::OutOfSteps => {
                let steps = budgets.steps.unwrap_or_default();
                let message = words!("still running after {steps} steps", "seguía corriendo después de {steps} pasos");
                (FailureKind::OutOfTime, "OutOfTime", message)
            }
            Stop::Paused => {
                (FailureKind::Paused, "Paused", words!("the program is paused", "el programa está en pausa"))
            }
            Stop::OutOfMemory => (
                FailureKind::OutOfMemory,
                "OutOfMemory",
                words!("it needs more than {megabytes} MB of memory", "necesita más de {megabytes} MB de memoria"),
            ),
            Stop::Interrupted => {
                (FailureKind::Interrupted, "Interrupted", words!("stopped with Ctrl-C", "se detuvo con Ctrl-C"))
            }
        };
        let (label, hints) = (Some(words!("it was here", "estaba acá")), hints::for_stop(stop));
        Failure {
            kind,
            class: class.into(),
            qualified_class: class.into(),
            message,
            label,
            hints,
            frames: fold(lines),
            cause: None,
        }
    }

    fn exception(&mut self, exception: Value, causes: usize) -> Failure {
        let (lens, program, code) = (self.lens(), self.program(), &self.machine.code);
        let module = lens.module_of(exception);
        let field = |name| lens.field(exception, Symbol::new(name)).filter(|&value| value != Value::NULL);
        let shown =
            |name| field(name).map(|value| self.heap().text(value).map_or_else(|| lens.describe(value), str::to_owned));
        let spelled_out = |name| elements(lens, field(name)?);
        let is_assertion = program.library_module("AssertionException").is_some_and(|it| program[module].inherits(it));
        let frames = fold(self.heap().trace_of(exception, code).lines(program, code));
        let detail = self.heap().detail_of(exception, code);
        let message = match &detail {
            Some(Detail::Words(words)) => Some(words.clone()),
            Some(Detail::NoValue { selector, .. }) => Some(no_value(code[*selector].name)),
            Some(Detail::Refused(refusal)) => Some(code[*refusal].words(program)),
            _ => shown("message").as_deref().map(Words::verbatim),
        };
        let advice = hints::for_exception(&self.machine, exception, detail.as_ref(), &frames);
        let mut failure = Failure {
            kind: if is_assertion {
                assertion(shown("message").as_deref(), spelled_out)
            } else if matches!(detail, Some(Detail::Refused(refusal)) if code[refusal].is_broken_code()) {
                FailureKind::BrokenCode
            } else {
                FailureKind::Exception
            },
            class: program[program.nearest_named(module)].name().map_or_else(String::new, |name| name.to_string()),
            qualified_class: program.qualified_name(module),
            message: message.clone().unwrap_or_else(|| Words::verbatim("")),
            label: advice.label,
            hints: advice.hints,
            frames,
            cause: None,
        };
        let cause = field("cause").filter(|&cause| causes > 0 && lens.is_exception(cause));
        // Only one of these two may run code, since that leaves the other's value behind.
        if let Some(cause) = cause {
            failure.cause = Some(Box::new(self.exception(cause, causes - 1)));
        } else if message.is_none()
            && let Ok(answer) = self.machine.send(exception, Symbol::new("message"), &[])
        {
            failure.message = Words::verbatim(self.heap().text(answer).unwrap_or_default());
        }
        failure
    }
}

fn no_value(message: Symbol) -> Words {
    if message == "apply" {
        words!("the block gives no value, and one is needed here", "el bloque no da ningún valor, y acá hace falta uno")
    } else {
        words!(
            "`{message}` gives no value, and one is needed here",
            "`{message}` no devuelve ningún valor, y acá hace falta uno"
        )
    }
}

/// The two values are taken from the message, where `assert.equals` has printed them as the program would.
///
/// There a list or a set is just its size, so those are spelled out.
fn assertion(message: Option<&str>, spelled_out: impl Fn(&'static str) -> Option<String>) -> FailureKind {
    let values = message.and_then(|it| it.strip_prefix("Expected <")?.strip_suffix('>')?.split_once("> but found <"));
    let values = values.map(|(expected, actual)| {
        let shown = |field, printed: &str| spelled_out(field).unwrap_or_else(|| printed.to_owned());
        (shown("expected", expected), shown("actual", actual))
    });
    let (expected, actual) = values.unzip();
    FailureKind::Assertion { expected, actual }
}

fn elements(lens: Lens, collection: Value) -> Option<String> {
    let View::Object(ObjectView { contents, .. }) = lens.view(collection) else { return None };
    let (open, elements, close): (_, Vec<Value>, _) = match contents {
        Contents::List(list) if list.len() <= MAX_SPELLED_ELEMENTS => ("[", list.to_vec(), "]"),
        Contents::Set(set) if set.len() <= MAX_SPELLED_ELEMENTS => ("#{", set.iter().map(|it| it.0).collect(), "}"),
        _ => return None,
    };
    let described: Vec<String> = elements.into_iter().map(|element| lens.describe(element)).collect();
    Some(format!("{open}{}{close}", described.join(", ")))
}

/// Counts a call that was already seen as a repetition of it, so that an endless recursion takes a few lines.
fn fold(lines: Vec<TraceLine>) -> Vec<Frame> {
    let mut frames: Vec<Frame> = Vec::new();
    for TraceLine { name, place, omitted, .. } in lines {
        let is_same = |frame: &&mut Frame| frame.place.span == place.span && frame.description == name;
        match frames.iter_mut().find(is_same) {
            Some(frame) => frame.repeats += 1 + omitted,
            None => frames.push(Frame { description: name, place, repeats: omitted }),
        }
    }
    if frames.len() > MAX_FRAMES {
        let dropped: usize = frames.drain(MAX_FRAMES - 2..frames.len() - 2).map(|frame| 1 + frame.repeats).sum();
        frames[MAX_FRAMES - 3].repeats += dropped;
    }
    frames
}
