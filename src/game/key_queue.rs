//! What the player has done with the keys, until a frame hears it, and which of them are down.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Guide, Key};

/// More than this can only pile up behind a game that is paused.
const MAX_WAITING: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    /// A press and its release, in one frame.
    Tap(Key),
    /// A press. For a key that is down already, it is the keyboard repeating.
    Hold(Key),
    Release(Key),
    ReleaseAll,
}

/// One of `io`'s events, with the code that it goes by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum KeyEvent {
    Press(String),
    Release(String),
}

#[derive(Default)]
pub(super) struct KeyQueue {
    waiting: VecDeque<Stroke>,
    /// As far as the game has heard.
    pub held: Vec<Key>,
    /// Whether a key goes only by its own code, and not also by the one that `keyboard` has for it.
    pub is_literal: bool,
}

impl KeyQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_press(&self) -> bool {
        self.waiting.iter().any(|stroke| matches!(stroke, Stroke::Tap(_) | Stroke::Hold(_)))
    }

    pub fn push(&mut self, stroke: Stroke) {
        if self.waiting.len() == MAX_WAITING {
            self.drop_waiting();
        }
        self.waiting.push_back(stroke);
    }

    /// Forgets what the game hasn't heard, and leaves no key down.
    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
        if !self.held.is_empty() {
            self.waiting.push_back(Stroke::ReleaseAll);
        }
    }

    /// The events of a frame that takes so many presses, with the releases before and after them.
    pub fn take(&mut self, mut presses: u64, guide: &Guide) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        let is_release = |stroke: &Stroke| matches!(stroke, Stroke::Release(_) | Stroke::ReleaseAll);
        while let Some(stroke) = self.waiting.pop_front_if(|stroke| presses > 0 || is_release(stroke)) {
            match stroke {
                Stroke::Hold(key) if self.held.contains(&key) && !guide.repeats(&key) => {}
                Stroke::Hold(key) => {
                    self.press(key, &mut events);
                    presses -= 1;
                }
                Stroke::Tap(key) => {
                    self.release(&key, &mut events);
                    self.press(key.clone(), &mut events);
                    self.release(&key, &mut events);
                    presses -= 1;
                }
                Stroke::Release(key) => self.release(&key, &mut events),
                Stroke::ReleaseAll => self.held.clone().iter().for_each(|key| self.release(key, &mut events)),
            }
        }
        events
    }

    fn press(&mut self, key: Key, events: &mut Vec<KeyEvent>) {
        events.extend(self.codes(&key).map(KeyEvent::Press));
        if !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    fn release(&mut self, key: &Key, events: &mut Vec<KeyEvent>) {
        if let Some(index) = self.held.iter().position(|held| held == key) {
            self.held.remove(index);
            events.extend(self.codes(key).map(KeyEvent::Release));
        }
    }

    fn codes(&self, key: &Key) -> impl Iterator<Item = String> {
        let alias = key.alias().filter(|_| !self.is_literal);
        [key.code().to_owned()].into_iter().chain(alias).chain([Key::ANY.to_owned()])
    }
}
