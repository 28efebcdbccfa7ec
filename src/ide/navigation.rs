//! Finds where a name is defined, and where it is used.

use super::Document;
use super::family::{Declaration, Family};
use super::subject::Subject;
use crate::program::{Answerer, Definition, Entity, FileId, ModuleId};
use crate::source::{Place, Span};
use crate::syntax::tree::{Expr, ExprKind};

/// Every place where something is named.
#[derive(Default)]
pub(super) struct Uses<'a> {
    pub declarations: Vec<(FileId, Span)>,
    pub mentions: Vec<(FileId, Span)>,
    /// That of a field, a method or a message.
    pub family: Option<Family<'a>>,
}

impl<'a> Document<'a> {
    /// For a message, every method that can answer it. The user's come first.
    pub fn definitions(self, offset: u32) -> Vec<Place> {
        let program = self.program;
        let of_answerer = |answerer| Declaration::answering(answerer).place(program);
        let places = match self.subject_at(offset) {
            None | Some(Subject::Program(_)) => Vec::new(),
            Some(Subject::Definition(_, definition)) => self.declaration_of(definition).into_iter().collect(),
            Some(Subject::Message(message)) => self.answerers(message).into_iter().map(of_answerer).collect(),
            Some(Subject::Receiver(expr @ Expr { kind: ExprKind::Super(_), .. })) => {
                self.inherited_by(expr).into_iter().map(of_answerer).collect()
            }
            Some(Subject::Receiver(_)) => {
                let own = program.modules_at(self.file, offset).first().map(|&module| &program[module].tree);
                own.map(|own| (self.file, own.name.map_or(Span::at(own.span.start), |it| it.span)))
                    .into_iter()
                    .collect()
            }
        };
        places.into_iter().map(|(file, span)| program.place(file, span)).collect()
    }

    /// For a method or a message, those of its whole family. They come in the order of their files and their places.
    pub fn references(self, offset: u32, with_declarations: bool) -> Vec<Place> {
        let Uses { declarations, mut mentions, .. } =
            self.subject_at(offset).map(|it| self.uses(it)).unwrap_or_default();
        mentions.extend(declarations.into_iter().filter(|&(file, _)| with_declarations && self.is_users(file)));
        mentions.sort_unstable();
        mentions.into_iter().map(|(file, span)| self.program.place(file, span)).collect()
    }

    pub(super) fn uses(self, subject: Subject<'a>) -> Uses<'a> {
        let (name, seeds): (_, Vec<Declaration>) = match subject {
            Subject::Receiver(_) => return Uses::default(),
            Subject::Program(name) => return Uses { declarations: vec![(self.file, name.span)], ..Uses::default() },
            Subject::Definition(name, Definition::Field(member) | Definition::Method(member)) => {
                (name, Declaration::of(self.program, member).into_iter().collect())
            }
            Subject::Definition(_, definition) => return self.uses_of_name(definition),
            Subject::Message(message) => {
                (message.send.message, self.answerers(message).into_iter().map(Declaration::answering).collect())
            }
        };
        let family = self.family(name.symbol, &seeds);
        let declarations = family.declarations.iter().map(|it| it.place(self.program)).collect();
        Uses { declarations, mentions: self.mentions_of(&family), family: Some(family) }
    }

    fn uses_of_name(self, definition: Definition) -> Uses<'a> {
        let may_have_it = |file: &&FileId| !matches!(definition, Definition::Local(local) if local.file != **file);
        let mentions = self.analysis.files().iter().filter(may_have_it).flat_map(|&file| {
            let all = self.program.occurrences(file).into_iter();
            all.filter(move |it| it.definition == definition && it.usage.is_some()).map(move |it| (file, it.name.span))
        });
        Uses {
            declarations: self.declaration_of(definition).into_iter().collect(),
            mentions: mentions.collect(),
            family: None,
        }
    }

    /// A file is declared at its start.
    fn declaration_of(self, definition: Definition) -> Option<(FileId, Span)> {
        match (self.program.declaration(definition), definition) {
            (Some((file, name)), _) => Some((file, name.span)),
            (None, Definition::Entity(package @ Entity::Package(_))) => {
                Some((self.program.file_of(package)?, Span::at(0)))
            }
            (None, _) => None,
        }
    }

    /// The methods that a `super(...)` can run. In a mixin there may be one for each class that it is mixed into.
    pub(super) fn inherited_by(self, call: &Expr) -> Vec<(ModuleId, Answerer<'a>)> {
        let (program, mut found) = (self.program, Vec::<(ModuleId, Answerer)>::new());
        let Some(&own) = program.modules_at(self.file, call.span.start).first() else { return found };
        let Some(method) = program[own].tree.methods().find(|method| method.span.contains(call.span)) else {
            return found;
        };
        for module in program.modules() {
            let linearization = &program[module].linearization;
            let above = linearization.iter().position(|&it| it == own).map_or(&[][..], |at| &linearization[at + 1..]);
            let next = program.find_answerer(above, method.name.symbol, method.parameters.len());
            found.extend(next.filter(|(owner, _)| found.iter().all(|(known, _)| known != owner)));
        }
        found
    }
}
