//! Reads the teacher's tests, and the rubric beside them.

use std::path::Path;

use super::Arguments;
use crate::cli::{Context, missing};
use crate::diagnostic::{Words, words};
use crate::grading::{Exam, Rubric};
use crate::report::problems;
use crate::source;
use crate::system::{Reach, SourceFiles, Stream, name_of, read_start, unreadable};

/// It answers nothing if they have mistakes, which it shows.
pub fn load(arguments: &Arguments, context: &Context) -> Result<Option<Exam>, Words> {
    let (tests, mut files) = (&arguments.tests, SourceFiles::default());
    if tests.is_file() {
        files.include(tests, &name_of(tests.file_name().unwrap_or_default()));
    } else if tests.is_dir() {
        files = SourceFiles::under(tests, Reach::Everything).map_err(|error| unreadable(tests, &error))?;
    } else {
        return Err(missing::folder(tests));
    }
    let mut exam = Exam::new(files.into_units(|_| false), context.settings.conditions());
    exam.judges_own_tests = arguments.own_tests;
    let errors = exam.syntax_errors();
    if errors.is_empty() && exam.titles.is_empty() {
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
    if !errors.is_empty() && !context.skips_validations {
        Stream::Error.write(&problems::refusal(&errors, context.style(Stream::Error)));
        return Ok(None);
    }
    let folder = if tests.is_dir() { tests } else { tests.parent().unwrap_or(tests) };
    match rubric(folder, &exam, context) {
        Ok(rubric) => {
            exam.rubric = rubric;
            Ok(Some(exam))
        }
        Err(mistakes) => {
            mistakes.iter().for_each(|mistake| _ = context.refuse(mistake));
            Ok(None)
        }
    }
}

fn rubric(folder: &Path, exam: &Exam, context: &Context) -> Result<Rubric, Vec<Words>> {
    let file = folder.join(Rubric::FILE);
    if file.symlink_metadata().is_err() {
        warn_of_lookalikes(folder, context);
        return Ok(Rubric::default());
    }
    let bytes = read_start(&file).map_err(|error| vec![unreadable(&file, &error)])?;
    let rubric = Rubric::read(&source::decode(file.display().to_string(), &bytes), &exam.titles)?;
    if rubric.keys.is_empty() && rubric.aliases.is_empty() {
        let file = file.display();
        context.warn(&words!(
            "{file} has no points and no aliases, so each test is worth 1",
            "{file} no tiene puntos ni alias, así que cada test vale 1"
        ));
    }
    for message in exam.unsent(&rubric) {
        context.warn(&words!(
            "the rubric has aliases for `{message}`, which no test sends",
            "la rúbrica tiene alias para `{message}`, que ningún test envía"
        ));
    }
    Ok(rubric)
}

/// `rubric.toml.txt`, as Notepad saves it, or `rúbrica.toml`, would leave every test worth 1 without a word.
fn warn_of_lookalikes(folder: &Path, context: &Context) {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    for name in entries.map(|entry| name_of(&entry.file_name())) {
        let (plain, wanted) = (name.to_lowercase().replace('ú', "u"), Rubric::FILE);
        if plain.starts_with("rubric") && plain.contains(".toml") {
            context.warn(&words!(
                "{name} isn't used: the rubric has to be called {wanted}",
                "{name} no se usa: la rúbrica se tiene que llamar {wanted}"
            ));
        }
    }
}
