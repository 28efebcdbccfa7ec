//! Makes a world of the files in memory. Errors are shown and stop nothing, as with `--skipValidations`.

use serde::Deserialize;

use super::browser::BrowserHost;
use super::files::Files;
use crate::diagnostic::{Language, words};
use crate::dialogue::{Loading, Start};
use crate::engine::project::{self, Checks, Project};
use crate::engine::{Session, classroom};
use crate::report::{self, Style, problems};
use crate::source::{self, Source, is_source_name};
use crate::vm::Budgets;

/// Collecting garbage may take four times this, which a phone's browser still allows.
const MEMORY_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
#[serde(tag = "mode", rename_all = "lowercase")]
pub enum Purpose {
    Classroom,
    /// A prompt that sees a file's names. A script's sees the classroom.
    Prompt {
        path: String,
    },
    /// The same, after running the file's program or statements, or else the project's first program.
    Run {
        path: String,
    },
}

pub fn budgets() -> Budgets {
    Budgets { memory_bytes: MEMORY_BYTES, ..Budgets::default() }
}

pub fn project(files: &Files) -> Project {
    let sources = files.iter().filter(|(path, _)| is_source_name(path));
    Project::link(sources.map(|(path, bytes)| project::unit(source::decode(path.clone(), bytes), false)).collect())
}

/// A script is not run: its text is answered, to be entered at the prompt, where each result can be seen.
pub fn load(files: &Files, purpose: &Purpose, host: &BrowserHost, language: Language) -> (Loading, Option<String>) {
    let style = Style::plain(language);
    let (path, is_run) = match purpose {
        Purpose::Classroom => return (on_classroom(Project::classroom(), host), None),
        Purpose::Prompt { path } => (path, false),
        Purpose::Run { path } => (path, true),
    };
    let project = project(files);
    let named = project.files.iter().copied().find(|&file| project.path(file) == path);
    if let Some(script) = named.filter(|&file| project.is_script(file)) {
        let text = is_run.then(|| project.program.source(script).text.clone());
        return (on_classroom(project, host), text);
    }

    let programs = if is_run { project.programs() } else { Vec::new() };
    let chosen = programs.iter().min_by_key(|(name, file, _)| (Some(*file) != named, name.matches('.').count()));
    let world = if chosen.is_some() { project.definitions() } else { project.program.reachable_from(named.as_slice()) };
    let mut problems = problems::first_few(&project.problems(&world, Checks::Linking), style);
    if is_run && chosen.is_none() {
        problems += &style.say(&words!(
            "There is no `program` to run here. One goes in a .wpgm file.",
            "Acá no hay ningún `program` para correr. Va en un archivo .wpgm."
        ));
    }
    let mut program = project.program;
    // A prompt that opened no file would see the classroom.
    let blank = || program.add([project::unit(Source::new("", ""), false)])[0];
    let opened = chosen.map(|&(_, file, _)| file).or(named).unwrap_or_else(blank);
    let mut session = Session::new(program, Box::new(host.clone()), budgets());
    let mut failures = session.set_up(&world);
    failures.extend(chosen.and_then(|(_, file, tree)| session.run_program(*file, tree).err()));
    problems.extend(failures.iter().map(|failure| report::failure(failure, style)));
    problems.extend(session.take_warnings().iter().map(|failure| report::survived(failure, style)));
    (Loading { start: Some(Start { session, opened: Some(opened) }), problems }, None)
}

fn on_classroom(project: Project, host: &BrowserHost) -> Loading {
    let files = classroom::files(&project.program);
    let mut session = Session::new(project.program, Box::new(host.clone()), budgets());
    session.set_up(&files);
    Loading { start: Some(Start { session, opened: None }), problems: String::new() }
}
