//! What a page asks of a session, and the news that it is told. `transport.js` has their types in JavaScript.

use serde::{Deserialize, Serialize};

use crate::diagram::Hidden;
use crate::dialogue::{Gatherer, Tone};
use crate::game::{Control, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Board,
    Diagram,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    /// Lines as they were typed or pasted. [`Self::gathered`] makes a request of each whole entry.
    Entry {
        text: String,
    },
    /// The text up to the cursor.
    Complete {
        text: String,
    },
    Control {
        control: Control,
    },
    /// Short for a control that taps a key.
    Key {
        code: Key,
    },
    /// Short for the control that goes on with a paused game.
    Resume,
    /// Whoever carries the requests sees to it, since the session is busy by then.
    Stop,
    #[serde(untagged)]
    Arrange(super::Arrangement),
}

/// It travels as `{ "type": …, "content": … }`.
#[derive(Serialize)]
#[serde(tag = "type", content = "content", rename_all = "lowercase")]
pub enum News {
    /// More of the console's text.
    Lines(Vec<Line>),
    /// The end of what was typed, handed back so that it can be finished.
    Unfinished(String),
    Completions {
        text: String,
        kept: String,
        candidates: Vec<String>,
    },
    Board(serde_json::Value),
    /// The object diagram. The counts tell a page that an entry has changed it, or that it was laid out afresh.
    Objects {
        svg: String,
        hidden: Hidden,
        entries: u32,
        layouts: u32,
    },
    /// The last trace, as SVG.
    Sequence(Option<String>),
}

#[derive(Clone, Serialize)]
pub struct Line {
    voice: Tone,
    text: String,
}

impl Request {
    /// The requests to take in its stead, and what to tell the page that made it.
    pub fn gathered(self) -> (Vec<Self>, Option<News>) {
        let Self::Entry { text } = self else { return (vec![self], None) };
        let mut gatherer = Gatherer::default();
        let whole = gatherer.push(&text).into_iter().map(|text| Self::Entry { text }).collect();
        (whole, gatherer.unfinished().strip_suffix('\n').map(|rest| News::Unfinished(rest.to_owned())))
    }
}

impl News {
    /// A longer text is cut.
    pub const MAX_LINE_BYTES: usize = 16 << 10;

    pub fn line(tone: Tone, text: &str) -> Self {
        let text = text.trim_end_matches(['\r', '\n']);
        let kept = &text[..text.floor_char_boundary(Self::MAX_LINE_BYTES)];
        let text = if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() };
        Self::Lines(vec![Line { voice: tone, text }])
    }

    /// The one page that shows it, unless both do.
    pub fn page(&self) -> Option<Page> {
        match self {
            Self::Board(_) => Some(Page::Board),
            Self::Objects { .. } | Self::Sequence(_) => Some(Page::Diagram),
            Self::Lines(_) | Self::Unfinished(_) | Self::Completions { .. } => None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let text = |text: &str| serde_json::json!(News::line(Tone::Output, text))["content"][0]["text"].clone();
        let fits = "a".repeat(News::MAX_LINE_BYTES);
        assert_eq!(text(&fits), fits);
        assert_eq!(text(&format!("{}ñ", &fits[1..])), format!("{}…", &fits[1..]));
    }
}
