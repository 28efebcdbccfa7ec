//! Says what each key does, in the guide's words or else in words drawn from its handlers' source.

use std::collections::HashMap;

use super::{Binding, Guide, Key};
use crate::source::Source;
use crate::syntax::tree::{Expr, ExprKind, Item, Send, SendForm, Statement};
use crate::syntax::{self, Mode};

/// A legend is read at a glance, so it tells of a key's first actions only.
const MAX_ACTIONS: usize = 2;
/// An argument, or a second action, is left out if it is longer than this.
const SHORT: usize = 24;
const MAX_DESCRIPTION_CHARACTERS: usize = 100;
/// A handler that is an object may describe itself otherwise at each frame.
const MAX_KNOWN: usize = 1000;

#[derive(Default)]
pub(super) struct Legend {
    /// The actions in each source read so far.
    known: HashMap<String, Vec<String>>,
}

impl Legend {
    /// A binding for each key, from the sources of its handlers, be they for its press or for its release.
    pub fn bindings(&mut self, handlers: impl Iterator<Item = (Key, Vec<String>)>, guide: &Guide) -> Vec<Binding> {
        let mut bindings: Vec<Binding> = Vec::new();
        for (key, sources) in handlers {
            let label = key.label(guide.language);
            let description = guide.keys.get(key.code()).cloned().unwrap_or_else(|| self.describe(&sources, guide));
            // What a release does is mostly to end what the press began, and both Alts are one key to a player.
            if !bindings.iter().any(|it| it.key == key || (it.label == label && it.description == description)) {
                bindings.push(Binding { key, label, description });
            }
        }
        bindings
    }

    fn describe(&mut self, sources: &[String], guide: &Guide) -> String {
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
        let mut told: Vec<String> = Vec::new();
        for source in sources {
            for action in self.known.entry(source.clone()).or_insert_with(|| actions(source, guide)).iter() {
                if told.is_empty() || (told.len() < MAX_ACTIONS && action.len() <= SHORT && !told.contains(action)) {
                    told.push(action.clone());
                }
            }
        }
        told.join(", ").chars().take(MAX_DESCRIPTION_CHARACTERS).collect()
    }
}

fn actions(source: &str, guide: &Guide) -> Vec<String> {
    // The library's `CharacterStep` describes itself so.
    if let Some(mover) = source.strip_prefix("@moves") {
        return vec![format!("{}{mover}", guide.language.pick("move", "mover"))];
    }
    let file = syntax::parse(Source::new("", source), Mode::Script);
    let mut found = Vec::new();
    if let [Item::Statement(statement)] = &file.items[..]
        && let Statement::Expression(Expr { kind: ExprKind::Closure(closure), .. }) = &**statement
    {
        gather(&closure.body.statements, &mut found);
    }
    found
}

/// The messages and assignments that some statements make for their effect, whatever the conditions around them.
fn gather(statements: &[Statement], found: &mut Vec<String>) {
    for statement in statements {
        match statement {
            Statement::Assignment(assignment) => found.push(spaced(assignment.target.symbol.as_str())),
            Statement::Expression(Expr { kind: ExprKind::If(branch), .. }) => {
                let blocks = [&branch.then].into_iter().chain(&branch.otherwise);
                blocks.for_each(|block| gather(&block.statements, found));
            }
            Statement::Expression(Expr { kind: ExprKind::Try(attempt), .. }) => gather(&attempt.body.statements, found),
            Statement::Expression(Expr { kind: ExprKind::Send(send), .. }) if send.form == SendForm::Dotted => {
                match send.arguments.last().map(|argument| &argument.kind) {
                    Some(ExprKind::Closure(block))
                        if matches!(send.message.symbol.as_str(), "forEach" | "schedule") =>
                    {
                        gather(&block.body.statements, found);
                    }
                    // Nothing here says what the block that it was handed does.
                    _ if send.message.symbol.as_str() == "apply" => {}
                    _ => found.push(in_words(send)),
                }
            }
            _ => {}
        }
    }
}

/// `pepita.volarHacia(nido)` gives `pepita: volar hacia nido`.
fn in_words(send: &Send) -> String {
    let receiver = match send.receiver.kind {
        ExprKind::Reference(name) if name.as_str() != "game" => format!("{name}: "),
        _ => String::new(),
    };
    let arguments = send.arguments.iter().filter_map(gist).filter(|gist| gist.len() <= SHORT);
    let words: Vec<String> = [spaced(send.message.symbol.as_str())].into_iter().chain(arguments).collect();
    receiver + &words.join(" ")
}

/// The part of an argument that tells one key's from another's: `left` in `pepita.position().left(1)`.
fn gist(argument: &Expr) -> Option<String> {
    Some(match &argument.kind {
        ExprKind::Reference(name) => spaced(name.as_str()),
        ExprKind::String(text) => text.to_string(),
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Boolean(truth) => truth.to_string(),
        ExprKind::New(new) => new.class.parts.last()?.symbol.to_string(),
        ExprKind::Send(send) => match (send.form, &send.receiver.kind) {
            (SendForm::Dotted, _) => spaced(send.message.symbol.as_str()),
            (SendForm::Prefix, ExprKind::Number(number)) if send.message.symbol.as_str() == "invert" => {
                format!("-{number}")
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// `moverArriba` gives `mover arriba`, and `irACasa` gives `ir a casa`.
fn spaced(name: &str) -> String {
    let (mut words, mut previous, mut letters) = (String::new(), '_', name.chars().peekable());
    while let Some(letter) = letters.next() {
        let follows_capital = previous.is_uppercase() && letters.peek().is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (previous.is_lowercase() || follows_capital) {
            words.push(' ');
        }
        words.extend(if letter == '_' { ' ' } else { letter }.to_lowercase());
        previous = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handler_is_told_by_what_it_does() {
        for (source, expected) in [
            ("{ self.moverArriba() }", "mover arriba"),
            ("{ => if (chess.isOn() and not over) { cursor.move(-1, \"far\") } }", "cursor: move -1 far"),
            ("{ ship.goTo(ship.position().left(2)) // west\n}", "ship: go to left"),
            ("{ const a = 1  if (a > 0) isPaused = true else game.stop()  self.beep() }", "is paused, stop"),
            ("{ towers.forEach { tower => tower.fire(new Shot()) } }", "tower: fire Shot"),
            ("{ self.irACasa(vidaHUD) }", "ir a casa vida hud"),
            ("{ action.apply() }", ""),
            ("{ }", ""),
            ("an Object", ""),
        ] {
            assert_eq!(Legend::default().describe(&[source.to_owned()], &Guide::default()), expected);
        }
    }
}
