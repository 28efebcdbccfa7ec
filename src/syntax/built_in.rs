//! Reads the library and the classroom at start-up, leaving each method's body until it is needed.
//!
//! Most of them never are. These files are known to parse and to be laid out as `wlk fmt` would, so a method is found
//! by its indentation, without cutting it into tokens. The grammar reads what is left, which includes any method that
//! is laid out otherwise. A test checks that the trees are those of [`parse`](super::parse).

use std::sync::Arc;

use super::cursor::{Tokens, composed};
use super::token::{Kind, Token};
use super::tree::{File, Item, LazyBody, Member, Method, MethodBody, Name, Parameter};
use super::{grammar, lexer};
use crate::source::{Source, Span};

/// Their `tokens` have only the first of each such method, and their `comments` and `groups` none from inside it.
pub fn parse_built_in(sources: impl IntoIterator<Item = Arc<Source>>) -> Vec<File> {
    let (outlines, skeletons): (Vec<Outline>, Vec<Tokens>) = sources.into_iter().map(outline).unzip();
    outlines.into_iter().zip(grammar::parse_each(&skeletons)).map(|(outline, parsed)| outline.file(parsed)).collect()
}

/// Parses the method at a span.
pub(super) fn body_at(source: &Arc<Source>, method: Span) -> MethodBody {
    grammar::parse_body(&Tokens::new(source, lexer::lex_parts(source, [method]).tokens, Vec::new()))
}

struct Outline {
    source: Arc<Source>,
    methods: Vec<Method>,
    comments: Vec<Span>,
    tokens: Vec<Token>,
}

/// Takes a file's methods and their doc comments out, and answers the tokens of the rest.
fn outline(source: Arc<Source>) -> (Outline, Tokens) {
    let (mut methods, mut comments, mut rest, mut rest_start) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let mut lines = lines(&source.text).peekable();
    let is_inside = |line: &&str| matches!(line.as_bytes(), [] | [b' ', b' ', b' ' | b'}' | b']' | b')', ..]);
    while let Some(line) = lines.next() {
        let Some(first) = line.strip_prefix("  ") else { continue };
        let taken = if first.starts_with("/**") && first.ends_with("*/") {
            *comments.push_mut(span_in(&source, first))
        } else if first.starts_with("method ") || first.starts_with("override method ") {
            let last = std::iter::from_fn(|| lines.next_if(is_inside)).filter(|line| !line.is_empty()).last();
            let Some(method) = method(&source, first, last.unwrap_or(first)) else { continue };
            methods.push_mut(method).span
        } else {
            continue;
        };
        let between = Span::new(std::mem::replace(&mut rest_start, taken.end), taken.start);
        rest.extend(Some(between).filter(|&it| !source.slice(it).trim_ascii().is_empty()));
    }
    drop(lines);
    rest.push(Span::new(rest_start, source.text.len() as u32));
    let lexed = lexer::lex_parts(&source, rest);
    comments.extend(lexed.comments);
    let skeleton = Tokens::new(&source, lexed.tokens.clone(), Vec::new());
    (Outline { source, methods, comments, tokens: lexed.tokens }, skeleton)
}

/// As `text.split('\n')`, which would be an eighth of the whole start-up.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// The method with this first line and this last one, unless its heading goes on or something may follow its end.
fn method(source: &Arc<Source>, first: &str, last: &str) -> Option<Method> {
    if last.contains("//") || last.ends_with([';', ' ', '\r', '/']) {
        return None;
    }
    let after_override = first.strip_prefix("override ");
    let (name, rest) = after_override.unwrap_or(first)["method ".len()..].split_once('(')?;
    let (parameters, body) = rest.split_once(')')?;
    let name_of = |text: &str| Name { symbol: composed(text), span: span_in(source, text) };
    let parameter = |text: &str| {
        let variadic = text.strip_suffix("...");
        Parameter { name: name_of(variadic.unwrap_or(text).trim_ascii_start()), is_variadic: variadic.is_some() }
    };
    let parameters = if parameters.is_empty() { Vec::new() } else { parameters.split(',').map(parameter).collect() };
    let (name, span) = (name_of(name), span_in(source, first).to(span_in(source, last)));
    let body = match body {
        "" if first.as_ptr() == last.as_ptr() => MethodBody::Abstract.into(),
        " native" => MethodBody::Native.into(),
        _ => LazyBody::in_source(source),
    };
    Some(Method { name, is_override: after_override.is_some(), parameters, lazy_body: body, span })
}

/// Where a slice of a source's own text is.
fn span_in(source: &Source, piece: &str) -> Span {
    let start = piece.as_ptr().addr() - source.text.as_ptr().addr();
    Span::new(start as u32, (start + piece.len()) as u32)
}

impl Outline {
    /// Puts the methods back among the members that the grammar has read.
    fn file(self, parsed: grammar::Parsed) -> File {
        let Self { source, methods, mut comments, mut tokens } = self;
        let grammar::Parsed { mut items, groups, skipped: unread, problems, .. } = parsed;
        tokens.extend(methods.iter().map(|method| {
            let (kind, word) = if method.is_override { (Kind::Override, "override") } else { (Kind::Method, "method") };
            Token { kind, starts_line: true, span: Span::new(method.span.start, method.span.start + word.len() as u32) }
        }));
        tokens.sort_by_key(|token| token.span.start);
        comments.sort_by_key(|comment| comment.start);
        let mut methods = methods.into_iter().peekable();
        for item in &mut items {
            let Item::Module(module) = item else { continue };
            let Some(module) = Arc::get_mut(module) else { continue };
            let own = std::iter::from_fn(|| methods.next_if(|method| method.span.start < module.span.end));
            module.members.extend(own.map(|method| Member::Method(Arc::new(method))));
            module.members.sort_by_key(|member| match member {
                Member::Field(field) => field.span.start,
                Member::Method(method) => method.span.start,
                Member::Test(_) | Member::Malformed => u32::MAX,
            });
        }
        File { source, items, comments, tokens, annotations: Vec::new(), groups, unread, problems }
    }
}
