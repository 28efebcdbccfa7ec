//! The three exercises that are embedded in the binary, and that together make the world of the bare prompt.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Failure, Session};
use crate::program::{FileId, Program, Role, Unit};
use crate::source;
use crate::syntax;
use crate::syntax::tree::Item;

/// An ordinary Wollok project.
#[derive(Debug)]
pub struct Exercise {
    pub name: &'static str,
    pub folder: Dir<'static>,
    /// The program, in its `main.wpgm`, that sets its board up.
    pub program: Option<&'static str>,
}

pub static EXERCISES: [Exercise; 3] = [
    Exercise { name: "pepita", folder: include_dir!("$CARGO_MANIFEST_DIR/examples/pepita"), program: None },
    Exercise { name: "hector", folder: include_dir!("$CARGO_MANIFEST_DIR/examples/hector"), program: Some("granja") },
    Exercise { name: "jack", folder: include_dir!("$CARGO_MANIFEST_DIR/examples/jack"), program: Some("obra") },
];

/// The exercises' files, without their tests, at paths such as `hector/main.wpgm`. They are parsed once.
pub fn units() -> Vec<Unit> {
    static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
        let trees = syntax::parse_built_in(EXERCISES.iter().flat_map(Exercise::sources));
        trees.into_iter().map(|tree| Unit { tree: Arc::new(tree), role: Role::Classroom }).collect()
    });
    UNITS.clone()
}

/// The classroom's files in a program, if it was linked with them.
pub fn files(program: &Program) -> Vec<FileId> {
    program.files().filter(|&file| program[file].role == Role::Classroom).collect()
}

impl Exercise {
    /// The one whose board opens when none is named.
    pub fn farm() -> &'static Self {
        &EXERCISES[1]
    }

    pub fn with_boards() -> impl Iterator<Item = &'static Self> {
        EXERCISES.iter().filter(|exercise| exercise.program.is_some())
    }

    /// Each of its files, by its path with `/`.
    pub fn files(&self) -> Vec<(String, &[u8])> {
        fn under<'a>(folder: &'a Dir) -> Vec<(String, &'a [u8])> {
            let own = folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents()));
            own.chain(folder.dirs().flat_map(under)).collect()
        }
        under(&self.folder)
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.folder.get_file(path).map(include_dir::File::contents)
    }

    /// Runs the program that sets its board up, on a world that has the classroom.
    pub fn start(&self, session: &mut Session) -> Result<(), Failure> {
        let program = session.program();
        let mut items =
            files(program).into_iter().flat_map(|file| program[file].tree.items.iter().map(move |item| (file, item)));
        let found = items.find_map(|(file, item)| match item {
            Item::Program(tree) if self.program == Some(tree.name.symbol.as_str()) => Some((file, Arc::clone(tree))),
            _ => None,
        });
        found.map_or(Ok(()), |(file, tree)| session.run_program(file, &tree))
    }

    fn sources(&self) -> impl Iterator<Item = Arc<source::Source>> {
        let sources =
            self.folder.files().filter(|file| file.path().extension().is_some_and(|it| it == "wlk" || it == "wpgm"));
        sources.map(|file| source::decode(format!("{}/{}", self.name, file.path().display()), file.contents()))
    }
}
