//! Evaluates what the user types as if it were written where a call is paused, on a copy of the world.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::calls::{self, Variables};
use crate::bytecode::{Captures, FunctionId, Origin, Slot};
use crate::diagnostic::{Diagnostic, Words, words};
use crate::engine::{Failure, FailureKind, Session};
use crate::lint;
use crate::program::{FileId, PackageId, Program, Role};
use crate::prompt::Setback;
use crate::source::{Place, Source, Symbol};
use crate::syntax::tree::{self, Item};
use crate::syntax::{self, Mode};
use crate::vm::{Machine, Thrown, Value};

/// A second or two. Ctrl-C is not heard meanwhile.
const MAX_STEPS: u64 = 100_000_000;

/// How many other files are tried for the names that a text lacks.
const MAX_HOMES: usize = 8;

/// Some statements that are linked to one place.
pub struct Probe {
    entry: FileId,
    compiled: FxHashMap<CallShape, Vec<FunctionId>>,
}

/// The names that a call held, and whether it had a `self`.
type CallShape = (Vec<(Symbol, Option<Slot>)>, bool);

/// What came of looking, with what it printed.
pub struct Look<T> {
    pub result: Result<T, Setback>,
    pub printed: String,
}

pub fn parse(text: &str) -> Result<Arc<tree::File>, Setback> {
    let tree = syntax::parse(Source::new("", text), Mode::Script);
    let errors: Vec<Diagnostic> = tree.errors().cloned().collect();
    if !errors.is_empty() {
        return Err(Setback::Syntax(errors));
    }
    match tree.items.iter().find(|item| !matches!(item, Item::Statement(_))) {
        None => Ok(Arc::new(tree)),
        Some(item) => Err(refusal(
            words!(
                "nothing can be defined here, since this runs on a copy that is thrown away",
                "acá no se puede definir nada, porque esto corre en una copia que después se descarta"
            ),
            Place::new(&tree.source, item.span()),
        )),
    }
}

pub(super) fn refusal(why: Words, place: Place) -> Setback {
    let failure = Failure { class: "CommandError".into(), ..Failure::verdict(FailureKind::Exception, why, place) };
    Setback::Failure(Box::new(failure))
}

impl Probe {
    /// Its other names are those of the place's file or, if that lacks some, those of the prompt.
    ///
    /// Failing that, they are those of the file that defines one of them: a game's program imports few of its objects.
    pub fn link(
        program: &mut Program,
        tree: &Arc<tree::File>,
        place: Option<(FileId, u32)>,
        prompt: Option<PackageId>,
    ) -> Result<Self, Setback> {
        let files = place.map(|(file, _)| match program[file].role {
            Role::Script | Role::Entry => program[file].package,
            Role::Library | Role::Classroom | Role::Project => program.open_prompt(Some(file)),
        });
        let mut problems = Vec::new();
        let mut packages: VecDeque<PackageId> = files.into_iter().chain(prompt).collect();
        while let Some(package) = packages.pop_front() {
            let entry = match place {
                Some((file, offset)) => program.add_entry_inside(package, Arc::clone(tree), file, offset),
                None => program.add_entry(package, Arc::clone(tree)),
            };
            let resolutions: Vec<_> = program.resolutions_in(entry, tree.source.whole_span()).collect();
            let unknown = resolutions.iter().flat_map(|it| it.references()).filter(|it| it.is_unknown());
            let unknown: Vec<_> = unknown.map(|reference| reference.name).collect();
            let mut found = if unknown.is_empty() { Vec::new() } else { lint::linking(program, entry) };
            found.retain(|problem| unknown.iter().any(|name| problem.place.span.contains(name.span)));
            if found.is_empty() {
                return Ok(Self { entry, compiled: FxHashMap::default() });
            }
            if problems.is_empty() {
                problems = found;
                let namesakes = unknown.iter().flat_map(|name| program.namesakes(name.symbol));
                let homes =
                    namesakes.filter_map(|&it| program.file_of(it)).filter(|&it| program[it].role == Role::Project);
                let homes: Vec<FileId> = homes.take(MAX_HOMES).collect();
                packages.extend(homes.into_iter().map(|file| program.open_prompt(Some(file))));
            }
        }
        Err(Setback::Names(problems))
    }

    /// Runs it on the machine's world, which must be a copy, and answers its last value.
    pub fn run(&mut self, machine: &mut Machine, variables: Option<&Variables>) -> Result<Value, Thrown> {
        let (mut names, mut held) = (Vec::new(), Vec::new());
        let receiver = variables.and_then(|it| it.receiver);
        if let Some(Variables { locals, outer_fields, .. }) = variables {
            let own =
                receiver.iter().flat_map(|&it| machine.code[it.class()].fields.iter().map(move |field| (it, field)));
            let own = own.map(|(object, (&name, field))| (name, object, field.slot));
            for (name, object, slot) in outer_fields.iter().copied().chain(own) {
                names.push((name, Some(slot)));
                held.push(object);
            }
            for (&name, &value) in locals {
                names.push((name, None));
                held.push(machine.new_array(&[value]));
            }
        }
        held.extend(receiver);
        let functions = self.compiled.entry((names, receiver.is_some())).or_insert_with_key(|(names, has_self)| {
            let captures = std::rc::Rc::new(Captures::of_probe(names, *has_self));
            let tree = Arc::clone(&machine.program[self.entry].tree);
            let statements = tree.items.iter().enumerate().filter_map(|(index, item)| {
                let Item::Statement(tree) = item else { return None };
                let scope = machine.program.scope_of_item(self.entry, index);
                Some(machine.code.declare(Origin::Probe { scope, tree: Arc::clone(tree), captures: captures.clone() }))
            });
            statements.collect()
        });
        machine.followed = Some(machine.new_array(&held));
        functions.iter().try_fold(Value::VOID, |_, &function| {
            let held = machine.followed.unwrap_or(Value::NULL);
            machine.run(function, &[held])
        })
    }
}

/// Does something on a copy of the world, where nothing is paused and from where nothing gets out.
pub fn on_a_copy<T>(session: &mut Session, action: impl FnOnce(&mut Session) -> T) -> (T, String) {
    let world = session.world().clone();
    let aside = session.machine_mut().set_aside(world);
    let seal = session.machine_mut().seal(MAX_STEPS);
    let result = action(session);
    let printed = session.machine_mut().unseal(seal).printed;
    session.machine_mut().take_back(aside);
    (result, printed)
}

/// Evaluates a text in the call with an index, if a run is paused, and shows its value to `see`.
pub fn look<T>(
    session: &mut Session,
    text: &str,
    call: usize,
    prompt: Option<PackageId>,
    see: impl FnOnce(&mut Session, Value) -> Result<T, Failure>,
) -> Look<T> {
    let variables = calls::variables(session.machine(), call);
    let place = variables.as_ref().map(|it| (it.file, it.offset));
    let probe = parse(text).and_then(|tree| Probe::link(session.program_mut(), &tree, place, prompt));
    let (result, printed) = on_a_copy(session, |session| {
        let value = probe?.run(session.machine_mut(), variables.as_ref());
        let seen = value.map_err(|thrown| session.failure(thrown)).and_then(|value| see(session, value));
        seen.map_err(|failure| Setback::Failure(Box::new(failure)))
    });
    Look { result, printed }
}
