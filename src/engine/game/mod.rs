//! Steps a game a frame at a time, and tells what its board shows.

mod guide;
mod key;
mod playlist;
mod scene;

pub use guide::Guide;
pub use key::Key;
pub use playlist::Playlist;
pub use scene::{Binding, Color, Scene, Sound, SoundState, Visual};

/// A sixtieth of a second.
pub const FRAME_MS: u64 = 17;
