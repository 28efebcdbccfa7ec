//! The tokens that the grammar reads, with their brackets paired, and a cursor to look around in them.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::token::{Kind, Token};
use super::tree::Name;
use crate::source::{Place, Source, Span, Symbol, indentation};

/// How many tokens back a name's declaration is looked for.
const DECLARATION_SOUGHT: usize = 500;

/// A file's tokens. Every bracket has its partner.
pub struct Tokens {
    pub source: Arc<Source>,
    list: Vec<Token>,
    kinds: Vec<Kind>,
    /// For a bracket, the index of the other of its pair. For any other token, its own.
    partners: Vec<u32>,
    /// In order, the offsets of what was reported and repaired before the grammar saw it.
    flaws: Vec<u32>,
    variables: OnceCell<FxHashSet<Symbol>>,
}

impl Tokens {
    pub fn new(source: &Arc<Source>, list: Vec<Token>, mut flaws: Vec<u32>) -> Self {
        let mut partners: Vec<u32> = (0..list.len() as u32).collect();
        let mut open = Vec::new();
        for (index, token) in list.iter().enumerate() {
            if token.kind.is_opener() {
                open.push(index);
            } else if token.kind.is_closer()
                && let Some(opener) = open.pop()
            {
                partners.swap(opener, index);
            }
        }
        flaws.sort_unstable();
        let kinds = list.iter().map(|token| token.kind).collect();
        Self { source: Arc::clone(source), list, kinds, partners, flaws, variables: OnceCell::new() }
    }

    pub fn at(&self, index: usize) -> Cursor<'_> {
        Cursor { tokens: self, index }
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Whether a mistake in this span has been reported already.
    pub fn is_flawed(&self, span: Span) -> bool {
        self.flaws.get(self.flaws.partition_point(|&flaw| flaw < span.start)).is_some_and(|&flaw| flaw < span.end)
    }
}

/// One token among its neighbours. Past either end of the file it finds [`Kind::End`].
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub tokens: &'t Tokens,
    pub index: usize,
}

impl<'t> Cursor<'t> {
    fn token(self) -> Token {
        self.tokens.list.get(self.index).copied().unwrap_or_else(|| Token {
            kind: Kind::End,
            starts_line: true,
            span: Span::at(self.tokens.list.last().map_or(0, |last| last.span.end)),
        })
    }

    pub fn kind(self) -> Kind {
        self.tokens.list.get(self.index).map_or(Kind::End, |token| token.kind)
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn span(self) -> Span {
        self.token().span
    }

    pub fn place(self) -> Place {
        Place::new(&self.tokens.source, self.span())
    }

    pub fn text(self) -> &'t str {
        self.tokens.source.slice(self.span())
    }

    pub fn name(self) -> Name {
        Name { symbol: composed(self.text()), span: self.span() }
    }

    pub fn starts_line(self) -> bool {
        self.token().starts_line
    }

    /// Whether there is no space between the previous token and this one.
    pub fn is_glued(self) -> bool {
        !self.starts_line() && self.previous().span().end == self.span().start
    }

    pub fn indentation(self) -> usize {
        indentation(self.margin())
    }

    pub fn margin(self) -> &'t str {
        self.tokens.source.margin(self.span().start)
    }

    pub fn next(self) -> Self {
        self.tokens.at(self.index.wrapping_add(1))
    }

    pub fn previous(self) -> Self {
        self.tokens.at(self.index.wrapping_sub(1))
    }

    /// The next token, if it is on the same line.
    pub fn beside(self) -> Option<Self> {
        Some(self.next()).filter(|next| !next.starts_line())
    }

    /// The other bracket of a pair. Any other token is its own partner.
    pub fn partner(self) -> Self {
        self.tokens.partners.get(self.index).map_or(self, |&partner| self.tokens.at(partner as usize))
    }

    /// The next token, or the one after the whole group if this one opens a bracket.
    pub fn over(self) -> Self {
        if self.kind().is_opener() { self.partner().next() } else { self.next() }
    }

    /// This token and those that follow inside the same brackets, stepping over nested ones.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |token| Some(token.over())).take_while(|token| !token.kind().ends_group())
    }

    /// The tokens before this one inside the same brackets, nearest first, with only the opener of nested ones.
    pub fn backwards(self) -> impl Iterator<Item = Self> {
        let step = |token: &Self| {
            let previous = token.previous();
            (!previous.kind().is_opener() && !previous.is(Kind::End)).then(|| previous.partner())
        };
        std::iter::successors(step(&self), step)
    }

    /// The bracket that this token is inside.
    pub fn enclosing(self) -> Self {
        self.backwards().last().unwrap_or(self).previous()
    }

    /// The brackets that this token is inside, the innermost first.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.enclosing()), |bracket| Some(bracket.enclosing()))
            .take_while(|bracket| !bracket.is(Kind::End))
    }

    /// This token and the rest of its line.
    pub fn along_line(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |token| token.beside())
    }

    /// The text between this opening bracket and its partner.
    pub fn text_inside(self) -> &'t str {
        self.next().text_until(self.partner())
    }

    /// The span from this token up to, but without, a later one.
    pub fn span_until(self, end: Self) -> Span {
        if end.index > self.index { self.span().to(end.previous().span()) } else { Span::at(self.span().start) }
    }

    /// The text from this token up to, but without, a later one.
    pub fn text_until(self, end: Self) -> &'t str {
        self.tokens.source.slice(self.span_until(end))
    }

    /// Whether the file seems to have a variable, a parameter or an object with this word for its name.
    pub fn is_declared(self) -> bool {
        let tokens = self.tokens;
        let variables = tokens.variables.get_or_init(|| {
            let all = (0..tokens.list.len()).map(|index| tokens.at(index));
            all.filter(|token| token.declares()).map(|token| token.name().symbol).collect()
        });
        variables.contains(&self.name().symbol)
    }

    /// Whether the nearest declaration of this name, a little before it, is a parameter's or a `const`.
    pub fn is_constant(self) -> bool {
        let earlier = (0..self.index).rev().take(DECLARATION_SOUGHT).map(|index| self.tokens.at(index));
        let declared = earlier.filter(|token| token.text() == self.text()).find(|token| token.declares());
        declared.is_some_and(|name| !name.previous().is(Kind::Var) && !name.previous().previous().is(Kind::Var))
    }

    fn declares(self) -> bool {
        use Kind::*;
        self.kind().is_word()
            && match self.previous().kind() {
                Var | Const | Property | Object | Catch => !self.starts_line(),
                OpenParen | OpenBrace | Comma => matches!(self.next().kind(), Comma | CloseParen | Arrow | Ellipsis),
                _ => false,
            }
    }
}

/// A name with its accents composed, so that it is the same name however an editor saved it.
pub fn composed(text: &str) -> Symbol {
    if text.is_ascii() { Symbol::new(text) } else { Symbol::new(&text.nfc().collect::<String>()) }
}
