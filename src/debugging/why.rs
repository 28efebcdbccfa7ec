//! Finds the latest changes of a field, by replaying the past from its end backwards.

use super::calls::{self, Call};
use super::cause::{self, Cause};
use super::contents::{Census, fingerprint};
use super::probe;
use super::timeline::{Time, Timeline};
use crate::bytecode::Slot;
use crate::diagnostic::{Words, closest, words};
use crate::engine::{Lens, Session, Tape};
use crate::program::{Entity, PackageId};
use crate::prompt::Setback;
use crate::source::{Place, Source, Symbol};
use crate::vm::{Machine, Thrown, Value};

const MAX_CHANGES: usize = 10;
const MAX_ELEMENTS: usize = 8;
/// Of a longer chain of messages, the innermost are kept.
const MAX_CALLS: usize = 8;
/// How far back it looks, which takes a few seconds.
const MAX_STEPS: u64 = 100_000_000;
/// How far it goes, an instruction at a time, to find the one that made a change.
const MAX_INSTRUCTIONS: usize = 1_000_000;

pub struct Story {
    /// Its value now, unless it has never been read.
    pub value: Option<String>,
    /// Oldest first.
    pub changes: Vec<Change>,
    pub horizon: Horizon,
    /// Some of the past couldn't be replayed, so changes may be missing.
    pub has_gaps: bool,
}

/// Why there are no earlier changes to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    /// There were none since the history began.
    Start,
    /// There were, but these are enough.
    More,
    /// They didn't fit in memory.
    Forgotten,
    /// Looking further would have taken too long, or Ctrl-C stopped it.
    Tired,
}

pub struct Change {
    pub effect: Effect,
    /// Innermost first.
    pub calls: Vec<Call>,
    pub omitted_calls: usize,
    pub cause: Option<Cause>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    /// It had no value before.
    First(String),
    Replaced {
        old: String,
        new: String,
    },
    /// The first few of each, with how many there were.
    Elements {
        added: (Vec<String>, usize),
        removed: (Vec<String>, usize),
    },
}

#[derive(Clone, Copy)]
enum Subject {
    /// An object, by its identity: one of its fields, or else what is in it.
    Object(u32, Option<Slot>),
    Global(Entity),
}

/// The latest changes of `object.field`, of a variable, or of the collection that an expression gives.
pub fn why(session: &mut Session, text: &str, prompt: PackageId) -> Result<Story, Setback> {
    let (subject, value) = subject(session, text, prompt)?;
    let mut story = Story { value, changes: Vec::new(), horizon: Horizon::Start, has_gaps: false };
    // The world may have been swapped for another since the last run. One more, which does nothing, records that.
    _ = session.send(Value::TRUE, "negate", &[]);
    super::with(session, |debugger, session| {
        let (timeline, machine) = (&mut debugger.timeline, session.machine_mut());
        let end = if machine.is_running() { timeline.cursor().time } else { Time::END };
        let present = machine.world().heap.steps();
        timeline.excursion(machine, |timeline, machine| {
            let mut times = Vec::new();
            timeline.has_strayed = false;
            story.horizon = find(timeline, machine, subject, end, present, &mut times).unwrap_or(Horizon::Tired);
            story.has_gaps = timeline.has_strayed;
            let latest = times.iter().take(MAX_CHANGES).rev();
            story.changes = latest.filter_map(|&time| explain(timeline, machine, subject, time)).collect();
        });
    });
    // A change that no run made is a leap to a world whose past is gone.
    let is_leap = |it: &Change| !matches!(it.effect, Effect::First(_)) && it.calls.is_empty() && it.cause.is_none();
    story.has_gaps |= story.changes.iter().any(is_leap);
    Ok(story)
}

fn subject(session: &mut Session, text: &str, prompt: PackageId) -> Result<(Subject, Option<String>), Setback> {
    let is_name = |it: &str| it.starts_with(char::is_alphabetic) && it.chars().all(crate::syntax::is_name_part);
    let plain = text.strip_suffix("()").unwrap_or(text);
    let variables = calls::variables(session.machine(), 0);
    let is_local = variables.as_ref().is_some_and(|it| it.locals.contains_key(&Symbol::new(text)));
    let receiver = variables.and_then(|it| it.receiver).filter(|_| !is_local);
    let (object, field) = match plain.rsplit_once('.').filter(|(_, name)| is_name(name.trim())) {
        Some((object, name)) => (object, Some(Symbol::new(name.trim()))),
        None if receiver.is_some_and(|it| slot_of(session.machine(), it, Symbol::new(text)).is_some()) => {
            ("self", Some(Symbol::new(text)))
        }
        None => (text, None),
    };
    let of_field = |session: &mut Session, object: Value, name| {
        let (slot, lens) = (slot_of(session.machine(), object, name)?, session.lens());
        let value = lens.heap().field(object, slot).map(|it| lens.describe(it));
        Some((Subject::Object(lens.heap().identity(object), Some(slot)), value))
    };
    let found = probe::look(session, object, 0, Some(prompt), |session, value| {
        let found = field.and_then(|name| of_field(session, value, name));
        Ok(found.ok_or_else(|| no_field(session.machine(), value, field, text)))
    });
    let complaint = match found.result? {
        Ok(found) => return Ok(found),
        Err(complaint) => complaint,
    };
    let newest = session.heap().last_identity();
    let whole = probe::look(session, text, 0, Some(prompt), |session, value| {
        let (lens, program) = (session.lens(), session.program());
        let globals = program.namesakes(Symbol::new(text)).iter().rev().filter(|it| matches!(it, Entity::Global(_)));
        let is_it = |&&global: &&Entity| !is_local && lens.global(global) == Some(value);
        let collection = Census::of(session.machine(), value).map(|it| Subject::Object(it.collection, None));
        let subject = globals.clone().find(is_it).map(|&global| Subject::Global(global)).or(collection);
        Ok(subject.map(|subject| (subject, Some(lens.describe(value)))))
    });
    match whole.result.ok().flatten().ok_or(complaint)? {
        (Subject::Object(identity, _), _) if identity > newest => Err(refusal(
            words!(
                "this makes a new collection each time, which has no past. Ask about the field that it comes from.",
                "esto arma cada vez una colección nueva, que no tiene pasado. Preguntá por el atributo del que sale."
            ),
            text,
        )),
        found => Ok(found),
    }
}

fn slot_of(machine: &Machine, object: Value, name: Symbol) -> Option<Slot> {
    machine.code[object.class()].slot_of(name).filter(|_| object.is_object())
}

fn no_field(machine: &Machine, object: Value, name: Option<Symbol>, text: &str) -> Setback {
    let (owner, fields) = (Lens::new(machine).describe(object), &machine.code[object.class()].fields);
    let names = fields.keys().map(|name| name.as_str());
    let all = names.clone().collect::<Vec<_>>().join(", ");
    let why = match (name, name.and_then(|name| closest(&name, names)), fields.keys().next()) {
        (Some(name), Some(meant), _) => words!(
            "{owner} has no field `{name}`. Did you mean `{meant}`?",
            "{owner} no tiene el atributo `{name}`. ¿Quisiste decir `{meant}`?"
        ),
        (Some(name), None, Some(_)) => words!(
            "{owner} has no field `{name}`. Its fields are: {all}",
            "{owner} no tiene el atributo `{name}`. Sus atributos son: {all}"
        ),
        (None, _, Some(first)) => words!(
            "say which field, as in `:why {text}.{first}`. Its fields are: {all}",
            "indicá qué atributo, como en `:why {text}.{first}`. Sus atributos son: {all}"
        ),
        (_, _, None) => words!(
            "{owner} has no fields. `:why` takes a field, a global variable or a collection.",
            "{owner} no tiene atributos. `:why` lleva un atributo, una variable global o una colección."
        ),
    };
    refusal(why, text)
}

fn refusal(why: Words, text: &str) -> Setback {
    let source = Source::new("", text);
    probe::refusal(why, Place::new(&source, source.whole_span()))
}

impl Subject {
    /// Its value at the machine's moment, unless it has none yet.
    fn value(self, machine: &mut Machine) -> Option<Value> {
        let (identity, slot) = match self {
            Self::Global(entity) => return machine.peek_global(entity),
            Self::Object(identity, slot) => (identity, slot),
        };
        if machine.followed.is_none() && machine.world().heap.last_identity() >= identity {
            // An object that nothing reaches never will be, so it is looked for only once.
            machine.followed = Some(machine.find(identity).unwrap_or(Value::NULL));
        }
        let object = machine.followed.filter(|&it| it != Value::NULL)?;
        slot.map_or(Some(object), |slot| machine.world().heap.field(object, slot))
    }

    fn fingerprint(self, machine: &mut Machine) -> Option<u64> {
        self.value(machine).map(|value| fingerprint(machine, value))
    }
}

/// Gathers the moments just before each change, latest first.
fn find(
    timeline: &mut Timeline,
    machine: &mut Machine,
    subject: Subject,
    mut end: Time,
    present: u64,
    found: &mut Vec<Time>,
) -> Result<Horizon, Thrown> {
    loop {
        let (mut stretch, mut last, mut had_value) = (std::collections::VecDeque::new(), None, true);
        let mut visit = |machine: &mut Machine, time| {
            let now = subject.fingerprint(machine);
            match last.replace((time, now)) {
                None => had_value = now.is_some(),
                Some((before, then)) if then != now && now.is_some() => stretch.push_front(before),
                Some(_) => {}
            }
            stretch.truncate(MAX_CHANGES + 1);
        };
        let Some(start) = timeline.replay_stretch(machine, end, |machine, cursor| visit(machine, cursor.time))? else {
            return Ok(if timeline.has_forgotten { Horizon::Forgotten } else { Horizon::Start });
        };
        visit(machine, end);
        found.extend(stretch);
        end = start;
        match () {
            () if found.len() > MAX_CHANGES => return Ok(Horizon::More),
            () if !had_value => return Ok(Horizon::Start),
            () if present - start.steps > MAX_STEPS => return Ok(Horizon::Tired),
            () => {}
        }
    }
}

/// What happened between a moment and the next.
fn explain(timeline: &mut Timeline, machine: &mut Machine, subject: Subject, time: Time) -> Option<Change> {
    let look = |machine: &mut Machine| {
        let value = subject.value(machine)?;
        Some((value, Lens::new(machine).describe(value), Census::of(machine, value)))
    };
    timeline.seek(machine, time).then_some(())?;
    let before = look(machine);
    timeline.advance(machine, |_, _| true);
    let (value, new, later) = look(machine)?;
    let (old, earlier) = before.map(|(_, old, census)| (old, census)).unzip();
    let censuses = earlier.flatten().zip(later).filter(|(earlier, later)| earlier.collection == later.collection);
    let (added, later) =
        censuses.map(|(earlier, later)| (earlier.missing(machine, value, MAX_ELEMENTS), later)).unzip();

    timeline.seek(machine, time).then_some(())?;
    let removed = later.zip(subject.value(machine)).map(|(later, value)| later.missing(machine, value, MAX_ELEMENTS));
    let effect = match (old, added.zip(removed)) {
        (None, _) => Effect::First(new),
        (_, Some((added, removed))) if added.1 + removed.1 > 0 => Effect::Elements { added, removed },
        (Some(old), _) => Effect::Replaced { old, new },
    };
    let unchanged = subject.fingerprint(machine);
    timeline.tape.is_muted = true;
    std::mem::take(&mut timeline.tape).insert(machine);
    let steps = (0..MAX_INSTRUCTIONS).map_while(|_| machine.run_instruction().then(|| subject.fingerprint(machine)));
    let is_found = { steps }.any(|now| now != unchanged);
    timeline.tape = Tape::eject(machine);
    let calls: Vec<Call> = calls::calls(machine, 0).take(if is_found { MAX_CALLS } else { 0 }).collect();
    let omitted_calls = if is_found { calls::count(machine) - calls.len() } else { 0 };
    Some(Change { effect, calls, omitted_calls, cause: cause::of(machine).filter(|_| is_found) })
}
