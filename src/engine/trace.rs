//! Records the messages between the user's objects, and the fields that they change, in a bounded amount of memory.

use std::fmt;

use rustc_hash::FxHashMap;

use super::view::clipped;
use super::{Contents, Lens, Session, View};
use crate::source::Symbol;
use crate::vm::{Event, Machine, Observer, Value};

/// A few screens: past this many messages a tree no longer explains anything.
pub const MAX_MESSAGES: usize = 300;
/// So that one long loop leaves room for what comes after it.
pub const MAX_BRANCHES: usize = 40;
/// Deeper than this, the tree's lines would take half of an 80-column screen.
pub const MAX_DEPTH: usize = 12;

/// What happened during a run, in order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// How many messages and changes were left out in all.
    pub omitted: usize,
}

/// A step belongs to the nearest earlier message that is one less deep.
#[derive(Clone, Debug)]
pub struct Step {
    pub depth: usize,
    pub kind: StepKind,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Message {
        receiver: Party,
        selector: String,
        arguments: Vec<String>,
        is_super: bool,
        outcome: Outcome,
    },
    Field {
        owner: Party,
        name: String,
        old: String,
        new: String,
    },
    /// So many steps were left out here.
    Omitted(usize),
}

/// An object that takes part in a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// The same for the same object.
    pub id: usize,
    /// Such as `pepita`, `a Maiz` or, for a second one, `a Maiz #2`.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Void,
    Value(String),
    Raised(Exception),
    /// The run was stopped before the answer.
    Unfinished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    pub class: &'static str,
    /// Only where it was first seen.
    pub message: Option<String>,
}

impl fmt::Display for Exception {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.class)?;
        self.message.iter().try_for_each(|message| write!(out, ": {message}"))
    }
}

/// Does something on a session, and answers its trace too. Recording runs none of the user's code.
pub fn record<T>(session: &mut Session, action: impl FnOnce(&mut Session) -> T) -> (T, Trace) {
    let (result, recorder) = session.observed(Recorder::default(), action);
    (result, recorder.trace)
}

#[derive(Default)]
struct Recorder {
    trace: Trace,
    messages: usize,
    /// Every send that waits for its answer, innermost last.
    sends: Vec<Send>,
    /// Those of them that are in the trace.
    branches: Vec<Branch>,
    /// How many steps hang from the top.
    roots: usize,
    /// How many of the waiting sends were left out. So is all that they do.
    folded: usize,
    cast: Cast,
    last_exception: Option<u32>,
}

enum Send {
    Shown,
    Folded,
    /// The library answers it. If it went to a collection in a field, this is how that was.
    Library(Option<Holding>),
}

struct Branch {
    step: usize,
    receiver: Party,
    children: usize,
    /// The receiver's fields that hold collections, by the identity of each collection.
    collections: FxHashMap<u32, Symbol>,
}

struct Holding {
    owner: Party,
    field: Symbol,
    old: String,
}

/// The names given to objects so far.
#[derive(Default)]
struct Cast {
    names: FxHashMap<u32, String>,
    namesakes: FxHashMap<String, usize>,
}

impl Observer for Recorder {
    fn observe(&mut self, machine: &Machine, event: Event) {
        let lens = Lens::new(machine);
        let is_users = |object| !lens.program().is_library(lens.module_of(object));
        match event {
            Event::Sent { receiver, message, arguments, answerer, is_super, from_library } => {
                let send = match answerer.map_or_else(|| is_users(receiver), |it| !lens.program().is_library(it)) {
                    true => self.open(lens, receiver, message, arguments, is_super),
                    false => Send::Library((!from_library).then(|| self.holding(lens, receiver)).flatten()),
                };
                self.sends.push(send);
            }
            Event::Answered { receiver, value } => self.close(lens, receiver, Ok(value)),
            Event::Raised { receiver, exception } => self.close(lens, receiver, Err(exception)),
            Event::Assigned { object, field, old, new } if is_users(object) => {
                if old.is_none_or(|old| !lens.heap().identical(old, new)) {
                    self.assign(lens, object, field, old, new);
                }
            }
            Event::Assigned { .. } => {}
        }
    }
}

impl Recorder {
    fn open(&mut self, lens: Lens, receiver: Value, message: Symbol, arguments: &[Value], is_super: bool) -> Send {
        if !self.admits(self.messages < MAX_MESSAGES && self.branches.len() < MAX_DEPTH) {
            self.folded += 1;
            return Send::Folded;
        }
        let party = self.cast.party(lens, receiver);
        let arguments = arguments.iter().map(|&argument| self.cast.name(lens, argument)).collect();
        let (selector, outcome) = (message.to_string(), Outcome::Unfinished);
        self.push(StepKind::Message { receiver: party.clone(), selector, arguments, is_super, outcome });
        self.messages += 1;
        let fields = if let View::Object(object) = lens.view(receiver) { object.fields } else { Vec::new() };
        let collections =
            fields.iter().filter_map(|field| Some((collection_identity(lens, field.value?)?, field.name)));
        let (step, collections) = (self.trace.steps.len() - 1, collections.collect());
        self.branches.push(Branch { step, receiver: party, children: 0, collections });
        Send::Shown
    }

    fn close(&mut self, lens: Lens, receiver: Value, ending: Result<Value, Option<Value>>) {
        match self.sends.pop() {
            Some(Send::Shown) => {
                let ending = match ending {
                    Ok(Value::VOID) => Outcome::Void,
                    Ok(value) => Outcome::Value(self.cast.name(lens, value)),
                    Err(Some(exception)) => Outcome::Raised(self.exception(lens, exception)),
                    Err(None) => Outcome::Unfinished,
                };
                let step = self.branches.pop().map(|branch| &mut self.trace.steps[branch.step].kind);
                if let Some(StepKind::Message { outcome, .. }) = step {
                    *outcome = ending;
                }
            }
            Some(Send::Folded) => self.folded -= 1,
            Some(Send::Library(Some(Holding { owner, field, old }))) => {
                let new = lens.describe(receiver);
                if new != old && self.admits(true) {
                    self.push(StepKind::Field { owner, name: field.to_string(), old, new });
                }
            }
            Some(Send::Library(None)) | None => {}
        }
    }

    fn assign(&mut self, lens: Lens, object: Value, field: Symbol, old: Option<Value>, new: Value) {
        if !self.admits(true) {
            return;
        }
        let owner = self.cast.party(lens, object);
        if let Some(branch) = self.branches.last_mut().filter(|branch| branch.receiver == owner) {
            branch.collections.retain(|_, name| *name != field);
            branch.collections.extend(collection_identity(lens, new).map(|identity| (identity, field)));
        }
        let old = old.map_or_else(|| "?".to_owned(), |old| self.cast.name(lens, old));
        let new = self.cast.name(lens, new);
        self.push(StepKind::Field { owner, name: field.to_string(), old, new });
    }

    /// How a collection is now, if a field of an object that is answering a message holds it.
    fn holding(&self, lens: Lens, collection: Value) -> Option<Holding> {
        let identity = (self.folded == 0).then(|| collection_identity(lens, collection))??;
        let (branch, &field) = self.branches.iter().rev().find_map(|it| Some((it, it.collections.get(&identity)?)))?;
        Some(Holding { owner: branch.receiver.clone(), field, old: lens.describe(collection) })
    }

    fn exception(&mut self, lens: Lens, exception: Value) -> Exception {
        let identity = lens.heap().identity(exception);
        let is_news = self.last_exception.replace(identity) != Some(identity);
        let message = lens.field(exception, Symbol::new("message")).and_then(|it| lens.heap().text(it));
        Exception { class: lens.class_name(exception), message: message.filter(|_| is_news).map(clipped) }
    }

    /// Whether one more step fits where the run is. If it doesn't, it is counted.
    fn admits(&mut self, has_room: bool) -> bool {
        let children = self.branches.last_mut().map_or(&mut self.roots, |branch| &mut branch.children);
        if has_room && self.folded == 0 && *children < MAX_BRANCHES {
            *children += 1;
            return true;
        }
        self.trace.omitted += 1;
        match self.trace.steps.last_mut() {
            Some(Step { depth, kind: StepKind::Omitted(count) }) if *depth == self.branches.len() => *count += 1,
            _ => self.push(StepKind::Omitted(1)),
        }
        false
    }

    fn push(&mut self, kind: StepKind) {
        self.trace.steps.push(Step { depth: self.branches.len(), kind });
    }
}

impl Cast {
    fn party(&mut self, lens: Lens, object: Value) -> Party {
        let id = if matches!(lens.view(object), View::Object(_)) { lens.heap().identity(object) as usize } else { 0 };
        Party { id, name: self.name(lens, object) }
    }

    /// A value's description, numbered if it is one of the user's objects and another was described alike.
    fn name(&mut self, lens: Lens, value: Value) -> String {
        let (module, description) = (lens.module_of(value), lens.describe(value));
        if lens.program().is_library(module) || collection_identity(lens, value).is_some() {
            return description;
        }
        let name = self.names.entry(lens.heap().identity(value)).or_insert_with(|| {
            let count = self.namesakes.entry(description.clone()).or_default();
            *count += 1;
            if *count == 1 { description } else { format!("{description} #{count}") }
        });
        name.clone()
    }
}

fn collection_identity(lens: Lens, value: Value) -> Option<u32> {
    match lens.view(value) {
        View::Object(object) if !matches!(object.contents, Contents::None) => Some(object.identity),
        _ => None,
    }
}
