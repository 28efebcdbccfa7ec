//! Says what went wrong where the grammar couldn't go on, and how to mend it.
//!
//! Each known mistake has a small function that recognises it in the tokens around the fault. The first to answer
//! wins, and [`general`] speaks when none does.

mod declarations;
mod general;
mod habits;
pub mod leftovers;
pub mod lexical;
mod literals;
pub mod lookalikes;
mod messages;
mod operators;
mod punctuation;

use std::sync::Arc;

use super::cursor::Cursor;
use super::token::Kind;
use super::tree::Item;
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, Words, words};
use crate::source::{Place, Source, Span};

pub use messages::without_parentheses;
pub use operators::{doubt, increment_advice};

type Recogniser = fn(&Fragment<'_>) -> Option<Diagnostic>;

/// From the mistakes that leave the clearest traces to those that leave the vaguest.
const RECOGNISERS: [&[Recogniser]; 7] = [
    habits::RECOGNISERS,
    operators::SIGNS,
    literals::RECOGNISERS,
    declarations::RECOGNISERS,
    messages::RECOGNISERS,
    &[operators::assignment_for_comparison],
    punctuation::RECOGNISERS,
];

pub fn diagnose(fragment: &Fragment<'_>) -> Diagnostic {
    RECOGNISERS
        .into_iter()
        .flatten()
        .find_map(|recognise| recognise(fragment))
        .unwrap_or_else(|| general::describe(fragment))
}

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
pub struct Fragment<'t> {
    pub start: Cursor<'t>,
    pub at: Cursor<'t>,
    /// The first token after it.
    pub end: Cursor<'t>,
    pub expected: Expected,
    pub setting: Setting,
}

impl<'t> Fragment<'t> {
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
        self.at.is(Kind::End) && is_open && !operators::is_increment(self.at.previous().previous())
    }

    /// Whether a string or a bracket that has been reported already is the likely cause.
    pub fn follows_from_a_flaw(&self) -> bool {
        let tokens = self.start.tokens;
        let line = tokens.source.line_around(self.start.span().start);
        let end = tokens.source.line_around(self.span().end).end;
        tokens.is_flawed(Span::new(line.start, end))
    }

    fn is_at_top_level(&self) -> bool {
        matches!(self.setting, Setting::File | Setting::Script)
    }

    /// Whether the fault is in what a member has before its `=` or its braces.
    fn is_member_heading(&self) -> bool {
        self.is_among_members() && !self.tokens().any(|token| token.is(Kind::Assign) && token.index < self.at.index)
    }

    /// Whether `self` means something at the fault, judging by the braces around it.
    fn is_inside_an_object(&self) -> bool {
        self.at.outwards().any(|bracket| {
            let mut heading = bracket.backwards().take_while(|token| !token.is(Kind::OpenBrace));
            heading.any(|token| lookalikes::module_kind(token.kind()).is_some())
        })
    }

    /// The word at the fault, if it starts something as a keyword or a function would.
    fn unknown_word(&self) -> Option<Cursor<'t>> {
        let starts = matches!(self.expected, Expected::Statement | Expected::Receiver);
        (starts && self.at.is(Kind::Word)).then_some(self.at)
    }

    /// The `(` of a method's parameters, if the fault is among them.
    fn parameter_list(&self) -> Option<Cursor<'t>> {
        let opener = Some(self.at.enclosing()).filter(|opener| opener.is(Kind::OpenParen))?;
        opener.previous().previous().is(Kind::Method).then_some(opener)
    }

    fn error(&self, span: Span, message: Words) -> Diagnostic {
        Diagnostic::error(self.code(), Place::new(&self.at.tokens.source, span), message)
    }

    /// An error at the token of the fault.
    fn blame(&self, message: Words) -> Diagnostic {
        self.error(self.at.span(), message)
    }

    fn starts_a_definition(&self) -> bool {
        matches!(self.start.kind(), Kind::Import | Kind::Package | Kind::Program | Kind::Only)
    }

    fn code(&self) -> ProblemCode {
        match (self.setting, self.expected) {
            (_, Expected::Receiver) => ProblemCode::MalformedMessageSend,
            (Setting::Body, _) | (_, Expected::Value) => ProblemCode::MalformedSentence,
            (Setting::Module | Setting::Describe, _) => ProblemCode::MalformedMember,
            (Setting::File | Setting::Script, Expected::Definition | Expected::Body | Expected::Title) => {
                ProblemCode::MalformedEntity
            }
            (Setting::File | Setting::Script, _) if !self.starts_a_definition() => ProblemCode::MalformedSentence,
            _ => ProblemCode::MalformedEntity,
        }
    }
}

/// The first import that comes after a definition.
pub fn late_import(source: &Arc<Source>, items: &[Item]) -> Option<Diagnostic> {
    let mut after_imports = items.iter().skip_while(|item| matches!(item, Item::Import(_) | Item::Malformed(_)));
    let span = after_imports.find_map(|item| if let Item::Import(import) = item { Some(import.span) } else { None })?;
    let message = words!("this `import` comes after a definition", "este `import` está después de una definición");
    let problem = Diagnostic::error(ProblemCode::MalformedEntity, Place::new(source, span), message);
    Some(problem.with_hint(move_to_the_top()))
}

/// Adds the safe fix that deletes a span.
fn leaving_out(problem: Diagnostic, span: Span) -> Diagnostic {
    problem.with_mend(words!("Leave it out:", "Sacalo:"), span, "").marked(Safety::Safe)
}

fn move_to_the_top() -> Words {
    words!("Move it to the top of the file.", "Movelo al principio del archivo.")
}
