//! How much a file may hold, and the one error that a file past a limit gets.

use std::sync::Arc;

use super::token::{Kind, Token};
use crate::diagnostic::{Diagnostic, ProblemCode, Words, words};
use crate::source::{MAX_FILE_BYTES, Place, Source, Span};

/// A browser gives a worker a small stack, which no program can grow.
const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Brackets open at once. Nobody writes more, and every later pass recurses on them.
pub const MAX_NESTING: usize = if IS_IN_BROWSER { 100 } else { 500 };

/// Links in a chain of operators, of messages or of `else if`. Each link is one more level of the tree.
pub const MAX_CHAIN: usize = if IS_IN_BROWSER { 250 } else { 2_000 };

/// Levels of the tree in all, since chains can hold one another. Later passes size their stacks by this.
pub const MAX_DEPTH: usize = if IS_IN_BROWSER { 500 } else { 4_000 };

/// Syntax problems reported for one file. More would only bury the first, which is the one to mend.
pub const MAX_PROBLEMS: usize = 50;

/// Control characters outside strings and comments that make a file binary junk and not a program with a slip.
const JUNK_CHARACTERS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Size,
    Nesting,
    Chain,
    Depth,
}

impl Limit {
    pub fn passed_at(self, source: &Arc<Source>, span: Span) -> Diagnostic {
        let mebibytes = MAX_FILE_BYTES >> 20;
        let message = match self {
            Self::Size => {
                words!("this file is larger than {mebibytes} MiB", "este archivo ocupa más de {mebibytes} MiB")
            }
            Self::Nesting => words!(
                "more than {MAX_NESTING} brackets are open here",
                "acá hay más de {MAX_NESTING} paréntesis, corchetes o llaves abiertos"
            ),
            Self::Chain => words!(
                "this chain has more than {MAX_CHAIN} operators, messages or `else if`",
                "esta cadena tiene más de {MAX_CHAIN} operadores, mensajes o `else if`"
            ),
            Self::Depth => words!(
                "this expression is more than {MAX_DEPTH} levels deep",
                "esta expresión tiene más de {MAX_DEPTH} niveles de profundidad"
            ),
        };
        let advice = match self {
            Self::Size => words!("Split it into smaller files.", "Dividilo en archivos más chicos."),
            _ => words!(
                "Split it into several methods or constants.",
                "Repartí el código en varios métodos o constantes."
            ),
        };
        refusal(source, span, message).with_hint(advice)
    }
}

/// Refuses a file that is too long to read.
pub fn check_size(source: &Arc<Source>) -> Result<(), Box<Diagnostic>> {
    if !source.is_too_long() {
        return Ok(());
    }
    let last = source.text.floor_char_boundary(source.text.len().saturating_sub(1));
    Err(Limit::Size.passed_at(source, Span::new(last as u32, source.text.len() as u32)).into())
}

/// Refuses a file that isn't text, such as a picture or a word processor's document.
pub fn check_text(source: &Arc<Source>, tokens: &[Token]) -> Result<(), Box<Diagnostic>> {
    let is_junk = |token: &&Token| {
        token.kind == Kind::Unknown && source.slice(token.span).starts_with(|c: char| c.is_control() || c == '\u{fffd}')
    };
    let junk: Vec<&Token> = tokens.iter().filter(is_junk).take(JUNK_CHARACTERS).collect();
    if junk.len() < JUNK_CHARACTERS {
        return Ok(());
    }
    let problem = refusal(source, junk[0].span, words!("this file isn't text", "este archivo no es de texto"));
    Err(Box::new(problem.with_hint(words!(
        "If it is meant to be Wollok code, save it as plain text, in UTF-8.",
        "Si tiene que ser código Wollok, guardalo como texto plano, en UTF-8."
    ))))
}

fn refusal(source: &Arc<Source>, span: Span, message: Words) -> Diagnostic {
    Diagnostic::error(ProblemCode::MalformedEntity, Place::new(source, span), message)
}
