//! Applies every fix of every case, the parser's included, and looks at what it leaves.

use std::fs;
use std::sync::Arc;

use super::{check, families, link, project_file, samples};
use crate::diagnostic::{Diagnostic, Fix, Language, edited};
use crate::engine::library_program;
use crate::program::{FileId, Program, Role, Unit};
use crate::source::Source;
use crate::syntax::{self, Mode};

fn syntax_samples() -> Vec<String> {
    let mut samples = Vec::new();
    for entry in fs::read_dir(project_file("src/syntax/tests/mistakes")).unwrap().map(Result::unwrap) {
        let is_script = !["brackets.txt", "declarations.txt"].iter().any(|name| entry.file_name() == *name);
        let (heading, text) =
            (if is_script { "// script.wlk\n" } else { "" }, fs::read_to_string(entry.path()).unwrap());
        samples
            .extend(text.replace('\r', "").split("\n\n").map(|it| format!("{heading}{}", it.replace("\n~\n", "\n\n"))));
    }
    samples
}

fn applied(fix: &Fix, program: &Program, files: &[FileId]) -> (Program, Vec<FileId>) {
    let units = files.iter().map(|&file| {
        let (source, role) = (program.source(file), program[file].role);
        let text = edited(source, source.whole_span(), fix.edits.iter().filter(|edit| edit.is_in(source)));
        let mode = if role == Role::Script { Mode::Script } else { Mode::Definitions };
        Unit { tree: Arc::new(syntax::parse(Source::new(&source.path, text), mode)), role }
    });
    let mut mended = library_program();
    let files = mended.add(units);
    (mended, files)
}

/// A project's problems, and how many of them are syntax errors.
fn survey(program: &Program, files: &[FileId]) -> (Vec<Diagnostic>, usize) {
    let unread = files.iter().flat_map(|&file| &program[file].tree.problems).filter(|it| it.is_error());
    (files.iter().flat_map(|&file| check(program, file)).collect(), unread.count())
}

fn count_like(problem: &Diagnostic, problems: &[Diagnostic]) -> usize {
    problems.iter().filter(|it| it.code == problem.code && it.message == problem.message).count()
}

#[test]
fn every_fix_removes_its_problem_and_brings_no_error() {
    let lint_samples = families().flat_map(|(family, explanations)| samples(family, explanations)).map(|(_, it)| it);
    let (mut faults, mut tried) = (Vec::new(), 0);
    for sample in lint_samples.chain(syntax_samples()) {
        let (program, files) = link(&sample);
        let (before, unread_before) = survey(&program, &files);
        for (problem, (hint, fix)) in before.iter().flat_map(|problem| problem.fixes().map(move |fix| (problem, fix))) {
            let (mended, files) = applied(fix, &program, &files);
            let (after, unread) = survey(&mended, &files);
            let is_syntax = problem.code.name().starts_with("malformed");
            // The rules pass over a definition that doesn't parse, so its other errors only show once it does.
            let is_new =
                |it: &&Diagnostic| !is_syntax && it.is_error() && count_like(it, &after) > count_like(it, &before);
            let fault = if unread + usize::from(is_syntax) > unread_before {
                "it doesn't parse"
            } else if count_like(problem, &after) >= count_like(problem, &before) {
                "the problem stays"
            } else {
                after.iter().find(is_new).map_or("", |it| it.message.get(Language::English))
            };
            let texts: String = files.iter().map(|&file| mended.source(file).text.as_str()).collect();
            faults
                .extend((!fault.is_empty()).then(|| format!("{}\n→ {fault}\n{texts}", hint.title(Language::English))));
            tried += 1;
        }
    }
    assert!(faults.is_empty() && tried > 250, "of {tried} fixes:\n{}", faults.join("\n"));
}
