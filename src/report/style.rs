//! How reports are written: in which language, and whether in colour.

use anstyle::AnsiColor;

use crate::diagnostic::{Language, Level, Words};

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub language: Language,
    pub color: bool,
}

/// What a piece of a report means, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Good,
    Bad,
    Warning,
    Faint,
    Strong,
}

impl Style {
    /// Without colour, for files and for pages.
    pub fn plain(language: Language) -> Self {
        Self { language, color: false }
    }

    /// The words in this language. They may quote a user's text, so they are made printable.
    pub fn say(self, words: &Words) -> String {
        super::printable(words.get(self.language)).into_owned()
    }

    pub fn paint(self, ink: Ink, text: &str) -> String {
        if !self.color || text.is_empty() {
            return text.to_owned();
        }
        let codes = match ink {
            Ink::Good => AnsiColor::Green.on_default(),
            Ink::Bad => AnsiColor::Red.on_default(),
            Ink::Warning => AnsiColor::Yellow.on_default(),
            Ink::Faint => anstyle::Style::new().dimmed(),
            Ink::Strong => anstyle::Style::new().bold(),
        };
        format!("{codes}{text}{codes:#}")
    }

    /// What a level is called, and its ink.
    pub fn level(self, level: Level) -> (Ink, &'static str) {
        match level {
            Level::Error => (Ink::Bad, "error"),
            Level::Warning => (Ink::Warning, self.language.pick("warning", "advertencia")),
        }
    }

    /// A number with the noun that agrees with it, given as `[one, many]` in each language.
    pub fn count(self, number: usize, english: [&str; 2], spanish: [&str; 2]) -> String {
        format!("{number} {}", self.language.pick(english, spanish)[usize::from(number != 1)])
    }
}
