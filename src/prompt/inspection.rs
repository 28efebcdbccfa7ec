//! Tells which objects there are, and what one of them holds and understands, leaving the world as it was.

use indexmap::IndexMap;

use super::{Prompt, Setback, is_users_value, parse, run_item};
use crate::diagnostic::Words;
use crate::engine::{Lens, Session};
use crate::library::spanish;
use crate::program::{self, Answerer, Entity, ModuleId, Program, Role};
use crate::source::{Span, Symbol};
use crate::syntax::tree::MethodBody;
use crate::vm::Value;

/// The named objects and the variables that come from one place.
#[derive(Debug, Default)]
pub struct Shelf {
    /// An exercise's name or a file's path. It is empty for the prompt's own.
    pub origin: String,
    pub objects: Vec<Symbol>,
    /// Each with a description of its value, if it has been given one.
    pub variables: Vec<(Symbol, Option<String>)>,
}

/// An object, or a class or a mixin.
#[derive(Debug, Default)]
pub struct Inspection {
    pub title: String,
    pub is_object: bool,
    /// What it is an instance of or inherits from, nearest first and without `Object`.
    pub ancestors: Vec<Symbol>,
    pub doc: Option<Words>,
    pub fields: Vec<Field>,
    /// By the module that defines them, nearest first.
    pub messages: Vec<(String, Vec<Message>)>,
}

#[derive(Debug)]
pub struct Field {
    pub name: Symbol,
    pub is_const: bool,
    /// A description, unless it has yet to be read.
    pub value: Option<String>,
    /// The code that gives it its first value.
    pub initializer: Option<String>,
}

#[derive(Debug)]
pub struct Message {
    pub signature: String,
    pub is_abstract: bool,
    pub doc: Option<Words>,
}

impl Prompt {
    /// What can be named here, besides the library's objects. The prompt's own come last.
    pub fn objects(&self, session: &Session) -> Vec<Shelf> {
        let (program, lens) = (session.program(), session.lens());
        let mut names = program.visible_names(self.scope(program));
        names.retain(|&(_, entity)| is_users_value(program, entity));
        let mut shelves: IndexMap<&str, Shelf> = IndexMap::new();
        let mut found: Vec<_> = names.iter().filter_map(|&(name, it)| Some((program.file_of(it)?, name, it))).collect();
        found.sort_by_key(|&(file, ..)| file);
        for (file, name, entity) in found {
            let path = program.source(file).path.as_str();
            let origin =
                if program[file].role == Role::Classroom { path.split('/').next().unwrap_or(path) } else { path };
            let shelf = shelves.entry(origin).or_insert_with(|| Shelf { origin: origin.into(), ..Shelf::default() });
            match entity {
                Entity::Global(_) => shelf.variables.push((name, lens.global(entity).map(|it| lens.describe(it)))),
                _ => shelf.objects.push(name),
            }
        }
        shelves.into_values().collect()
    }

    /// A question that can be asked here, for someone who doesn't know where to start.
    pub fn first_message(&self, session: &Session) -> String {
        let (program, scope) = (session.program(), self.scope(session.program()));
        let question = |name: Symbol| {
            let Entity::Module(module) = program.lookup(scope, name)? else { return None };
            let is_question = |answerer: &Answerer| match answerer {
                Answerer::Method(it) => it.parameters.is_empty() && matches!(it.body, MethodBody::Expression(_)),
                other => matches!(other, Answerer::Getter(_)),
            };
            let mut answerers = program.answerers(module).into_iter();
            let (_, answerer) = answerers.find(|(owner, it)| !program.is_library(*owner) && is_question(it))?;
            Some(format!("{name}.{}", answerer.signature()))
        };
        let mut shelves = self.objects(session);
        shelves.sort_by_key(|shelf| self.opened.is_none_or(|file| program.source(file).path != shelf.origin));
        // An exercise is named after its protagonist.
        let protagonist = shelves.first().map(|shelf| Symbol::new(&shelf.origin));
        let mut names = protagonist.into_iter().chain(shelves.iter().flat_map(|shelf| shelf.objects.iter().copied()));
        names.find_map(question).unwrap_or_else(|| "2.max(7)".to_owned())
    }

    /// Looks at what an expression gives, or at the class that it names. Whatever the expression did is undone.
    pub fn inspect(&mut self, session: &mut Session, text: &str) -> Result<Inspection, Setback> {
        let (program, scope) = (session.program(), self.scope(session.program()));
        if let Some(Entity::Module(module)) = program.lookup(scope, Symbol::new(text))
            && !program[module].is_named_object()
        {
            return Ok(inspection(session.lens(), module, None));
        }
        let world = session.snapshot();
        let inspected = self.link(session, parse(text)).and_then(|_| {
            let mut items = 0..session.program()[self.latest].tree.items.len();
            let value = items.try_fold(Value::VOID, |_, index| run_item(session, self.latest, index));
            let value = value.map_err(|failure| Setback::Failure(Box::new(failure)))?;
            Ok(Inspection::of(session.lens(), value))
        });
        session.restore(world);
        session.forget_from(scope);
        inspected
    }
}

impl Inspection {
    pub fn of(lens: Lens, value: Value) -> Self {
        inspection(lens, lens.module_of(value), Some(value))
    }
}

fn inspection(lens: Lens, module: ModuleId, value: Option<Value>) -> Inspection {
    let program = lens.program();
    let title = value.map_or_else(|| name_of(program, module), |value| lens.describe(value));
    if matches!(value, Some(Value::VOID | Value::NULL)) {
        return Inspection { title, is_object: true, ..Inspection::default() };
    }
    let ancestors = program[module].linearization.split_last().map_or(&[][..], |(_, rest)| rest);
    let is_in_title = |name: &str| title.rsplit(' ').next() == Some(name);
    let field = |field: program::Field| Field {
        name: field.tree.name.symbol,
        is_const: field.tree.is_const,
        value: value.and_then(|it| lens.field(it, field.tree.name.symbol)).map(|it| lens.describe(it)),
        initializer: field.initializer.map(|(code, at)| program.source(program[at].scope.file).slice(code.span).into()),
    };
    let mut messages: IndexMap<ModuleId, Vec<Message>> = IndexMap::new();
    let unimplemented = program.unimplemented(module).into_iter().map(|(owner, it)| (owner, Answerer::Method(it)));
    for (owner, answerer) in program.answerers(module).into_iter().chain(unimplemented) {
        let signature = answerer.signature();
        let doc = doc_comment(program, owner, answerer.span(), Some(&signature));
        messages.entry(owner).or_default().push(Message { signature, doc, is_abstract: answerer.is_abstract() });
    }
    messages.sort_by_key(|owner, _| program[module].linearization.iter().position(|it| it == owner));
    Inspection {
        ancestors: ancestors.iter().filter_map(|&it| program[it].name()).filter(|name| !is_in_title(name)).collect(),
        title,
        is_object: value.is_some(),
        doc: doc_comment(program, module, program[module].tree.span, None),
        fields: program.fields(module).into_iter().map(field).collect(),
        messages: messages.into_iter().map(|(owner, messages)| (name_of(program, owner), messages)).collect(),
    }
}

/// The comment of a module, or of one of its messages. The library's are in both languages.
pub fn doc_comment(program: &Program, module: ModuleId, declaration: Span, signature: Option<&str>) -> Option<Words> {
    let written = program[program[module].scope.file].tree.doc_comment(declaration)?;
    let in_library = program[module].name().filter(|_| program.is_library(module));
    let translated = in_library.and_then(|name| spanish::comment(&name, signature));
    Some(Words::new(written.as_str(), translated.unwrap_or(&written)))
}

fn name_of(program: &Program, module: ModuleId) -> String {
    program[module].name().map_or_else(|| program.kind_name(module), |name| name.to_string())
}
