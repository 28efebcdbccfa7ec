//! The teacher's tests, parsed once for the whole class, and linked with each submission.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{self, Use};
use super::submission::is_empty_assignment;
use super::{Rubric, path};
use crate::diagnostic::Diagnostic;
use crate::engine::project::{self, Project};
use crate::program::{FileId, Role, Unit};
use crate::source::{Source, Span, Symbol};
use crate::syntax::composed;
use crate::testing::{Conditions, Proctor, Suite, Title};

pub struct Exam {
    /// The tests, and the files that the teacher wrote to support them.
    units: Vec<Unit>,
    /// The teacher's own solution, which no submission gets to use.
    pub set_aside: Vec<String>,
    pub titles: Vec<Title>,
    /// Each title's index, by its file and its place.
    indexes: FxHashMap<(Symbol, Span), u32>,
    pub(super) conditions: Conditions,
    pub rubric: Rubric,
    pub judges_own_tests: bool,
}

/// The tests and a submission, as one project.
pub(super) struct Linked {
    pub project: Project,
    /// The teacher's files in it.
    pub exam: Vec<FileId>,
    /// Each name that was not where the tests import it from, with the file that has it.
    pub found_elsewhere: Vec<(Symbol, String)>,
    pub missing: Vec<Use>,
}

impl Exam {
    /// If the tests find all that they import beside them, that is a solution. If not, it is there to support them.
    pub fn new(units: Vec<Unit>, conditions: Conditions) -> Self {
        let project = Project::link_alone(units.clone());
        let tests = project.files.iter().zip(&units).filter(|(_, unit)| is_test(unit));
        let reached = project.program.reachable_from(&tests.map(|(&file, _)| file).collect::<Vec<_>>());
        let is_solved = !reached.iter().any(|&file| project.has_dangling_import(file));
        let (kept, mut set_aside): (Vec<_>, Vec<_>) = (project.files.iter().zip(units))
            .filter(|(_, unit)| !is_empty_assignment(&unit.tree.source))
            .partition(|(file, unit)| is_test(unit) || !is_solved && reached.contains(file));
        set_aside.retain(|(_, unit)| !path(unit).ends_with(".wpgm"));
        let files: Vec<FileId> = kept.iter().map(|&(&file, _)| file).collect();
        let session = Proctor::new(conditions).session(project.program.clone());
        let titles: Vec<Title> = Suite::new(&session, &files, Vec::new()).titles().cloned().collect();
        Self {
            units: kept.iter().map(|(_, unit)| names::with_imports(unit, &[])).collect(),
            set_aside: set_aside.iter().map(|(_, unit)| path(unit).to_owned()).collect(),
            indexes: titles.iter().map(identity).zip(0..).collect(),
            titles,
            conditions,
            rubric: Rubric::default(),
            judges_own_tests: false,
        }
    }

    pub fn syntax_errors(&self) -> Vec<Diagnostic> {
        self.units.iter().flat_map(|unit| &unit.tree.problems).filter(|it| it.is_error()).cloned().collect()
    }

    /// Whether a test has an import that starts with this folder's name.
    pub fn imports_from(&self, folder: &str) -> bool {
        self.sources().any(|source| project::imports_from(source, folder))
    }

    /// What a submission that passes every test gets.
    pub fn max_points(&self) -> f64 {
        self.rubric.points(&vec![true; self.titles.len()]).total
    }

    /// The messages that a rubric has aliases for and that the teacher's files never name, as if misspelt.
    pub fn unsent(&self, rubric: &Rubric) -> Vec<Symbol> {
        let mut messages: Vec<Symbol> = rubric.aliases.iter().map(|alias| alias.0).collect();
        if messages.is_empty() {
            return messages;
        }
        let trees = self.units.iter().map(|unit| &unit.tree);
        let written: FxHashSet<Symbol> =
            trees.flat_map(|tree| tree.tokens.iter().map(|token| composed(tree.source.slice(token.span)))).collect();
        messages.dedup();
        messages.retain(|message| !written.contains(message));
        messages
    }

    pub(super) fn index_of(&self, title: &Title) -> Option<u32> {
        self.indexes.get(&identity(title)).copied()
    }

    pub(super) fn has_path(&self, path: &str) -> bool {
        self.sources().any(|source| source.path == path)
    }

    pub(super) fn has_copy_of(&self, other: &Source) -> bool {
        self.sources().any(|source| std::ptr::eq(source, other) || source.text == other.text)
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.units.iter().map(|unit| &*unit.tree.source)
    }

    /// Links the tests with a submission, and again with more imports if it has their names in other files.
    pub(super) fn link(&self, work: &[Unit]) -> Linked {
        let link = |exam: Vec<Unit>| Project::link_alone(exam.into_iter().chain(work.iter().cloned()).collect());
        let project = link(self.units.clone());
        let (exam, handed_in) = project.files.split_at(self.units.len());
        let (mut units, mut found_elsewhere, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (&file, unit) in exam.iter().zip(&self.units) {
            let (found, lost): (Vec<Use>, Vec<Use>) =
                names::unresolved(&project.program, file, handed_in).into_iter().partition(|it| it.definers.len() == 1);
            let imports: Vec<(Symbol, String)> =
                found.into_iter().map(|mut it| (it.name, it.definers.remove(0))).collect();
            units.push(if imports.is_empty() { unit.clone() } else { names::with_imports(unit, &imports) });
            found_elsewhere.extend(imports);
            missing.extend(lost);
        }
        found_elsewhere.sort_by(|one, other| (&one.1, one.0.as_str()).cmp(&(&other.1, other.0.as_str())));
        found_elsewhere.dedup();
        let exam = exam.to_vec();
        Linked {
            project: if found_elsewhere.is_empty() { project } else { link(units) },
            exam,
            found_elsewhere,
            missing,
        }
    }
}

fn identity(title: &Title) -> (Symbol, Span) {
    (Symbol::new(title.file()), title.place.span)
}

fn is_test(unit: &Unit) -> bool {
    unit.role == Role::Script || path(unit).ends_with(".wtest")
}
