//! `wlk grade`: runs the teacher's tests on every submission in a folder, in parallel, and reports on the class.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::arguments::{self, GradeFormat};
use super::{Context, Exit, STACK_BYTES, missing};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::grading::{Exam, Grade, Mark};
use crate::program::Program;
use crate::report::{grades, problems};
use crate::system::{
    Console, Existing, Reach, SourceFiles, Stream, is_visible, name_of, trouble, unreadable, unwritable, write_whole,
};

pub fn execute(arguments: &arguments::Grade, context: &Context) -> Result<Exit, Words> {
    let exam = exam(&arguments.tests, context)?;
    let errors = exam.syntax_errors();
    if !errors.is_empty() && !context.skips_validations {
        Stream::Error.write(&problems::refusal(&errors, context.style(Stream::Error)));
        return Ok(Exit::Refused);
    }
    let submissions = submissions(arguments, context)?;
    if let Some(folder) = &arguments.feedback {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    }

    let progress = progress_bar(submissions.len(), context);
    let mark = |folder: &PathBuf| {
        let grade = grade(folder, &exam, context);
        let name = folder.file_name().unwrap_or_default();
        let mark = Mark::new(name_of(name), &grade, context.settings.language);
        let unwritten = arguments.feedback.as_ref().and_then(|feedback| {
            let file = feedback.join(name).with_added_extension("txt");
            let written = write_whole(
                &file,
                grades::feedback(&mark, &grade, context.settings.language).as_bytes(),
                Existing::Replace,
            );
            written.err().map(|error| unwritable(&file, &error))
        });
        progress.inc(1);
        (mark, unwritten)
    };
    // One at a time, so that no submission waits behind an endless one while a core is free.
    let grade_all = || submissions.par_iter().with_max_len(1).map(mark).unzip();
    let (marks, unwritten): (Vec<Mark>, Vec<Option<Words>>) =
        match rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
            Ok(pool) => pool.install(grade_all),
            Err(_) => submissions.iter().map(mark).unzip(),
        };
    progress.finish_and_clear();

    report(&marks, arguments.format, context);
    unwritten.into_iter().flatten().next().map_or(Ok(Exit::Success), Err)
}

fn exam(tests: &Path, context: &Context) -> Result<Exam, Words> {
    let mut files = SourceFiles::default();
    if tests.is_file() {
        files.include(tests, &name_of(tests.file_name().unwrap_or_default()));
    } else if tests.is_dir() {
        files = SourceFiles::under(tests, Reach::Everything).map_err(|error| unreadable(tests, &error))?;
    } else {
        return Err(missing::folder(tests));
    }
    let exam = Exam::new(files.into_units(|_| false));
    if exam.syntax_errors().is_empty() && exam.count_tests(|program| sealed_session(program, context)) == 0 {
        let tests = tests.display();
        return Err(words!("there are no tests in {tests}", "no hay ningún test en {tests}"));
    }
    if !exam.set_aside.is_empty() {
        let files = exam.set_aside.join(", ");
        context.warn(&words!(
            "only the tests are used, and not these files beside them: {files}",
            "se usan solo los tests, y no estos archivos que están con ellos: {files}"
        ));
    }
    Ok(exam)
}

/// The subfolders in the order of their names, but for those of the tests and of the feedback.
fn submissions(arguments: &arguments::Grade, context: &Context) -> Result<Vec<PathBuf>, Words> {
    let folder = &arguments.folder;
    if !folder.is_dir() {
        return Err(missing::folder(folder));
    }
    let entries = fs::read_dir(folder).map_err(|error| unreadable(folder, &error))?;
    let visible = entries.flatten().filter(|entry| is_visible(&entry.file_name())).map(|entry| entry.path());
    let (mut folders, files): (Vec<PathBuf>, Vec<PathBuf>) = visible.partition(|path| path.is_dir());

    let (tests, feedback) = (real(&arguments.tests), arguments.feedback.as_deref().map(real));
    folders.retain(|folder| real(folder) != tests);
    if let Some(feedback) = feedback
        && let Some(index) = folders.iter().position(|folder| feedback.starts_with(real(folder)))
    {
        let holder = folders.remove(index);
        if SourceFiles::under(&holder, Reach::Confined).is_ok_and(|found| !found.sources.is_empty()) {
            let holder = holder.display();
            return Err(words!(
                "the feedback can't go inside the submission {holder}",
                "las devoluciones no pueden ir adentro de la entrega {holder}"
            ));
        }
    }
    let is_archive = |file: &&PathBuf| file.extension().is_some_and(|it| it == "zip" || it == "rar" || it == "7z");
    for archive in files.iter().filter(is_archive).filter(|file| !folders.contains(&file.with_extension(""))) {
        let archive = archive.display();
        context
            .warn(&words!("{archive} is not graded: unpack it first", "{archive} no se corrige: descomprimilo antes"));
    }
    if folders.is_empty() {
        let folder = folder.display();
        context.warn(&words!(
            "{folder} has no submissions: each one is a folder inside it",
            "{folder} no tiene entregas: cada una es una carpeta adentro de esa"
        ));
    }
    folders
        .sort_by_cached_key(|folder| (alphabetical(&name_of(folder.file_name().unwrap_or_default())), folder.clone()));
    Ok(folders)
}

/// Álvarez goes with the other surnames in A, and not after Zárate.
fn alphabetical(name: &str) -> String {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    name.to_lowercase().nfd().filter(|&character| !is_combining_mark(character)).collect()
}

/// A path with the links resolved in as much of it as exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

/// Whatever goes wrong with one submission is told in its own row.
fn grade(folder: &Path, exam: &Exam, context: &Context) -> Grade {
    let session = |program| sealed_session(program, context);
    let failed = |problem: Words| Grade { problem: Some(problem), ..exam.grade(Vec::new(), session) };
    match SourceFiles::under(folder, Reach::Confined) {
        Ok(mut files) => {
            files.unwrap_folders(|name| exam.imports_from(name));
            let graded = panic::catch_unwind(AssertUnwindSafe(|| exam.grade(files.into_units(|_| false), session)));
            graded.unwrap_or_else(|_| failed(words!("wlk itself failed on it", "falló wlk mismo al corregirla")))
        }
        Err(error) => {
            failed(words!("its folder can't be read", "no se puede leer su carpeta").because(&trouble(&error)))
        }
    }
}

fn sealed_session(program: Program, context: &Context) -> Session {
    context.settings.test_session(program, &Console::sealed(context.settings.seed))
}

/// It draws only on a terminal.
fn progress_bar(submissions: usize, context: &Context) -> ProgressBar {
    let look =
        ProgressStyle::with_template("{msg} {bar:40} {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let message = context.settings.language.pick("Grading", "Corrigiendo");
    let bar = ProgressBar::new(submissions as u64).with_style(look).with_message(message);
    bar.tick();
    bar
}

fn report(marks: &[Mark], format: GradeFormat, context: &Context) {
    let style = context.style(Stream::Output);
    match format {
        GradeFormat::Text => Stream::Output.write(&grades::table(marks, context.settings.is_verbose, style)),
        GradeFormat::Csv => Stream::Output.write(&grades::csv(marks, style.language)),
        GradeFormat::Json => {
            let mut output = BufWriter::new(io::stdout().lock());
            let _ = serde_json::to_writer_pretty(&mut output, &grades::document(marks, style.language));
            let _ = output.flush();
            Stream::Output.write("\n");
        }
    }
}
