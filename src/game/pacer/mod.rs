//! Decides when a game on a board gets its frames, and which keys each takes. It is told the time, and reads no clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::key_queue::Stroke;
use super::{FRAME_MS, Game, Halt, Key, Scene};
use crate::engine::Session;

/// After a longer gap, as when the computer slept, the game goes on from where it was instead of racing to catch up.
const LONGEST_STEP_MS: u64 = 500;
/// With no timer or collision to watch, frames only end sayings and follow what is drawn from the clock.
const IDLE_FRAME_MS: u64 = 250;

/// What a player does on a board. A page writes it as `{"hold": "KeyA"}` or `"pause"`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    /// Presses a key and releases it, in one frame.
    Tap(Key),
    /// Presses a key. For one that is down already, it is the keyboard repeating.
    Hold(Key),
    Release(Key),
    ReleaseAll,
    Pause,
    Resume,
    /// Pauses, and runs one frame.
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Running,
    /// The player asked for it. Keys wait for the next frame.
    Paused,
    /// A frame was cut short. Any key goes on.
    #[serde(rename = "paused")]
    Interrupted,
    Stopped,
}

/// A game on a board. Every `now` is the time since one same moment.
pub struct Pacer {
    game: Game,
    /// Never `Stopped`, which is for the scene to say.
    state: State,
    is_watched: bool,
    scene: Option<Scene>,
    /// The state that the board was last told of, unless the scene has changed since.
    told: Option<State>,
    /// The moment that the game's clock has reached, unless it is standing still.
    clock: Option<Duration>,
    is_idle: bool,
    /// The single frames that have been asked for.
    steps: u32,
}

impl Pacer {
    pub fn new(game: Game) -> Self {
        let state = State::Running;
        Self { game, state, is_watched: true, scene: None, told: None, clock: None, is_idle: false, steps: 0 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The last frame that could be drawn.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    pub fn state(&self) -> State {
        if self.is_over() { State::Stopped } else { self.state }
    }

    pub fn is_over(&self) -> bool {
        self.scene.as_ref().is_some_and(|scene| !scene.running)
    }

    /// Whether there is anything new to show since this was last asked.
    pub fn take_change(&mut self) -> bool {
        let state = self.state();
        self.told.replace(state) != Some(state)
    }

    /// Time passes only while someone can see the board, so nobody loses before the browser has opened.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
        if !is_watched {
            self.clock = None;
            self.game.keys.drop_waiting();
        }
    }

    /// It runs no code: that is left for [`Self::advance`].
    pub fn control(&mut self, control: Control) {
        match control {
            Control::Tap(key) => self.press(Stroke::Tap(key)),
            Control::Hold(key) => self.press(Stroke::Hold(key)),
            Control::Release(key) => self.game.keys.push(Stroke::Release(key)),
            Control::ReleaseAll => self.game.keys.push(Stroke::ReleaseAll),
            Control::Pause => self.stand_still(State::Paused),
            Control::Resume => self.state = State::Running,
            Control::Step => {
                self.stand_still(State::Paused);
                self.steps += 1;
            }
        }
    }

    /// How long until [`Self::advance`] has something to do, if it ever will.
    pub fn patience(&self, now: Duration) -> Option<Duration> {
        if self.steps > 0 {
            return Some(Duration::ZERO);
        }
        let rest = if self.is_idle && self.game.keys.is_empty() { IDLE_FRAME_MS } else { FRAME_MS };
        let due = self.clock.map_or(now, |clock| clock + Duration::from_millis(rest));
        self.is_live().then(|| due.saturating_sub(now))
    }

    /// Runs the frame that is due, if one is.
    pub fn advance(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        if self.steps > 0 {
            self.steps -= 1;
            return self.run_frame(session, FRAME_MS, 1);
        }
        if self.patience(now) == Some(Duration::ZERO) { self.catch_up(session, now) } else { Ok(()) }
    }

    /// Runs the keys that were pressed before something that must come after them.
    pub fn finish_keys(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        while self.is_live() && !self.game.keys.is_empty() {
            self.catch_up(session, now)?;
        }
        Ok(())
    }

    /// Shows what something other than a frame has done to the world.
    pub fn look(&mut self, session: &mut Session) -> Result<(), Halt> {
        let frame = self.game.scene(session);
        self.show(session, frame)
    }

    fn is_live(&self) -> bool {
        self.is_watched && self.state() == State::Running
    }

    fn stand_still(&mut self, state: State) {
        (self.state, self.clock) = (state, None);
    }

    fn press(&mut self, stroke: Stroke) {
        if self.state == State::Interrupted {
            self.state = State::Running;
        }
        if !self.is_over() {
            self.game.keys.push(stroke);
        }
    }

    fn catch_up(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        let clock = self.clock.get_or_insert(now);
        let passed = now.saturating_sub(*clock).as_millis() as u64;
        *clock += Duration::from_millis(passed);
        // An idle game's clock lags, and a key's handler may count from it.
        if self.is_idle && passed > FRAME_MS && !self.game.keys.is_empty() {
            self.run_frame(session, passed.min(LONGEST_STEP_MS), 0)?;
            return self.run_frame(session, 0, 1);
        }
        // Each key has a frame to itself, so that no collision is skipped. A late frame takes the keys of those that
        // it stands for, or they would pile up behind it.
        self.run_frame(session, passed.min(LONGEST_STEP_MS), (passed / FRAME_MS).max(1))
    }

    fn run_frame(&mut self, session: &mut Session, elapsed_ms: u64, presses: u64) -> Result<(), Halt> {
        let events = self.game.keys.take(presses, &self.game.guide);
        let advanced = self.game.advance(session, elapsed_ms, &events);
        let frame = advanced.map_err(Halt::from).and_then(|_| self.game.scene(session));
        self.show(session, frame)
    }

    fn show(&mut self, session: &mut Session, frame: Result<Scene, Halt>) -> Result<(), Halt> {
        let scene = frame.inspect_err(|_| {
            self.stand_still(State::Interrupted);
            self.steps = 0;
            self.game.keys.drop_waiting();
        })?;
        if !self.scene.as_ref().is_some_and(|shown| shown.looks_like(&scene)) {
            self.told = None;
        }
        self.clock = self.clock.filter(|_| scene.running);
        self.scene = Some(scene);
        self.is_idle = self.game.waits_for_keys(session);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
