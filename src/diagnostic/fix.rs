//! The edits that mend a problem, and how far they can be trusted.

use std::sync::Arc;

use super::{Language, Words};
use crate::source::{Place, Source, Span};

/// Advice drawn beside a problem or an exception.
#[derive(Clone, Debug)]
pub struct Hint {
    pub text: Words,
    /// Shown as the lines would read once mended.
    pub fix: Option<Fix>,
}

/// Edits that are made all together or not at all. They may be in several files, and never overlap.
#[derive(Clone, Debug)]
pub struct Fix {
    /// In the order of their files and their places.
    pub edits: Vec<Edit>,
    pub safety: Safety,
}

/// Text to put in the stead of a place, which is empty for an insertion. Its lines end in `\n`.
#[derive(Clone, Debug)]
pub struct Edit {
    pub place: Place,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// It is surely what was meant, so it can be applied without a look.
    Safe,
    /// It leaves sound code, but it is a guess, which someone has to choose.
    Unsafe,
    /// It shows the shape of the answer, with gaps to fill in. It is never applied.
    ForShow,
}

impl Safety {
    pub fn safe_if(is_sure: bool) -> Self {
        if is_sure { Self::Safe } else { Self::Unsafe }
    }

    /// This, unless the edit leaves something to be done by hand.
    pub fn unless(self, is_incomplete: bool) -> Self {
        if is_incomplete { Self::ForShow } else { self }
    }
}

impl Hint {
    pub fn new(text: Words) -> Self {
        Self { text, fix: None }
    }

    /// Advice that is worded to lead into a fix, where there is no place for one.
    pub fn without_fix(text: Words) -> Self {
        let closed =
            |language| text.get(language).strip_suffix(':').map_or(text.get(language).into(), |it| format!("{it}."));
        Self::new(Words::new(closed(Language::English), closed(Language::Spanish)))
    }

    /// A hint with a fix of one edit, which is unsafe until [`Self::marked`] otherwise.
    pub fn mending(text: Words, place: Place, replacement: impl Into<String>) -> Self {
        Self::editing(text, vec![Edit::new(place, replacement)])
    }

    /// The same, with any number of edits.
    pub fn editing(text: Words, mut edits: Vec<Edit>) -> Self {
        edits.sort_by(|one, other| one.order().cmp(&other.order()));
        Self { text, fix: Some(Fix { edits, safety: Safety::Unsafe }) }
    }

    pub fn marked(self, safety: Safety) -> Self {
        Self { fix: self.fix.map(|fix| Fix { safety, ..fix }), ..self }
    }

    /// Its fix, unless that is only for show.
    pub fn applicable(&self) -> Option<&Fix> {
        self.fix.as_ref().filter(|fix| fix.safety != Safety::ForShow)
    }

    /// What a menu of fixes calls it. There, no mended line follows the colon, so the new text does.
    pub fn title(&self, language: Language) -> String {
        let text = self.text.get(language);
        let Some(lead) = text.strip_suffix(':') else { return text.to_owned() };
        match self.fix.as_ref().map(|fix| &fix.edits[..]) {
            Some([edit]) if !lead.contains(edit.text.trim()) && !edit.text.trim().contains('\n') => {
                format!("{text} `{}`", super::shortened(edit.text.trim(), TITLE_CODE_CHARACTERS))
            }
            _ => lead.to_owned(),
        }
    }
}

/// How much of an edit's text a title quotes.
const TITLE_CODE_CHARACTERS: usize = 60;

impl Fix {
    pub fn is_safe(&self) -> bool {
        self.safety == Safety::Safe
    }
}

impl Edit {
    pub fn new(place: Place, text: impl Into<String>) -> Self {
        Self { place, text: text.into() }
    }

    pub fn is_in(&self, source: &Arc<Source>) -> bool {
        Arc::ptr_eq(&self.place.source, source)
    }

    pub fn order(&self) -> (&str, Span) {
        (&self.place.source.path, self.place.span)
    }
}

/// A stretch of a source as it reads after some edits inside it, which come in order.
pub fn edited<'a>(source: &Source, stretch: Span, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let (mut text, mut done) = (String::new(), stretch.start);
    for edit in edits {
        text.extend([source.slice(Span::new(done, edit.place.span.start)), &edit.text]);
        done = edit.place.span.end;
    }
    text + source.slice(Span::new(done, stretch.end))
}
