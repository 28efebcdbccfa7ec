//! The classroom's exercises as a teacher hands them out: a statement, tests in steps, a rubric, and empty objects.

use include_dir::{Dir, include_dir};

use super::Draft;
use crate::engine::classroom::Exercise;
use crate::source::is_source_name;

pub const STATEMENT: &str = "README.md";

static ASSIGNMENTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/starter/assignments");

/// Its pictures and its settings are those of the solved exercise.
pub fn files(exercise: &Exercise) -> Vec<Draft> {
    let own = ASSIGNMENTS.get_dir(exercise.name).into_iter().flat_map(Dir::files);
    let own =
        own.map(|file| (file.path().file_name().unwrap_or_default().to_string_lossy().into_owned(), file.contents()));
    let shared = exercise.files().into_iter().filter(|(path, _)| !is_source_name(path));
    own.chain(shared).map(|(path, bytes)| (path, bytes.to_owned())).collect()
}

/// The text of each file that a student is to fill in.
pub fn empty_sources() -> impl Iterator<Item = &'static str> {
    let files = ASSIGNMENTS.dirs().flat_map(Dir::files);
    files.filter(|file| file.path().extension().is_some_and(|it| it == "wlk")).filter_map(|file| file.contents_utf8())
}
