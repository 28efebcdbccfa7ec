//! What a board asks of its pacer, and the state that it is told.

use serde::{Deserialize, Serialize};

use crate::game::Key;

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
    /// Pauses, and goes a frame on.
    Step,
    /// Pauses, and goes back so many milliseconds, or a frame if that is more.
    Back(u64),
    /// Pauses, and goes to a time on the game's clock.
    GoTo(u64),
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
    /// A breakpoint holds a frame, which only the prompt can finish.
    Debugging,
    Stopped,
}
