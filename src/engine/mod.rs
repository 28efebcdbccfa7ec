//! A session: loads a program, evaluates code on its world, and fails with data.

pub mod changes;
pub mod classroom;
mod coverage;
mod failure;
pub mod graph;
pub mod project;
mod session;
mod settling;
mod symptoms;
mod tape;
#[cfg(test)]
pub mod tests;
pub mod trace;
mod view;

use std::sync::{Arc, LazyLock};

pub use failure::{Caller, Failure, FailureKind};
pub use session::{Session, TestCase};
pub use tape::{Reading, Tape, TapeMark};
pub use view::{Contents, Lens, ObjectView, View};

use crate::library;
use crate::program::Program;
use crate::source::Source;
use crate::syntax;

/// A program with just the standard library, which is parsed and linked once.
pub fn library_program() -> Program {
    static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
        let trees = syntax::parse_built_in(library::SOURCES.iter().map(|&(_, path, text)| Source::new(path, text)));
        Program::new(library::SOURCES.iter().map(|&(package, ..)| package).zip(trees.into_iter().map(Arc::new)))
    });
    LIBRARY.clone()
}
