//! Says what went wrong where the grammar couldn't go on, and how to mend it.

mod habits;
pub mod lexical;
pub mod lookalikes;

use std::sync::Arc;

use super::cursor::Cursor;
use super::token::Kind;
use super::tree::Item;
use crate::diagnostic::{Diagnostic, words};
use crate::source::{Place, Source, Span};

/// The token at which the grammar couldn't go on.
#[derive(Clone, Copy)]
pub struct Fault<'t> {
    pub at: Cursor<'t>,
    pub expected: Expected,
}

/// What the grammar needed instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Definition,
    Member,
    Statement,
    Value,
    /// Nothing more: what came before was whole.
    End,
    /// An operator or a closing parenthesis.
    Operator,
    /// A comma or a closing bracket.
    Comma,
    Name,
    /// The name after a dot.
    Message,
    /// An object and a dot, before a name that has arguments.
    Receiver,
    Arguments,
    SuperArguments,
    NewArguments,
    NamedArgument,
    /// The parenthesis after `if`.
    Condition,
    /// The `=` after a variable's name.
    Initializer,
    /// The string after `test` or `describe`.
    Title,
    /// The `test` after `only`.
    Test,
    /// The `method` after `override`.
    Method,
    Parameters,
    Parameter,
    MethodBody,
    /// An opening brace.
    Body,
}

/// Where the broken code stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    File,
    Script,
    /// Between a module's keyword and its brace.
    Heading,
    Module,
    Describe,
    Body,
}

/// A broken statement, member or item.
pub struct Scene<'t> {
    pub start: Cursor<'t>,
    pub at: Cursor<'t>,
    /// The first token after it.
    pub end: Cursor<'t>,
    pub expected: Expected,
    pub setting: Setting,
}

impl<'t> Scene<'t> {
    pub fn span(&self) -> Span {
        self.start.span_until(self.end)
    }

    /// Its tokens, stepping over what is in brackets.
    pub fn tokens(&self) -> impl Iterator<Item = Cursor<'t>> {
        self.start.onwards().take_while(|token| token.index < self.end.index)
    }

    pub fn is_among_members(&self) -> bool {
        matches!(self.setting, Setting::Module | Setting::Describe)
    }

    /// Whether the text ended where another line could finish it.
    pub fn wants_more(&self) -> bool {
        let is_open = matches!(self.expected, Expected::Value | Expected::Message | Expected::Body);
        self.at.is(Kind::End) && is_open && !habits::is_increment(self.at.previous().previous())
    }

    /// Whether a string or a bracket that has been reported already is the likely cause.
    pub fn follows_from_a_flaw(&self) -> bool {
        let tokens = self.start.tokens;
        let line = tokens.source.line_around(self.start.span().start);
        let end = tokens.source.line_around(self.span().end).end;
        tokens.is_flawed(Span::new(line.start, end))
    }

    fn code(&self) -> &'static str {
        match (self.setting, self.expected) {
            (_, Expected::Receiver) => "malformedMessageSend",
            (Setting::Body, _) | (_, Expected::Value) => "malformedSentence",
            (Setting::Module | Setting::Describe, _) => "malformedMember",
            _ => "malformedEntity",
        }
    }
}

pub fn diagnose(scene: &Scene<'_>) -> Diagnostic {
    let found = scene.at.text();
    Diagnostic::error(scene.code(), scene.at.place(), words!("`{found}` can't go here", "`{found}` no puede ir acá"))
}

/// The first import that comes after a definition.
pub fn late_import(source: &Arc<Source>, items: &[Item]) -> Option<Diagnostic> {
    let mut after_imports = items.iter().skip_while(|item| matches!(item, Item::Import(_) | Item::Malformed(_)));
    let span = after_imports.find_map(|item| if let Item::Import(import) = item { Some(import.span) } else { None })?;
    let message = words!("this `import` comes after a definition", "este `import` está después de una definición");
    let problem = Diagnostic::error("malformedEntity", Place::new(source, span), message);
    Some(problem.with_hint(words!("Move it to the top of the file.", "Movelo al principio del archivo.")))
}
