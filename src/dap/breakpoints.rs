//! The breakpoints that an editor asks for, which may come before the project is loaded.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Adapter;
use crate::debugging::{self, Breakpoint, Catches};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::program::{FileId, Role};
use crate::system::{read_start, unreadable};
use crate::{source, syntax};

#[derive(Default)]
pub struct Requested {
    all: Vec<Asked>,
    made: usize,
}

#[derive(Deserialize)]
struct Asked {
    line: usize,
    condition: Option<String>,
    #[serde(skip)]
    id: usize,
    #[serde(skip)]
    file: Whereabouts,
    /// The debugger's, once it has it.
    #[serde(skip)]
    number: Option<usize>,
}

/// A file on the disk, or else the `sourceReference` of one that is embedded.
#[derive(Clone, Default, PartialEq, Eq)]
struct Whereabouts(PathBuf, usize);

impl Requested {
    pub fn id_of(&self, number: usize) -> Option<usize> {
        self.all.iter().find(|it| it.number == Some(number)).map(|it| it.id)
    }
}

/// The same for any two ways to write one path, as `c:` and `C:` are.
fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl Adapter {
    pub(super) fn set_breakpoints(
        &mut self,
        mut session: Option<&mut Session>,
        arguments: &Json,
    ) -> Result<Json, Words> {
        let (path, reference) = (arguments["source"]["path"].as_str(), arguments["source"]["sourceReference"].as_u64());
        let file = match reference.filter(|&it| it > 0) {
            Some(reference) => Whereabouts(PathBuf::new(), reference as usize),
            None => Whereabouts(real(Path::new(path.unwrap_or_default())), 0),
        };
        let asked = Option::<Vec<Asked>>::deserialize(&arguments["breakpoints"]);
        let asked = asked.map_err(|error| Words::verbatim(&error.to_string()))?.unwrap_or_default();
        let old = self.breakpoints.all.extract_if(.., |it| it.file == file);
        let old: Vec<usize> = old.filter_map(|it| it.number).collect();
        if let Some(session) = &mut session {
            debugging::with(session, |debugger, _| debugger.remove(|it| old.contains(&it.number)));
        }
        let mut answers = Vec::new();
        for mut asked in asked {
            self.breakpoints.made += 1;
            (asked.id, asked.file) = (self.breakpoints.made, file.clone());
            asked.line = asked.line.saturating_add(1 - self.firsts.0);
            let line = match &mut session {
                Some(session) => self.install(session, &mut asked),
                None => line_on_disk(&asked),
            };
            answers.push(self.verdict(&asked, line));
            self.breakpoints.all.push(asked);
        }
        Ok(json!({"breakpoints": answers}))
    }

    pub(super) fn set_exception_breakpoints(&mut self, session: Option<&mut Session>, arguments: &Json) -> Json {
        let has =
            |name: &str| arguments["filters"].as_array().is_some_and(|filters| filters.iter().any(|it| it == name));
        self.catches = Catches { uncaught: has("uncaught"), every_exception: has("all"), ..self.catches };
        session.into_iter().for_each(|session| self.install_catches(session));
        json!({})
    }

    /// Gives a session what was asked for before it existed.
    pub(super) fn install_all(&mut self, session: &mut Session) {
        self.install_catches(session);
        let mut all = std::mem::take(&mut self.breakpoints.all);
        for asked in &mut all {
            if let Err(why) = self.install(session, asked) {
                self.client
                    .tell("breakpoint", json!({"reason": "changed", "breakpoint": self.verdict(asked, Err(why))}));
            }
        }
        self.breakpoints.all = all;
    }

    fn install_catches(&self, session: &mut Session) {
        let catches = if self.is_debugging { self.catches } else { Catches { stops: true, ..Catches::default() } };
        debugging::with(session, |debugger, _| debugger.catches = catches);
    }

    /// Answers the line that it ends up on.
    fn install(&self, session: &mut Session, asked: &mut Asked) -> Result<usize, Words> {
        let file = self.file_at(session, &asked.file).ok_or_else(|| {
            words!("this file is not part of what is running", "este archivo no es parte de lo que está corriendo")
        })?;
        let mut breakpoint = Breakpoint::on_line(session.program(), file, asked.line)?;
        if let Some(condition) = asked.condition.as_deref().filter(|it| !it.trim().is_empty()) {
            let linked = breakpoint.only_if(session.program_mut(), condition, None);
            breakpoint = linked.map_err(|setback| self.setback(&setback))?;
        }
        let line = breakpoint.place.source.line(breakpoint.place.span.start);
        asked.number =
            self.is_debugging.then(|| debugging::with(session, |debugger, _| debugger.add(breakpoint).number));
        Ok(line)
    }

    fn file_at(&self, session: &Session, Whereabouts(path, reference): &Whereabouts) -> Option<FileId> {
        let program = session.program();
        if let Some(index) = reference.checked_sub(1) {
            return program.files().nth(index);
        }
        let (name, _) = self.locations.iter().find(|(_, location)| real(location) == *path)?;
        program
            .files()
            .find(|&it| matches!(program[it].role, Role::Project | Role::Script) && program.source(it).path == *name)
    }

    fn verdict(&self, asked: &Asked, line: Result<usize, Words>) -> Json {
        match line {
            Ok(line) => json!({"id": asked.id, "verified": true, "line": line - 1 + self.firsts.0}),
            Err(why) => json!({"id": asked.id, "verified": false, "message": self.say(&why)}),
        }
    }
}

fn line_on_disk(Asked { file: Whereabouts(path, _), line, .. }: &Asked) -> Result<usize, Words> {
    let bytes = read_start(path).map_err(|error| unreadable(path, &error))?;
    let tree = syntax::parse(source::decode(path.display().to_string(), &bytes), syntax::Mode::Script);
    debugging::statement_of_line(&tree, *line).map(|span| tree.source.line(span.start))
}
