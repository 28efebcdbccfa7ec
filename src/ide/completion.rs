//! Finds what could be written at the cursor: a name with its import, a message, a field for `new`, or a file.
//!
//! The word being typed is changed for a made-up one and the file is linked again, so the code around it parses.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::subject::{Category, Subject};
use super::{Document, touch};
use crate::diagnostic::{Edit, Words};
use crate::program::{Answerer, Definition, Entity, ModuleId, PackageId, Role};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{ExprKind, Item, MethodBody, ModuleKind};
use crate::syntax::{Kind, Token};

/// The name that stands at the cursor while the code around it is read.
pub const STAND_IN: &str = "wlkCursor";

const IN_FILES: &[&str] = &["import", "object", "class", "mixin", "const", "describe", "test", "program", "package"];
const IN_MODULES: &[&str] = &["method", "override", "var", "const", "property"];
const IN_CODE: &[&str] = &[
    "self", "super", "return", "const", "var", "if", "else", "new", "true", "false", "null", "not", "and", "or",
    "throw", "try", "catch", "object",
];

#[derive(Default)]
pub struct Completions {
    /// What a candidate replaces: the part of a name that is before the cursor.
    pub span: Span,
    /// The likeliest first. The editor narrows them down to what has been typed.
    pub candidates: Vec<Candidate>,
    /// There will be others once more is typed.
    pub is_partial: bool,
}

pub struct Candidate {
    pub text: String,
    pub category: Category,
    /// Those of a message, which go in parentheses after the text, unless the parentheses are there already.
    pub parameters: Option<Vec<String>>,
    /// How it is declared, such as `volar(km)` or `var energia`.
    pub heading: String,
    /// The module that has it, or the package that has to be imported for it.
    pub home: Option<String>,
    pub comment: Option<Words>,
    pub import: Option<Edit>,
}

impl Candidate {
    fn new(text: &str, category: Category) -> Self {
        Self {
            text: text.into(),
            category,
            parameters: None,
            heading: text.into(),
            home: None,
            comment: None,
            import: None,
        }
    }
}

impl<'a> Document<'a> {
    pub fn completions(self, offset: u32) -> Completions {
        let (offset, text) = (self.clamp(offset), &self.source().text);
        let is_name_part = |character: char| character.is_alphanumeric() || character == '_';
        let start = text[..offset as usize].trim_end_matches(is_name_part).len() as u32;
        let rest = text[offset as usize..].trim_start_matches(is_name_part);
        let (span, word) = (Span::new(start, offset), Span::new(start, (text.len() - rest.len()) as u32));
        let earlier = self.tokens_before(start);
        if self.is_in_prose(offset) {
            return Completions::default();
        } else if let Some(path) = self.import_being_typed(earlier, span) {
            let files = self.importable_packages().map(|package| format!("{}.*", self.path_to(package)));
            let candidates = files.map(|path| Candidate::new(&path, Category::Package)).collect();
            return Completions { span: path, candidates, is_partial: false };
        }
        let typed = self.source().slice(span);
        let has_arguments = rest.trim_start_matches([' ', '\t']).starts_with(['(', '{']);
        let with = |stand_in: String, find: &dyn Fn(Document) -> Completions| {
            self.supposing(word, &stand_in, find).unwrap_or_default()
        };
        let called = format!("{STAND_IN}{}", if has_arguments { "" } else { "()" });
        let just = |candidates| Completions { candidates, ..Completions::default() };
        let mut found = match earlier.last().map_or(Kind::End, |token| token.kind) {
            _ if typed.starts_with(|first: char| first.is_ascii_digit()) => Completions::default(),
            Kind::Dot => with(called, &|it| it.messages_at(start, typed)),
            Kind::New => just(self.names_at(self, start, &[Category::Class])),
            Kind::Inherits => just(self.names_at(self, start, &[Category::Class, Category::Mixin])),
            Kind::Colon => just(self.names_at(self, start, &[Category::Class])),
            Kind::Method => with(called, &|it| just(it.inherited_methods(start))),
            Kind::Var | Kind::Const if self.is_among_members(start) => just(keywords(&["property"])),
            Kind::Var | Kind::Const | Kind::Property | Kind::Class | Kind::Mixin | Kind::Program => {
                Completions::default()
            }
            _ => match self.class_being_made(start) {
                Some((class, given)) if matches!(earlier.last(), Some(it) if matches!(it.kind, Kind::OpenParen | Kind::Comma)) => {
                    just(self.fields_to_give(class, &given))
                }
                _ => with(STAND_IN.into(), &|it| just(self.anything_at(it, start))),
            },
        };
        found.candidates.iter_mut().filter(|_| has_arguments).for_each(|candidate| candidate.parameters = None);
        Completions { span, ..found }
    }

    pub(super) fn tokens_before(self, offset: u32) -> &'a [Token] {
        &self.tree().tokens[..self.tree().tokens.partition_point(|token| token.span.end <= offset)]
    }

    /// Whether an offset is inside a string or a comment.
    fn is_in_prose(self, offset: u32) -> bool {
        let (tree, last) = (self.tree(), offset.saturating_sub(1));
        let comment = tree.comments.iter().copied().find(|comment| comment.range().contains(&(last as usize)));
        let string = tree.token_at(last).filter(|token| token.kind == Kind::Text).map(|token| token.span);
        comment.or(string).is_some_and(|span| {
            let text = tree.source.slice(span);
            let is_closed = match text.as_bytes() {
                [b'/', b'*', ..] => text.ends_with("*/"),
                [quote @ (b'"' | b'\''), .., end] => quote == end,
                _ => false,
            };
            span.start < offset && (offset < span.end || !is_closed)
        })
    }

    /// The path so far, if the cursor is in that of an import.
    fn import_being_typed(self, earlier: &[Token], word: Span) -> Option<Span> {
        let mut start = word.start;
        for token in earlier.iter().rev() {
            match token.kind {
                Kind::Import => return Some(Span::new(start, word.end)),
                _ if token.span.end == start && !token.kind.is_closer() => start = token.span.start,
                _ => break,
            }
        }
        None
    }

    fn messages_at(self, offset: u32, typed: &str) -> Completions {
        let program = self.program;
        let Some(Subject::Message(message)) = self.subject_at(offset + 1) else { return Completions::default() };
        let receiver = program.resolution_at(self.file, offset).reference_in(&message.send.receiver).copied();
        if let Some(Entity::Package(package)) = receiver.and_then(|reference| reference.entity()) {
            return Completions { candidates: self.members_of(package).collect(), ..Completions::default() };
        }
        let mut receivers = self.receivers(message);
        if let (Some(modules), ExprKind::SelfObject) = (&mut receivers, &message.send.receiver.kind) {
            modules.truncate(1);
        }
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
                program.modules().rev().filter(|&it| self.is_public(it)).flat_map(declared).filter(is_likely).collect(),
            ],
        };
        let mut understood: IndexMap<(Symbol, usize), (usize, (ModuleId, Answerer))> = IndexMap::new();
        for list in lists {
            let mut seen = FxHashSet::default();
            for (owner, answerer) in list.into_iter().filter(|(_, it)| it.name().starts_with(char::is_alphabetic)) {
                let selector = (answerer.name(), parameters_of(answerer).len());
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
            parameters: Some(parameters_of(answerer)),
            heading: answerer.signature(),
            home: self.program[owner].name().map(|name| name.to_string()),
            comment: self.comment_on((owner, answerer)),
            ..Candidate::new(&answerer.name(), Category::Method)
        }
    }

    /// After `method`, those that the module inherits and doesn't have its own of.
    fn inherited_methods(self, offset: u32) -> Vec<Candidate> {
        let program = self.program;
        let Some(&own) = program.modules_at(self.file, offset).first() else { return Vec::new() };
        let (mut seen, mut candidates) = (FxHashSet::default(), Vec::new());
        for &owner in &program[own].linearization {
            let is_new = |it: &Answerer| seen.insert((it.name(), parameters_of(*it).len())) && owner != own;
            let worth_redefining =
                |it: &Answerer| !program.is_library(owner) || matches!(&*it.name(), "initialize" | "toString");
            candidates.extend(program.own_answerers(owner).filter(is_new).filter(worth_redefining).map(|answerer| {
                Candidate { text: answerer.signature(), parameters: None, ..self.message_candidate((owner, answerer)) }
            }));
        }
        candidates
    }

    /// Whether an offset is in a module's braces, and in none of its members' code.
    fn is_among_members(self, offset: u32) -> bool {
        let Some(&own) = self.program.modules_at(self.file, offset).first() else { return false };
        let (tree, here) = (&self.program[own].tree, Span::at(offset));
        let bodies = tree.methods().filter_map(|method| match &method.body {
            MethodBody::Expression(value) => Some(value.span),
            MethodBody::Block(block) => Some(Span::new(block.span.start + 1, block.span.end.saturating_sub(1))),
            MethodBody::Abstract | MethodBody::Native => None,
        });
        let values =
            tree.fields().filter_map(|field| field.value.as_ref().filter(|it| it.span != field.span).map(|it| it.span));
        let given = tree.supertypes.iter().flat_map(|it| &it.arguments).map(|argument| argument.value.span);
        !bodies.chain(values).chain(given).chain(tree.tests().map(|test| test.body.span)).any(|code| touch(code, here))
    }

    /// Keywords and names, as fits the place of the stand-in in another reading of this file.
    fn anything_at(self, supposed: Document, offset: u32) -> Vec<Candidate> {
        let item = supposed.items().into_iter().rfind(|item| item.span().contains(Span::at(offset)));
        if supposed.is_among_members(offset) {
            let in_describe = matches!(item, Some(Item::Module(module)) if module.kind == ModuleKind::Describe);
            let is_heading = self
                .tokens_before(offset)
                .last()
                .is_some_and(|it| !it.kind.is_opener() && it.span.start >= self.source().line_around(offset).start);
            return keywords(
                &[IN_MODULES, if in_describe { &["test"] } else { &[] }, if is_heading { &["inherits"] } else { &[] }]
                    .concat(),
            );
        }
        let is_at_top = matches!(item, None | Some(Item::Malformed(_) | Item::Package(_) | Item::Statement(_)));
        if is_at_top && supposed.program[supposed.file].role != Role::Script {
            return keywords(IN_FILES);
        }
        let mut candidates = self.names_at(supposed, offset, &[]);
        let in_sight = candidates.iter().take_while(|candidate| candidate.import.is_none()).count();
        let definitions = IN_FILES.iter().filter(|word| is_at_top && !IN_CODE.contains(word));
        candidates
            .splice(in_sight..in_sight, keywords(&IN_CODE.iter().chain(definitions).copied().collect::<Vec<_>>()));
        candidates
    }

    /// The names in sight in a reading of this file, the user's first, and then those that an import would bring.
    fn names_at(self, reading: Document, offset: u32, only: &[Category]) -> Vec<Candidate> {
        let mut names = reading.program.names_at(reading.file, offset);
        let is_library =
            |entity| reading.program.file_of(entity).is_some_and(|it| reading.program[it].role == Role::Library);
        names.sort_by_key(|(_, definition)| matches!(definition, Definition::Entity(entity) if is_library(*entity)));
        let in_sight: FxHashSet<&str> = names.iter().map(|(name, _)| name.as_str()).chain([STAND_IN]).collect();
        let names = names.into_iter().filter(|(name, _)| *name != STAND_IN);
        let mut candidates: Vec<Candidate> = names.map(|(name, it)| reading.name_candidate(name, it)).collect();
        for package in self.importable_packages() {
            let (home, import) = (Some(self.path_to(package)), Some(self.import_of(package)));
            let unseen = self.members_of(package).filter(|candidate| !in_sight.contains(candidate.text.as_str()));
            candidates.extend(unseen.map(|it| Candidate { home: home.clone(), import: import.clone(), ..it }));
        }
        candidates.retain(|candidate| only.is_empty() || only.contains(&candidate.category));
        candidates
    }

    fn members_of(self, package: PackageId) -> impl Iterator<Item = Candidate> {
        let mut members: Vec<(Symbol, Entity)> = self.program.members_of(package).collect();
        members.sort_by_key(|(name, _)| name.as_str());
        members.into_iter().map(move |(name, entity)| self.name_candidate(name, Definition::Entity(entity)))
    }

    fn name_candidate(self, name: Symbol, definition: Definition) -> Candidate {
        let (heading, comment) = (self.heading_of(&name, definition), self.comment_of(definition));
        Candidate { heading, comment, ..Candidate::new(&name, self.category_of(definition)) }
    }

    /// The fields that a `new` has not been given yet. Those that it needs come first.
    fn fields_to_give(self, class: ModuleId, given: &[&str]) -> Vec<Candidate> {
        let fields = self.fields_of_new(class).into_iter().filter(|field| !given.contains(&field.as_str()));
        fields.map(|field| Candidate::new(&format!("{field} = "), Category::Field { is_const: false })).collect()
    }
}

fn keywords(words: &[&str]) -> Vec<Candidate> {
    words.iter().map(|word| Candidate::new(word, Category::Keyword)).collect()
}

pub fn parameters_of(answerer: Answerer) -> Vec<String> {
    match answerer {
        Answerer::Method(method) => {
            let parameters = method.parameters.iter();
            parameters.map(|it| format!("{}{}", it.name.symbol, if it.is_variadic { "..." } else { "" })).collect()
        }
        Answerer::Getter(_) => Vec::new(),
        Answerer::Setter(field) => vec![field.name.symbol.to_string()],
    }
}
