//! Renames a name with all its uses, or says why that could change what the program does.
//!
//! The edits are tried on a copy first: every name has to mean there what it means here, with no new error.

use std::collections::BTreeMap;

use super::analysis::Message;
use super::family::{Declaration, Declared, Family};
use super::navigation::Uses;
use super::subject::Subject;
use super::{Codebase, Document};
use crate::diagnostic::{Diagnostic, Edit, Words, edited, shortened, words};
use crate::inference::is_sent_by_library;
use crate::program::{Definition, Entity, FileId, ModuleId, Role, Usage};
use crate::source::{Source, Span, Symbol};
use crate::syntax::{self, Kind, Mode, composed, is_name_part};

#[derive(Default)]
pub struct Renaming {
    /// In the order of their files and their places. They go by the files' old paths.
    pub edits: Vec<Edit>,
    /// The files that then have to be moved, from a path to another.
    pub moves: Vec<(String, String)>,
}

impl<'a> Document<'a> {
    /// The name at an offset, if it can be renamed.
    pub fn renamable(self, offset: u32) -> Result<Span, Words> {
        let subject = self.subject_at(offset).ok_or_else(nothing_to_rename)?;
        self.uses_to_rename(subject).map(|_| subject.span())
    }

    pub fn rename(self, offset: u32, new: &str) -> Result<Renaming, Words> {
        let (subject, new) = (self.subject_at(offset).ok_or_else(nothing_to_rename)?, new.trim());
        let uses = self.uses_to_rename(subject)?;
        if self.source().slice(subject.span()) == new {
            return Ok(Renaming::default());
        }
        if let Some(file) = self.file_named_by(subject) {
            let old = &self.program.source(file).path;
            let (stem, extension) = (old.rfind('/').map_or(0, |slash| slash + 1), old.rfind('.').unwrap_or(old.len()));
            let moves = vec![(old.clone(), format!("{}{new}{}", &old[..stem], &old[extension..]))];
            return self.codebase.moving(moves);
        }
        let name = valid_name(new)?;
        match (&uses.family, subject) {
            (Some(family), _) => self.check_room_for_member(family, name)?,
            (None, Subject::Definition(_, Definition::Entity(entity))) => self.check_room_for_entity(entity, name)?,
            (None, _) => {}
        }
        let places = uses.declarations.into_iter().chain(uses.mentions);
        let edits = places.map(|(file, span)| Edit::new(self.program.place(file, span), new)).collect();
        self.codebase.tried(Renaming { edits, moves: Vec::new() })
    }

    fn file_named_by(self, subject: Subject) -> Option<FileId> {
        let Subject::Definition(_, Definition::Entity(Entity::Package(package))) = subject else { return None };
        self.program.as_file(package)
    }

    fn uses_to_rename(self, subject: Subject<'a>) -> Result<Uses<'a>, Words> {
        let (uses, name) = (self.uses(subject), self.source().slice(subject.span()));
        if uses.declarations.is_empty() || !name.starts_with(is_name_part) {
            return Err(nothing_to_rename());
        }
        if uses.declarations.iter().all(|&(file, _)| !self.is_users(file)) {
            return Err(words!("`{name}` is the library's", "`{name}` es de la biblioteca"));
        }
        if let Some(family) = &uses.family {
            self.check_not_sent_by_library(family, Symbol::new(name))?;
            self.check_all_users(family, name)?;
            for &message in &family.messages {
                self.check_not_left_to_fallback(message, self.receivers(message).unwrap_or_default())?;
            }
        }
        let is_local = matches!(subject, Subject::Definition(_, Definition::Local(_)));
        let part = self.program.resolution_at(self.file, subject.span().start).span;
        for document in self.users_documents().filter(|it| !is_local || it.file == self.file) {
            let is_in_reach = |span: &&Span| !is_local || super::touch(part, **span);
            let has_name =
                |span: &&Span| document.source().slice(**span).split(|it| !is_name_part(it)).any(|word| word == name);
            if let Some(&broken) = document.tree().unread.iter().filter(is_in_reach).find(has_name) {
                let place = document.line_of(broken);
                return Err(words!(
                    "mend the syntax error at {place} first: `{name}` is used there",
                    "primero corregí el error de sintaxis de {place}: ahí se usa `{name}`"
                ));
            }
        }
        Ok(uses)
    }

    fn check_all_users(self, family: &Family, name: &str) -> Result<(), Words> {
        let program = self.program;
        let is_foreign = |owner: &ModuleId| !self.is_users(program[*owner].scope.file);
        let (foreign, own): (Vec<_>, Vec<_>) = family.declarations.iter().map(|it| it.owner).partition(is_foreign);
        let is_overridden = |owner: ModuleId| own.iter().any(|&heir| program[heir].inherits(owner));
        let Some(overridden) = foreign.into_iter().min_by_key(|&owner| !is_overridden(owner)) else { return Ok(()) };
        for &message in &family.messages {
            let owners: Vec<ModuleId> = self.answerers(message).into_iter().map(|(owner, _)| owner).collect();
            if let Some(other) = owners.iter().copied().find(is_foreign).filter(|_| !owners.iter().all(is_foreign)) {
                let (place, owner) = (self.line_of_message(message), self.name_of(other));
                return Err(words!(
                    "the `{name}` at {place} may also go to the library's `{owner}`, which can't be changed",
                    "el `{name}` de {place} también puede ir a `{owner}`, de la biblioteca, que no se puede cambiar"
                ));
            }
        }
        let owner = self.name_of(overridden);
        Err(words!(
            "`{name}` overrides a method of the library's `{owner}`",
            "`{name}` redefine un método de `{owner}`, de la biblioteca"
        ))
    }

    /// Refuses if one of some receivers leaves a message to a `messageNotUnderstood` of the user's.
    fn check_not_left_to_fallback(self, message: Message, receivers: Vec<ModuleId>) -> Result<(), Words> {
        let (program, name) = (self.program, message.send.message.symbol);
        let fallback_of = |receiver: ModuleId| {
            let answerer = |name, arity| program.find_answerer(&program[receiver].linearization, name, arity);
            let (owner, _) = answerer(Symbol::new("messageNotUnderstood"), 2)?;
            (!program.is_library(owner) && answerer(name, message.send.arguments.len()).is_none()).then_some(owner)
        };
        let Some(owner) = receivers.into_iter().find_map(fallback_of) else { return Ok(()) };
        let (place, owner) = (self.line_of_message(message), self.name_of(owner));
        Err(words!(
            "the `{name}` at {place} may go to the `messageNotUnderstood` of `{owner}`, so the program could work \
             differently",
            "el `{name}` de {place} puede ir al `messageNotUnderstood` de `{owner}`, así que el programa podría \
             funcionar distinto"
        ))
    }

    fn check_not_sent_by_library(self, family: &Family, name: Symbol) -> Result<(), Words> {
        let classroom = self.program.files().filter(|&file| self.program[file].role == Role::Classroom);
        let is_for_scripts =
            family.declarations.iter().any(|it| self.program[it.place(self.program).0].role == Role::Script);
        let sent = classroom.filter(|_| is_for_scripts).flat_map(|file| self.beside(file).messages(|it| it == name));
        let may_reach_it = |message: &Message| {
            let receivers = self.analysis.inference().objects(message.file, message.send.receiver.span).modules;
            receivers.iter().any(|&it| family.declarations.iter().any(|own| self.program[it].inherits(own.owner)))
        };
        let sent: Vec<usize> = sent.filter(may_reach_it).map(|message| message.send.arguments.len()).collect();
        let mut arities = family.declarations.iter().flat_map(|declaration| declaration.arities());
        if !arities.any(|arity| is_sent_by_library(name, arity) || sent.contains(&arity)) {
            return Ok(());
        }
        Err(words!(
            "the library sends `{name}` by that name, so the program could work differently",
            "la biblioteca manda `{name}` con ese nombre, así que el programa podría funcionar distinto"
        ))
    }

    fn check_room_for_member(self, family: &Family, new: Symbol) -> Result<(), Words> {
        let program = self.program;
        for module in program.modules() {
            let renamed: Vec<_> = family.declarations.iter().filter(|it| program[module].inherits(it.owner)).collect();
            let ancestors = program[module].linearization.iter().filter(|_| !renamed.is_empty());
            let mut namesakes = ancestors.flat_map(|&it| Declaration::all_in(program, it, new));
            let Some(taken) = namesakes.find(|&taken| renamed.iter().any(|it| it.meets(taken))) else { continue };
            let owner = program.nearest_name(taken.owner);
            return Err(match taken.member {
                Declared::Field(_) => {
                    words!("`{owner}` already has a field `{new}`", "`{owner}` ya tiene un atributo `{new}`")
                }
                Declared::Method(_) => {
                    words!("`{owner}` already has a method `{new}`", "`{owner}` ya tiene un método `{new}`")
                }
            });
        }
        for message in self.users_documents().flat_map(|document| document.messages(|it| it == new)) {
            let answering = || family.declarations.iter().filter(|it| it.accepts(message.send.arguments.len()));
            let mut receivers = self.receivers(message).unwrap_or_else(|| program.modules().collect());
            receivers.retain(|&receiver| answering().any(|it| program[receiver].inherits(it.owner)));
            self.check_not_left_to_fallback(message, receivers)?;
        }
        self.check_not_sent_by_library(family, new)
    }

    fn check_room_for_entity(self, entity: Entity, new: Symbol) -> Result<(), Words> {
        match self.program.package_around(entity).and_then(|package| self.program.member_of(package, new)) {
            Some(_) => Err(words!("that file already defines `{new}`", "ese archivo ya define `{new}`")),
            None => Ok(()),
        }
    }

    /// Each name that the code uses, with its meaning in a form that a renaming doesn't change.
    fn meanings(self) -> Vec<(Span, Option<Definition>)> {
        let token = |offset: u32| self.tree().tokens.partition_point(|token| token.span.start < offset) as u32;
        let mut meanings = Vec::new();
        for resolution in self.program.resolutions_in(self.file, self.source().whole_span()) {
            let references = resolution.references().iter().filter(|reference| reference.usage != Usage::Path);
            meanings.extend(references.map(|reference| match reference.definition {
                Some(Definition::Local(mut local)) => {
                    // A move changes the tokens of the imports, which come before any part that has locals.
                    local.offset = token(local.offset) - token(resolution.span.start);
                    (reference.name.span, Some(Definition::Local(local)))
                }
                _ => (reference.name.span, reference.definition.filter(|_| !reference.is_unknown())),
            }));
        }
        meanings
    }

    fn line_of_message(self, message: Message) -> String {
        self.beside(message.file).line_of(message.send.message.span)
    }

    fn line_of(self, span: Span) -> String {
        format!("{}:{}", self.source().path, self.source().line(span.start))
    }
}

impl Codebase {
    /// The renaming, if the code means the same after it.
    pub(super) fn tried(&self, mut renaming: Renaming) -> Result<Renaming, Words> {
        renaming.edits.sort_by(|one, other| one.order().cmp(&other.order()));
        renaming.edits.dedup_by(|one, other| one.order() == other.order());
        let mut changed = BTreeMap::new();
        for edits in renaming.edits.chunk_by(|one, other| other.is_in(&one.place.source)) {
            let source = &edits[0].place.source;
            changed.insert(source.path.as_str(), Source::new(&source.path, edited(source, source.whole_span(), edits)));
        }
        for (old, new) in &renaming.moves {
            let source = changed.get(old.as_str()).or(self.source(old)).map(|source| source.moved_to(new));
            changed.extend(source.map(|source| (old.as_str(), source)));
        }
        let (before, after) = (self.analysis(), self.supposing(changed));
        for (&old, &new) in before.files().iter().zip(after.files()) {
            let (old, new) = (before.document_of(self, old), after.document_of(self, new));
            if let Some(error) = new_error(old.problems(), new.problems()) {
                let place = &old.source().path;
                let line = error.place.line();
                return Err(words!("{place}:{line} would get an error", "{place}:{line} quedaría con un error")
                    .because(&error.message));
            }
            let mut pairs = old.meanings().into_iter().zip(new.meanings());
            if let Some(((span, _), (renamed, _))) = pairs.find(|((_, was), (_, is))| was.is_some() && was != is) {
                let (name, place) = (new.source().slice(renamed), old.line_of(span));
                return Err(words!(
                    "`{name}` would mean something else at {place}",
                    "`{name}` pasaría a ser otra cosa en {place}"
                ));
            }
        }
        Ok(renaming)
    }
}

/// An error of a kind that there is more of than before.
fn new_error(mut before: Vec<Diagnostic>, after: Vec<Diagnostic>) -> Option<Diagnostic> {
    before.retain(Diagnostic::is_error);
    after
        .into_iter()
        .filter(Diagnostic::is_error)
        .find(|error| before.iter().position(|old| old.code == error.code).map(|index| before.remove(index)).is_none())
}

fn valid_name(text: &str) -> Result<Symbol, Words> {
    let (file, shown) = (syntax::parse(Source::new("", text), Mode::Script), shortened(text, 40));
    match file.tokens[..] {
        [only] if only.span == file.source.whole_span() && only.kind == Kind::Word => Ok(composed(text)),
        [only] if only.kind.is_keyword() => Err(words!("`{shown}` is a keyword", "`{shown}` es una palabra reservada")),
        _ => Err(words!(
            "`{shown}` can't be a name: use letters, digits and `_`, and start with a letter",
            "`{shown}` no puede ser un nombre: usá letras, dígitos y `_`, y empezá con una letra"
        )),
    }
}

fn nothing_to_rename() -> Words {
    words!("there is nothing to rename here", "acá no hay nada que renombrar")
}
