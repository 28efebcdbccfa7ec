//! Tests on small projects. A line such as `// aves.wtest` starts a file, and `$0` is the cursor.

mod completion;
mod fixes;
mod lookups;
mod rename;
mod sweep;

use super::*;
use crate::diagnostic::edited;
use crate::source::is_source_name;

struct Fixture {
    codebase: Codebase,
    path: String,
    offset: u32,
}

impl Fixture {
    fn new(text: &str) -> Self {
        let mut files = vec![("aves.wlk", String::new())];
        for line in text.lines().map(|line| line.strip_prefix("        ").unwrap_or(line)) {
            match (line.strip_prefix("// ").filter(|path| is_source_name(path)), files.last_mut()) {
                (None, Some((_, text))) => text.extend([line, "\n"]),
                (path, _) => files.extend(path.map(|path| (path, String::new()))),
            }
        }
        let mut fixture = Self { codebase: Codebase::loose(), path: "aves.wlk".into(), offset: 0 };
        for (path, text) in files.into_iter().filter(|(_, text)| !text.is_empty()) {
            if let Some(offset) = text.find("$0") {
                (fixture.path, fixture.offset) = (path.into(), offset as u32);
            }
            fixture.codebase.set(Source::new(path, text.replace("$0", "")));
        }
        fixture
    }

    fn document(&self) -> Document<'_> {
        self.codebase.document(&self.path).unwrap()
    }

    /// The same project after some edits and moves, with the cursor at the same offset.
    fn after(&self, edits: &[Edit], moves: &[(String, String)]) -> Self {
        let mut codebase = Codebase::loose();
        for source in self.codebase.paths().filter_map(|path| self.codebase.source(path)) {
            let text = edited(source, source.whole_span(), edits.iter().filter(|edit| edit.is_in(source)));
            let moved = moves.iter().find(|(old, _)| *old == source.path);
            codebase.set(Source::new(moved.map_or(&source.path, |(_, new)| new), text));
        }
        Self { codebase, path: self.path.clone(), offset: self.offset }
    }

    fn text(&self, path: &str) -> &str {
        &self.codebase.source(path).unwrap().text
    }

    fn errors(&self) -> Vec<&'static str> {
        let problems = self.codebase.paths().flat_map(|path| self.codebase.document(path).unwrap().problems());
        problems.filter(Diagnostic::is_error).map(|problem| problem.code.name()).collect()
    }
}

/// Such as `aves.wlk:3`.
fn lines_of(places: &[Place]) -> Vec<String> {
    places.iter().map(|place| format!("{}:{}", place.source.path, place.line())).collect()
}

#[test]
fn loose_code_is_a_script_only_outside_a_project() {
    let problems = |mut codebase: Codebase| {
        codebase.set(Source::new("a.wlk", "pepita.volar(3)\npepita.bolar(3)"));
        let problems = codebase.document("a.wlk").unwrap().problems();
        problems.iter().map(|problem| (problem.code.name(), problem.place.line())).collect::<Vec<_>>()
    };
    assert_eq!(problems(Codebase::loose()), [("methodShouldExist", 2)]);
    assert_eq!(problems(Codebase::project()), [("malformedEntity", 1)]);
}

#[test]
fn a_change_in_one_file_reaches_the_others() {
    let mut fixture = Fixture::new("object pepita { }\n// roque.wlk\nimport aves.*\nconst ave = pepita");
    assert_eq!(fixture.errors(), [""; 0]);
    assert!(!fixture.codebase.set(Source::new("aves.wlk", "object pepita { }\n")));
    assert!(fixture.codebase.set(Source::new("aves.wlk", "object pepon { }\n")));
    assert_eq!(fixture.errors(), ["missingReference"]);
}
