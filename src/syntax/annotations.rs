//! Sets annotations aside, such as `@Type(name = "Number")`, which may stand anywhere and change nothing.

use super::token::{Kind, Token};
use crate::source::Span;

/// Takes the annotations out of tokens whose brackets are balanced, and answers where they were.
pub fn take_from(tokens: &mut Vec<Token>) -> Vec<Span> {
    let mut annotations = Vec::new();
    let Some(first) = tokens.iter().position(|token| token.kind == Kind::At) else { return annotations };
    let (mut read, mut kept) = (first, first);
    let mut starts_line = false;
    while let Some(&token) = tokens.get(read) {
        starts_line |= token.starts_line;
        if let Some(length) = annotation_length(&tokens[read..]) {
            annotations.push(token.span.to(tokens[read + length - 1].span));
            read += length;
        } else {
            tokens[kept] = Token { starts_line: std::mem::take(&mut starts_line), ..token };
            (read, kept) = (read + 1, kept + 1);
        }
    }
    tokens.truncate(kept);
    annotations
}

fn annotation_length(tokens: &[Token]) -> Option<usize> {
    let kind = |index: usize| tokens.get(index).map_or(Kind::End, |token| token.kind);
    if kind(0) != Kind::At || !kind(1).is_word() {
        return None;
    }
    // Its arguments have names. Any other parentheses belong to what it annotates.
    if kind(2) != Kind::OpenParen || (kind(3) != Kind::CloseParen && kind(4) != Kind::Assign) {
        return Some(2);
    }
    let mut depth = 0;
    let closer = tokens[2..].iter().position(|token| {
        depth += i32::from(token.kind.is_opener()) - i32::from(token.kind.is_closer());
        depth == 0
    })?;
    Some(closer + 3)
}
