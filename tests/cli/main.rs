//! Tests of the `wlk` binary, as its users run it. They are one crate, so that they are linked once.

mod board;
mod headless;
mod pty;
mod sandbox;
