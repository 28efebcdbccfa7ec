//! What the pages are shown. Only the latest of each thing is kept, so a slow page skips ahead and stalls nobody.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use tungstenite::Utf8Bytes;

use super::locked;

/// The lines of the console that a page gets when it opens, or when it has fallen behind.
pub const MAX_LINES: usize = 300;
/// A longer text is cut.
pub const MAX_LINE_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Board,
    Diagram,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Board,
    Objects,
    Sequence,
    Completions,
}

impl Page {
    fn topics(self) -> &'static [Topic] {
        match self {
            Self::Board => &[Topic::Board, Topic::Completions],
            Self::Diagram => &[Topic::Objects, Topic::Sequence, Topic::Completions],
        }
    }
}

/// What a piece of the console's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    Entry,
    Answer,
    Output,
    Warning,
    Failure,
}

#[derive(Serialize)]
struct Line {
    voice: Voice,
    text: String,
}

#[derive(Default)]
pub struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// By topic, each with a count of its editions.
    latest: [(u64, Utf8Bytes); 4],
    lines: VecDeque<Line>,
    lines_written: u64,
    /// By page.
    watchers: [usize; 2],
}

impl Feed {
    /// Sends `{ "type": topic, "content": content }` to the pages that show the topic.
    pub fn publish(&self, topic: Topic, content: impl Serialize) {
        let message = json!({ "type": topic, "content": content }).to_string().into();
        let latest = &mut locked(&self.state).latest[topic as usize];
        *latest = (latest.0 + 1, message);
        self.changed.notify_all();
    }

    pub fn write(&self, voice: Voice, text: &str) {
        let text = text.trim_end_matches(['\r', '\n']);
        let kept = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        let text = if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() };
        let mut state = locked(&self.state);
        if state.lines.len() == MAX_LINES {
            state.lines.pop_front();
        }
        state.lines.push_back(Line { voice, text });
        state.lines_written += 1;
        self.changed.notify_all();
    }

    pub fn is_watched(&self, page: Page) -> bool {
        locked(&self.state).watchers[page as usize] > 0
    }

    pub fn watch(&self, page: Page) -> Watcher<'_> {
        locked(&self.state).watchers[page as usize] += 1;
        Watcher { feed: self, page, editions: [0; 4], lines_seen: 0 }
    }

    /// Sets a flag that a watcher is waiting on.
    pub fn dismiss(&self, gone: &AtomicBool) {
        let _state = locked(&self.state);
        gone.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }
}

/// One open page, and how far it has been told.
pub struct Watcher<'a> {
    feed: &'a Feed,
    page: Page,
    editions: [u64; 4],
    lines_seen: u64,
}

impl Watcher<'_> {
    /// The messages that it hasn't had. It waits for one, until the time is up or it is `gone`.
    pub fn news(&mut self, patience: Duration, gone: &AtomicBool) -> Vec<Utf8Bytes> {
        let topics = self.page.topics().iter().map(|&topic| topic as usize);
        let is_quiet = |state: &mut State| {
            !gone.load(Ordering::Relaxed)
                && state.lines_written == self.lines_seen
                && topics.clone().all(|topic| state.latest[topic].0 == self.editions[topic])
        };
        let waited = self.feed.changed.wait_timeout_while(locked(&self.feed.state), patience, is_quiet);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let mut news = Vec::new();
        for topic in topics {
            let (edition, message) = &state.latest[topic];
            if std::mem::replace(&mut self.editions[topic], *edition) != *edition {
                news.push(message.clone());
            }
        }
        let unseen = state.lines_written - std::mem::replace(&mut self.lines_seen, state.lines_written);
        if unseen > 0 {
            let lines: Vec<&Line> =
                state.lines.iter().skip(state.lines.len().saturating_sub(unseen as usize)).collect();
            news.push(json!({ "type": "lines", "content": lines }).to_string().into());
        }
        news
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        locked(&self.feed.state).watchers[self.page as usize] -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn news(watcher: &mut Watcher) -> Vec<serde_json::Value> {
        let news = watcher.news(Duration::ZERO, &AtomicBool::new(false));
        news.iter().map(|message| serde_json::from_str(message).unwrap()).collect()
    }

    #[test]
    fn a_page_that_fell_behind_gets_only_the_latest() {
        let feed = Feed::default();
        let mut watcher = feed.watch(Page::Board);
        for frame in 0..=MAX_LINES {
            feed.publish(Topic::Board, frame);
            feed.publish(Topic::Objects, frame);
            feed.write(Voice::Output, &frame.to_string());
        }
        let [board, lines] = &news(&mut watcher)[..] else { panic!("two messages") };
        assert_eq!(*board, json!({ "type": "board", "content": MAX_LINES }));
        assert_eq!(
            (lines["content"].as_array().unwrap().len(), &lines["content"][0]["text"]),
            (MAX_LINES, &json!("1"))
        );
        assert!(news(&mut watcher).is_empty());
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let (feed, fits) = (Feed::default(), "a".repeat(MAX_LINE_BYTES));
        feed.write(Voice::Output, &fits);
        feed.write(Voice::Output, &format!("{}ñ", &fits[1..]));
        let lines = &news(&mut feed.watch(Page::Diagram))[0]["content"];
        assert_eq!((&lines[0]["text"], &lines[1]["text"]), (&json!(fits), &json!(format!("{}…", &fits[1..]))));
    }
}
