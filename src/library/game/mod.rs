//! The natives of `wollok.game`.

pub(super) mod board;
pub(super) mod handlers;
