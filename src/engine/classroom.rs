//! The three exercises that are embedded in the binary, and that together make the world of the bare prompt.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::program::{Role, Unit};
use crate::source;
use crate::syntax::{self, Mode};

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
    static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| EXERCISES.iter().flat_map(Exercise::units).collect());
    UNITS.clone()
}

impl Exercise {
    fn units(&self) -> impl Iterator<Item = Unit> {
        let sources =
            self.folder.files().filter(|file| file.path().extension().is_some_and(|it| it == "wlk" || it == "wpgm"));
        sources.map(|file| {
            let source = source::decode(format!("{}/{}", self.name, file.path().display()), file.contents());
            Unit { tree: Arc::new(syntax::parse(source, Mode::Definitions)), role: Role::Classroom }
        })
    }
}
