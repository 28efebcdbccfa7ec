//! A file's definitions as a tree, and the stretches of it that can be folded.

use std::sync::Arc;

use super::subject::Category;
use super::{Codebase, Document};
use crate::program::Answerer;
use crate::source::{Source, Span};
use crate::syntax::tree::{Item, Member, Name, Test, Variable};

/// A definition, with those inside it.
pub struct Heading {
    /// A test's or a describe's has no quotes.
    pub name: String,
    pub category: Category,
    /// A method's signature, or the keywords of a describe, a test or a program.
    pub detail: String,
    pub name_span: Span,
    pub span: Span,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    Code,
    Comment,
    Imports,
}

impl Heading {
    fn new(name: Name, category: Category, span: Span, detail: &str) -> Self {
        Self {
            name: name.symbol.to_string(),
            category,
            detail: detail.into(),
            name_span: name.span,
            span,
            children: Vec::new(),
        }
    }

    fn of_items(items: &[Item]) -> Vec<Self> {
        let heading = |item: &Item| match item {
            Item::Package(package) => {
                let children = Self::of_items(&package.items);
                Some(Self { children, ..Self::new(package.name, Category::Package, package.span, "") })
            }
            Item::Module(module) => {
                let category = Category::of_module(module.kind);
                let detail = if category == Category::Describe { "describe" } else { "" };
                let children = module.members.iter().filter_map(Self::of_member).collect();
                Some(Self { children, ..Self::new(module.name?, category, module.span, detail) })
            }
            Item::Variable(it) => Some(Self::of_variable(it, Category::Variable { is_const: it.is_const })),
            Item::Test(test) => Some(Self::of_test(test)),
            Item::Program(program) => Some(Self::new(program.name, Category::Program, program.span, "program")),
            Item::Import(_) | Item::Statement(_) | Item::Malformed(_) => None,
        };
        items.iter().filter_map(heading).collect()
    }

    fn of_member(member: &Member) -> Option<Self> {
        match member {
            Member::Field(field) => Some(Self::of_variable(field, Category::Field { is_const: field.is_const })),
            Member::Method(it) => {
                Some(Self::new(it.name, Category::Method, it.span, &Answerer::Method(it).signature()))
            }
            Member::Test(test) => Some(Self::of_test(test)),
            Member::Malformed => None,
        }
    }

    fn of_variable(variable: &Variable, category: Category) -> Self {
        Self::new(variable.name, category, variable.span, if variable.is_property { "property" } else { "" })
    }

    fn of_test(test: &Test) -> Self {
        Self::new(test.name, Category::Test, test.span, if test.is_only { "only test" } else { "test" })
    }
}

impl Codebase {
    /// The definitions whose names have these letters in this order, each with its file and the name of what holds it.
    pub fn search(&self, letters: &str) -> Vec<(&Arc<Source>, Option<String>, Heading)> {
        let (letters, mut found) = (letters.to_lowercase(), Vec::new());
        for tree in self.units.values().map(|unit| &unit.tree) {
            let mut pending: Vec<_> = Heading::of_items(&tree.items).into_iter().rev().map(|it| (None, it)).collect();
            while let Some((holder, mut heading)) = pending.pop() {
                pending.extend(heading.children.drain(..).rev().map(|child| (Some(heading.name.clone()), child)));
                let mut name = heading.name.chars().flat_map(char::to_lowercase);
                if letters.chars().all(|letter| name.any(|it| it == letter)) {
                    found.push((&tree.source, holder, heading));
                }
            }
        }
        found
    }
}

impl Document<'_> {
    pub fn outline(self) -> Vec<Heading> {
        Heading::of_items(&self.tree().items)
    }

    /// The first and the last line of each, from 1. A closing bracket that starts its line stays in sight.
    pub fn folds(self) -> Vec<(usize, usize, FoldKind)> {
        let (tree, source) = (self.tree(), self.source());
        let lines = |span: Span, kind| (source.line(span.start), source.line(span.end), kind);
        let (mut folds, mut open) = (Vec::new(), Vec::new());
        for token in &tree.tokens {
            if token.kind.is_opener() {
                open.push(token.span);
            } else if let Some(opener) = open.pop_if(|_| token.kind.is_closer()) {
                let (first, last, kind) = lines(opener.to(token.span), FoldKind::Code);
                folds.push((first, last - usize::from(token.starts_line), kind));
            }
        }
        let stands_alone =
            |span: &Span| source.slice(Span::new(source.line_around(span.start).start, span.start)).trim().is_empty();
        let is_line_comment = |span: &Span| source.slice(*span).starts_with("//") && stands_alone(span);
        let goes_on = |above: &Span, below: &Span| {
            source.line(above.end) + 1 == source.line(below.start) && is_line_comment(above) && is_line_comment(below)
        };
        folds
            .extend(tree.comments.chunk_by(goes_on).map(|run| lines(run[0].to(run[run.len() - 1]), FoldKind::Comment)));
        let imports = tree.items.iter().take_while(|item| matches!(item, Item::Import(_))).map(Item::span);
        folds.extend(imports.reduce(Span::to).map(|all| lines(all, FoldKind::Imports)));
        folds.retain(|(first, last, _)| first < last);
        folds.sort_by_key(|&(first, last, _)| (first, std::cmp::Reverse(last)));
        folds.dedup_by_key(|&mut (first, ..)| first);
        folds
    }
}
