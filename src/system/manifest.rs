//! A project's `package.json`.

use std::path::Path;

use super::folder::read_start;
use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::source::{self, Place, Source, Span};

/// What `wlk` takes from it. A project needn't have one.
#[derive(Debug, Default)]
pub struct Manifest {
    pub resource_folder: Option<String>,
    /// The warning for a file that isn't JSON.
    pub problem: Option<Diagnostic>,
}

impl Manifest {
    pub const FILE: &str = crate::starter::MANIFEST;

    pub fn of(root: &Path) -> Self {
        let Ok(bytes) = read_start(&root.join(Self::FILE)) else { return Self::default() };
        let source = source::decode(Self::FILE.to_owned(), &bytes);
        match serde_json::from_str::<serde_json::Value>(&source.text) {
            Ok(json) => Self { resource_folder: json["resourceFolder"].as_str().map(str::to_owned), problem: None },
            Err(error) => {
                let place = Place::new(&source, Span::at(offset_of(&error, &source)));
                let message =
                    words!("this is not valid JSON, so it is ignored", "esto no es JSON válido, así que se ignora");
                let hint = words!(
                    "Look around here for a comma, a quote or a brace that is missing or extra.",
                    "Fijate si por acá falta o sobra una coma, una comilla o una llave."
                );
                let problem = Diagnostic::warning(ProblemCode::MalformedPackageJson, place, message).with_hint(hint);
                Self { resource_folder: None, problem: Some(problem) }
            }
        }
    }
}

fn offset_of(error: &serde_json::Error, source: &Source) -> u32 {
    let lines_before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    source.text.floor_char_boundary(offset) as u32
}
