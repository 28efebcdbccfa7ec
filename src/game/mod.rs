//! Steps a game a frame at a time, and tells what its board shows. The rules are in the library's `frames` object.

mod frames;
mod gauges;
mod guide;
mod key;
mod key_queue;
mod legend;
mod pacer;
mod playlist;
mod recording;
mod rows;
mod scene;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

pub use frames::Tracer;
pub use guide::Guide;
pub use key::Key;
pub use pacer::{Control, Pacer, State};
pub use playlist::Playlist;
pub use recording::{Recorder, Recording};
pub use scene::{Binding, Color, Reading, Scene, Sound, SoundState, Visual};

use crate::diagnostic::Words;
use crate::engine::{Failure, Session};
use crate::vm::Value;
use key_queue::{KeyEvent, KeyQueue};
use legend::Legend;
use recording::FrameInput;

/// A sixtieth of a second.
pub const FRAME_MS: u64 = 17;
/// Past this many different failures, more would tell nothing new.
const MAX_FAILURES: usize = 100;

/// A game being played. Its state is all in the world, so other code may run between its frames.
#[derive(Default)]
pub struct Game {
    guide: Guide,
    keys: KeyQueue,
    legend: Legend,
    failures: Vec<Failure>,
    /// The class and the place of each failure so far.
    seen: HashSet<String>,
    notices: Vec<Words>,
    /// Whether the last frame left it running.
    goes_on: bool,
    tracer: Option<Tracer>,
    recorder: Option<Recorder>,
    /// The frames of a recording that are still to come.
    replay: Option<VecDeque<FrameInput>>,
}

/// Why a frame didn't end. The game may be stepped again.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "one is made for a whole frame, and seldom")]
pub enum Halt {
    /// Ctrl-C, or the memory ran out.
    Failure(Failure),
    Refused(Words),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

/// Whether the program has said `game.start()`, and so waits for a board.
pub fn is_started(session: &mut Session) -> bool {
    ask(session, "isRunning", None).is_ok_and(|answer| answer == Value::TRUE)
}

/// Whether nothing would happen until a key is pressed.
fn waits_for_keys(session: &mut Session) -> bool {
    ask(session, "waitsForKeys", None).is_ok_and(|answer| answer == Value::TRUE)
}

impl Game {
    /// The world's game, whether it is running or not.
    pub fn as_it_stands(guide: Guide) -> Self {
        Self { guide, goes_on: true, ..Self::default() }
    }

    /// Starts the world's game, unless it is running.
    pub fn open(session: &mut Session, guide: Guide) -> Result<Self, Halt> {
        let mut game = Self::as_it_stands(guide);
        let size = ask(session, "size", None)?;
        if let Err(refusal) = rows::size(session.heap(), size) {
            game.close(session);
            return Err(Halt::Refused(refusal));
        }
        ask(session, "open", None)?;
        Ok(game)
    }

    /// Leaves the world as it stands, but for `game.running()`, so that the game can be started again.
    pub fn close(&mut self, session: &mut Session) {
        // The game hears these when it is opened again, and doesn't go on as if the keys were down.
        self.keys.drop_waiting();
        let _ = queue(session, &self.keys.take(0, &self.guide));
        // A Ctrl-C that came late could stop the first try, and nothing else can.
        let _ = ask(session, "close", None).or_else(|_| ask(session, "close", None));
    }

    pub fn guide(&self) -> &Guide {
        &self.guide
    }

    /// Asks each visual how it looks now.
    pub fn scene(&mut self, session: &mut Session) -> Result<Scene, Halt> {
        let answer = ask(session, "scene", None)?;
        let scene = rows::scene(session.lens(), answer, &self.guide, &mut self.legend);
        self.keep_failures(session.take_warnings());
        let mut scene = scene.map_err(Halt::Refused)?;
        let mut failures = Vec::new();
        for gauge in &self.guide.gauges {
            match gauges::read(session, gauge, &self.guide, &mut scene) {
                Err(failure) if failure.is_exception() => failures.push(failure),
                other => other?,
            }
        }
        self.keep_failures(failures);
        Ok(scene)
    }

    /// The exceptions that the game has survived since this was last asked. Each comes once, however often it recurs.
    pub fn take_failures(&mut self) -> Vec<Failure> {
        std::mem::take(&mut self.failures)
    }

    /// What the tool has had to do to the game since this was last asked.
    pub fn take_notices(&mut self) -> Vec<Words> {
        std::mem::take(&mut self.notices)
    }

    fn keep_failures(&mut self, failures: Vec<Failure>) {
        for failure in failures {
            // Messages often tell of a position or a count, so one mistake is known by where it is.
            let whereabouts = match failure.frames.first() {
                Some(frame) => format!("{} {:?}", frame.description, frame.place.span),
                None => format!("{:?}", failure.message),
            };
            if self.seen.len() < MAX_FAILURES && self.seen.insert(format!("{} {whereabouts}", failure.class)) {
                self.failures.push(failure);
            }
        }
    }
}

fn queue(session: &mut Session, events: &[KeyEvent]) -> Result<(), Failure> {
    for event in events {
        let (message, code) = match event {
            KeyEvent::Press(code) => ("press", code),
            KeyEvent::Release(code) => ("release", code),
        };
        let frames = session.library_object("frames")?;
        let code = session.heap_mut().new_string(code);
        session.send(frames, message, &[code])?;
    }
    Ok(())
}

fn ask(session: &mut Session, message: &str, number: Option<u64>) -> Result<Value, Failure> {
    let frames = session.library_object("frames")?;
    session.send(frames, message, number.map(|number| Value::number(number as f64)).as_slice())
}
