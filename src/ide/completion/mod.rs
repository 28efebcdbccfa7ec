//! Finds what could be written at the cursor: a name with its import, a message, a field for `new`, or a file.
//!
//! The word being typed is changed for a made-up one and the file is linked again, so the code around it parses.

mod imports;
mod messages;
mod names;

use super::Document;
use super::subject::Category;
use crate::diagnostic::{Edit, Words};
use crate::source::Span;
use crate::syntax::{Kind, Token, is_name_part};
use names::keywords;

/// The name that stands at the cursor while the code around it is read.
pub const STAND_IN: &str = "wlkCursor";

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
        let start = text[..offset as usize].trim_end_matches(is_name_part).len() as u32;
        let rest = text[offset as usize..].trim_start_matches(is_name_part);
        let (span, word) = (Span::new(start, offset), Span::new(start, (text.len() - rest.len()) as u32));
        let earlier = self.tokens_before(start);
        if self.is_in_prose(offset) {
            return Completions::default();
        } else if let Some(path) = self.import_being_typed(earlier, span) {
            return self.imports_at(path);
        }
        let typed = self.source().slice(span);
        let has_arguments = rest.trim_start_matches([' ', '\t']).starts_with(['(', '{']);
        let with = |stand_in: String, find: &dyn Fn(Document) -> Completions| {
            self.supposing(word, &stand_in, find).unwrap_or_default()
        };
        let called = format!("{STAND_IN}{}", if has_arguments { "" } else { "()" });
        let just = |candidates| Completions { candidates, ..Completions::default() };
        let previous = earlier.last().map_or(Kind::End, |token| token.kind);
        let starts_argument = matches!(previous, Kind::OpenParen | Kind::Comma);
        let mut found = match previous {
            _ if typed.starts_with(|first: char| first.is_ascii_digit()) => Completions::default(),
            Kind::Dot => with(called, &|it| it.messages_at(start, typed)),
            Kind::New | Kind::Colon => just(self.names_at(self, start, &[Category::Class])),
            Kind::Inherits => just(self.names_at(self, start, &[Category::Class, Category::Mixin])),
            Kind::Method => with(called, &|it| just(it.inherited_methods(start))),
            // A new name goes in these places.
            Kind::Var | Kind::Const if self.is_among_members(start) => just(keywords(&["property"])),
            Kind::Object => just(keywords(&["inherits"])),
            Kind::Var | Kind::Const | Kind::Property | Kind::Class | Kind::Mixin | Kind::Program | Kind::Catch => {
                Completions::default()
            }
            _ if starts_argument && self.is_among_parameters(start) => Completions::default(),
            _ if starts_argument && let Some((class, given)) = self.class_being_made(start) => {
                just(self.fields_to_give(class, &given))
            }
            _ => with(STAND_IN.into(), &|it| just(self.anything_at(it, start))),
        };
        found.candidates.iter_mut().filter(|_| has_arguments).for_each(|candidate| candidate.parameters = None);
        Completions { span, ..found }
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

    fn is_among_parameters(self, offset: u32) -> bool {
        let is_listed = |token: &&Token| matches!(token.kind, Kind::Word | Kind::Comma);
        let mut before = self.tokens_before(offset).iter().rev().skip_while(is_listed).map(|token| token.kind);
        before.next() == Some(Kind::OpenParen) && before.nth(1) == Some(Kind::Method)
    }
}
