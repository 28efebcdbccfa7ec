//! Cuts text into tokens and comments, and reports the strings and comments that are badly written.

use std::sync::Arc;

use logos::Logos;
use unicode_normalization::char::is_combining_mark;

use super::mistakes::lexical;
use super::token::{Kind, Token};
use super::{escapes, limits};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub problems: Vec<Diagnostic>,
    /// Where each string that spans several lines starts. One of them may just lack its closing quote.
    pub long_strings: Vec<u32>,
    pub has_unclosed_string: bool,
    pub has_unclosed_comment: bool,
}

/// Reads a whole source. From the offset `short_strings_from` on, a string has to close on its own line.
pub fn lex(source: &Arc<Source>, short_strings_from: Option<u32>) -> Lexed {
    let tokens = Vec::with_capacity(source.text.len() / 6);
    let mut reader = Reader { source, short_strings_from, lexed: Lexed { tokens, ..Lexed::default() } };
    reader.read(source.whole_span());
    reader.lexed
}

/// Reads some parts of a source, each of which starts a line and ends between two tokens.
pub fn lex_parts(source: &Arc<Source>, parts: impl IntoIterator<Item = Span>) -> Lexed {
    let mut reader = Reader { source, short_strings_from: None, lexed: Lexed::default() };
    parts.into_iter().for_each(|part| reader.read(part));
    reader.lexed
}

struct Reader<'s> {
    source: &'s Arc<Source>,
    short_strings_from: Option<u32>,
    lexed: Lexed,
}

impl Reader<'_> {
    fn read(&mut self, part: Span) {
        let source = self.source;
        let mut lexer = Kind::lexer(&source.text[..part.end as usize]);
        lexer.bump(part.start as usize);
        let mut starts_line = true;
        while let Some(found) = lexer.next() {
            let opening = lexer.span();
            let (kind, end) = self.finish(found.unwrap_or(Kind::Unknown), opening.start, opening.end);
            lexer.bump(end - opening.end);
            let span = Span::new(opening.start as u32, end as u32);
            match kind {
                None => {}
                Some(Kind::LineBreak) => starts_line = true,
                Some(Kind::LineComment | Kind::BlockComment) => {
                    starts_line = starts_line || source.slice(span).contains('\n');
                    self.lexed.comments.push(span);
                }
                Some(kind) => {
                    self.lexed.tokens.push(Token { kind, starts_line: std::mem::take(&mut starts_line), span })
                }
            }
        }
    }

    /// The true kind and end of a token whose opening has been matched. Blank space has no kind.
    fn finish(&mut self, kind: Kind, start: usize, end: usize) -> (Option<Kind>, usize) {
        match kind {
            Kind::Text => (Some(kind), self.string_end(start)),
            Kind::LineComment => (Some(kind), self.line_end(end)),
            Kind::BlockComment => (Some(kind), self.comment_end(start)),
            Kind::Unknown => self.unusual(start, end),
            _ if kind.is_word() && self.source.text.as_bytes().get(end).is_some_and(|byte| !byte.is_ascii()) => {
                let word_end = self.word_end(end);
                (Some(if word_end > end { Kind::Word } else { kind }), word_end)
            }
            _ => (Some(kind), end),
        }
    }

    fn unusual(&mut self, start: usize, end: usize) -> (Option<Kind>, usize) {
        let mut characters = self.source.text[start..].chars();
        let first = characters.next().unwrap_or_default();
        let rest = characters.as_str();
        let end = end.max(start + first.len_utf8());
        match first {
            '\u{feff}' | '\u{200b}' => (None, end),
            _ if first.is_whitespace() => (None, end),
            _ if first.is_alphabetic() => (Some(Kind::Word), self.word_end(end)),
            '#' if self.is_foreign_comment(start, rest) => {
                self.report(|source| lexical::foreign_comment(source, span(start, end)));
                (None, self.line_end(end))
            }
            _ if is_foreign_quote(first) => {
                // Bounded, so that a long line of lone quotes isn't read once for each.
                let mut line = rest.char_indices().take(400).take_while(|&(_, character)| character != '\n');
                let Some((at, last)) = line.find(|&(_, last)| is_foreign_quote(last) || last == '"') else {
                    return (Some(Kind::Unknown), end);
                };
                let end = end + at + last.len_utf8();
                self.report(|source| lexical::foreign_quotes(source, span(start, end)));
                (Some(Kind::Text), end)
            }
            _ => (Some(Kind::Unknown), end),
        }
    }

    fn is_foreign_comment(&self, start: usize, rest: &str) -> bool {
        let before = self.source.text[..start].trim_end_matches([' ', '\t']);
        let stands_apart = before.is_empty() || before.ends_with('\n') || rest.starts_with(' ');
        stands_apart && !rest.trim_start_matches(' ').starts_with(['{', '[', '('])
    }

    fn word_end(&self, from: usize) -> usize {
        let rest = &self.source.text[from..];
        self.source.text.len() - rest.trim_start_matches(is_name_part).len()
    }

    fn line_end(&self, from: usize) -> usize {
        self.source.text[from..].find('\n').map_or(self.source.text.len(), |length| from + length)
    }

    fn comment_end(&mut self, start: usize) -> usize {
        if let Some(length) = self.source.text[start + 2..].find("*/") {
            return start + length + 4;
        }
        self.lexed.has_unclosed_comment = true;
        self.report(|source| lexical::unclosed_comment(source, span(start, start + 2)));
        self.source.text.len()
    }

    fn string_end(&mut self, start: usize) -> usize {
        let must_be_short = self.short_strings_from.is_some_and(|from| from as usize <= start);
        let text = &self.source.text;
        let Some(end) = closing_quote(&text.as_bytes()[start..], must_be_short).map(|at| start + at + 1) else {
            self.lexed.has_unclosed_string = true;
            // Or each later quote might search the whole rest of the text again.
            self.short_strings_from = Some(0);
            return self.unclosed_string_end(start);
        };
        let literal = &text[start..end];
        if literal.contains('\n') {
            self.lexed.long_strings.push(start as u32);
        }
        if let Some(escape) = escapes::first_unknown(literal) {
            self.report(|source| lexical::unknown_escape(source, span(start + escape.start, start + escape.end)));
        }
        end
    }

    /// Guesses that the string was meant to end before the punctuation that ends its line.
    fn unclosed_string_end(&mut self, start: usize) -> usize {
        let line = &self.source.text[start + 1..self.line_end(start)];
        let code = line.split(" //").next().unwrap_or(line);
        let end = start + 1 + code.trim_end_matches([' ', '\t', ')', ']', '}', '{', ';', ',']).len();
        self.report(|source| lexical::unclosed_string(source, span(start, end)));
        end
    }

    fn report(&mut self, problem: impl FnOnce(&Arc<Source>) -> Diagnostic) {
        if self.lexed.problems.len() < limits::MAX_PROBLEMS {
            self.lexed.problems.push(problem(self.source));
        }
    }
}

/// Where the quote is that closes the string with which `text` starts.
fn closing_quote(text: &[u8], must_be_short: bool) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.get(at)? {
            b'\\' if text.get(at + 1) != Some(&b'\n') => at += 2,
            b'\n' if must_be_short => return None,
            byte if byte == text[0] => return Some(at),
            _ => at += 1,
        }
    }
}

/// Whether a name can go on with a character. An accent may have been saved apart from its letter.
pub fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || is_combining_mark(character)
}

/// Whether an import can spell a character of a file's or a folder's name.
pub fn is_import_part(character: char) -> bool {
    is_name_part(character) || character == '-'
}

/// What word processors, slides and chats put in the stead of `"` and `'`.
pub fn is_foreign_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '´' | '`' | '¨')
}

fn span(start: usize, end: usize) -> Span {
    Span::new(start as u32, end as u32)
}
