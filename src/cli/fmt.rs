//! `wlk fmt` lays out files in place, or standard input onto standard output.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::arguments::Fmt;
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::format::{self, Refusal};
use crate::report::{one_line, problem};
use crate::source::MAX_FILE_BYTES;
use crate::system::{self, Existing, Reach, SourceFiles, Stream};

pub fn execute(arguments: &Fmt, context: &Context) -> Result<Exit, Words> {
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return standard_input(arguments, context);
    }
    let (files, mut exit) = files(&arguments.paths, context)?;
    let style = context.style(Stream::Output);
    let mut changed = 0;
    for file in &files {
        match tidy(file, arguments.check, context) {
            Ok(false) => {}
            Ok(true) => {
                changed += 1;
                Stream::Output.write_line(&format!("  {}", shown(file)));
            }
            Err(why) => exit = context.refuse(&why),
        }
    }
    Stream::Output.write_line(style.say(&summary(changed, files.len(), arguments.check, exit)).as_ref());
    Ok(if arguments.check && changed > 0 { Exit::Refused } else { exit })
}

/// The source files that some paths name or hold, and a refusal if any of them can't be reached.
fn files(paths: &[PathBuf], context: &Context) -> Result<(BTreeSet<PathBuf>, Exit), Words> {
    let targets = match paths {
        [] => vec![context.workspace()?.root],
        paths => paths.iter().map(|path| context.source_at(path)).collect::<Result<_, _>>()?,
    };
    let (mut files, mut exit) = (BTreeSet::new(), Exit::Success);
    for target in targets {
        if !target.is_dir() {
            files.insert(target);
            continue;
        }
        let found =
            SourceFiles::under(&target, Reach::Everything).map_err(|error| system::unreadable(&target, &error))?;
        files.extend(found.on_disk.into_values());
        for (path, why) in found.unreadable.iter().chain(&found.unlisted) {
            let path = shown(&target.join(path));
            exit = context.refuse(&words!("{path} can't be read", "no se puede leer {path}").because(why));
        }
    }
    Ok((files, exit))
}

/// Answers whether the file had to change.
fn tidy(file: &Path, only_checks: bool, context: &Context) -> Result<bool, Words> {
    let old = system::read_start(file).map_err(|error| system::unreadable(file, &error))?;
    let new = laid_out(&shown(file), &old, context)?;
    if new != old && !only_checks {
        system::write_whole(file, &new, Existing::Replace).map_err(|error| system::unwritable(file, &error))?;
    }
    Ok(new != old)
}

fn standard_input(arguments: &Fmt, context: &Context) -> Result<Exit, Words> {
    if arguments.paths.len() > 1 {
        return Err(words!("- can't go with other paths", "- no puede ir junto con otras rutas"));
    }
    let (name, mut old) = ("<stdin>", Vec::new());
    let read = std::io::stdin().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut old);
    read.map_err(|error| system::unreadable(Path::new(name), &error))?;
    let new = laid_out(name, &old, context)?;
    if !arguments.check {
        Stream::Output.write(&String::from_utf8_lossy(&new));
    } else if new != old {
        Stream::Output.write_line(&format!("  {name}"));
        return Ok(Exit::Refused);
    }
    Ok(Exit::Success)
}

fn laid_out(path: &str, bytes: &[u8], context: &Context) -> Result<Vec<u8>, Words> {
    format::saved(path, bytes).map_err(|refusal| {
        if let Refusal::SyntaxError(error) = &refusal {
            Stream::Error.write(&problem::render(error, context.style(Stream::Error)));
        }
        words!("{path} is left as it is", "{path} queda como está").because(&refusal.words())
    })
}

/// A path from the current folder, if it is under it, with `/`.
fn shown(file: &Path) -> String {
    let current = dunce::canonicalize(".").unwrap_or_default();
    let path = file.strip_prefix(current).or_else(|_| file.strip_prefix(".")).unwrap_or(file);
    one_line(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")).to_string()
}

fn summary(changed: usize, all: usize, only_checks: bool, exit: Exit) -> Words {
    let mark = if exit == Exit::Success && (changed == 0 || !only_checks) { '✓' } else { '✗' };
    let (files, archivos) = if all == 1 { ("file", "archivo") } else { ("files", "archivos") };
    match changed {
        0 if all == 0 => words!("{mark} There are no Wollok files here", "{mark} Acá no hay archivos de Wollok"),
        0 if exit != Exit::Success => words!("{mark} Nothing changed", "{mark} No cambió nada"),
        0 => words!("{mark} Nothing to change in {all} {files}", "{mark} Nada que cambiar en {all} {archivos}"),
        _ if only_checks => words!(
            "{mark} `wlk fmt` would change {changed} of {all} {files}",
            "{mark} `wlk fmt` cambiaría {changed} de {all} {archivos}"
        ),
        _ => words!(
            "{mark} Formatted {changed} of {all} {files}",
            "{mark} Se dio formato a {changed} de {all} {archivos}"
        ),
    }
}
