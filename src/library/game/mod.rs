//! The natives of `wollok.game`.

pub(super) mod board;
pub(super) mod collisions;
mod grid;
pub(super) mod handlers;
mod locator;
