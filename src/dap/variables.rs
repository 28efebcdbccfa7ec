//! The stack, the variables and the evaluations that an editor asks for while a run is paused.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Adapter;
use crate::debugging::{self, Call, Part};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::program::{Entity, Role};
use crate::prompt::Setback;
use crate::report;
use crate::source::Span;
use crate::vm::{Machine, Value};

/// For a client that doesn't ask a page at a time.
const MAX_LISTED: usize = 1_000;

/// The way to a value, since the value itself may be on a copy of the world that is gone.
#[derive(Clone)]
pub struct Handle {
    call: usize,
    root: Root,
    /// The index of a part, of a part of that, and so on.
    path: Vec<usize>,
}

#[derive(Clone)]
enum Root {
    /// `self` and the locals.
    Locals,
    /// The user's named objects and global variables.
    Globals,
    Expression(String),
}

fn number(arguments: &Json, name: &str) -> Option<usize> {
    arguments[name].as_u64().map(|it| it as usize).filter(|&it| it > 0)
}

fn gone() -> Words {
    words!("that is no longer there", "eso ya no está")
}

pub fn source_text(session: &Session, arguments: &Json) -> Result<Json, Words> {
    let file = number(arguments, "sourceReference").and_then(|it| session.program().files().nth(it - 1));
    file.map(|file| json!({"content": session.program().source(file).text})).ok_or_else(gone)
}

impl Adapter {
    pub(super) fn stack(&self, session: &Session, arguments: &Json) -> Json {
        let (machine, first) = (session.machine(), number(arguments, "startFrame").unwrap_or(0));
        let calls = debugging::calls(machine, first).take(number(arguments, "levels").unwrap_or(MAX_LISTED));
        let frames = calls.enumerate().map(|(index, call)| self.frame(machine, &call, first + index + 1));
        json!({"stackFrames": frames.collect::<Vec<_>>(), "totalFrames": debugging::count_calls(machine)})
    }

    fn frame(&self, Machine { program, .. }: &Machine, Call { name, is_block, place, .. }: &Call, id: usize) -> Json {
        let (source, start) = (&place.source, place.span.start);
        let mut files = program.files().enumerate().filter(|&(_, it)| Arc::ptr_eq(program.source(it), source));
        let embedded = files.find(|&(_, it)| program[it].role == Role::Classroom).map(|(index, _)| index + 1);
        let mut described = json!({"name": source.path.rsplit('/').next()});
        match embedded {
            Some(reference) => described["sourceReference"] = reference.into(),
            None => described["path"] = json!(self.locations.get(&source.path).map(|it| it.to_string_lossy())),
        }
        let name = if name.is_empty() { &source.path } else { name };
        let name = if *is_block { self.say(&words!("a block of {name}", "un bloque de {name}")) } else { name.clone() };
        let column = source.slice(Span::new(source.line_around(start).start, start)).encode_utf16().count();
        let (line, column) = (source.line(start) - 1 + self.firsts.0, column + self.firsts.1);
        json!({"id": id, "name": name, "source": described, "line": line, "column": column})
    }

    pub(super) fn scopes(&mut self, session: &Session, arguments: &Json) -> Result<Json, Words> {
        let call = number(arguments, "frameId").ok_or_else(gone)? - 1;
        let has_self = debugging::variables(session.machine(), call).ok_or_else(gone)?.receiver.is_some();
        let scopes = [
            Some((["Locals", "Locales"], Root::Locals, Vec::new())),
            has_self.then(|| (["Fields", "Atributos"], Root::Locals, vec![0])),
            Some((["Named objects", "Objetos con nombre"], Root::Globals, Vec::new())),
        ];
        let scopes = scopes.into_iter().flatten().map(|([english, spanish], root, path)| {
            let reference = self.handles.len() + 1;
            self.handles.push(Handle { call, root, path });
            json!({"name": self.language.pick(english, spanish), "variablesReference": reference, "expensive": false})
        });
        Ok(json!({"scopes": scopes.collect::<Vec<_>>()}))
    }

    pub(super) fn variables(&mut self, session: &mut Session, arguments: &Json) -> Result<Json, Words> {
        let handle = number(arguments, "variablesReference").and_then(|it| self.handles.get(it - 1));
        let handle = handle.cloned().ok_or_else(gone)?;
        let listed = match &handle.root {
            Root::Locals => self.list(session.machine(), &handle, locals(session.machine(), handle.call), arguments),
            Root::Globals => self.list(session.machine(), &handle, globals(session.machine()), arguments),
            Root::Expression(text) => {
                let look = debugging::look(session, text, handle.call, None, |session, value| {
                    let roots = vec![Part { name: String::new(), value: Some(value) }];
                    Ok(self.list(session.machine(), &handle, roots, arguments))
                });
                look.result.ok().flatten()
            }
        };
        listed.map(|variables| json!({"variables": variables})).ok_or_else(gone)
    }

    /// The parts that a handle leads to from some roots.
    fn list(&mut self, machine: &Machine, handle: &Handle, roots: Vec<Part>, arguments: &Json) -> Option<Vec<Json>> {
        let (mut first, mut count) = (0, usize::MAX);
        let parts: Vec<Part> = match handle.path.split_first() {
            None => roots,
            Some((&root, path)) => {
                let inside = |object, &index| debugging::parts(machine, object, index).1.next()?.value;
                let object = path.iter().try_fold(roots.get(root)?.value?, inside)?;
                let fields = machine.code[object.class()].fields.len();
                match arguments["filter"].as_str() {
                    Some("named") => count = fields,
                    Some(_) => first = fields,
                    None => {}
                }
                first = first.saturating_add(number(arguments, "start").unwrap_or(0));
                count = count.min(number(arguments, "count").unwrap_or(MAX_LISTED));
                debugging::parts(machine, object, first).1.take(count).collect()
            }
        };
        let described = parts.into_iter().enumerate().map(|(index, Part { name, value })| {
            let path = [&handle.path[..], &[first + index]].concat();
            let mut variable = self.describe(machine, value, Handle { path, ..handle.clone() });
            variable["name"] = name.into();
            variable
        });
        Some(described.collect())
    }

    fn describe(&mut self, machine: &Machine, value: Option<Value>, handle: Handle) -> Json {
        let Some(value) = value else {
            return json!({"value": self.language.pick("(not read yet)", "(todavía sin leer)"), "variablesReference": 0});
        };
        let mut described =
            json!({"value": crate::engine::Lens::new(machine).describe(value), "variablesReference": 0});
        let (elements, mut parts) = debugging::parts(machine, value, 0);
        if parts.next().is_some() {
            self.handles.push(handle);
            described["variablesReference"] = self.handles.len().into();
        }
        if elements > 0 {
            described["indexedVariables"] = elements.into();
        }
        described
    }

    pub(super) fn evaluate(&mut self, session: &mut Session, arguments: &Json) -> Result<Json, Words> {
        let text = arguments["expression"].as_str().unwrap_or_default();
        let call = number(arguments, "frameId").map_or(0, |id| id - 1);
        let look = debugging::look(session, text, call, None, |session, value| {
            let handle = Handle { call, root: Root::Expression(text.to_owned()), path: vec![0] };
            let mut answer = self.describe(session.machine(), Some(value), handle);
            answer["result"] = if value == Value::VOID { String::new() } else { session.print(value)? }.into();
            answer.as_object_mut().and_then(|it| it.remove("value"));
            Ok(answer)
        });
        if arguments["context"] == "repl" {
            self.client.show("stdout", &look.printed);
        }
        look.result.map_err(|setback| self.setback(&setback))
    }

    pub(super) fn setback(&self, setback: &Setback) -> Words {
        match setback {
            Setback::Failure(failure) => Words::verbatim(&report::lead(failure, self.language)),
            Setback::Syntax(problems) | Setback::Names(problems) => {
                problems.first().map_or_else(gone, |it| it.message.clone())
            }
        }
    }
}

fn locals(machine: &Machine, call: usize) -> Vec<Part> {
    let Some(variables) = debugging::variables(machine, call) else { return Vec::new() };
    let locals = variables.locals.into_iter().map(|(name, value)| (name.as_str(), value));
    let named = variables.receiver.map(|it| ("self", it)).into_iter().chain(locals);
    named.map(|(name, value)| Part { name: name.into(), value: Some(value) }).collect()
}

fn globals(machine: &Machine) -> Vec<Part> {
    let program = &machine.program;
    let objects = program.modules().filter_map(|it| Some((program[it].name()?, Entity::Module(it))));
    let named = objects.chain(program.globals().map(|it| (program[it].tree.name.symbol, Entity::Global(it))));
    let users = named.filter(|&(_, it)| program.file_of(it).is_some_and(|file| program[file].role != Role::Library));
    users
        .filter_map(|(name, it)| Some(Part { name: name.to_string(), value: Some(machine.peek_global(it)?) }))
        .collect()
}
