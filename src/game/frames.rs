//! Runs one frame from what it is given, be it a new one, a recorded one or one of the past.

use std::collections::VecDeque;

use super::key_queue::KeyEvent;
use super::recording::FrameInput;
use super::{Game, Halt, Recorder, Recording, Scene, ask, queue};
use crate::diagnostic::{Words, words};
use crate::engine::trace::{self, StepKind, Trace};
use crate::engine::{Failure, Session, Tape};
use crate::vm::Value;

/// It is shown the messages of each frame.
pub type Tracer = Box<dyn FnMut(&Trace)>;

impl Game {
    pub fn trace(&mut self, tracer: Tracer) {
        self.tracer = Some(tracer);
    }

    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
    }

    /// Its frames come before any that the player's keys make.
    pub fn replay(&mut self, recording: Recording) {
        self.replay = Some(recording.frames.into());
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| !replay.is_empty())
    }

    /// Once there is none, the game is the player's.
    pub(super) fn next_recorded(&mut self) -> Option<FrameInput> {
        self.replay.take_if(|replay| replay.is_empty());
        self.replay.as_mut().and_then(VecDeque::pop_front)
    }

    pub(super) fn end_recording(&mut self, why: Words) {
        let (english, spanish) = why.both();
        let notice = words!("--record stops here, since {english}.", "--record termina acá, porque {spanish}.");
        self.notices.extend(self.recorder.take().map(|_| notice));
    }

    /// Runs a frame, and adds to its input all that it reads from outside.
    pub(super) fn run(&mut self, session: &mut Session, input: &mut FrameInput) -> Result<Option<Scene>, Halt> {
        let mut tape = Tape::playing(std::mem::take(&mut input.readings));
        let frame = session.with_tape(&mut tape, |session| self.perform(session, input));
        input.readings = tape.into_readings();
        if self.recorder.as_mut().is_some_and(|recorder| !recorder.push(input.clone())) {
            self.end_recording(words!("the recording is full", "la grabación está llena"));
        } else if frame.is_err() {
            self.end_recording(words!("a frame was cut short", "un cuadro quedó a medias"));
        }
        frame
    }

    /// Runs a frame that has been run before, and shows nothing of it twice.
    pub(super) fn repeat(&mut self, session: &mut Session, input: &FrameInput) -> Result<Option<Scene>, Halt> {
        let (mut tape, tracer) = (Tape::playing(input.readings.clone()), self.tracer.take());
        tape.is_muted = true;
        let frame = session.with_tape(&mut tape, |session| self.perform(session, input));
        self.tracer = tracer;
        frame
    }

    fn perform(&mut self, session: &mut Session, input: &FrameInput) -> Result<Option<Scene>, Halt> {
        input.ms.map_or(Ok(()), |elapsed_ms| self.advance(session, elapsed_ms, &input.keys))?;
        (!input.unseen).then(|| self.scene(session)).transpose()
    }

    /// Runs a frame so many milliseconds after the last one.
    fn advance(&mut self, session: &mut Session, elapsed_ms: u16, events: &[KeyEvent]) -> Result<(), Failure> {
        queue(session, events)?;
        let step = |session: &mut Session| ask(session, "step", Some(elapsed_ms.into()));
        let stepped = match &mut self.tracer {
            None => step(session),
            Some(tracer) => {
                let (stepped, trace) = trace::record(session, step);
                tracer(&without_collision_checks(trace));
                stepped
            }
        };
        self.keep_failures(session.take_warnings());
        if stepped.as_ref().is_err_and(|failure| !failure.is_pause()) {
            self.turn_off_unfinished(session);
        }
        self.goes_on = stepped? == Value::TRUE;
        Ok(())
    }

    /// A timer or a collision handler that had to be stopped would start again at once, and the game never go on.
    fn turn_off_unfinished(&mut self, session: &mut Session) {
        let Ok(name) = ask(session, "turnOffUnfinished", None) else { return };
        self.notices.extend(match session.heap().text(name) {
            _ if name == Value::NULL => None,
            Some(name) => Some(words!(
                "The timer \"{name}\" didn't finish, so it is turned off. The rest of the game can go on.",
                "El temporizador \"{name}\" no terminaba, así que quedó apagado. El resto del juego puede seguir."
            )),
            None => Some(words!(
                "The block that didn't finish is turned off. The rest of the game can go on.",
                "El bloque que no terminaba quedó apagado. El resto del juego puede seguir."
            )),
        });
    }
}

/// Looking for collisions asks visuals where they are at every frame, which would bury what the handlers do.
fn without_collision_checks(mut trace: Trace) -> Trace {
    let mut is_check = false;
    trace.steps.retain(|step| {
        if step.depth == 0 {
            is_check = match &step.kind {
                StepKind::Message { selector, arguments, .. } => {
                    arguments.is_empty() && matches!(selector.as_str(), "position" | "x" | "y")
                }
                StepKind::Omitted(_) => is_check,
                StepKind::Field { .. } => false,
            };
        }
        !is_check
    });
    trace
}
