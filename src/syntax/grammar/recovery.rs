//! Goes on after a fault: reports it once, and skips to where the next statement, member or item starts.

use chumsky::prelude::*;

use super::{Progress, Rule, advance_to, choosing, here};
use crate::syntax::Mode;
use crate::syntax::cursor::Cursor;
use crate::syntax::limits::MAX_PROBLEMS;
use crate::syntax::mistakes::{self, Expected, Fault, Fragment, Setting, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::Expr;

/// The rule, or else whatever `salvage` makes of the tokens that were skipped. It fails only at a closing bracket.
pub(super) fn recovering<'t, Output: 't>(
    rule: Rule<'t, Output>,
    setting: Setting,
    salvage: fn(&Fragment<'t>, Vec<Expr>) -> Output,
) -> Rule<'t, Output> {
    choosing(move |input, start| {
        if start.kind().ends_group() {
            return Err(EmptyErr::default());
        }
        let checkpoint = input.save();
        let outcome = input.parse(&rule);
        if input.state().refusal.is_some() {
            return Err(EmptyErr::default());
        }
        let fault = match (outcome, input.state().fault.take()) {
            (Ok(output), None) => {
                let end = here(input);
                input.state().doubt(start, end, setting);
                return Ok(output);
            }
            (_, fault) => fault.unwrap_or(Fault { at: start, expected: Expected::Statement }),
        };
        let fragment = input.state().report(start, fault, setting);
        input.rewind(checkpoint);
        advance_to(input, fragment.end);
        let mut remains = std::mem::take(&mut input.state().remains);
        remains.sort_by_key(|expr| expr.span.start);
        Ok(salvage(&fragment, remains))
    })
}

impl<'t> Progress<'t> {
    fn report(&mut self, start: Cursor<'t>, fault: Fault<'t>, setting: Setting) -> Fragment<'t> {
        let setting = if setting == Setting::File && self.mode == Mode::Script { Setting::Script } else { setting };
        let end = resumption(start, fault.at, setting);
        let fragment = Fragment { start, at: fault.at, end, expected: fault.expected, setting };
        self.skipped.push(fragment.span());
        self.wants_more |= fragment.wants_more();
        if self.problems.len() < MAX_PROBLEMS && !fragment.follows_from_a_flaw() {
            self.problems.push(mistakes::diagnose(&fragment));
        }
        fragment
    }

    fn doubt(&mut self, start: Cursor<'t>, end: Cursor<'t>, setting: Setting) {
        let runs = setting == Setting::Body || (setting == Setting::File && self.mode == Mode::Script);
        if runs && self.problems.len() < MAX_PROBLEMS / 2 {
            self.problems.extend(mistakes::doubt(start, end));
        }
    }
}

/// The token at which to go on after a fault in what begins at `start`.
fn resumption<'t>(start: Cursor<'t>, fault: Cursor<'t>, setting: Setting) -> Cursor<'t> {
    // What follows a closure's broken parameters would only complain about their names.
    let opens_closure = setting == Setting::Body && start.previous().is(Kind::OpenBrace);
    let has_arrow = || start.onwards().take(20).take_while(|token| token.index <= fault.index + 20).any(is_arrow);
    let skips_all = opens_closure && has_arrow();
    let indentation = start.indentation();
    let mut token = start.over();
    while !token.kind().ends_group() {
        let resumes = match setting {
            _ if token.index < fault.index || skips_all => false,
            Setting::Heading => token.is(Kind::OpenBrace) || (token.starts_line() && starts_item(token)),
            Setting::Module | Setting::Describe => starts_member(token, indentation, start),
            Setting::File => starts_item(token) && (token.starts_line() || token.previous().is(Kind::CloseBrace)),
            Setting::Script | Setting::Body => starts_statement(token, indentation, start),
        };
        if resumes {
            break;
        }
        token = token.over();
    }
    token
}

fn is_arrow(token: Cursor<'_>) -> bool {
    token.is(Kind::Arrow) || token.text() == "->"
}

fn starts_item(token: Cursor<'_>) -> bool {
    use Kind::*;
    matches!(token.kind(), Import | Package | Class | Mixin | Object | Describe | Test | Only | Program | Var | Const)
        || lookalikes::meant_module(token).is_some()
}

fn starts_member(token: Cursor<'_>, indentation: usize, broken: Cursor<'_>) -> bool {
    use Kind::*;
    let follows_member = token.starts_line() || matches!(token.previous().kind(), CloseBrace | Semicolon);
    match token.kind() {
        Method | Override => follows_member || broken.next().index < token.index,
        Var | Const | Test | Only => follows_member,
        // One that is also broken has to be seen too, or its name would be missed.
        _ => token.starts_line() && token.indentation() <= indentation && lookalikes::meant_member(token),
    }
}

fn starts_statement(token: Cursor<'_>, indentation: usize, broken: Cursor<'_>) -> bool {
    use Kind::*;
    if !token.starts_line() {
        return token.previous().is(Semicolon) && token.kind().is_word() && !token.is(Else);
    }
    let continues = matches!(token.kind(), Dot | Else | Catch | Then | OpenBrace | Comma | Colon | Unknown)
        || token.kind().is_infix()
        || matches!(token.text(), "elif" | "finally" | "except")
        || (token.text() == "while" && broken.text() == "do")
        // Methods out of place come in runs, with one cause.
        || (matches!(token.kind(), Method | Override) && matches!(broken.kind(), Method | Override));
    // A statement beside its opening brace has no indentation of its own to go by.
    let is_sibling = token.indentation() <= indentation
        || (!broken.starts_line() && broken.previous().is(OpenBrace) && token.previous().kind().ends_value());
    matches!(token.kind(), Var | Const) || (!continues && is_sibling)
}
