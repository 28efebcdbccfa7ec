//! The names and the keywords that can be written at a place.

use rustc_hash::FxHashSet;

use super::{Candidate, STAND_IN};
use crate::ide::subject::Category;
use crate::ide::{Document, touch};
use crate::program::{Definition, Entity, ModuleId, PackageId, Role};
use crate::source::{Span, Symbol};
use crate::syntax::Token;
use crate::syntax::tree::{Item, MethodBody, ModuleKind};

const IN_FILES: &[&str] = &["import", "object", "class", "mixin", "const", "describe", "test", "program", "package"];
const IN_MODULES: &[&str] = &["method", "override", "var", "const", "property"];
const IN_CODE: &[&str] = &[
    "self", "super", "return", "const", "var", "if", "else", "new", "true", "false", "null", "not", "and", "or",
    "throw", "try", "catch", "object",
];

impl Document<'_> {
    /// Whether an offset is in a module's braces, and in none of its members' code.
    pub(super) fn is_among_members(self, offset: u32) -> bool {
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
    pub(super) fn anything_at(self, supposed: Document, offset: u32) -> Vec<Candidate> {
        let item = supposed.tree().all_items().filter(|item| item.span().contains(Span::at(offset))).last();
        if supposed.is_among_members(offset) {
            let in_describe = matches!(item, Some(Item::Module(module)) if module.kind == ModuleKind::Describe);
            let is_beside =
                |it: &Token| !it.kind.is_opener() && it.span.start >= self.source().line_around(offset).start;
            let is_heading = self.tokens_before(offset).last().is_some_and(is_beside);
            let others = [in_describe.then_some("test"), is_heading.then_some("inherits")].into_iter().flatten();
            return keywords(&IN_MODULES.iter().copied().chain(others).collect::<Vec<_>>());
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
    pub(super) fn names_at(self, reading: Document, offset: u32, only: &[Category]) -> Vec<Candidate> {
        let mut names = reading.program.names_at(reading.file, offset);
        let is_library =
            |entity| reading.program.file_of(entity).is_some_and(|it| reading.program[it].role == Role::Library);
        names.sort_by_key(|(_, definition)| matches!(definition, Definition::Entity(entity) if is_library(*entity)));
        let in_sight: FxHashSet<&str> = names.iter().map(|(name, _)| name.as_str()).chain([STAND_IN]).collect();
        let names = names.into_iter().filter(|(name, _)| *name != STAND_IN);
        let mut candidates: Vec<Candidate> = names.map(|(name, it)| reading.name_candidate(name, it)).collect();
        for package in self.importable_packages() {
            let (home, import) =
                (Some(self.program.way_to(self.file, package).to_owned()), Some(self.import_of(package)));
            let unseen = self.members_of(package).filter(|candidate| !in_sight.contains(candidate.text.as_str()));
            candidates.extend(unseen.map(|it| Candidate { home: home.clone(), import: import.clone(), ..it }));
        }
        candidates.retain(|candidate| only.is_empty() || only.contains(&candidate.category));
        candidates
    }

    pub(super) fn members_of(self, package: PackageId) -> impl Iterator<Item = Candidate> {
        let mut members: Vec<(Symbol, Entity)> = self.program.members_of(package).collect();
        members.sort_by_key(|(name, _)| name.as_str());
        members.into_iter().map(move |(name, entity)| self.name_candidate(name, Definition::Entity(entity)))
    }

    fn name_candidate(self, name: Symbol, definition: Definition) -> Candidate {
        let (heading, comment) = (self.heading_of(&name, definition), self.comment_of(definition));
        Candidate { heading, comment, ..Candidate::new(&name, self.category_of(definition)) }
    }

    /// The fields that a `new` has not been given yet. Those that it needs come first.
    pub(super) fn fields_to_give(self, class: ModuleId, given: &[&str]) -> Vec<Candidate> {
        let fields = self.fields_of_new(class).into_iter().filter(|field| !given.contains(&field.as_str()));
        fields.map(|field| Candidate::new(&format!("{field} = "), Category::Field { is_const: false })).collect()
    }
}

pub fn keywords(words: &[&str]) -> Vec<Candidate> {
    words.iter().map(|word| Candidate::new(word, Category::Keyword)).collect()
}
