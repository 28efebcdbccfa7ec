//! Tests of the rules.
//!
//! Most are in the files of `cases/`. A case is a line `== what it shows: code code`, with the codes that it must
//! raise, and then its source. There, a line such as `// aves.wtest` starts a file with that name.

mod explanations;
mod fixes;
mod limits;

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use super::explanations::{FAMILIES, entries};
use super::*;
use crate::diagnostic::Language;
use crate::engine::library_program;
use crate::engine::project::Project;
use crate::program::{Role, Unit};
use crate::report::{Style, problem};
use crate::source::Source;
use crate::syntax::{self, Mode};

/// An example is part of a project, in which something has the messages that it sends to its parameters.
const ANSWERED_ELSEWHERE: &str =
    "bajar calor comer curar dormir esFuerte estaBien estaCansada nombre nota peso subir volar vuela";

/// The files of an example. Any that is named `script.wlk` is a script, which sees the classroom
/// if it has a project around it.
fn link(text: &str) -> (Program, Vec<FileId>) {
    let mut files = vec![("ejemplo.wlk", String::new())];
    for line in text.lines() {
        let is_path = |path: &&str| [".wlk", ".wtest", ".wpgm"].iter().any(|extension| path.ends_with(extension));
        match (line.strip_prefix("// ").filter(is_path), files.last_mut()) {
            (None, Some((_, text))) => text.extend([line, "\n"]),
            (path, _) => files.extend(path.map(|path| (path, String::new()))),
        }
    }
    let units = files.into_iter().filter(|(_, text)| !text.is_empty()).map(|(path, text)| {
        let (mode, role) =
            if path == "script.wlk" { (Mode::Script, Role::Script) } else { (Mode::Definitions, Role::Project) };
        Unit { tree: Arc::new(syntax::parse(Source::new(path, text), mode)), role }
    });
    let units: Vec<Unit> = units.collect();
    let Project { mut program, files } =
        if units.len() > 1 { Project::link(units) } else { Project::link_alone(units) };
    let methods: String = ANSWERED_ELSEWHERE.split(' ').map(|name| format!("method {name}(argumentos...)\n")).collect();
    let elsewhere = syntax::parse(Source::new("resto", format!("mixin Resto {{ {methods} }}")), Mode::Definitions);
    program.add([Unit { tree: Arc::new(elsewhere), role: Role::Classroom }]);
    (program, files)
}

/// The problems of a file, in the light of all the user's files.
fn check(program: &Program, file: FileId) -> Vec<Diagnostic> {
    let files: Vec<FileId> = program.files().filter(|&file| program[file].role != Role::Library).collect();
    super::check(program, file, &Inference::of(program, &files))
}

fn problems_in(text: &str) -> Vec<Diagnostic> {
    let (program, files) = link(text);
    files.into_iter().flat_map(|file| check(&program, file)).collect()
}

fn codes_of(problems: &[Diagnostic]) -> Vec<&'static str> {
    problems.iter().map(|problem| problem.code.name()).collect()
}

fn project_file(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

struct Case {
    title: String,
    codes: Vec<String>,
    source: String,
}

fn cases_of(family: &str) -> Vec<Case> {
    let text = std::fs::read_to_string(project_file(&format!("src/lint/tests/cases/{family}.txt"))).unwrap();
    let text = format!("\n{}", text.replace("\r\n", "\n"));
    let cases = text.split("\n== ").skip(1).map(|case| {
        let (heading, source) = case.split_once('\n').unwrap();
        let (title, codes) = heading.rsplit_once(':').unwrap();
        let codes = codes.split_whitespace().map(String::from).collect();
        Case { title: title.into(), codes, source: source.trim().into() }
    });
    cases.collect()
}

/// The families whose problems are found in Wollok code.
fn families() -> impl Iterator<Item = (&'static str, &'static str)> {
    FAMILIES.iter().copied().filter(|(family, _)| *family != "project")
}

#[test]
fn each_case_raises_its_codes_and_no_others() {
    let mut wrong = String::new();
    for case in families().flat_map(|(family, _)| cases_of(family)) {
        let found = codes_of(&problems_in(&case.source));
        if found != case.codes {
            writeln!(wrong, "{}: expected {:?}, found {found:?}", case.title, case.codes).unwrap();
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each family's wrong examples and cases, as a title and a source.
fn samples(family: &str, explanations: &'static str) -> Vec<(String, String)> {
    let examples = entries(explanations).map(|it| (it.code.to_owned(), it.wrong.to_owned()));
    let cases = cases_of(family).into_iter().filter(|case| !case.codes.is_empty());
    examples.chain(cases.map(|case| (case.title, case.source))).collect()
}

#[test]
fn problems_read_well_in_both_languages() {
    // The parser keeps the snapshots of its own words.
    for (family, explanations) in families().filter(|(family, _)| *family != "syntax") {
        let mut page = String::new();
        for (title, source) in samples(family, explanations) {
            writeln!(page, "======== {title}\n{source}\n").unwrap();
            let problems = problems_in(&explanations::in_full(&source));
            for language in [Language::English, Language::Spanish] {
                page.extend(problems.iter().map(|it| problem::render(it, Style::plain(language)) + "\n"));
            }
        }
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(family, page);
        });
    }
}

#[test]
fn linking_reports_only_what_keeps_code_from_linking() {
    let (program, files) = link(
        "class ave { var energia = 1 }
         object roque { method a() = self.nada() + perdido method b() = new ave(3) method c() = roque.a }
         object roto { method d() = 1 + }",
    );
    assert_eq!(
        codes_of(&linking(&program, files[0])),
        ["missingReference", "unnamedArgument", "missingReference", "malformedSentence"]
    );
    let (program, files) = link("class ave { } object roque { method a() = self.nada() + perdido }");
    assert_eq!(codes_of(&linking(&program, files[0])), ["missingReference"]);
}

#[test]
fn a_failure_is_diagnosed_even_where_the_listing_keeps_quiet() {
    let text = "object roque { method a() = pepita method b() = pepita method c() = 1 }";
    let (program, files) = link(&format!("{text}\n// aves.wlk\nobject pepita {{ }}"));
    let mend_at = |start: usize, length: usize| {
        let problem = diagnose(&program, files[0], Span::new(start as u32, (start + length) as u32))?;
        Some(problem.hints.first()?.fix.as_ref()?.edits[0].text.clone())
    };
    assert_eq!(check(&program, files[0]).len(), 1);
    assert_eq!(mend_at(text.rfind("pepita").unwrap(), 6).as_deref(), Some("import aves.*\n\n"));
    assert_eq!(mend_at(text.rfind('1').unwrap(), 1), None);
}

#[test]
fn a_prompt_entry_may_redefine_and_sees_earlier_entries() {
    let mut program = library_program();
    let prompt = program.open_prompt(None);
    let found = ["var x = 1", "const y = x", "const y = y", "x = 2", "x + z"].map(|text| {
        let entry = program.add_entry(prompt, Arc::new(syntax::parse(Source::new("", text), Mode::Script)));
        codes_of(&check(&program, entry)).join(" ")
    });
    assert_eq!(found, ["", "", "", "", "missingReference"]);
}

#[test]
fn the_classroom_has_no_errors() {
    let mut program = library_program();
    for file in program.add(crate::engine::classroom::units()) {
        let errors: Vec<_> = check(&program, file).into_iter().filter(Diagnostic::is_error).collect();
        assert_eq!(codes_of(&errors), [""; 0], "{}", program.source(file).path);
    }
}
