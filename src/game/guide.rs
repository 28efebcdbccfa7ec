//! A project's optional `board.json`: what its keys do, what to show beside its board, and how a terminal should show
//! its images.

use std::collections::HashMap;

use serde::Deserialize;

use super::Key;
use crate::diagnostic::{Language, Words, words};
use crate::source;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Guide {
    /// By the name that `image()` answers.
    pub images: HashMap<String, Look>,
    /// What each key does, by its browser code.
    pub keys: HashMap<String, String>,
    /// The codes of the keys that go on firing `onPressDo` while they are held.
    repeat: Vec<String>,
    pub(super) gauges: Vec<Gauge>,
    /// Sentences on how to play.
    pub(super) help: Vec<String>,
    /// For what the file leaves unsaid.
    #[serde(skip)]
    pub language: Language,
}

/// Something to ask, at every frame, of each visual that has an image.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Gauge {
    pub label: String,
    /// The image.
    pub of: String,
    /// It takes no arguments.
    pub message: String,
    /// Whether each answer is also drawn on the visual that gave it.
    #[serde(default)]
    pub on_board: bool,
}

/// How to show an image where it can't be drawn.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Look {
    pub glyph: Option<String>,
    /// Hexadecimal.
    pub color: Option<String>,
    /// For the legend, which leaves out an image that has none.
    pub name: Option<String>,
}

impl Guide {
    /// Its name, next to `package.json`.
    pub const FILE: &str = "board.json";

    pub fn repeats(&self, key: &Key) -> bool {
        self.repeat.iter().any(|code| code == key.code())
    }

    /// The one in a file, if there is one and it parses.
    pub fn read(file: Option<&[u8]>, language: Language, warn: impl FnOnce(Words)) -> Self {
        let parsed = file.map(|bytes| Self::parse(&source::decode(Self::FILE.to_owned(), bytes).text));
        Self { language, ..parsed.and_then(|it| it.map_err(warn).ok()).unwrap_or_default() }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Words> {
        serde_json::from_str(text).map_err(|error| {
            let (file, line, column) = (Self::FILE, error.line(), error.column());
            let example = r##"{"images": {"hero.png": {"glyph": "@", "color": "#ffd23f"}}, "keys": {"Space": "..."}}"##;
            words!(
                "{file}:{line}:{column}: this file is ignored, because it isn't JSON such as {example}",
                "{file}:{line}:{column}: este archivo se ignora porque no es un JSON como {example}"
            )
        })
    }
}
