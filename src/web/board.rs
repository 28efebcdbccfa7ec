//! Steps the game that the board's page shows, and publishes each scene that looks different.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use super::feed::{Feed, Page, Topic};
use crate::assets::Assets;
use crate::engine::Session;
use crate::game::{FRAME_MS, Game, Halt, Key, Scene};

const FRAME: Duration = Duration::from_millis(FRAME_MS);
/// After a longer gap, as when the computer slept, the game goes on from where it was instead of racing to catch up.
const LONGEST_STEP_MS: u64 = 500;
/// Keys that wait for a frame. A quarter of a second's worth is as far behind as a game may fall.
const MAX_WAITING_KEYS: usize = 15;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Running,
    /// A frame was cut short, and the next one would likely be too.
    Paused,
    Stopped,
}

pub struct Board {
    pub game: Game,
    pub assets: Arc<Assets>,
    feed: Arc<Feed>,
    /// Tells a page that its pictures and sounds may be another game's.
    opening: String,
    shown: Option<(State, Scene)>,
    is_paused: bool,
    keys: VecDeque<Key>,
    /// The instant that the game's clock has reached, unless it is standing still.
    clock: Option<Instant>,
    rest: Duration,
}

impl Board {
    pub fn new(game: Game, assets: Arc<Assets>, feed: Arc<Feed>) -> Self {
        let (opening, keys) = (format!("{:x}", fastrand::u64(..)), VecDeque::new());
        Self { game, assets, feed, opening, shown: None, is_paused: false, keys, clock: None, rest: Duration::ZERO }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.shown, Some((State::Stopped, _)))
    }

    /// Time passes only while a page is watching, so nobody loses before the browser has opened.
    fn is_live(&self) -> bool {
        !self.is_paused && !self.is_over() && self.feed.is_watched(Page::Board)
    }

    /// How long until a frame is due, if one ever is.
    pub fn patience(&self) -> Option<Duration> {
        let rest = if self.keys.is_empty() { self.rest } else { FRAME };
        self.is_live().then(|| self.clock.map_or(Duration::ZERO, |clock| rest.saturating_sub(clock.elapsed())))
    }

    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    pub fn press(&mut self, key: Key) {
        self.resume();
        if self.is_live() {
            self.keys.push_back(key);
        }
    }

    pub fn is_frame_due(&mut self) -> bool {
        let patience = self.patience();
        self.clock = self.clock.filter(|_| patience.is_some());
        patience == Some(Duration::ZERO)
    }

    /// Runs the keys that were pressed before something that must come after them.
    pub fn finish_keys(&mut self, session: &mut Session) -> Result<(), Halt> {
        while self.is_live() && !self.keys.is_empty() {
            self.step(session)?;
        }
        Ok(())
    }

    /// Shows what something other than a frame has done to the world.
    pub fn look(&mut self, session: &mut Session) -> Result<(), Halt> {
        let frame = self.game.scene(session);
        self.show(session, frame)
    }

    pub fn step(&mut self, session: &mut Session) -> Result<(), Halt> {
        let clock = self.clock.get_or_insert_with(Instant::now);
        let passed = clock.elapsed().as_millis() as u64;
        *clock += Duration::from_millis(passed);
        let mut passed = passed.min(LONGEST_STEP_MS);
        // An idle game's clock lags, and a key's handler may count from it.
        if self.rest > FRAME && !self.keys.is_empty() {
            let frame = self.game.step(session, std::mem::take(&mut passed));
            self.show(session, frame)?;
        }
        // Each key has a frame to itself, so that no collision is skipped, unless the game is falling behind.
        let count = ((passed / FRAME_MS).max(1) as usize).max(self.keys.len().saturating_sub(MAX_WAITING_KEYS));
        self.keys.drain(..self.keys.len().min(count)).for_each(|key| self.game.press(key));
        let frame = self.game.step(session, passed);
        self.show(session, frame)
    }

    fn show(&mut self, session: &mut Session, frame: Result<Scene, Halt>) -> Result<(), Halt> {
        let scene = match frame {
            Ok(scene) => scene,
            Err(halt) => {
                (self.is_paused, self.clock) = (true, None);
                self.keys.clear();
                let scene = self.shown.take().map(|(_, scene)| scene);
                self.publish(State::Paused, scene);
                return Err(halt);
            }
        };
        let state = match scene.running {
            false => State::Stopped,
            true if self.is_paused => State::Paused,
            true => State::Running,
        };
        if !self.shown.as_ref().is_some_and(|shown| shown.0 == state && shown.1.looks_like(&scene)) {
            self.assets.check(&scene);
            self.publish(state, Some(scene));
        }
        self.rest = Duration::from_millis(self.game.rest(session));
        Ok(())
    }

    fn publish(&mut self, state: State, scene: Option<Scene>) {
        self.feed.publish(Topic::Board, json!({ "state": state, "opening": self.opening, "scene": scene }));
        self.shown = scene.map(|scene| (state, scene));
    }
}
