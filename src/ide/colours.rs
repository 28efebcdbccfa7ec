//! Says what each piece of a file is, for an editor to colour it by its meaning.

use std::collections::BTreeMap;

use super::Document;
use super::subject::Category;
use crate::program::Definition;
use crate::source::Span;
use crate::syntax::tree::SendForm;
use crate::syntax::{Highlight, highlights};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Name { category: Category, is_declaration: bool, is_library: bool },
    Number,
    String,
    Comment,
}

impl Document<'_> {
    /// In order, and without overlaps.
    pub fn colours(self) -> Vec<(Span, Colour)> {
        let plain = |category| Colour::Name { category, is_declaration: false, is_library: false };
        let by_spelling = highlights(&self.source().text).into_iter().map(|(span, highlight)| match highlight {
            Highlight::Keyword | Highlight::Constant => (span, plain(Category::Keyword)),
            Highlight::ClassName => (span, plain(Category::Class)),
            Highlight::Message => (span, plain(Category::Method)),
            Highlight::Number => (span, Colour::Number),
            Highlight::String => (span, Colour::String),
            Highlight::Comment => (span, Colour::Comment),
        });
        let messages = self.messages(|_| true).into_iter().filter(|message| message.send.form == SendForm::Dotted);
        let messages = messages.map(|message| (message.send.message.span, plain(Category::Method)));
        let names = self.program.occurrences(self.file).into_iter().map(|it| {
            let home = match it.definition {
                Definition::Entity(entity) => self.program.file_of(entity),
                _ => None,
            };
            let (category, is_library) = (self.category_of(it.definition), home.is_some_and(|it| !self.is_users(it)));
            (it.name.span, Colour::Name { category, is_declaration: it.usage.is_none(), is_library })
        });
        // What a name means wins over how it is spelt.
        let by_start: BTreeMap<u32, (Span, Colour)> =
            by_spelling.chain(messages).chain(names).map(|it| (it.0.start, it)).collect();
        let mut pieces: Vec<(Span, Colour)> =
            by_start.into_values().filter(|(span, _)| span.start < span.end).collect();
        pieces.dedup_by(|(next, _), (kept, _)| next.start < kept.end);
        pieces
    }
}
