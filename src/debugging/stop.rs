//! What there is to tell when a run pauses: where it is, what is in sight, and what has changed since the last time.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::calls::{self, Call};
use super::cause::{self, Cause};
use super::contents::fingerprint;
use super::{Debugger, probe};
use crate::engine::{Failure, Lens, Session};
use crate::program::{Entity, Role};
use crate::source::Symbol;
use crate::vm::{self, Machine, Thrown, Value};

/// Changes are looked for in so many objects, those nearest to the paused call first.
const MAX_SURVEYED: usize = 2_000;

/// Why a run is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It has just started.
    Entry,
    Step,
    Breakpoint(usize),
    /// A breakpoint's condition failed, or gave no boolean.
    BadCondition(usize),
    /// An exception is being raised, which may yet be caught.
    Raised,
    Uncaught,
    Stopped(vm::Stop),
    /// It can't go further back, since this is how it started.
    Start,
    /// It can't go further back, since what came before didn't fit in memory.
    Forgotten,
}

pub struct Stop {
    pub reason: Reason,
    pub call: Call,
    pub receiver: Option<String>,
    /// The receiver's, but for those that have never been read.
    pub fields: Vec<(Symbol, String)>,
    pub locals: Vec<(Symbol, String)>,
    /// The message that has just been answered, with its answer unless that is void.
    pub answer: Option<(Symbol, Option<String>)>,
    pub exception: Option<Failure>,
    /// What a game was answering to.
    pub cause: Option<Cause>,
    pub differences: Vec<Difference>,
}

/// A field or a variable that is not as it was at the last stop.
pub struct Difference {
    /// Such as `pepita.energia`.
    pub name: String,
    pub old: String,
    pub new: String,
}

/// By the identity of an object, or 0 for a global: each variable's name in full, its fingerprint and its description.
#[derive(Default)]
pub(super) struct Survey(IndexMap<(u32, Symbol), (String, u64, String), FxBuildHasher>);

impl Debugger {
    /// Why the run is paused, if nobody has been told yet.
    pub fn take_reason(&mut self, session: &Session) -> Option<Reason> {
        self.news.take().filter(|_| super::is_paused(session))
    }

    /// As [`Self::take_reason`], with all that there is to tell.
    pub fn take_stop(&mut self, session: &mut Session) -> Option<Stop> {
        let (reason, exception) = (self.take_reason(session)?, raised(session));
        let (machine, lens) = (session.machine(), session.lens());
        let (call, variables) = (calls::calls(machine, 0).next()?, calls::variables(machine, 0)?);
        let survey = Survey::of(machine, variables.receiver.into_iter().chain(variables.locals.values().copied()));
        let differences = std::mem::replace(&mut self.last_seen, survey).differences_with(&self.last_seen);
        let fields = variables.receiver.into_iter().flat_map(|object| {
            let names = machine.code[object.class()].fields.keys();
            names.filter_map(move |&name| Some((name, lens.describe(lens.field(object, name)?))))
        });
        let answer = machine.answered().map(|(send, value)| {
            (machine.code[send.selector].name, (value != Value::VOID).then(|| lens.describe(value)))
        });
        Some(Stop {
            reason,
            call,
            receiver: variables.receiver.map(|it| lens.describe(it)),
            fields: fields.collect(),
            locals: variables.locals.iter().map(|(&name, &value)| (name, lens.describe(value))).collect(),
            answer,
            exception,
            cause: cause::of(machine).filter(Cause::is_of_game),
            differences,
        })
    }
}

/// The exception that the paused run is raising.
pub fn raised(session: &mut Session) -> Option<Failure> {
    let exception = session.machine().raised()?;
    Some(probe::on_a_copy(session, |session| session.failure(Thrown::Exception(exception))).0)
}

impl Survey {
    fn of(machine: &Machine, nearest: impl Iterator<Item = Value>) -> Self {
        let (lens, program, mut found) = (Lens::new(machine), &machine.program, Self::default());
        let mut note =
            |key, name, value| _ = found.0.insert(key, (name, fingerprint(machine, value), lens.describe(value)));
        for global in program.globals().filter(|&it| program[program[it].scope.file].role != Role::Library) {
            let name = program[global].tree.name.symbol;
            lens.global(Entity::Global(global)).inspect(|&value| note((0, name), name.to_string(), value));
        }
        let objects = machine.world().objects(nearest.collect());
        for object in
            objects.take(10 * MAX_SURVEYED).filter(|&it| !program.is_library(lens.module_of(it))).take(MAX_SURVEYED)
        {
            let (identity, owner) = (lens.heap().identity(object), lens.describe(object));
            for (&name, field) in &machine.code[object.class()].fields {
                lens.heap()
                    .field(object, field.slot)
                    .inspect(|&it| note((identity, name), format!("{owner}.{name}"), it));
            }
        }
        found
    }

    fn differences_with(mut self, later: &Self) -> Vec<Difference> {
        let differences = later.0.iter().filter_map(|(key, (_, fingerprint, new))| {
            let (name, _, old) = self.0.swap_remove(key).filter(|(_, earlier, _)| earlier != fingerprint)?;
            Some(Difference { name, old, new: new.clone() })
        });
        differences.collect()
    }
}
