//! Tests of the whole layer, through [`parse`](super::parse).

mod comments;
mod grammar;
mod limits;
mod lossless;
mod mistakes;
mod outline;
mod prompt;
mod properties;
mod recovery;
