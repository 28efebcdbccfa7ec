//! The commands that write a file. Neither replaces one of the user's unless its name ends in `!`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Repl;
use crate::diagnostic::{Words, words};
use crate::diagram;
use crate::dialogue::Said;
use crate::dialogue::commands::Request;
use crate::prompt::TrialSetup;
use crate::system::{
    Console, Existing, Workspace, is_source_name, is_visible, name_of, path_in_project, unwritable, write_whole,
};
use crate::vm::Budgets;

/// The banner must not wait for a huge folder to be listed.
const MAX_GLANCED_FILES: usize = 2000;

impl Repl<'_> {
    pub(super) fn save(&mut self, request: &Request) -> Result<Said, Words> {
        let mut file = path_in(request);
        match file.extension() {
            None if !file.is_dir() => _ = file.set_extension("wlk"),
            Some(extension) if extension == "wlk" => {}
            _ => return Err(words!("a script's name ends in .wlk", "el nombre de un script termina en .wlk")),
        }
        if self.has_loaded(&file) && !self.written.contains(&file) {
            let name = file.display();
            return Err(words!(
                "{name} is part of the code that this prompt loaded, so it is never replaced: choose another name",
                "{name} es parte del código que cargó esta consola, así que nunca se reemplaza: elegí otro nombre"
            ));
        }
        if file.exists() && !request.is_forced {
            return Err(taken(&file, "save"));
        }
        let root = self.surroundings.root();
        let setup = TrialSetup {
            path: &path_in_project(&std::path::absolute(&file).unwrap_or_else(|_| file.clone()), root.as_deref()),
            budgets: Budgets { time: Some(Budgets::DEFAULT_TEST_TIME), ..self.session.budgets() },
            host: &|| Box::new(Console::sealed(None)),
        };
        let style = self.voice.style;
        let script =
            self.dialogue.prompt().script(self.session.program(), &setup, style.language).map_err(|it| it.message)?;
        write(&file, &script.text, request.is_forced, "save")?;
        self.written.insert(file.clone());

        let is_astray = |root: &PathBuf| script.has_imports && Workspace::around(&file).root != *root;
        let project = root.filter(is_astray).map_or_else(String::new, |root| format!("-p {} ", quoted(&root)));
        let count = style.count(script.expectations, ["expectation", "expectations"], ["expectativa", "expectativas"]);
        let (name, command) = (file.display(), format!("wlk test {project}{}", quoted(&file)));
        let mut text = self.voice.note(&words!("Wrote {name}, with {count}.", "Se guardó {name}, con {count}."));
        if script.unrepeatable > 0 {
            let count = script.unrepeatable;
            text = text
                + self.voice.note(&words!(
                    "What a test couldn't repeat is in comments ({count}).",
                    "Lo que un test no podría repetir quedó en comentarios ({count})."
                ));
        }
        Ok(text + self.voice.note(&words!("To run it: {command}", "Para correrlo: {command}")))
    }

    pub(super) fn draw_to_file(&mut self, request: &Request) -> Result<Said, Words> {
        let file = path_in(request);
        let format = diagram::Format::of(&file)?;
        let graph = self.dialogue.prompt().graph(&self.session);
        let may_replace = request.is_forced || self.written.contains(&file);
        write(&file, &format.render(graph, self.voice.style.language), may_replace, "diagram")?;
        let name = file.display();
        let note = self.voice.note(&words!("Wrote {name}.", "Se guardó {name}."));
        self.written.insert(file);
        Ok(note)
    }

    fn has_loaded(&self, file: &Path) -> bool {
        let Ok(file) = dunce::canonicalize(file) else { return false };
        self.surroundings.files().iter().any(|loaded| dunce::canonicalize(loaded).is_ok_and(|loaded| loaded == file))
    }
}

/// A source file in the current folder or in its `src`, as it would be typed in a shell. Definitions come first.
pub fn source_at_hand() -> Option<String> {
    let inside = |folder: &'static str| {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let names = entries.take(MAX_GLANCED_FILES).map(|entry| entry.file_name()).filter(|name| is_visible(name));
        names.map(move |name| format!("{folder}{}", name_of(&name)))
    };
    let sources = inside("").chain(inside("src/")).filter(|path| is_source_name(path));
    sources.min_by_key(|path| (!path.ends_with(".wlk"), path.clone())).map(|path| quoted(Path::new(&path)))
}

/// No shell has read the name, so its quotes and its `~` are still there.
fn path_in(request: &Request) -> PathBuf {
    let name = request.argument.trim_matches(['"', '\'']);
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| name.into())
}

fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}

fn write(file: &Path, text: &str, may_replace: bool, command: &str) -> Result<(), Words> {
    let existing = if may_replace { Existing::Replace } else { Existing::Keep };
    write_whole(file, text.as_bytes(), existing).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(file, command),
        _ => unwritable(file, &error),
    })
}

fn taken(file: &Path, command: &str) -> Words {
    let name = file.display();
    words!(
        "{name} already exists, and was left as it is. To replace it: `:{command}! {name}`",
        "{name} ya existe, y quedó como estaba. Para reemplazarlo: `:{command}! {name}`"
    )
}
