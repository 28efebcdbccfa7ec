//! Lays out what goes between brackets and commas: arguments, parameters and the elements of a collection.

use super::INDENT;
use super::expressions::Start;
use super::gap::Gap;
use super::piece::{Piece, Spacing};
use super::writer::Writer;
use crate::syntax::Kind;
use crate::syntax::tree::{Expr, ExprKind, NamedArgument};

/// The most columns of an element that is not worth a line of its own.
const SHORT: usize = 8;

/// The most columns of the arguments that may stay on the line where a last one opens its braces.
const BEFORE_BRACES: usize = 56;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Arguments,
    Collection,
}

pub struct Element<'a> {
    piece: Piece<'a>,
    brackets: Brackets,
}

/// The brackets of an element's own that a line can be broken inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    None,
    /// Those of a collection or of a `new`.
    List,
    /// Those of a closure or of an object.
    Braces,
}

impl Brackets {
    pub fn of(expr: &Expr) -> Self {
        match expr.kind {
            ExprKind::Closure(_) | ExprKind::Object(_) => Self::Braces,
            ExprKind::List(_) | ExprKind::Set(_) | ExprKind::New(_) => Self::List,
            _ => Self::None,
        }
    }
}

impl<'a> Element<'a> {
    pub fn plain(piece: Piece<'a>) -> Self {
        Self { piece, brackets: Brackets::None }
    }
}

impl<'a> Writer<'a> {
    pub fn element(&mut self, expr: &'a Expr) -> Element<'a> {
        Element { piece: self.expression(expr, Start::Statement), brackets: Brackets::of(expr) }
    }

    pub fn named_argument(&mut self, argument: &'a NamedArgument) -> Element<'a> {
        Element::plain(self.token() + self.assigned(&argument.value))
    }

    /// All on one line, or else one to a line. The author's own rows stay, and short elements fill theirs.
    pub fn list<T>(
        &mut self,
        shape: Shape,
        all: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Element<'a>,
    ) -> Piece<'a> {
        let opening = self.token();
        let mut elements = Vec::new();
        for each in all {
            let (gap, mut element) = (self.gap(), write(self, each));
            if self.next_kind() == Kind::Comma {
                element.piece += self.token();
            }
            elements.push((gap, element));
        }
        let (last_gap, closing) = (self.gap(), self.token());
        let has_rows = elements.iter().any(|(gap, _)| gap.had_break) || last_gap.needs_break();
        let is_tight = elements.is_empty() || (!has_rows && stays_on_its_line(shape, &elements));
        let are_short = shape == Shape::Collection && elements.iter().all(|(_, it)| it.piece.width <= SHORT + 1);
        let mut inside = self.empty();
        for (index, (gap, Element { piece, .. })) in elements.into_iter().enumerate() {
            inside += match index {
                0 if is_tight => gap.with(Spacing::Glued) + piece,
                _ if is_tight => gap.with(Spacing::Space) + piece,
                0 => gap.with(if has_rows { Spacing::Break } else { Spacing::GluedOrBreak }) + piece,
                _ if gap.had_break => gap.between_lines() + piece,
                _ if has_rows || are_short => (gap.with(Spacing::SpaceOrBreak) + piece).grouped(),
                _ => gap.with(Spacing::SpaceOrBreak) + piece,
            };
        }
        let (remarks, end) = last_gap.halves(if is_tight { Spacing::Glued } else { Spacing::GluedOrBreak });
        let inside = inside.nested(if is_tight { 0 } else { INDENT }) + remarks.nested(INDENT);
        opening + (inside + end + closing).grouped()
    }
}

/// Whether arguments are better broken inside one of them than between them, as in `game.onTick(100, "a", {`.
fn stays_on_its_line(shape: Shape, elements: &[(Gap<'_>, Element<'_>)]) -> bool {
    let Some(((_, last), others)) = elements.split_last().filter(|_| shape == Shape::Arguments) else { return false };
    let width: usize = others.iter().map(|(_, other)| other.piece.width + 1).sum();
    let opens_last = last.brackets == Brackets::Braces || last.piece.is_broken;
    let opens_other = others.iter().any(|(_, other)| other.brackets == Brackets::Braces && other.piece.is_broken);
    (opens_last && width <= BEFORE_BRACES)
        || opens_other
        || (others.is_empty() && (last.brackets == Brackets::List || last.piece.width <= SHORT))
}
