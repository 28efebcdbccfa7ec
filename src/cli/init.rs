//! `wlk init`: writes a new project, or copies an exercise out. It never overwrites a file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::arguments::Init;
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::engine::classroom::EXERCISES;
use crate::report::{Ink, one_line};
use crate::starter::{self, assignment};
use crate::system::{Existing, Stream, name_of, unwritable, write_whole};

pub fn execute(arguments: &Init, context: &Context) -> Result<Exit, Words> {
    let root: PathBuf = [&context.project, &arguments.folder].into_iter().flatten().collect();
    let root = if root.as_os_str().is_empty() { PathBuf::from(".") } else { root };
    let (language, style) = (context.settings.language, context.style(Stream::Output));
    let named = |name: &Option<String>| EXERCISES.iter().find(|exercise| Some(exercise.name) == name.as_deref());
    let folder = std::path::absolute(&root).ok().and_then(|root| root.file_name().map(name_of)).unwrap_or_default();
    let mut project = match (named(&arguments.example), named(&arguments.exercise)) {
        (Some(solved), _) => solved.files().into_iter().map(|(path, bytes)| (path, bytes.into())).collect(),
        (_, Some(unsolved)) => assignment::files(unsolved),
        _ => starter::files(arguments.name.as_deref(), &folder, arguments.game, language)?,
    };
    project.retain(|(path, _)| !arguments.no_test || !path.ends_with(".wtest"));
    let is_taken = |path: &str| root.join(path).symlink_metadata().is_ok();
    let mut trimmings = starter::trimmings(!arguments.no_ci, language);
    if let Some((path, _)) = project.iter_mut().find(|(path, _)| path == assignment::STATEMENT) {
        trimmings.retain(|(other, _)| other != path);
        // A repository that was just cloned has a README already.
        if is_taken(path) {
            *path = "ENUNCIADO.md".into();
        }
    }
    project.sort();

    // Half of a project mixed with somebody's files would be neither, so one clash stops it all.
    if let Some((path, _)) = project.iter().find(|(path, _)| is_taken(path)) {
        let path = root.join(path).display().to_string();
        return Err(words!(
            "{path} already exists, so nothing was written",
            "{path} ya existe, así que no se escribió nada"
        ));
    }
    let has_program = arguments.exercise.is_none() && project.iter().any(|(path, _)| path.ends_with(".wpgm"));
    let (mut written, mut listing) = (Vec::new(), String::new());
    for (path, contents) in project.into_iter().chain(trimmings) {
        let shown = one_line(&path);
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
        if !path.starts_with("assets/") {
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
