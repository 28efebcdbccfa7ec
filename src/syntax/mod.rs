//! Turns text into a tree. The result is always a tree plus problems.

pub mod tree;
mod walk;

use std::sync::Arc;

pub use walk::Node;

use crate::source::Source;

/// Whether statements may stand at the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A file of a project, which holds only definitions.
    Definitions,
    /// A script or a prompt entry.
    Script,
}

/// Parses a whole file or prompt entry.
pub fn parse(source: Arc<Source>, _mode: Mode) -> tree::File {
    tree::File { source, items: Vec::new(), comments: Vec::new(), problems: Vec::new() }
}
