//! Decides when a game on a board gets its frames, and which keys each takes. It is told the time, and reads no clock.

mod controls;
mod past;
#[cfg(test)]
mod tests;
mod travel;

use std::collections::VecDeque;
use std::time::Duration;

pub use controls::{Control, State};

use super::key_queue::Stroke;
use super::recording::FrameInput;
use super::{FRAME_MS, Game, Halt, Scene, waits_for_keys};
use crate::diagnostic::words;
use crate::engine::Session;
use crate::engine::changes::has_changed;
use crate::vm::World;
use past::{Past, Played, Span};
use travel::Move;

/// After a longer gap, as when the computer slept, the game goes on from where it was instead of racing to catch up.
const LONGEST_STEP_MS: u64 = 500;
/// With no timer or collision to watch, frames only end sayings and follow what is drawn from the clock.
const IDLE_FRAME_MS: u64 = 250;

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
    moves: VecDeque<Move>,
    past: Past,
    /// The frame of the past that the world has been taken back to.
    visited: Option<usize>,
    /// Whether the world is as a frame that didn't end has left it.
    was_cut_short: bool,
    /// The world as the last frame left it, while it matters whether an entry changes it.
    undisturbed: Option<World>,
}

impl Pacer {
    pub fn new(game: Game) -> Self {
        let state = State::Running;
        Self {
            game,
            state,
            is_watched: true,
            scene: None,
            told: None,
            clock: None,
            is_idle: false,
            moves: VecDeque::new(),
            past: Past::default(),
            visited: None,
            was_cut_short: false,
            undisturbed: None,
        }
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

    /// The times that the game can be taken to.
    pub fn past(&self) -> Option<Span> {
        self.past.span()
    }

    /// Whether a control may change the world, as neither a pause nor a key that nothing listens to does.
    pub fn is_play(&self, control: &Control) -> bool {
        let mut bindings = self.scene.iter().flat_map(|scene| &scene.keys);
        match control {
            _ if self.state == State::Debugging => false,
            Control::Tap(key) | Control::Hold(key) => !self.is_over() && bindings.any(|it| key.fires(&it.key)),
            Control::Step | Control::Back(_) | Control::GoTo(_) => true,
            Control::Release(_) | Control::ReleaseAll | Control::Pause | Control::Resume => false,
        }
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
            Control::Pause | Control::Resume if self.state == State::Debugging => {}
            Control::Pause => self.stand_still(State::Paused),
            Control::Resume => self.state = State::Running,
            Control::Step => self.ask_to_move(Move::Step),
            Control::Back(milliseconds) => self.ask_to_move(Move::Back(milliseconds)),
            Control::GoTo(time) => self.ask_to_move(Move::To(time)),
        }
    }

    /// How long until [`Self::advance`] has something to do, if it ever will.
    pub fn patience(&self, now: Duration) -> Option<Duration> {
        if !self.moves.is_empty() {
            return Some(Duration::ZERO);
        }
        let rest = match self.game.replay.as_ref().and_then(VecDeque::front) {
            Some(recorded) => recorded.ms.unwrap_or(0).into(),
            None if self.is_idle && self.game.keys.is_empty() => IDLE_FRAME_MS,
            None => FRAME_MS,
        };
        let due = self.clock.map_or(now, |clock| clock + Duration::from_millis(rest));
        self.is_live().then(|| due.saturating_sub(now))
    }

    /// Runs the frame that is due, if one is.
    pub fn advance(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        if let Some(wish) = self.moves.pop_front() {
            return self.travel(session, wish);
        }
        if self.patience(now) == Some(Duration::ZERO) { self.catch_up(session, now) } else { Ok(()) }
    }

    /// Runs the keys that were pressed before something that must come after them.
    pub fn finish_keys(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        while self.is_live() && !self.game.keys.is_empty() && !self.game.is_replaying() {
            self.catch_up(session, now)?;
        }
        Ok(())
    }

    /// Shows what something other than a frame has done to the world.
    pub fn look(&mut self, session: &mut Session) -> Result<(), Halt> {
        if session.machine().is_running() {
            return Ok(());
        }
        if self.state == State::Debugging {
            (self.state, self.was_cut_short) = (State::Running, false);
        }
        self.past.disturb();
        if let Some(undisturbed) = &self.undisturbed {
            if !has_changed(session, undisturbed) {
                return Ok(());
            }
            self.game.end_recording(words!("an entry changed the world", "una entrada cambió el mundo"));
        }
        self.leave_past();
        let recorded = self.game.replay.as_mut().and_then(|replay| replay.pop_front_if(|input| input.ms.is_none()));
        self.run(session, recorded.unwrap_or_default())
    }

    fn is_live(&self) -> bool {
        self.is_watched && self.state() == State::Running
    }

    fn stand_still(&mut self, state: State) {
        (self.state, self.clock, self.told) = (state, None, None);
    }

    fn press(&mut self, stroke: Stroke) {
        if self.state == State::Interrupted {
            self.state = State::Running;
        }
        if !self.is_over() && self.state != State::Debugging && !self.game.is_replaying() {
            self.game.keys.push(stroke);
        }
    }

    fn catch_up(&mut self, session: &mut Session, now: Duration) -> Result<(), Halt> {
        self.leave_past();
        if let Some(recorded) = self.game.next_recorded() {
            let due = self.clock.map_or(now, |clock| clock + Duration::from_millis(recorded.ms.unwrap_or(0).into()));
            self.clock = Some(due.max(now.saturating_sub(Duration::from_millis(LONGEST_STEP_MS))));
            return self.run_recorded(session, recorded);
        }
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

    /// Runs one new frame of a paused game.
    fn step(&mut self, session: &mut Session) -> Result<(), Halt> {
        if self.is_over() {
            return Ok(());
        }
        self.leave_past();
        self.told = None;
        match self.game.next_recorded() {
            Some(recorded) => self.run_recorded(session, recorded),
            None => self.run_frame(session, FRAME_MS, 1),
        }
    }

    fn run_frame(&mut self, session: &mut Session, elapsed_ms: u64, presses: u64) -> Result<(), Halt> {
        let keys = self.game.keys.take(presses, &self.game.guide);
        self.run(session, FrameInput { ms: Some(elapsed_ms as u16), keys, ..FrameInput::default() })
    }

    fn run_recorded(&mut self, session: &mut Session, input: FrameInput) -> Result<(), Halt> {
        self.run(session, FrameInput { unseen: false, ..input })?;
        if !self.game.is_replaying() {
            self.stand_still(State::Paused);
            self.game.notices.push(words!("The recording ends here.", "La grabación termina acá."));
        }
        Ok(())
    }

    fn run(&mut self, session: &mut Session, mut input: FrameInput) -> Result<(), Halt> {
        let world = self.past.copy(session);
        let frame = session.pausable(|session| self.game.run(session, &mut input));
        self.was_cut_short = frame.is_err();
        let Some(frame) = frame.transpose() else { return Ok(()) };
        if let Ok(scene) = &frame {
            self.past.push(Played { input, time: scene.time, held: self.game.keys.held.clone(), world });
        }
        self.show(session, frame)
    }

    fn show(&mut self, session: &mut Session, frame: Result<Scene, Halt>) -> Result<(), Halt> {
        self.undisturbed = None;
        let scene = match frame {
            Ok(scene) => scene,
            Err(halt) => {
                let is_breakpoint = matches!(&halt, Halt::Failure(failure) if failure.is_pause());
                self.stand_still(if is_breakpoint { State::Debugging } else { State::Interrupted });
                self.moves.clear();
                self.past.disturb();
                self.game.keys.drop_waiting();
                return if is_breakpoint { Ok(()) } else { Err(halt) };
            }
        };
        if !self.scene.as_ref().is_some_and(|shown| shown.looks_like(&scene)) {
            self.told = None;
        }
        self.clock = self.clock.filter(|_| scene.running);
        self.scene = Some(scene);
        self.is_idle = waits_for_keys(session);
        self.undisturbed = (self.visited.is_some() || self.game.recorder.is_some()).then(|| session.world().clone());
        Ok(())
    }
}
