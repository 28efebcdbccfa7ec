//! How much of a project's code its tests run, counted in the statements of the tree.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::engine::project::Project;
use crate::program::FileId;
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{self, Item, MethodBody, ModuleKind};

/// The statements that some run got to.
pub type Reached = FxHashSet<(FileId, Span)>;

/// How many statements there are, and how many of them ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub run: usize,
    pub total: usize,
}

pub struct FileCoverage {
    pub path: String,
    /// Each line where statements start, with the share of them.
    pub lines: BTreeMap<usize, Share>,
}

impl Share {
    /// Rounded down, so that 100 means all. Of nothing, it is 0.
    pub fn percent(self) -> usize {
        (100 * self.run).checked_div(self.total).unwrap_or(0)
    }

    fn sum(shares: impl Iterator<Item = Self>) -> Self {
        shares.fold(Self::default(), |sum, it| Self { run: sum.run + it.run, total: sum.total + it.total })
    }
}

impl FileCoverage {
    pub fn share(&self) -> Share {
        Share::sum(self.lines.values().copied())
    }

    pub fn never_run(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().filter(|(_, share)| share.run == 0).map(|(&line, _)| line)
    }

    /// Such as `if (tired) self.error("no")`, for a bird that never was.
    pub fn partly_run(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().filter(|(_, share)| (1..share.total).contains(&share.run)).map(|(&line, _)| line)
    }
}

/// The coverage of each file that has code under test.
pub fn of(project: &Project, reached: &Reached) -> Vec<FileCoverage> {
    let of_file = |file: FileId| {
        let (tree, mut lines) = (&project.program[file].tree, BTreeMap::<usize, Share>::new());
        for span in statements(tree) {
            let share = lines.entry(tree.source.line(span.start)).or_default();
            *share = Share { run: share.run + usize::from(reached.contains(&(file, span))), total: share.total + 1 };
        }
        FileCoverage { path: tree.source.path.clone(), lines }
    };
    files_under_test(project).map(of_file).filter(|file| !file.lines.is_empty()).collect()
}

pub fn total(files: &[FileCoverage]) -> Share {
    Share::sum(files.iter().map(FileCoverage::share))
}

/// The `.wlk` files that aren't scripts. No test runs a program.
pub(super) fn files_under_test(project: &Project) -> impl Iterator<Item = FileId> {
    project.definitions().into_iter().filter(|&file| project.path(file).ends_with(".wlk"))
}

/// Visits all of a file's code but for its tests and its programs, each piece before those inside it.
pub(super) fn walk_code<'a>(file: &'a tree::File, mut visit: impl FnMut(Node<'a>)) {
    for item in file.all_items() {
        match item {
            Item::Package(_) | Item::Test(_) | Item::Program(_) => {}
            Item::Module(module) if module.kind == ModuleKind::Describe => {}
            _ => Node::of_item(item).into_iter().for_each(|code| {
                code.walk(|node| {
                    visit(node);
                    true
                });
            }),
        }
    }
}

/// In order. A method's `= expression` is one. A field's first value isn't: it runs with no test asking for it.
pub(super) fn statements(file: &tree::File) -> Vec<Span> {
    let mut spans = Vec::new();
    walk_code(file, |node| match node {
        Node::Statement(statement) => spans.push(statement.span()),
        Node::Module(module) => spans.extend(module.methods().filter_map(|method| match &method.body {
            MethodBody::Expression(value) => Some(value.span),
            _ => None,
        })),
        _ => {}
    });
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans
}
