//! A problem as plain data, with its Spanish and English words.

mod code;
mod fix;
mod spelling;
mod words;

pub use code::ProblemCode;
pub use fix::{Edit, Fix, Hint, Safety, edited};
pub use spelling::{closest, synonyms};
pub(crate) use words::words;
pub use words::{Language, Words, shortened};

use crate::source::{Place, Span};

/// One mistake, at its place.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: ProblemCode,
    pub level: Level,
    pub place: Place,
    /// What is wrong, in one line.
    pub message: Words,
    /// A few words drawn under the place.
    pub label: Option<Words>,
    /// Other places that explain it.
    pub related: Vec<(Place, Words)>,
    /// How to mend it.
    pub hints: Vec<Hint>,
}

/// Errors stop a run, and warnings don't.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
}

impl Diagnostic {
    pub fn error(code: ProblemCode, place: Place, message: Words) -> Self {
        Self { code, level: Level::Error, place, message, label: None, related: Vec::new(), hints: Vec::new() }
    }

    pub fn warning(code: ProblemCode, place: Place, message: Words) -> Self {
        Self { level: Level::Warning, ..Self::error(code, place, message) }
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    pub fn with_label(mut self, label: Words) -> Self {
        self.label = Some(label);
        self
    }

    pub fn with_related(mut self, place: Place, label: Words) -> Self {
        self.related.push((place, label));
        self
    }

    pub fn with_hint(mut self, text: Words) -> Self {
        self.hints.push(Hint::new(text));
        self
    }

    /// Adds a hint whose fix replaces `span`, in the problem's own file. It is unsafe until [`Self::marked`] otherwise.
    pub fn with_mend(mut self, text: Words, span: Span, replacement: impl Into<String>) -> Self {
        self.hints.push(Hint::mending(text, Place::new(&self.place.source, span), replacement));
        self
    }

    /// Marks the fix of the latest hint.
    pub fn marked(mut self, safety: Safety) -> Self {
        let latest = self.hints.pop();
        self.hints.extend(latest.map(|hint| hint.marked(safety)));
        self
    }

    pub fn safe_fix(&self) -> Option<&Fix> {
        self.fixes().map(|(_, fix)| fix).find(|fix| fix.is_safe())
    }

    /// The fixes that can be applied, each with its hint. They are alternatives, and the likeliest comes first.
    pub fn fixes(&self) -> impl Iterator<Item = (&Hint, &Fix)> {
        self.hints.iter().filter_map(|hint| Some((hint, hint.applicable()?)))
    }
}
