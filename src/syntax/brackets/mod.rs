//! Makes sure that every bracket has its partner before the grammar sees it.

use std::sync::Arc;

use super::limits::{Limit, MAX_NESTING};
use super::token::Token;
use crate::diagnostic::{Diagnostic, words};
use crate::source::{Place, Source};

/// Balances the brackets, and answers a problem for each one that had to be supplied or dropped.
pub fn balance(source: &Arc<Source>, tokens: &mut [Token]) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
    let unpaired = |token: &Token| {
        let message = words!("this bracket has no partner", "a este signo le falta su pareja");
        Box::new(Diagnostic::error("malformedEntity", Place::new(source, token.span), message))
    };
    let mut open: Vec<&Token> = Vec::new();
    for token in tokens.iter() {
        if token.kind.is_opener() {
            if open.len() == MAX_NESTING {
                return Err(Limit::Nesting.passed_at(source, token.span).into());
            }
            open.push(token);
        } else if token.kind.is_closer() && open.pop().and_then(|opener| opener.kind.closer()) != Some(token.kind) {
            return Err(unpaired(token));
        }
    }
    open.pop().map_or(Ok(Vec::new()), |opener| Err(unpaired(opener)))
}
