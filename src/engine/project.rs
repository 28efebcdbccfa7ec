//! Links a project's sources into a program, and tells which of them are scripts and what is wrong with them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{classroom, library_program};
use crate::diagnostic::{Diagnostic, ProblemCode, Words};
use crate::inference::Inference;
use crate::lint;
use crate::program::{Entity, FileId, Program, Role, Unit};
use crate::source::{Place, Source, Span};
use crate::syntax::tree::{self, Item};
use crate::syntax::{self, ExpectationKind, Mode};

/// The user's files, linked with the standard library.
#[derive(Clone, Debug)]
pub struct Project {
    pub program: Program,
    /// The user's own, in the order given.
    pub files: Vec<FileId>,
}

/// Which problems are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    Everything,
    /// The same, but that a script's statements need only link: as at the prompt, a wrong one raises when it runs.
    BeforeRunning,
    /// Only the errors that leave code unable to run: what didn't parse, and names that mean nothing.
    Linking,
}

impl Project {
    /// The classroom is linked in only if some file is a script, since nothing else can see it.
    pub fn link(units: Vec<Unit>) -> Self {
        let mut program = library_program();
        if units.iter().any(|unit| unit.role == Role::Script) {
            program.add(classroom::units());
        }
        Self::link_onto(program, units)
    }

    /// A project whose scripts see only what they define and import.
    pub fn link_alone(units: Vec<Unit>) -> Self {
        Self::link_onto(library_program(), units)
    }

    /// The world of the bare prompt.
    pub fn classroom() -> Self {
        Self::link_onto(library_program(), classroom::units())
    }

    fn link_onto(mut program: Program, units: Vec<Unit>) -> Self {
        let files = program.add(units);
        Self { program, files }
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.program.source(file).path
    }

    pub fn is_script(&self, file: FileId) -> bool {
        self.program[file].role == Role::Script
    }

    /// Every file but the scripts: what the project's tests and programs run on.
    pub fn definitions(&self) -> Vec<FileId> {
        self.files.iter().copied().filter(|&file| !self.is_script(file)).collect()
    }

    /// Every program, with its qualified name.
    pub fn programs(&self) -> Vec<(String, FileId, Arc<tree::Program>)> {
        let (program, mut found) = (&self.program, Vec::new());
        for &file in &self.files {
            let mut packages = vec![(program[program[file].package].qualified_name.clone(), &program[file].tree.items)];
            while let Some((package, items)) = packages.pop() {
                for item in items {
                    match item {
                        Item::Program(tree) => {
                            found.push((format!("{package}.{}", tree.name.symbol), file, Arc::clone(tree)))
                        }
                        Item::Package(block) => {
                            packages.push((format!("{package}.{}", block.name.symbol), &block.items))
                        }
                        _ => {}
                    }
                }
            }
        }
        found
    }

    /// Whether a file imports something that isn't there. `aves.wtest` finds only itself when `aves.wlk` is missing.
    pub fn has_dangling_import(&self, file: FileId) -> bool {
        let program = &self.program;
        program[file].tree.items.iter().enumerate().any(|(index, item)| {
            let Item::Import(import) = item else { return false };
            let target = program.resolve_import(program.scope_of_item(file, index), import);
            target.is_none_or(|target| target == Entity::Package(program[file].package))
        })
    }

    /// The problems of some files, in the order of the files and then of the text.
    pub fn problems(&self, files: &[FileId], checks: Checks) -> Vec<Diagnostic> {
        let inference = match checks {
            Checks::Everything => Inference::of(&self.program, &self.files),
            Checks::BeforeRunning => Inference::of(&self.program, files),
            Checks::Linking => Inference::default(),
        };
        files.iter().flat_map(|&file| self.problems_of(file, checks, &inference)).collect()
    }

    /// The problems of one file, given what has been inferred of the project.
    pub fn problems_of(&self, file: FileId, checks: Checks, inference: &Inference) -> Vec<Diagnostic> {
        let linking = || lint::linking(&self.program, file).into_iter().filter(Diagnostic::is_error);
        let mut problems =
            if checks == Checks::Linking { linking().collect() } else { lint::check(&self.program, file, inference) };
        if self.is_script(file) && !problems.is_empty() {
            let tree = &self.program[file].tree;
            let item_of = |problem: &Diagnostic| {
                let after = tree.items.partition_point(|item| item.span().start <= problem.place.span.start);
                after.checked_sub(1).filter(|&it| matches!(tree.items[it], Item::Statement(_) | Item::Variable(_)))
            };
            if checks == Checks::BeforeRunning {
                problems.retain(|problem| !problem.is_error() || item_of(problem).is_none());
                problems.extend(linking().filter(|problem| item_of(problem).is_some()));
            }
            // A statement that is meant to throw may be as wrong as it likes, so long as it parses.
            let throwing = syntax::expectations(tree).into_iter().filter(|it| it.kind == ExpectationKind::Throws);
            let throwing: FxHashSet<usize> = throwing.map(|expectation| expectation.item).collect();
            let is_syntax = |problem: &Diagnostic| tree.problems.iter().any(|it| it.place.span == problem.place.span);
            problems.retain(|problem| is_syntax(problem) || !item_of(problem).is_some_and(|it| throwing.contains(&it)));
        }
        problems.sort_by_key(|problem| problem.place.span.start);
        problems
    }
}

/// Parses a file. A `.wlk` is a script if the user says so, or if it has an expectation at its top level.
pub fn unit(source: Arc<Source>, is_named_as_script: bool) -> Unit {
    let is_script = source.path.ends_with(".wlk") && (is_named_as_script || syntax::has_expectations(&source));
    let (mode, role) = if is_script { (Mode::Script, Role::Script) } else { (Mode::Definitions, Role::Project) };
    Unit { tree: Arc::new(syntax::parse(source, mode)), role }
}

/// Stands for a file that couldn't be read, which then counts as one that doesn't parse.
pub fn unreadable(path: String, why: Words) -> Unit {
    let source = Source::new(path, "");
    let problem = Diagnostic::error(ProblemCode::UnreadableFile, Place::new(&source, Span::at(0)), why);
    Unit { tree: Arc::new(tree::File::refused(source, problem)), role: Role::Project }
}

/// Whether a file seems to have an import that starts with a folder's name. It is asked before the file is parsed.
pub fn imports_from(source: &Source, folder: &str) -> bool {
    let mut after_imports = source.text.split("import").skip(1);
    after_imports.any(|rest| rest.trim_start().strip_prefix(folder).is_some_and(|rest| rest.starts_with('.')))
}

/// What has to be set up before a script starts: what it imports, and the classroom.
///
/// Its own objects are not among them, since they are made as their turn comes.
pub fn surroundings(program: &Program, script: FileId) -> Vec<FileId> {
    let imported = program.reachable_from(&[script]).into_iter().filter(|&file| program[file].role == Role::Project);
    classroom::files(program).into_iter().chain(imported).collect()
}
