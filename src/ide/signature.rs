//! Tells which parameters the message or the `new` around the cursor takes.

use super::Document;
use super::completion::STAND_IN;
use super::subject::Subject;
use crate::diagnostic::Words;
use crate::program::{Definition, Entity, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Name, QualifiedName};
use crate::syntax::{Kind, Token, composed};

pub struct Signature {
    /// Such as `volar` or `new Ave`.
    pub name: String,
    pub parameters: Vec<String>,
    /// The parameter that is being written.
    pub active: Option<usize>,
    pub comment: Option<Words>,
}

/// The parentheses that the cursor is in.
struct Call<'a> {
    /// The tokens before the `(`.
    before: &'a [Token],
    /// The first token of each argument so far, which the last may still lack.
    arguments: Vec<Option<Token>>,
}

impl<'a> Document<'a> {
    /// The ones that have room for the argument being written come first.
    pub fn signatures(self, offset: u32) -> Vec<Signature> {
        let offset = self.clamp(offset);
        let Some(Call { before: [.., name], arguments }) = self.call_around(offset) else { return Vec::new() };
        if let Some((class, _)) = self.class_being_made(offset) {
            let parameters: Vec<String> = self.fields_of_new(class).iter().map(Symbol::to_string).collect();
            let named = arguments.last().copied().flatten().map(|token| self.source().slice(token.span));
            let active = parameters.iter().position(|field| Some(field.as_str()) == named);
            let comment = self.comment_of(Definition::Entity(Entity::Module(class)));
            return vec![Signature {
                name: format!("new {}", self.source().slice(name.span)),
                parameters,
                active,
                comment,
            }];
        }
        let position = arguments.len() - 1;
        let find = |document: Document| document.signatures_at(name.span.end, position);
        let is_due =
            self.tokens_before(offset).last().is_some_and(|it| !it.kind.ends_value() && it.kind != Kind::OpenParen);
        let mut found = match is_due && self.tree().has_errors() {
            true => self.supposing(Span::at(offset), &format!(" {STAND_IN} "), find).unwrap_or_default(),
            false => find(self),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|signature| seen.insert(signature.parameters.clone()));
        found.sort_by_key(|signature| signature.active.is_none());
        found
    }

    fn signatures_at(self, name: u32, position: usize) -> Vec<Signature> {
        let answerers = match self.subject_at(name) {
            Some(Subject::Message(message)) => self.answerers_if(message, |_| true, false),
            Some(Subject::Receiver(call)) => self.inherited_by(call),
            _ => Vec::new(),
        };
        let signatures = answerers.into_iter().map(|(owner, answerer)| {
            let parameters = answerer.parameters();
            let has_room = position < parameters.len() || answerer.accepts(position + 1);
            let active = has_room.then(|| position.min(parameters.len() - 1));
            Signature {
                name: answerer.name().to_string(),
                parameters,
                active,
                comment: self.comment_on((owner, answerer)),
            }
        });
        signatures.collect()
    }

    /// The innermost parentheses after a name that are open at an offset. Inside braces, those outside don't count.
    fn call_around(self, offset: u32) -> Option<Call<'a>> {
        let (tokens, mut depth, mut arguments) = (self.tokens_before(offset), 0, Vec::new());
        for (index, token) in tokens.iter().enumerate().rev() {
            let first = tokens.get(index + 1).copied();
            match token.kind {
                kind if kind.is_closer() => depth += 1,
                kind if kind.is_opener() && depth > 0 => depth -= 1,
                Kind::Comma if depth == 0 => arguments.push(first),
                Kind::OpenBrace => return None,
                Kind::OpenParen
                    if tokens[..index].last().is_some_and(|it| it.kind.is_word() && it.kind != Kind::If) =>
                {
                    arguments.push(first);
                    arguments.reverse();
                    return Some(Call { before: &tokens[..index], arguments });
                }
                kind if kind.is_opener() => arguments.clear(),
                _ => {}
            }
        }
        None
    }

    /// The class whose `new` or `inherits` has its parentheses open at an offset, and the fields named there so far.
    pub(super) fn class_being_made(self, offset: u32) -> Option<(ModuleId, Vec<&'a str>)> {
        let Call { before, arguments } = self.call_around(offset)?;
        let keyword = before.iter().rposition(|token| !matches!(token.kind, Kind::Word | Kind::Dot))?;
        let words = before[keyword + 1..].iter().filter(|token| token.kind == Kind::Word);
        let parts: Vec<Name> =
            words.map(|it| Name { symbol: composed(self.source().slice(it.span)), span: it.span }).collect();
        let span = parts.first().filter(|_| matches!(before[keyword].kind, Kind::New | Kind::Inherits))?.span;
        // Half-typed arguments cost the `new` its node, and so its resolution.
        let class =
            self.program.lookup_module(self.program.scope_at(self.file, offset), &QualifiedName { parts, span })?;
        Some((class, arguments.into_iter().flatten().map(|token| self.source().slice(token.span)).collect()))
    }

    /// The fields that a class can be given. Those that it needs come first.
    pub(super) fn fields_of_new(self, class: ModuleId) -> Vec<Symbol> {
        let needed: Vec<Symbol> = self.program.required_fields(class).iter().map(|it| it.tree.name.symbol).collect();
        let mut all: Vec<Symbol> = self.program.fields(class).iter().map(|field| field.tree.name.symbol).collect();
        all.sort_by_key(|field| !needed.contains(field));
        all
    }
}
