//! What the shape of the text says about its brackets: how odd each token looks inside a given one.

use crate::source::{Source, indentation};
use crate::syntax::Mode;
use crate::syntax::token::{Kind, Token};

/// The oddness of a token that can't stand where it does, such as a `method` inside a method.
const MISPLACED: u32 = 6;
/// That of a token that starts something new where a comma or a closing bracket is due.
const ABRUPT: u32 = 5;
/// That of a line that isn't indented as its brackets say. It is low because beginners indent loosely.
pub const MISALIGNED: u32 = 2;

/// What a pair of brackets holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Items,
    Members,
    /// The members of a `describe`.
    Tests,
    Statements,
    Values,
    Parameters,
}

pub struct Layout<'t> {
    pub tokens: &'t [Token],
    facts: Vec<Facts>,
    mode: Mode,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    indentation: u16,
    /// What a brace here would hold, if the tokens before it are a heading that calls for one.
    announced: Option<Content>,
    /// It is the `)` of an `if`.
    ends_condition: bool,
    /// It is an `else` or a `catch`, and the brace around it has no `if` or `try` for it.
    is_orphan: bool,
}

impl<'t> Layout<'t> {
    pub fn new(source: &Source, tokens: &'t [Token], mode: Mode) -> Self {
        let mut facts = Vec::with_capacity(tokens.len());
        let (mut current, mut previous) = (Facts::default(), Kind::End);
        let mut conditions = Vec::new();
        // For each open brace, whether an `if` or a `try` has been seen right inside it.
        let mut braces = Vec::new();
        for token in tokens {
            current.is_orphan = matches!(token.kind, Kind::Else | Kind::Catch) && braces.last() == Some(&false);
            match (token.kind, braces.last_mut()) {
                (Kind::OpenBrace | Kind::OpenSet, _) => braces.push(false),
                (Kind::CloseBrace, _) => _ = braces.pop(),
                (Kind::If | Kind::Try, Some(has_branching)) => *has_branching = true,
                _ => {}
            }
            if token.starts_line {
                current.indentation = indentation(source.margin(token.span.start)) as u16;
            }
            if token.kind == Kind::OpenParen {
                conditions.push(previous == Kind::If);
            }
            current.ends_condition = token.kind == Kind::CloseParen && conditions.pop() == Some(true);
            facts.push(current);
            let goes_on = !token.starts_line || matches!(token.kind, Kind::Inherits | Kind::And);
            current.announced = announcement(token.kind, current.announced.filter(|_| goes_on));
            previous = token.kind;
        }
        Self { tokens, facts, mode }
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::End, |token| token.kind)
    }

    pub fn indentation(&self, index: usize) -> u16 {
        self.facts[index].indentation
    }

    /// What the opening bracket at an index holds.
    pub fn content(&self, index: usize) -> Content {
        match self.kind(index) {
            Kind::OpenBrace => self.facts[index].announced.unwrap_or(Content::Statements),
            Kind::OpenParen if self.kind(index.wrapping_sub(2)) == Kind::Method => Content::Parameters,
            _ => Content::Values,
        }
    }

    /// What a brace would hold, if a token looks like the first of a body that lacks it.
    pub fn unopened_body(&self, index: usize) -> Option<Content> {
        use Kind::*;
        let previous = index.checked_sub(1)?;
        let is_indented = self.tokens[index].starts_line && self.indentation(index) > self.indentation(previous);
        let ends_heading = matches!(self.kind(previous), CloseParen | Word | Text | Else | Try | Object);
        let goes_on = matches!(self.kind(index), OpenBrace | Assign | Inherits | Dot) || self.kind(index).is_infix();
        let follows_message = self.kind(previous) == Word && self.kind(previous.wrapping_sub(1)) == Dot;
        if follows_message
            && matches!(self.kind(index), Word | SelfObject | New | Arrow)
            && !self.tokens[index].starts_line
        {
            return Some(Content::Statements);
        }
        let is_empty = |content| content == Content::Members && self.kind(index) == CloseBrace;
        self.facts[index].announced.filter(|&content| (is_indented || is_empty(content)) && ends_heading && !goes_on)
    }

    /// Whether a token starts a line that is too far to the left to be inside a bracket opened at an indentation.
    pub fn is_outdented(&self, index: usize, opener: u16) -> bool {
        let Token { kind, starts_line, .. } = self.tokens[index];
        let continues = kind == Kind::Dot || kind.is_infix();
        starts_line && !continues && self.indentation(index) < opener + u16::from(!kind.is_closer())
    }

    /// How odd an `else` or a `catch` looks unless a brace is closed right before it.
    pub fn orphanhood(&self, index: usize) -> u32 {
        if self.facts[index].is_orphan { MISPLACED } else { 0 }
    }

    /// How odd a closer looks for a bracket. If that ends its line, the closer usually starts one, just as far in.
    pub fn misalignment(&self, closer: usize, opener: Option<u32>, indentation: u16) -> u32 {
        if self.tokens[closer].starts_line {
            return if self.indentation(closer) == indentation { 0 } else { MISALIGNED };
        }
        u32::from(
            opener.is_none_or(|opener| self.tokens[opener as usize + 1].starts_line)
                && self.kind(closer) == Kind::CloseBrace,
        )
    }

    /// How odd it is to find a token directly inside brackets with some content, perhaps as their first.
    pub fn oddness(&self, index: usize, content: Content, is_first: bool) -> u32 {
        use {Content::*, Kind::*};
        let (kind, previous, next) = (self.kind(index), self.kind(index.wrapping_sub(1)), self.kind(index + 1));
        let is_in_place = match kind {
            _ if previous == Dot || kind.is_closer() => true,
            _ if is_first && content == Values => kind.starts_value(),
            Method => matches!(content, Members | Tests) || previous == Override,
            Override => matches!(content, Members | Tests),
            Test if next == Text => matches!(content, Items | Tests) || previous == Only,
            Only if next == Test => matches!(content, Items | Tests),
            Class | Mixin | Describe | Program | Package | Import | Object if matches!(next, Word | Text) => {
                content == Items
            }
            Var | Const | Semicolon => !matches!(content, Values | Parameters),
            Return => content == Statements,
            Comma => matches!(content, Values | Parameters) || next == Word,
            _ => return if self.is_abrupt(index, content) { ABRUPT } else { 0 },
        };
        if is_in_place { 0 } else { MISPLACED }
    }

    fn is_abrupt(&self, index: usize, content: Content) -> bool {
        use Kind::*;
        let Some(before) = index.checked_sub(1) else { return false };
        let (kind, previous) = (self.kind(index), self.kind(before));
        let follows_value = previous.ends_value() && !self.facts[before].ends_condition;
        let starts_anew =
            follows_value && (matches!(kind, Word | SelfObject | If | New | Try | Throw) || kind.is_literal());
        match content {
            Content::Statements => false,
            Content::Items if self.mode == Mode::Script => false,
            Content::Items | Content::Members | Content::Tests => {
                (starts_anew || (previous == OpenBrace && kind.starts_value())) && self.tokens[index].starts_line
            }
            Content::Parameters => !matches!(kind, Word | Ellipsis) || starts_anew,
            Content::Values if kind == OpenBrace => {
                let is_argument = self.kind(before.wrapping_sub(1)) == Dot;
                follows_value && !is_argument && self.content(index) == Content::Statements
            }
            Content::Values => starts_anew,
        }
    }
}

/// What a brace after a token would hold, given what one before it would.
fn announcement(kind: Kind, so_far: Option<Content>) -> Option<Content> {
    use Kind::*;
    match kind {
        Class | Mixin | Object => Some(Content::Members),
        Describe => Some(Content::Tests),
        Package => Some(Content::Items),
        Method | Test | Program | If | Else | Try | Catch => Some(Content::Statements),
        OpenBrace | CloseBrace => None,
        _ => so_far,
    }
}
