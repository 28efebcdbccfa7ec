//! How a run ended badly, as plain data that outlives the world.

use super::{Contents, Lens, ObjectView, Session, View, symptoms};
use crate::diagnostic::{Diagnostic, Hint, Language, Words, words};
use crate::lint::running;
use crate::source::{Place, Symbol};
use crate::vm::{Detail, Stop, Thrown, TraceLine, Value};

/// The most frames that are kept, once repetitions have been folded.
const MAX_FRAMES: usize = 12;
/// The most causes that are followed, since an exception may be its own.
const MAX_CAUSES: usize = 4;
/// The largest collection that is spelled out to show where it differs from another.
const MAX_SPELLED_ELEMENTS: usize = 10_000;
/// The most bytes that are kept of a message or of a value. A report holds every failure until its end.
const MAX_TEXT_BYTES: usize = 10_000;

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
    /// For a message of the library, which programs read in English, what it says in Spanish.
    pub translation: Option<Box<str>>,
    /// A few words for under the place where it happened.
    pub label: Option<Words>,
    pub hints: Vec<Hint>,
    /// The user's own calls, innermost first.
    pub frames: Vec<Caller>,
    pub cause: Option<Box<Failure>>,
    /// Warnings about the code that ran, which may account for it.
    pub suspects: Box<[Diagnostic]>,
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

/// One of the calls that were under way.
#[derive(Clone, Debug)]
pub struct Caller {
    /// Such as `pepita.volar(km)`. It is empty for a statement of a script or of the prompt.
    pub description: String,
    pub place: Place,
    /// How many more calls, which a recursion made, this one stands for.
    pub repeats: usize,
}

impl Failure {
    /// A verdict of the tool's own on some code. It is no exception, so it has no class.
    pub fn verdict(kind: FailureKind, message: Words, place: Place) -> Self {
        let kind = match kind {
            FailureKind::Assertion { expected: Some(expected), actual: Some(actual) } => unequal(&expected, &actual),
            kind => kind,
        };
        let frames = vec![Caller { description: String::new(), place, repeats: 0 }];
        Self::new(kind, "", message, frames)
    }

    fn new(kind: FailureKind, class: &str, message: Words, frames: Vec<Caller>) -> Self {
        let (english, spanish) = message.both();
        let message = Words::new(bounded(english), bounded(spanish));
        let (class, qualified_class) = (class.to_owned(), class.to_owned());
        let (translation, label, hints, cause, suspects) = Default::default();
        Self { kind, class, qualified_class, message, translation, label, hints, frames, cause, suspects }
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

    /// Its message as a person is shown it. A program, or whoever parses the output, gets [`Self::message`].
    pub fn lead(&self, language: Language) -> &str {
        self.translation.as_deref().filter(|_| language == Language::Spanish).unwrap_or(self.message.get(language))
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
        let (label, hints) = (Some(words!("it was here", "estaba acá")), advice_for(stop));
        Failure { label, hints, ..Failure::new(kind, class, message, fold(lines)) }
    }

    fn exception(&mut self, exception: Value, causes: usize) -> Failure {
        let (lens, program, code) = (self.lens(), self.program(), &self.machine.code);
        let module = lens.module_of(exception);
        let field = |name| lens.field(exception, Symbol::new(name)).filter(|&value| value != Value::NULL);
        let shown = |value| self.heap().text(value).map_or_else(|| lens.describe(value), bounded);
        let frames = fold(self.heap().trace_of(exception, code).lines(program, code));
        let detail = self.heap().detail_of(exception, code);
        let message = match &detail {
            Some(Detail::Words(words) | Detail::WrongArgument { words, .. }) => Some(words.clone()),
            Some(Detail::NoValue { selector, .. }) => Some(no_value(code[*selector].name)),
            Some(Detail::Refused(refusal)) => Some(code[*refusal].words(program)),
            _ => field("message").map(|message| Words::verbatim(&shown(message))),
        };
        let is_assertion = program.library_module("AssertionException").is_some_and(|it| program[module].inherits(it));
        let kind = match detail {
            Some(Detail::Unequal { expected, actual }) => {
                // A list or a set may print as just its size, so those are spelled out.
                let [expected_elements, actual_elements] = ["expected", "actual"].map(|it| elements(lens, field(it)?));
                let printed = |value| self.heap().text(value).unwrap_or_default();
                unequal(
                    expected_elements.as_deref().unwrap_or(printed(expected)),
                    actual_elements.as_deref().unwrap_or(printed(actual)),
                )
            }
            Some(Detail::Refused(refusal)) if code[refusal].is_broken_code() => FailureKind::BrokenCode,
            _ if is_assertion => FailureKind::Assertion { expected: None, actual: None },
            _ => FailureKind::Exception,
        };
        let symptom = symptoms::of(&self.machine, exception, detail.as_ref());
        let advice = running::for_failure(program, &symptom, frames.iter().map(|frame| &frame.place));
        let translation =
            if let Some(Detail::Translated(text)) = detail { Some(shown(text)) } else { advice.translation };
        let mut failure = Failure {
            qualified_class: program.qualified_name(module),
            translation: translation.map(Into::into),
            label: advice.label,
            hints: advice.hints,
            ..Failure::new(
                kind,
                lens.class_name(exception),
                message.clone().unwrap_or_else(|| Words::verbatim("")),
                frames,
            )
        };
        let cause = field("cause").filter(|&cause| causes > 0 && lens.is_exception(cause));
        // Only one of these two may run code, since that leaves the other's value behind.
        if let Some(cause) = cause {
            failure.cause = Some(Box::new(self.exception(cause, causes - 1)));
        } else if message.is_none()
            && let Ok(answer) = self.machine.send(exception, Symbol::new("message"), &[])
        {
            failure.message = Words::verbatim(&bounded(self.heap().text(answer).unwrap_or_default()));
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

/// A text whole or, if it is too long to keep, its start and its end.
pub(super) fn bounded(text: &str) -> String {
    if text.len() <= MAX_TEXT_BYTES {
        return text.to_owned();
    }
    let tail = text.ceil_char_boundary(text.len() - MAX_TEXT_BYTES / 5);
    format!("{}…{}", &text[..text.floor_char_boundary(MAX_TEXT_BYTES * 3 / 4)], &text[tail..])
}

/// Two values that differ. Of those too long to keep, what is kept has their first difference.
fn unequal(expected: &str, actual: &str) -> FailureKind {
    let shared = expected.bytes().zip(actual.bytes()).take_while(|(one, other)| one == other).count();
    let is_long = expected.len().max(actual.len()) > MAX_TEXT_BYTES;
    let skipped = if is_long { expected.floor_char_boundary(shared.saturating_sub(MAX_TEXT_BYTES / 4)) } else { 0 };
    let kept =
        |value: &str| Some(if skipped == 0 { bounded(value) } else { format!("…{}", bounded(&value[skipped..])) });
    FailureKind::Assertion { expected: kept(expected), actual: kept(actual) }
}

fn advice_for(stop: Stop) -> Vec<Hint> {
    let advice = match stop {
        Stop::OutOfTime => words!(
            "Look for something that never ends. If it is only slow, give it more time with `--timeout SECONDS`.",
            "Buscá algo que no termine nunca. Si solo es lento, dale más tiempo con `--timeout SEGUNDOS`.",
        ),
        Stop::OutOfMemory => words!(
            "Look for something that grows without end. If it is only big, give it more room with `--max-memory MB`.",
            "Buscá algo que crezca sin parar. Si solo es grande, dale más lugar con `--max-memory MB`.",
        ),
        Stop::OutOfSteps => words!("Look for something that never ends.", "Buscá algo que no termine nunca."),
        Stop::Interrupted | Stop::Paused => return Vec::new(),
    };
    vec![Hint::new(advice)]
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
fn fold(lines: Vec<TraceLine>) -> Vec<Caller> {
    let mut frames: Vec<Caller> = Vec::new();
    for TraceLine { name, place, omitted, .. } in lines {
        let is_same = |frame: &&mut Caller| frame.place.span == place.span && frame.description == name;
        match frames.iter_mut().find(is_same) {
            Some(frame) => frame.repeats += 1 + omitted,
            None => frames.push(Caller { description: name, place, repeats: omitted }),
        }
    }
    if frames.len() > MAX_FRAMES {
        let dropped: usize = frames.drain(MAX_FRAMES - 2..frames.len() - 2).map(|frame| 1 + frame.repeats).sum();
        frames[MAX_FRAMES - 3].repeats += dropped;
    }
    frames
}
