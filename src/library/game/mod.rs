//! The natives of `wollok.game`.

pub(super) mod board;
pub(super) mod collisions;
mod grid;
mod locator;
pub(super) mod timers;
