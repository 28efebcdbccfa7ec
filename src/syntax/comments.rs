//! The comments that mean something: a script's expectations, and documentation.

use super::token::{Kind, Token};
use super::tree::{File, Item};
use super::{Mode, parse};
use crate::source::{Source, Span};

/// What a comment says that a statement of a script will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    /// The index of the statement or variable among the file's items.
    pub item: usize,
    pub kind: ExpectationKind,
    pub text: String,
    /// The whole comment.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpectationKind {
    /// `// => TEXT`
    Value,
    /// `// throws: TEXT`
    Throws,
}

/// The expectations of the top-level statements and variables, in order.
///
/// One ends the last line of its item, or stands alone right under a statement that has no other.
pub fn expectations(file: &File) -> Vec<Expectation> {
    let of_comment = |&span: &Span| {
        let (kind, text) = expectation_in(file.source.slice(span).strip_prefix("//")?)?;
        let item = file.items.partition_point(|item| item.span().start < span.start).checked_sub(1)?;
        let end = file.items[item].span().end;
        // An expression's span leaves out the parentheses around it, which may close on a later line.
        let between = file.source.text.get(end as usize..span.start as usize)?;
        let follows = match (&file.items[item], between.rsplit(')').next()?.matches('\n').count()) {
            (Item::Statement(_), lines) => lines <= 1,
            (Item::Variable(_), lines) => lines == 0,
            _ => false,
        };
        follows.then(|| Expectation { item, kind, text: text.trim().into(), span })
    };
    let mut expectations: Vec<Expectation> = file.comments.iter().filter_map(of_comment).collect();
    expectations.dedup_by_key(|expectation| expectation.item);
    expectations
}

/// Whether a file has an expectation at its top level, which makes it a script.
pub fn has_expectations(source: &Source) -> bool {
    let may_have = source.text.split("//").skip(1).any(|comment| expectation_in(comment).is_some());
    may_have && !expectations(&parse(Source::new("", source.text.as_str()), Mode::Script)).is_empty()
}

/// Supplies a `;` for each expectation at the top level, so that a next line such as `-7 % 3` stands alone.
pub(super) fn end_statements_at_expectations(source: &Source, comments: &[Span], tokens: &mut Vec<Token>) {
    let is_expectation =
        |comment: &&Span| source.slice(**comment).strip_prefix("//").and_then(expectation_in).is_some();
    let mut expectations = comments.iter().filter(is_expectation).peekable();
    if expectations.peek().is_none() {
        return;
    }
    let mut ended = Vec::with_capacity(tokens.len());
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        ended.push(token);
        depth += i32::from(token.kind.is_opener()) - i32::from(token.kind.is_closer());
        let next = tokens.get(index + 1).map_or(u32::MAX, |next| next.span.start);
        let following = std::iter::from_fn(|| expectations.next_if(|comment| comment.start < next));
        if let Some(line) = following.map(|comment| source.line(comment.start)).min()
            && depth == 0
            && token.kind.ends_value()
            && line <= source.line(token.span.end) + 1
        {
            ended.push(Token { kind: Kind::Semicolon, starts_line: false, span: Span::at(token.span.end) });
        }
    }
    *tokens = ended;
}

fn expectation_in(comment: &str) -> Option<(ExpectationKind, &str)> {
    let comment = comment.trim_start();
    let value = comment.strip_prefix("=>").map(|text| (ExpectationKind::Value, text));
    value.or_else(|| comment.strip_prefix("throws:").map(|text| (ExpectationKind::Throws, text)))
}

impl File {
    /// The text of the `/** */` comment just before a declaration, without its stars.
    pub fn doc_comment(&self, declaration: Span) -> Option<String> {
        let comment =
            *self.comments[..self.comments.partition_point(|comment| comment.end <= declaration.start)].last()?;
        let later = &self.tokens[self.tokens.partition_point(|token| token.span.start < comment.end)..];
        let mut between = later.iter().take_while(|token| token.span.start < declaration.start);
        if !between.all(|token| self.is_annotation(token.span)) {
            return None;
        }
        let text = self.source.slice(comment).strip_prefix("/**")?.strip_suffix("*/")?;
        let lines = text.lines().map(|line| {
            let line = line.trim();
            line.strip_prefix('*').map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest))
        });
        Some(lines.collect::<Vec<_>>().join("\n").trim().into())
    }

    /// Whether a span is within an annotation.
    pub fn is_annotation(&self, span: Span) -> bool {
        let earlier =
            &self.annotations[..self.annotations.partition_point(|annotation| annotation.start <= span.start)];
        earlier.last().is_some_and(|annotation| annotation.contains(span))
    }
}
