//! What a prompt needs to know about text that is still being typed.

use super::token::{Kind, Token};
use super::{Mode, lexer, read};
use crate::source::{Source, Span};

/// Whether an entry has to go on: it leaves a bracket, a string or a comment open, or stops where more is due.
pub fn is_unfinished(text: &str) -> bool {
    let source = Source::new("", text);
    let lexed = lexer::lex(&source, None);
    let mut closers = Vec::new();
    for token in &lexed.tokens {
        closers.extend(token.kind.closer());
        if token.kind.is_closer() && closers.pop() != Some(token.kind) {
            // No further line can mend this.
            return false;
        }
    }
    let lacks_catch = |tokens: &[Token]| {
        tokens.first().is_some_and(|first| first.kind == Kind::Try)
            && !tokens
                .iter()
                .any(|token| matches!(token.kind, Kind::Catch | Kind::Then) || source.slice(token.span) == "finally")
    };
    lexed.has_unclosed_string
        || lexed.has_unclosed_comment
        || !closers.is_empty()
        || lacks_catch(&lexed.tokens)
        || read(&source, lexed, Mode::Script).is_ok_and(|reading| reading.wants_more)
}

/// The text with a letter for each byte of a string and a space for each of a comment. Nothing if it ends inside one.
pub fn without_prose(typed: &str) -> Option<String> {
    let mut code = format!("{typed}_");
    for (span, highlight) in highlights(&code) {
        let filler = match highlight {
            Highlight::String => "s",
            Highlight::Comment => " ",
            _ => continue,
        };
        if span.end as usize > typed.len() {
            return None;
        }
        code.replace_range(span.range(), &filler.repeat(span.range().len()));
    }
    code.pop();
    Some(code)
}

/// What a piece of code is, for the sake of its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    /// `true`, `false`, `null` and `self`.
    Constant,
    Number,
    String,
    Comment,
    ClassName,
    /// The name of a message or of a method.
    Message,
}

/// The pieces of any text that deserve a colour, in order and without overlaps.
pub fn highlights(text: &str) -> Vec<(Span, Highlight)> {
    let source = Source::new("", text);
    let lexed = lexer::lex(&source, None);
    let mut pieces: Vec<_> = lexed.comments.iter().map(|&comment| (comment, Highlight::Comment)).collect();
    let kind_at = |index: usize| lexed.tokens.get(index).map_or(Kind::End, |token| token.kind);
    for (index, token) in lexed.tokens.iter().enumerate() {
        let (previous, word) = (kind_at(index.wrapping_sub(1)), source.slice(token.span));
        let has_arguments = matches!(kind_at(index + 1), Kind::OpenParen | Kind::OpenBrace);
        let highlight = match token.kind {
            Kind::Number => Highlight::Number,
            Kind::Text => Highlight::String,
            kind if !kind.is_word() => continue,
            _ if word.starts_with(char::is_uppercase) => Highlight::ClassName,
            _ if previous == Kind::Method || (previous == Kind::Dot && has_arguments) => Highlight::Message,
            _ if previous == Kind::Dot => continue,
            Kind::True | Kind::False | Kind::Null | Kind::SelfObject => Highlight::Constant,
            Kind::Word if previous != Kind::Then || word != "always" => continue,
            _ => Highlight::Keyword,
        };
        pieces.push((token.span, highlight));
    }
    pieces.sort_unstable_by_key(|&(span, _)| span);
    pieces
}
