//! All that came into a game from outside, frame by frame, as a file from which it can be played again.

use serde::{Deserialize, Serialize};

use super::key_queue::KeyEvent;
use crate::diagnostic::{Words, words};
use crate::engine::Reading;

const FORMAT: &str = "wlk-recording";
const VERSION: u32 = 1;
/// Frames and readings together: some hours of play.
const MAX_ITEMS: usize = 1_000_000;
/// A recording is saved this often as it grows, since a game is often ended by closing its terminal.
const FRAMES_BETWEEN_SAVES: usize = 300;

/// What one frame was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FrameInput {
    /// The milliseconds since the last frame. Without them the visuals were only asked how they look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<KeyEvent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
    /// Nobody asked the visuals how they looked after it, as without a screen. Asking may draw on chance.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    format: String,
    version: u32,
    /// What the program read before its board opened.
    pub start: Vec<Reading>,
    pub(super) frames: Vec<FrameInput>,
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

impl Recording {
    /// No recording that was made here is larger.
    pub const MAX_FILE_BYTES: u64 = 128 << 20;

    pub fn new(start: Vec<Reading>) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, start, frames: Vec::new() }
    }

    /// Whether a text is one, of whatever version.
    pub fn is_one(text: &str) -> bool {
        version_of(text).is_some()
    }

    /// Says what is wrong with a text that isn't one, in words that follow its file's name.
    pub fn parse(text: &str) -> Result<Self, Words> {
        match version_of(text) {
            Some(VERSION) => serde_json::from_str(text).map_err(|error| {
                let (line, column) = (error.line(), error.column());
                words!("is damaged at line {line}, column {column}", "está dañado en la línea {line}, columna {column}")
            }),
            Some(version) => Err(words!(
                "is a recording of version {version}, and this wlk plays those of version {VERSION}",
                "es una grabación de la versión {version}, y este wlk reproduce las de la versión {VERSION}"
            )),
            None => Err(words!(
                "is not a whole recording made with --record",
                "no es una grabación entera hecha con --record"
            )),
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

fn version_of(text: &str) -> Option<u32> {
    serde_json::from_str(text).ok().filter(|it: &Heading| it.format == FORMAT).map(|heading| heading.version)
}

/// Adds a game's frames to a recording. It has it saved now and then, and at the latest when it is dropped.
pub struct Recorder {
    recording: Recording,
    readings: usize,
    saved_frames: usize,
    save: Box<dyn FnMut(&Recording)>,
}

impl Recorder {
    pub fn new(recording: Recording, save: Box<dyn FnMut(&Recording)>) -> Self {
        Self { readings: recording.start.len(), recording, saved_frames: 0, save }
    }

    /// Answers whether there is room for more.
    pub(super) fn push(&mut self, input: FrameInput) -> bool {
        self.readings += input.readings.len();
        let is_on_board = !input.unseen;
        self.recording.frames.push(input);
        let frames = self.recording.frames.len();
        if is_on_board && frames.abs_diff(self.saved_frames) >= FRAMES_BETWEEN_SAVES.max(frames / 50) {
            (self.save)(&self.recording);
            self.saved_frames = frames;
        }
        frames + self.readings < MAX_ITEMS
    }

    /// Drops the last frames, which the player has gone back over.
    pub(super) fn take_back(&mut self, count: usize) {
        let kept = self.recording.frames.len().saturating_sub(count);
        self.readings -= self.recording.frames.drain(kept..).map(|input| input.readings.len()).sum::<usize>();
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        (self.save)(&self.recording);
    }
}
