//! The `wlk` binary.

fn main() {}
