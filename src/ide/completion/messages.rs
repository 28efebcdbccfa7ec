//! The messages that can follow a dot, and the methods that can follow `method`.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Candidate, Completions};
use crate::ide::Document;
use crate::ide::subject::{Category, Subject};
use crate::program::{Answerer, Entity, ModuleId};
use crate::source::{Span, Symbol};

impl Document<'_> {
    /// Those that most of its objects understand come first.
    pub(super) fn messages_at(self, offset: u32, typed: &str) -> Completions {
        let program = self.program;
        let Some(Subject::Message(message)) = self.subject_at(offset + 1) else { return Completions::default() };
        let receiver = program.resolution_at(self.file, offset).reference_in(&message.send.receiver).copied();
        if let Some(Entity::Package(package)) = receiver.and_then(|reference| reference.entity()) {
            return Completions { candidates: self.members_of(package).collect(), ..Completions::default() };
        }
        let receivers = self.receivers_but_heirs(message);
        // With no telling who receives, the library's hundreds of messages wait for a first letter.
        let is_likely = |&(owner, answerer): &(ModuleId, Answerer)| {
            let initial = |name: &str| name.chars().next().map(|first| first.to_ascii_lowercase());
            self.is_users(program[owner].scope.file) || initial(&answerer.name()) == initial(typed)
        };
        let declared = |owner| program.own_answerers(owner).map(move |answerer| (owner, answerer));
        let lists: Vec<Vec<(ModuleId, Answerer)>> = match &receivers {
            Some(modules) => modules
                .iter()
                .map(|&it| program[it].linearization.iter().copied().flat_map(declared).collect())
                .collect(),
            None => vec![
                program
                    .modules()
                    .rev()
                    .filter(|&it| !program.is_internal(it))
                    .flat_map(declared)
                    .filter(is_likely)
                    .collect(),
            ],
        };
        let mut understood: IndexMap<(Symbol, usize), (usize, (ModuleId, Answerer))> = IndexMap::new();
        for list in lists {
            let mut seen = FxHashSet::default();
            for (owner, answerer) in list.into_iter().filter(|(_, it)| it.name().starts_with(char::is_alphabetic)) {
                let selector = (answerer.name(), answerer.arity());
                understood.entry(selector).or_insert((0, (owner, answerer))).0 += usize::from(seen.insert(selector));
            }
        }
        let everyones = program.library_module("Object");
        let mut understood: Vec<_> = understood.into_values().collect();
        understood.sort_by_key(|&(count, (owner, answerer))| {
            (Some(owner) == everyones, program.is_library(owner), std::cmp::Reverse(count), answerer.name().as_str())
        });
        let candidates = understood.into_iter().map(|(_, answerer)| self.message_candidate(answerer)).collect();
        Completions { span: Span::default(), candidates, is_partial: receivers.is_none() && typed.is_empty() }
    }

    fn message_candidate(self, (owner, answerer): (ModuleId, Answerer)) -> Candidate {
        Candidate {
            parameters: Some(answerer.parameters()),
            heading: answerer.signature(),
            home: self.program[owner].name().map(|name| name.to_string()),
            comment: self.comment_on((owner, answerer)),
            ..Candidate::new(&answerer.name(), Category::Method)
        }
    }

    /// After `method`, those that the module inherits and doesn't have its own of.
    pub(super) fn inherited_methods(self, offset: u32) -> Vec<Candidate> {
        let program = self.program;
        let Some(&own) = program.modules_at(self.file, offset).first() else { return Vec::new() };
        let (mut seen, mut candidates) = (FxHashSet::default(), Vec::new());
        for &owner in &program[own].linearization {
            let is_new = |it: &Answerer| seen.insert((it.name(), it.arity())) && owner != own;
            let worth_redefining =
                |it: &Answerer| !program.is_library(owner) || matches!(&*it.name(), "initialize" | "toString");
            candidates.extend(program.own_answerers(owner).filter(is_new).filter(worth_redefining).map(|answerer| {
                Candidate { text: answerer.signature(), parameters: None, ..self.message_candidate((owner, answerer)) }
            }));
        }
        candidates
    }
}
