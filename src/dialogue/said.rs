//! An answer's text, with what each part of it is, so that no front end has to guess that from its words.

use std::ops::{Add, Deref};

use serde::Serialize;

/// What a piece of a console's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Entry,
    Answer,
    /// What a program printed, or a note on what a command did.
    Output,
    /// A table or a tree, which wrapping would spoil.
    Listing,
    Warning,
    Failure,
}

/// It reads as its whole text.
#[derive(Debug, Default)]
pub struct Said {
    text: String,
    /// Each part, and its length in bytes.
    parts: Vec<(Tone, usize)>,
}

impl Said {
    pub fn new(tone: Tone, text: String) -> Self {
        Self { parts: vec![(tone, text.len())], text }
    }

    /// Those that aren't blank.
    pub fn parts(&self) -> impl Iterator<Item = (Tone, &str)> {
        let mut rest = self.text.as_str();
        let parts = self.parts.iter().map(move |&(tone, length)| {
            let (part, after) = rest.split_at(length);
            rest = after;
            (tone, part)
        });
        parts.filter(|(_, part)| !part.trim().is_empty())
    }

    /// Makes the last part longer.
    pub fn with_detail(mut self, detail: &str) -> Self {
        self.text += detail;
        match self.parts.last_mut() {
            Some((_, length)) => *length += detail.len(),
            None => self.parts.push((Tone::Output, detail.len())),
        }
        self
    }
}

impl Add for Said {
    type Output = Self;

    fn add(mut self, next: Self) -> Self {
        self.text.push_str(&next.text);
        self.parts.extend(next.parts);
        self
    }
}

impl Deref for Said {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
