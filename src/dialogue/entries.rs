//! Gathers lines into whole entries and commands.

use super::commands::{self, Argument};
use crate::source::MAX_FILE_BYTES;
use crate::syntax;

/// The lines of an entry that is still unfinished.
#[derive(Default)]
pub struct Gatherer {
    text: String,
    /// The closing brackets that the first `scanned` bytes call for, so that a long entry isn't read anew at each line.
    due: Vec<char>,
    scanned: usize,
}

impl Gatherer {
    pub fn unfinished(&self) -> &str {
        &self.text
    }

    /// Takes a line, or several that were pasted, and answers what is now whole.
    pub fn push(&mut self, lines: &str) -> Vec<String> {
        let mut whole = Vec::new();
        let mut lines = lines.split('\n').peekable();
        while let Some(line) = lines.next() {
            // So `:quit` works after a bracket that was never closed.
            if commands::split(line).is_some_and(|(name, _)| commands::named(name).is_some()) {
                whole.extend(self.give_up());
            }
            self.text += line;
            self.text.push('\n');
            let goes_on = lines.peek().is_some_and(|next| continues(next)) || self.is_unfinished();
            if !goes_on || self.text.len() > MAX_FILE_BYTES {
                whole.extend(self.give_up());
            }
        }
        whole
    }

    /// Answers the entry as far as it got.
    pub fn give_up(&mut self) -> Option<String> {
        Some(std::mem::take(self).text.trim_end().to_owned()).filter(|text| !text.is_empty())
    }

    fn is_unfinished(&mut self) -> bool {
        let Some((name, argument)) = commands::split(&self.text) else {
            return self.has_open_bracket() || syntax::is_unfinished(&self.text);
        };
        commands::named(name).is_some_and(|it| it.argument == Argument::Expression) && syntax::is_unfinished(argument)
    }

    /// It says no when in doubt.
    fn has_open_bracket(&mut self) -> bool {
        let Some(code) = syntax::without_prose(&self.text[self.scanned..]) else { return false };
        self.scanned = self.text.len();
        for character in code.chars() {
            match character {
                '(' => self.due.push(')'),
                '[' => self.due.push(']'),
                '{' => self.due.push('}'),
                ')' | ']' | '}' if self.due.pop() != Some(character) => {
                    self.due.clear();
                    return false;
                }
                _ => {}
            }
        }
        !self.due.is_empty()
    }
}

/// Whether a line can only be the rest of the one before it.
fn continues(line: &str) -> bool {
    let line = line.trim_start();
    let word = line.split(|it: char| !syntax::is_name_part(it)).next().unwrap_or_default();
    matches!(word, "else" | "catch" | "then" | "and" | "or")
        || [".", "&&", "||", "+ "].iter().any(|it| line.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::Gatherer;

    fn gathered(pieces: &[&str]) -> Vec<String> {
        let mut gatherer = Gatherer::default();
        let mut whole: Vec<String> = pieces.iter().flat_map(|piece| gatherer.push(piece)).collect();
        whole.extend(gatherer.give_up().map(|rest| format!("unfinished {rest}")));
        whole
    }

    #[test]
    fn an_unfinished_entry_takes_the_next_lines() {
        assert_eq!(
            gathered(&["object a {", "", "}", "1 +", "2", " ", "[3"]),
            ["object a {\n\n}", "1 +\n2", "unfinished [3"]
        );
    }

    #[test]
    fn brackets_in_strings_and_comments_do_not_count() {
        let lines = ["\"(\" // [", "[ /* ]", "] */ ']", "' ]", "(]", "1"];
        assert_eq!(gathered(&lines), ["\"(\" // [", "[ /* ]\n] */ ']\n' ]", "(]", "1"]);
    }

    #[test]
    fn only_a_command_with_an_expression_can_be_unfinished() {
        assert_eq!(gathered(&[":trace a.b(", "1)", ":save a(.wlk"]), [":trace a.b(\n1)", ":save a(.wlk"]);
    }

    #[test]
    fn a_command_ends_an_unfinished_entry() {
        assert_eq!(gathered(&["a.b(", ":quit"]), ["a.b(", ":quit"]);
    }

    #[test]
    fn pasted_lines_are_entries_of_their_own_unless_they_go_on_with_the_one_before() {
        let pasted = "1\n-2\n[1]\n  .size()\nif (a) b\nelse c\nelsewhere\n";
        assert_eq!(gathered(&[pasted]), ["1", "-2", "[1]\n  .size()", "if (a) b\nelse c", "elsewhere"]);
    }
}
