//! Makes sure that every bracket has its partner before the grammar sees it.
//!
//! Balanced brackets are taken as they are. Only when they don't balance does indentation get a say.

mod layout;
mod search;

use std::sync::Arc;

use super::Mode;
use super::limits::{Limit, MAX_NESTING};
use super::token::{Kind, Token};
use crate::diagnostic::{Diagnostic, ProblemCode, Words, words};
use crate::source::{Place, Source, Span};
use layout::{Content, Layout};
use search::{Opener, Repair};

/// Balances the brackets, and answers a problem for each one that had to be supplied, changed or dropped.
pub fn balance(source: &Arc<Source>, tokens: &mut Vec<Token>, mode: Mode) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
    let Some(unpaired) = first_unpaired(source, tokens)? else { return Ok(Vec::new()) };
    let repairs = search::repairs(&Layout::new(source, tokens, mode)).ok_or_else(|| hopeless(source, unpaired))?;
    let wording = Wording { source, tokens };
    let problems = repairs.iter().filter_map(|&(index, repair)| wording.of(repair, index)).collect();
    *tokens = repaired(tokens, &repairs);
    // The repairs may have nested the brackets too deep.
    first_unpaired(source, tokens)?;
    Ok(problems)
}

fn first_unpaired(source: &Arc<Source>, tokens: &[Token]) -> Result<Option<Span>, Box<Diagnostic>> {
    let mut open: Vec<&Token> = Vec::new();
    for token in tokens {
        if token.kind.is_opener() {
            if open.len() == MAX_NESTING {
                return Err(Limit::Nesting.passed_at(source, token.span).into());
            }
            open.push(token);
        } else if token.kind.is_closer() && open.pop().and_then(|opener| opener.kind.closer()) != Some(token.kind) {
            return Ok(Some(token.span));
        }
    }
    Ok(open.pop().map(|opener| opener.span))
}

fn repaired(tokens: &[Token], repairs: &[(usize, Repair)]) -> Vec<Token> {
    let mut result: Vec<Token> = Vec::with_capacity(tokens.len() + repairs.len());
    let mut copied = 0;
    for &(index, repair) in repairs {
        result.extend(&tokens[copied..index]);
        let end = result.last().map_or(0, |last| last.span.end);
        let supplied = |kind| Token { kind, starts_line: false, span: Span::at(end) };
        result.extend(match repair {
            Repair::Close(opener) => Some(supplied(opener.closer)),
            Repair::Open => Some(supplied(Kind::OpenBrace)),
            Repair::Swap(opener) => Some(Token { kind: opener.closer, ..tokens[index] }),
            Repair::Drop => None,
        });
        copied = index + usize::from(matches!(repair, Repair::Swap(_) | Repair::Drop));
    }
    result.extend(&tokens[copied..]);
    result
}

fn hopeless(source: &Arc<Source>, first: Span) -> Box<Diagnostic> {
    let message = words!(
        "too many brackets in this file have no partner",
        "en este archivo hay demasiados paréntesis, corchetes o llaves sin su pareja"
    );
    let problem = Diagnostic::error(ProblemCode::MalformedEntity, Place::new(source, first), message);
    Box::new(problem.with_label(words!("this is one of them", "este es uno")))
}

/// Words the repairs as problems.
struct Wording<'t> {
    source: &'t Arc<Source>,
    tokens: &'t [Token],
}

impl Wording<'_> {
    fn of(&self, repair: Repair, index: usize) -> Option<Diagnostic> {
        match repair {
            Repair::Close(opener) => Some(self.unclosed(opener, opener.index? as usize, index)),
            Repair::Swap(opener) => Some(self.mismatched(opener, index)),
            Repair::Open => Some(self.unopened(index)),
            Repair::Drop => Some(self.surplus(index)),
        }
    }

    fn unclosed(&self, opener: Opener, at: usize, before: usize) -> Diagnostic {
        let span = self.tokens[at].span;
        let (sign, closer) = (self.source.slice(span), spelling(opener.closer));
        let (this, close_it) = match opener.closer {
            Kind::CloseParen => ("este paréntesis", "Cerralo"),
            Kind::CloseList => ("este corchete", "Cerralo"),
            _ => ("esta llave", "Cerrala"),
        };
        let end = self.tokens[before - 1].span.end;
        let starts_line = |index: usize| self.tokens.get(index).is_none_or(|token| token.starts_line);
        let (place, text) = if starts_line(at + 1)
            && starts_line(before)
            && opener.content != Content::Parameters
            && (at + 1 < before || sign == "{")
        {
            (self.source.line_around(end).end, format!("\n{}{closer}", self.source.margin(span.start)))
        } else {
            (end, format!("{}{closer}", if sign == "{" { " " } else { "" }))
        };
        let message = Words::new(format!("this `{sign}` is never closed"), format!("{this} `{sign}` nunca se cierra"));
        let advice = Words::new(
            format!("Close it with `{closer}`, probably here:"),
            format!("{close_it} con `{closer}`, probablemente acá:"),
        );
        self.problem(opener.content, span, message).with_mend(advice, Span::at(place), text)
    }

    fn mismatched(&self, opener: Opener, at: usize) -> Diagnostic {
        let span = self.tokens[at].span;
        let opening = opener.index.map(|index| self.tokens[index as usize].span);
        let (found, closer) = (self.source.slice(span), spelling(opener.closer));
        let sign = opening.map_or("{", |opening| self.source.slice(opening));
        let message = words!("`{found}` can't close `{sign}`", "`{found}` no sirve para cerrar `{sign}`");
        let problem = self.problem(opener.content, span, message);
        let problem = problem.with_mend(words!("Use `{closer}`:", "Usá `{closer}`:"), span, closer);
        match opening.filter(|opening| self.source.line(opening.start) != self.source.line(span.start)) {
            Some(opening) => {
                problem.with_related(Place::new(self.source, opening), words!("it opens here", "se abre acá"))
            }
            None => problem,
        }
    }

    fn unopened(&self, before: usize) -> Diagnostic {
        let end = Span::at(self.tokens[before - 1].span.end);
        let message = words!("a `{{` is missing here", "acá falta abrir una llave `{{`");
        let advice = words!("There is a `}}` below to close it:", "Más abajo ya está la `}}` que la cierra:");
        self.problem(Content::Statements, end, message).with_mend(advice, end, " {")
    }

    fn surplus(&self, at: usize) -> Diagnostic {
        let Token { kind, span, starts_line } = self.tokens[at];
        let (sign, opener) = (self.source.slice(span), spelling(opener_of(kind)));
        let problem = self.problem(
            Content::Statements,
            span,
            words!("this `{sign}` closes nothing", "acá hay un `{sign}` que no cierra nada"),
        );
        if starts_line {
            return problem.with_hint(words!(
                "Remove it, or write the `{opener}` that it lacks.",
                "Borralo, o escribí el `{opener}` que le falta."
            ));
        }
        problem.with_mend(
            words!(
                "Write the `{opener}` that it lacks, or remove it:",
                "Escribí el `{opener}` que le falta, o borralo:"
            ),
            span,
            "",
        )
    }

    fn problem(&self, content: Content, span: Span, message: Words) -> Diagnostic {
        let is_entity = matches!(content, Content::Items | Content::Members | Content::Tests);
        Diagnostic::error(
            if is_entity { ProblemCode::MalformedEntity } else { ProblemCode::MalformedSentence },
            Place::new(self.source, span),
            message,
        )
    }
}

fn opener_of(closer: Kind) -> Kind {
    match closer {
        Kind::CloseParen => Kind::OpenParen,
        Kind::CloseList => Kind::OpenList,
        _ => Kind::OpenBrace,
    }
}

fn spelling(bracket: Kind) -> &'static str {
    match bracket {
        Kind::OpenParen => "(",
        Kind::OpenList => "[",
        Kind::OpenBrace => "{",
        Kind::CloseParen => ")",
        Kind::CloseList => "]",
        _ => "}",
    }
}
