//! Steps a game a frame at a time, and tells what its board shows.

mod key;
mod scene;

pub use key::Key;
pub use scene::{Binding, Color, Scene, Sound, SoundState, Visual};
