//! Finds the names and the messages that could end the word being typed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Prompt, parse};
use crate::engine::{Lens, Session};
use crate::inference::Inference;
use crate::program::{Answerer, Entity, ModuleId, Program, Reference, Role, Scope};
use crate::source::Symbol;
use crate::syntax::tree::{Item, ModuleKind, Statement};
use crate::syntax::{is_name_part, without_prose};

const KEYWORDS: [&str; 22] = [
    "catch", "class", "const", "describe", "else", "false", "import", "inherits", "method", "mixin", "new", "null",
    "object", "override", "property", "return", "self", "super", "test", "throw", "true", "var",
];

/// What could replace the text from `start` to the cursor.
#[derive(Debug, Default)]
pub struct Completions {
    pub start: usize,
    pub candidates: Vec<Candidate>,
}

#[derive(Debug)]
pub struct Candidate {
    /// What a list shows, such as `volar(km)`.
    pub label: String,
    /// What is typed, such as `volar(`.
    pub text: String,
}

impl Candidate {
    pub fn word(word: &str) -> Self {
        Self { label: word.to_owned(), text: word.to_owned() }
    }
}

impl Prompt {
    /// Completes the last word of the text before the cursor. It runs no code.
    pub fn complete(&self, session: &Session, typed: &str) -> Completions {
        let Some(code) = without_prose(typed) else { return Completions::default() };
        let start = code.trim_end_matches(is_name_part).len();
        let (before, word) = (code[..start].trim_end(), &typed[start..]);
        let scope = self.scope(session.program());
        let mut candidates = match before.strip_suffix('.').filter(|rest| !rest.ends_with('.')) {
            Some(rest) => {
                let receivers = self.receivers(session.lens(), &typed[receiver_start(rest.trim_end())..rest.len()]);
                messages(session.program(), &receivers.unwrap_or_default(), word)
            }
            None => names(session.program(), scope, before, word),
        };
        // The list is the same whatever the letter case, unless the case as typed narrows it.
        let folded = word.to_lowercase();
        candidates.retain(|candidate| candidate.text.to_lowercase().starts_with(&folded));
        if candidates.iter().any(|candidate| candidate.text.starts_with(word)) {
            candidates.retain(|candidate| candidate.text.starts_with(word));
        }
        Completions { start, candidates }
    }

    /// What an expression could give, after the entries so far. Of a variable, only what it holds now.
    fn receivers(&self, lens: Lens, expression: &str) -> Option<Vec<ModuleId>> {
        let (tree, mut program) = (parse(expression), lens.program().clone());
        let [Item::Statement(statement)] = tree.items.as_slice() else { return None };
        let Statement::Expression(expression) = &**statement else { return None };
        let entry = program.add_entry(self.package, Arc::clone(&tree));
        let named =
            program.resolution_at(entry, expression.span.start).reference_in(expression).and_then(Reference::entity);
        if let Some(value) = named.and_then(|entity| lens.global(entity)) {
            return Some(vec![lens.module_of(value)]);
        }
        let files: Vec<_> = self.entries().chain([entry]).collect();
        let modules = Inference::of(&program, &files).objects(entry, expression.span).modules;
        // An object literal in the expression is only in the copy of the program.
        Some(modules.into_iter().filter(|&module| program[module].scope.file != entry).collect())
    }
}

/// Where the receiver that ends the code starts, as in `new Ave().amigos()`.
fn receiver_start(code: &str) -> usize {
    let mut depth = 0;
    for (at, character) in code.char_indices().rev() {
        match character {
            ')' | ']' | '}' => depth += 1,
            '(' | '[' | '{' if depth > 0 => depth -= 1,
            _ if depth > 0 || is_name_part(character) || matches!(character, '.' | '#') => {}
            _ => {
                let end = at + character.len_utf8();
                return if last_word(&code[..end]) == "new" { code[..end].trim_end().len() - "new".len() } else { end };
            }
        }
    }
    0
}

fn last_word(code: &str) -> &str {
    let code = code.trim_end();
    &code[code.trim_end_matches(is_name_part).len()..]
}

/// The receiver's own messages come first. With nothing typed, those that every object has are left out.
fn messages(program: &Program, receivers: &[ModuleId], word: &str) -> Vec<Candidate> {
    let mut answerers: Vec<_> = receivers.iter().flat_map(|&receiver| program.answerers(receiver)).collect();
    let mut seen = FxHashSet::default();
    answerers.retain(|(_, answerer)| seen.insert((answerer.name(), answerer.arity())));
    answerers.retain(|(_, answerer)| answerer.name().starts_with(is_name_part));
    let is_everyones = |owner| Some(owner) == program.library_module("Object");
    if word.is_empty() && answerers.iter().any(|&(owner, _)| !is_everyones(owner)) {
        answerers.retain(|&(owner, _)| !is_everyones(owner));
    }
    answerers.sort_by_key(|&(owner, answerer)| (program.is_library(owner), answerer.name().as_str()));
    let candidate = |(_, answerer): (_, Answerer)| {
        let label = answerer.signature();
        Candidate { text: if label.ends_with("()") { label.clone() } else { format!("{}(", answerer.name()) }, label }
    };
    answerers.into_iter().map(candidate).collect()
}

/// The user's names come first. With nothing typed they come alone, since the rest would bury them.
fn names(program: &Program, scope: Scope, before: &str, word: &str) -> Vec<Candidate> {
    let is_kind =
        |entity, kinds: &[ModuleKind]| matches!(entity, Entity::Module(it) if kinds.contains(&program[it].tree.kind));
    let is_library = |entity| program.file_of(entity).is_some_and(|file| program[file].role == Role::Library);
    let mut names: Vec<(Symbol, Entity)> = program.visible_names(scope);
    let mut keywords = KEYWORDS.as_slice();
    match last_word(before) {
        "new" => names.retain(|&(_, entity)| is_kind(entity, &[ModuleKind::Class])),
        "inherits" => names.retain(|&(_, entity)| is_kind(entity, &[ModuleKind::Class, ModuleKind::Mixin])),
        _ => {}
    }
    if word.is_empty() || matches!(last_word(before), "new" | "inherits") {
        keywords = &[];
    }
    if word.is_empty() && names.iter().any(|&(_, entity)| !is_library(entity)) {
        names.retain(|&(_, entity)| !is_library(entity));
    }
    names.sort_by_key(|&(_, entity)| is_library(entity));
    names.iter().map(|(name, _)| name.as_str()).chain(keywords.iter().copied()).map(Candidate::word).collect()
}
