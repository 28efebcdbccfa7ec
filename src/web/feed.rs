//! What the pages are shown. Only the latest of each thing is kept, so a slow page skips ahead and stalls nobody.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use tungstenite::Utf8Bytes;

use super::locked;
use crate::dialogue::{Tone, append_keeping_end};
use crate::pages::{Line, News, Page};

/// The lines of the console that a page gets when it opens, or when it has fallen behind.
const MAX_LINES: usize = 300;

#[derive(Default)]
pub struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// How many things have been published. Each is kept with its number.
    count: u64,
    latest: Vec<(u64, Latest)>,
    lines: VecDeque<(u64, Line)>,
    /// What a program has printed that is not a line yet.
    printed: String,
    /// By page.
    watchers: [usize; 2],
}

/// The last news of its kind.
struct Latest {
    kind: Discriminant<News>,
    page: Option<Page>,
    message: Utf8Bytes,
}

impl State {
    fn add(&mut self, news: News) {
        self.count += 1;
        let number = self.count;
        if let News::Lines(lines) = news {
            self.lines.extend(lines.into_iter().map(|line| (number, line)));
            self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
        } else {
            let latest = Latest { kind: discriminant(&news), page: news.page(), message: news.to_json().into() };
            self.latest.retain(|(_, earlier)| earlier.kind != latest.kind);
            self.latest.push((number, latest));
        }
    }

    /// Makes a line of what has been printed. Answers whether there was anything.
    fn flush(&mut self) -> bool {
        let printed = std::mem::take(&mut self.printed);
        (!printed.is_empty()).then(|| self.add(News::line(Tone::Output, &printed))).is_some()
    }
}

impl Feed {
    pub fn publish(&self, news: News) {
        let mut state = locked(&self.state);
        state.flush();
        state.add(news);
        self.changed.notify_all();
    }

    /// Keeps the end of what a program prints. It wakes nobody, so a flood reaches a page only as often as that looks.
    pub fn print(&self, text: &str) {
        append_keeping_end(&mut locked(&self.state).printed, text, News::MAX_LINE_BYTES, "…");
    }

    pub fn flush(&self) {
        if locked(&self.state).flush() {
            self.changed.notify_all();
        }
    }

    pub fn is_watched(&self, page: Page) -> bool {
        locked(&self.state).watchers[page as usize] > 0
    }

    pub fn watch(&self, page: Page) -> Watcher<'_> {
        locked(&self.state).watchers[page as usize] += 1;
        Watcher { feed: self, page, seen: 0 }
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
    seen: u64,
}

impl Watcher<'_> {
    /// The messages that it hasn't had. It waits for one, until the time is up or it is `gone`.
    pub fn news(&mut self, patience: Duration, gone: &AtomicBool) -> Vec<Utf8Bytes> {
        let is_quiet = |state: &mut State| !gone.load(Ordering::Relaxed) && state.count == self.seen;
        let waited = self.feed.changed.wait_timeout_while(locked(&self.feed.state), patience, is_quiet);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.flush();
        let seen = std::mem::replace(&mut self.seen, state.count);
        let is_due = |(number, it): &&(u64, Latest)| *number > seen && it.page.is_none_or(|page| page == self.page);
        let mut news: Vec<Utf8Bytes> = state.latest.iter().filter(is_due).map(|(_, it)| it.message.clone()).collect();
        let lines: Vec<Line> = state.lines.iter().filter(|it| it.0 > seen).map(|it| it.1.clone()).collect();
        if !lines.is_empty() {
            news.push(News::Lines(lines).to_json().into());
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
    use serde_json::json;

    use super::*;

    fn news(watcher: &mut Watcher) -> Vec<serde_json::Value> {
        let news = watcher.news(Duration::ZERO, &AtomicBool::new(false));
        news.iter().map(|message| serde_json::from_str(message).unwrap()).collect()
    }

    #[test]
    fn a_flood_of_output_keeps_its_end_and_comes_before_the_answer() {
        let feed = Feed::default();
        (0..News::MAX_LINE_BYTES).for_each(|count| feed.print(&format!("ñ{count}\n")));
        feed.publish(News::line(Tone::Answer, "✓"));
        let lines = &news(&mut feed.watch(Page::Diagram))[0]["content"];
        let printed = lines[0]["text"].as_str().unwrap();
        assert!(printed.starts_with('…') && printed.ends_with(&format!("\nñ{}", News::MAX_LINE_BYTES - 1)));
        assert_eq!(lines[1]["text"], "✓");
    }

    #[test]
    fn a_page_that_fell_behind_gets_only_the_latest() {
        let feed = Feed::default();
        let mut watcher = feed.watch(Page::Board);
        for frame in 0..=MAX_LINES {
            feed.publish(News::Board(frame.into()));
            feed.publish(News::Sequence(Some(frame.to_string())));
            feed.publish(News::line(Tone::Output, &frame.to_string()));
        }
        let [board, lines] = &news(&mut watcher)[..] else { panic!("two messages") };
        assert_eq!(*board, json!({ "type": "board", "content": MAX_LINES }));
        assert_eq!(
            (lines["content"].as_array().unwrap().len(), &lines["content"][0]["text"]),
            (MAX_LINES, &json!("1"))
        );
        assert!(news(&mut watcher).is_empty());
    }
}
