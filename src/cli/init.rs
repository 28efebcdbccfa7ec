//! `wlk init`: writes a new project, or copies an exercise out. It never overwrites a file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::arguments::Init;
use super::{Context, Exit};
use crate::diagnostic::{Language, Words, words};
use crate::engine::classroom::EXERCISES;
use crate::report::{Ink, one_line};
use crate::system::{Existing, Manifest, Stream, name_of, unwritable, write_whole};

const DEFAULT_NAME: &str = "example";
/// What stands for the project's name in the starting files.
const NAME_MARK: &str = "NAME";
/// An import of a file so named would find the standard library.
const RESERVED_NAME: &str = "wollok";

/// The text of a starting file in the user's language.
macro_rules! starter {
    ($language:expr, $file:literal) => {
        $language.pick(include_str!(concat!("starter/en/", $file)), include_str!(concat!("starter/es/", $file)))
    };
}

/// A file to be written, by its path in the project.
type Draft = (PathBuf, Vec<u8>);

pub fn execute(arguments: &Init, context: &Context) -> Result<Exit, Words> {
    let root: PathBuf = [&context.project, &arguments.folder].into_iter().flatten().collect();
    let root = if root.as_os_str().is_empty() { PathBuf::from(".") } else { root };
    let (language, style) = (context.settings.language, context.style(Stream::Output));
    let exercise = EXERCISES.iter().find(|exercise| Some(exercise.name) == arguments.example.as_deref());
    let mut project = match exercise {
        Some(exercise) => exercise.files().into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect(),
        None => starting_files(arguments, &root, language)?,
    };
    project.retain(|(path, _)| !arguments.no_test || path.extension().is_none_or(|extension| extension != "wtest"));
    project.sort();

    // Half of a project mixed with somebody's files would be neither, so one clash stops it all.
    let is_taken = |path: &Path| root.join(path).symlink_metadata().is_ok();
    if let Some((path, _)) = project.iter().find(|(path, _)| is_taken(path)) {
        let path = root.join(path).display().to_string();
        return Err(words!(
            "{path} already exists, so nothing was written",
            "{path} ya existe, así que no se escribió nada"
        ));
    }
    let has_program = project.iter().any(|(path, _)| path.extension().is_some_and(|extension| extension == "wpgm"));
    let (mut written, mut listing) = (Vec::new(), String::new());
    for (path, contents) in project.into_iter().chain(trimmings(arguments, language)) {
        let shown = one_line(&path.display().to_string());
        if is_taken(&path) {
            listing += &style.say(&words!(
                "  = {shown} (it was there, and stays as it was)\n",
                "  = {shown} (ya estaba, y queda como estaba)\n"
            ));
            continue;
        }
        // What a failure left behind would clash with the next try.
        create(&root.join(&path), &contents).inspect_err(|_| written.iter().for_each(|it| _ = fs::remove_file(it)))?;
        written.push(root.join(&path));
        if !path.starts_with("assets") {
            listing += &format!("  {} {shown}\n", style.paint(Ink::Good, "+"));
        }
    }
    Stream::Output.write(&listing);
    if !arguments.no_git {
        start_repository(&root, context);
    }
    Stream::Output.write(&next_steps(&root, !arguments.no_test, has_program, context));
    Ok(Exit::Success)
}

/// They are named as the official tool names them, since course notes refer to them so.
fn starting_files(arguments: &Init, root: &Path, language: Language) -> Result<Vec<Draft>, Words> {
    let name = arguments.name.as_deref().unwrap_or(DEFAULT_NAME);
    let mut letters = name.chars();
    let first = letters.next().filter(|first| first.is_alphabetic());
    let is_importable = letters.clone().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    if name == RESERVED_NAME {
        return Err(words!(
            "`{name}` is the standard library's name, so an import would never find your file: choose another",
            "`{name}` es el nombre de la biblioteca estándar, así que un import nunca encontraría tu archivo: elegí otro"
        ));
    }
    let Some(first) = first.filter(|_| is_importable) else {
        return Err(words!(
            "`{name}` can't name a file that is imported: start with a letter, and go on with letters, digits, - or _",
            "`{name}` no sirve para un archivo que se importa: empezá con una letra y seguí con letras, dígitos, - o _"
        ));
    };
    let capitalized = format!("{}{}", first.to_uppercase(), letters.as_str());
    let draft = |path: String, text: &str| (PathBuf::from(path), text.replace(NAME_MARK, name).into_bytes());
    let model = if arguments.game { starter!(language, "visual.txt") } else { starter!(language, "objects.txt") };
    let mut files = vec![
        draft(format!("{name}.wlk"), model),
        draft(format!("test{capitalized}.wtest"), starter!(language, "tests.txt")),
        (Manifest::FILE.into(), manifest(root, arguments.game).into_bytes()),
    ];
    if arguments.game {
        files.push(draft(format!("main{capitalized}.wpgm"), starter!(language, "program.txt")));
        files.push(("assets/player.png".into(), include_bytes!("../../examples/hector/assets/hector.png").into()));
    }
    Ok(files)
}

fn manifest(root: &Path, has_assets: bool) -> String {
    let folder = std::path::absolute(root).ok().and_then(|root| root.file_name().map(name_of)).unwrap_or_default();
    // npm, which the official tool leans on, takes few characters in a name.
    let plain = folder.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let name = Some(plain.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME);
    let mut json = serde_json::json!({ "name": name, "version": "1.0.0", "wollokVersion": "3.4.1" });
    if has_assets {
        json["resourceFolder"] = "assets".into();
    }
    format!("{json:#}\n")
}

/// The files that a folder may well have already, as a repository that was just cloned does.
fn trimmings(arguments: &Init, language: Language) -> Vec<Draft> {
    let workflow = (!arguments.no_ci).then_some((".github/workflows/ci.yml", starter!(language, "workflow.txt")));
    let files = [("README.md", starter!(language, "readme.txt")), (".gitignore", ".DS_Store\nnode_modules/\n*.log\n")];
    files.into_iter().chain(workflow).map(|(path, text)| (path.into(), text.into())).collect()
}

fn create(file: &Path, contents: &[u8]) -> Result<(), Words> {
    let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| write_whole(file, contents, Existing::Keep)).map_err(|error| unwritable(file, &error))
}

/// A project that is inside a repository already needs none of its own.
fn start_repository(root: &Path, context: &Context) {
    if root.canonicalize().is_ok_and(|root| root.ancestors().any(|folder| folder.join(".git").exists())) {
        return;
    }
    let mut git = Command::new("git");
    git.args(["init", "--quiet"]).current_dir(root).stdin(Stdio::null());
    if !git.output().is_ok_and(|output| output.status.success()) {
        context.warn(&words!(
            "git couldn't be run, so the project has no repository",
            "no se pudo correr git, así que el proyecto quedó sin repositorio"
        ));
    }
}

fn next_steps(root: &Path, has_tests: bool, has_program: bool, context: &Context) -> String {
    let style = context.style(Stream::Output);
    let folder = one_line(&root.display().to_string());
    let enter = if folder.contains(' ') { format!("cd \"{folder}\"") } else { format!("cd {folder}") };
    let steps = [(folder != ".", &*enter), (has_tests, "wlk test"), (!has_tests, "wlk lint"), (has_program, "wlk run")];
    let steps: String = steps.iter().filter(|(applies, _)| *applies).map(|(_, step)| format!("  {step}\n")).collect();
    let ready = style.language.pick("The project is ready. Try:", "El proyecto está listo. Probá:");
    format!("\n{} {ready}\n{steps}", style.paint(Ink::Good, "✓"))
}
