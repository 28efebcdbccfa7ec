//! Finds the statements that a line or a method stands for, and tells when a run has come to one of them.

use super::calls;
use super::probe::{self, Probe};
use crate::bytecode::is_plain;
use crate::diagnostic::{Words, closest, words};
use crate::engine::{Lens, Tape};
use crate::program::{Answerer, Entity, FileId, ModuleId, PackageId, Program, Role};
use crate::prompt::Setback;
use crate::source::{Place, Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{self, Block, ExprKind, Item, Member, MethodBody};
use crate::vm::{Machine, Value};

/// A condition is tried each time that its line is reached, so it has less patience than an entry.
const MAX_CONDITION_STEPS: u64 = 10_000_000;

pub struct Breakpoint {
    /// From 1, and never given twice.
    pub number: usize,
    /// The method, as the user wrote it. A line has no name.
    pub name: Option<String>,
    /// Its first statement.
    pub place: Place,
    pub condition: Option<String>,
    targets: Vec<Target>,
    /// What the receiver must be or inherit from.
    receiver: Option<ModuleId>,
}

struct Target {
    file: FileId,
    span: Span,
    condition: Option<Probe>,
}

/// What came of reaching a breakpoint.
#[derive(Clone, Copy)]
pub struct Hit {
    pub number: usize,
    /// Its condition failed, or gave something that is not a boolean.
    pub is_in_doubt: bool,
}

impl Breakpoint {
    /// See [`statement_of_line`]. The blocks and methods that start in that statement's line count too.
    pub fn on_line(program: &Program, file: FileId, line: usize) -> Result<Self, Words> {
        let (first, stops) = (statement_of_line(&program[file].tree, line)?, stops(&program[file].tree));
        let first_line = |span: Span| program.source(file).line(span.start);
        let bodies = stops.iter().filter(|&&(span, starts_body)| starts_body && first_line(span) == first_line(first));
        let others = bodies.map(|&(span, _)| span).filter(|&span| span != first);
        Ok(Self::on(program, std::iter::once(first).chain(others).map(|span| (file, span)).collect()))
    }

    /// At the start of `volar`, of `pepita.volar` or of `Ave.volar(km)`.
    pub fn on_method(lens: Lens, text: &str) -> Result<Self, Words> {
        let program = lens.program();
        let (name, parameters) = text.split_once('(').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let arity = parameters.map(|rest| rest.split([',', ')']).filter(|it| !it.trim().is_empty()).count());
        let mut parts = name.rsplit('.').map(str::trim);
        let message = parts.next().unwrap_or_default();
        let receiver = parts.next().map(|owner| module_named(lens, owner)).transpose()?;
        // Every program has the classroom, but only some worlds do.
        let is_classrooms = |it: ModuleId| program[program[it].scope.file].role == Role::Classroom;
        let has_classroom = program.modules().any(|it| is_classrooms(it) && lens.global(Entity::Module(it)).is_some());
        let is_users = |it: ModuleId| !program.is_library(it) && (has_classroom || !is_classrooms(it));
        let is_chosen = |&it: &ModuleId| is_users(it) && receiver.is_none_or(|r| program[it].inherits(r));
        let mut answerers: Vec<_> = program.modules().filter(is_chosen).flat_map(|it| program.answerers(it)).collect();
        answerers.retain(|&(owner, _)| !program.is_library(owner));
        let methods = answerers.iter().filter_map(|&(owner, answerer)| match answerer {
            Answerer::Method(method) => Some((program[owner].scope.file, method)),
            _ => None,
        });
        let named = methods.clone().filter(|(_, it)| it.name.symbol == message);
        let fitting = named.clone().filter(|(_, it)| arity.is_none_or(|arity| arity == it.parameters.len()));
        // `pepita.volar()` may just be how someone writes the method's name.
        let chosen: Vec<_> = if fitting.clone().next().is_some() { fitting.collect() } else { named.collect() };
        let mut starts: Vec<_> = chosen.iter().filter_map(|&(file, it)| Some((file, start_of(&it.body)?))).collect();
        starts.sort();
        starts.dedup();
        if !starts.is_empty() {
            return Ok(Self { name: Some(text.into()), receiver, ..Self::on(program, starts) });
        }
        let is_property = |it: &Answerer| matches!(it, Answerer::Getter(field) if field.name.symbol == message);
        let likeliest = closest(message, methods.map(|(_, method)| method.name.symbol.as_str()));
        let is_of_object = receiver.is_some_and(|it| program[it].is_named_object());
        let [english, spanish] =
            ["someObject", "unObjeto"].map(|any| if is_of_object { name.into() } else { format!("{any}.{message}") });
        Err(match likeliest {
            _ if answerers.iter().any(|(_, answerer)| is_property(answerer)) => words!(
                "`{message}` is a property, and has no code to stop at. `:why {english}` tells who changed it.",
                "`{message}` es una propiedad, y no tiene código donde parar. `:why {spanish}` dice quién la cambió."
            ),
            Some(meant) => words!(
                "none of your methods is `{name}`. Did you mean `{meant}`?",
                "ninguno de tus métodos es `{name}`. ¿Quisiste decir `{meant}`?"
            ),
            None => words!("none of your methods is `{name}`", "ninguno de tus métodos es `{name}`"),
        })
    }

    fn on(program: &Program, statements: Vec<(FileId, Span)>) -> Self {
        let place = program.place(statements[0].0, statements[0].1);
        let targets = statements.into_iter().map(|(file, span)| Target { file, span, condition: None }).collect();
        Self { number: 0, name: None, place, condition: None, targets, receiver: None }
    }

    /// It keeps just the statements at which all the condition's names mean something.
    pub fn only_if(mut self, program: &mut Program, text: &str, prompt: Option<PackageId>) -> Result<Self, Setback> {
        let (tree, mut setback) = (probe::parse(text)?, None);
        self.targets.retain_mut(|target| {
            let linked = Probe::link(program, &tree, Some((target.file, target.span.start)), prompt);
            target.condition = linked.map_err(|it| setback = Some(it)).ok();
            target.condition.is_some()
        });
        match setback.filter(|_| self.targets.is_empty()) {
            Some(setback) => Err(setback),
            None => Ok(Self { condition: Some(text.into()), ..self }),
        }
    }

    /// Whether it stops a run that is before a statement, with its tape in the machine.
    #[inline]
    pub(super) fn hit(&mut self, machine: &mut Machine) -> Option<Hit> {
        let here = machine.code.statements_at(machine.address());
        let is_here = |target: &&mut Target| here.iter().any(|it| it.span == target.span && it.file == target.file);
        let target = self.targets.iter_mut().find(is_here)?;
        if let Some(module) = self.receiver {
            let receiver = machine.activations().next()?.registers[0];
            machine.program[Lens::new(machine).module_of(receiver)].inherits(module).then_some(())?;
        }
        let holds = target.condition.as_mut().map_or(Some(true), |condition| holds(condition, machine));
        (holds != Some(false)).then_some(Hit { number: self.number, is_in_doubt: holds.is_none() })
    }
}

/// The first statement of a line from 1 or, if none starts there, the statement that it is part of or the next one.
pub fn statement_of_line(file: &tree::File, line: usize) -> Result<Span, Words> {
    let (source, stops) = (&file.source, stops(file));
    let first_line = |span: Span| source.line(span.start);
    let next = stops.iter().map(|&(span, _)| span).find(|&span| first_line(span) >= line);
    let is_around = |span: &Span| first_line(*span) < line && line <= source.line(span.end);
    match (stops.iter().map(|&(span, _)| span).rfind(is_around), next) {
        (Some(around), Some(next)) if first_line(next) == line || around.contains(next) => Ok(next),
        (Some(first), _) | (None, Some(first)) => Ok(first),
        (None, None) => {
            let path = &source.path;
            Err(words!(
                "{path} has no code to run from line {line} on",
                "{path} no tiene código para ejecutar desde la línea {line}"
            ))
        }
    }
}

fn holds(condition: &mut Probe, machine: &mut Machine) -> Option<bool> {
    let (variables, tape) = (calls::variables(machine, 0), Tape::eject(machine));
    let aside = machine.set_aside(machine.world().clone());
    let seal = machine.seal(MAX_CONDITION_STEPS);
    let result = condition.run(machine, variables.as_ref());
    machine.unseal(seal);
    machine.take_back(aside);
    tape.insert(machine);
    result.ok().and_then(Value::as_boolean)
}

fn module_named(lens: Lens, name: &str) -> Result<ModuleId, Words> {
    let module = lens.program().namesakes(Symbol::new(name)).iter().rev().find_map(|&entity| match entity {
        Entity::Module(module) => Some(module),
        _ => lens.global(entity).map(|value| lens.module_of(value)),
    });
    module.ok_or_else(|| words!("there is no object or class `{name}`", "no existe el objeto ni la clase `{name}`"))
}

/// The user's file that a path or the end of one names, with or without its extension.
pub fn file_named(program: &Program, name: &str) -> Result<FileId, Words> {
    let wanted = format!("/{}", name.replace('\\', "/").trim_start_matches("./"));
    let files = program.files().filter(|&file| !matches!(program[file].role, Role::Library | Role::Entry));
    let mut files: Vec<(FileId, String)> = files.map(|it| (it, format!("/{}", program.source(it).path))).collect();
    files.sort_by_key(|(file, path)| (program[*file].role == Role::Classroom, path.len()));
    let is_named =
        |path: &str| path.ends_with(&wanted) || path.rsplit_once('.').is_some_and(|it| it.0.ends_with(&wanted));
    let found = files.iter().find(|(_, path)| is_named(path)).map(|&(file, _)| file);
    found.ok_or_else(|| match closest(name, files.iter().filter_map(|(_, path)| path.rsplit('/').next())) {
        Some(meant) => {
            words!(
                "there is no file {name}. Did you mean {meant}?",
                "no existe el archivo {name}. ¿Quisiste decir {meant}?"
            )
        }
        None => words!("there is no file {name}", "no existe el archivo {name}"),
    })
}

fn start_of(body: &MethodBody) -> Option<Span> {
    match body {
        MethodBody::Expression(value) => Some(value.span),
        MethodBody::Block(block) => Some(start_of_block(block)),
        MethodBody::Abstract | MethodBody::Native => None,
    }
}

fn start_of_block(block: &Block) -> Span {
    block.statements.first().map_or(block.span, tree::Statement::span)
}

/// All that a run may pause before, in order, with whether each is the start of a method, a block or a first value.
fn stops(file: &tree::File) -> Vec<(Span, bool)> {
    let mut stops = Vec::new();
    for item in file.all_items() {
        if let Item::Variable(variable) = item {
            stops.extend(variable.value.as_ref().map(|value| (value.span, true)));
        }
        Node::of_item(item).into_iter().for_each(|code| {
            code.walk(|node| {
                match node {
                    Node::Statement(statement) => stops.push((statement.span(), false)),
                    Node::Expr(tree::Expr { kind: ExprKind::Closure(closure), .. }) => {
                        stops.push((start_of_block(&closure.body), true))
                    }
                    Node::Module(module) => stops.extend(module.members.iter().filter_map(|member| match member {
                        Member::Method(method) => Some((start_of(&method.body)?, true)),
                        Member::Field(field) => Some((field.value.as_ref().filter(|it| !is_plain(it))?.span, true)),
                        Member::Test(_) | Member::Malformed => None,
                    })),
                    Node::Expr(_) | Node::Block(_) => {}
                }
                true
            });
        });
    }
    stops.sort_by_key(|&(span, starts_body)| (span.start, std::cmp::Reverse(span.end), !starts_body));
    stops.dedup_by_key(|&mut (span, _)| span);
    stops
}
