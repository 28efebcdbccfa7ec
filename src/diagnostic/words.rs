//! Text in both of the tool's languages.

/// A language that the tool speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Spanish, as spoken in Argentina.
    Spanish,
}

impl Language {
    /// The one of two fixed texts that is in this language.
    pub(crate) fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Self::English => english,
            Self::Spanish => spanish,
        }
    }
}

/// One sentence in English and in Spanish. It can't be built with a translation missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    english: Box<str>,
    spanish: Box<str>,
}

impl Words {
    pub fn new(english: impl Into<Box<str>>, spanish: impl Into<Box<str>>) -> Self {
        Self { english: english.into(), spanish: spanish.into() }
    }

    /// Text that has no translation, such as code or what a user wrote.
    pub fn verbatim(text: &str) -> Self {
        Self::new(text, text)
    }

    /// These words, a colon, and those of their reason.
    pub fn because(&self, reason: &Words) -> Self {
        Self::new(format!("{}: {}", self.english, reason.english), format!("{}: {}", self.spanish, reason.spanish))
    }

    /// The English and the Spanish, to go inside another sentence.
    pub fn both(&self) -> (&str, &str) {
        (&self.english, &self.spanish)
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.english, &self.spanish)
    }
}

/// A user's text as a message quotes it: whole, or its first characters and an ellipsis.
pub fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Formats [`Words`]: `words!("{name} is missing", "falta {name}")`.
macro_rules! words {
    ($english:literal, $spanish:literal $(,)?) => {
        $crate::diagnostic::Words::new(format!($english), format!($spanish))
    };
}
pub(crate) use words;
