//! The little that is kept of each submission, so that a class of any size fits in memory.

use indexmap::IndexMap;

use super::{Exam, Grade, OwnTests, Points};
use crate::diagnostic::{Language, Words, shortened};
use crate::source::Symbol;
use crate::testing::{Outcome, Status, Tally};

/// A student's program may make a message of any size.
const MAX_MESSAGE_CHARACTERS: usize = 300;

/// One submission's row in the class's report, in one language.
pub struct Mark {
    pub name: String,
    pub student: String,
    pub tests: Vec<TestMark>,
    pub points: Points,
    pub problem: Option<String>,
    pub notes: Vec<String>,
    pub lint_errors: usize,
    pub lint_warnings: usize,
    pub own_tests: Option<OwnTests>,
}

/// How one test went. Its names are the same for the whole class, so they are kept once.
pub struct TestMark {
    pub file: Symbol,
    pub describe: Option<Symbol>,
    pub name: Symbol,
    /// Among the exam's tests. A script's statement that checks nothing, and went wrong, has none.
    pub index: Option<u32>,
    pub status: Status,
    pub message: Option<Box<str>>,
}

impl Mark {
    pub fn new(name: String, student: String, grade: &Grade, exam: &Exam, language: Language) -> Self {
        let tests: Vec<TestMark> = grade.outcomes.iter().map(|it| TestMark::new(it, exam, language)).collect();
        let said = |words: &Words| short(words.get(language));
        Self {
            name,
            student,
            points: exam.rubric.points(&passed(&tests, exam)),
            tests,
            problem: grade.problem.as_ref().map(said),
            notes: grade.notes.iter().map(said).collect(),
            lint_errors: grade.lint_errors,
            lint_warnings: grade.lint_warnings,
            own_tests: grade.own_tests,
        }
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.tests.iter().map(|test| test.status))
    }

    /// The share of the tests that passed, rounded down, so that 100 means all of them.
    pub fn percent(&self) -> usize {
        (100 * self.tally().passed).checked_div(self.tests.len()).unwrap_or(0)
    }

    /// Whether nothing passed and something didn't load, so that each failure would only repeat that.
    pub fn is_all_due_to_its_problem(&self) -> bool {
        self.problem.is_some() && self.tally().passed == 0
    }

    pub fn failures(&self) -> impl Iterator<Item = &TestMark> {
        self.tests.iter().filter(|test| test.status != Status::Passed)
    }
}

impl TestMark {
    fn new(outcome: &Outcome, exam: &Exam, language: Language) -> Self {
        Self {
            file: Symbol::new(outcome.title.file()),
            describe: outcome.title.describe.as_deref().map(Symbol::new),
            name: Symbol::new(&outcome.title.name),
            index: exam.index_of(&outcome.title),
            status: outcome.status(),
            message: outcome.failure.as_ref().map(|failure| short(failure.gist(language)).into()),
        }
    }
}

/// Whether each of the exam's tests is among these, and passed.
pub fn passed(tests: &[TestMark], exam: &Exam) -> Vec<bool> {
    let mut passed = vec![false; exam.titles.len()];
    let indexes = tests.iter().filter(|test| test.status == Status::Passed).filter_map(|test| test.index);
    indexes.for_each(|index| passed[index as usize] = true);
    passed
}

/// The tests that somebody didn't pass, each with how many didn't, the most failed first.
pub fn most_failed(marks: &[Mark]) -> Vec<(&TestMark, usize)> {
    let mut counts = IndexMap::new();
    for test in marks.iter().flat_map(Mark::failures) {
        counts.entry((test.file, test.describe, test.name)).or_insert((test, 0)).1 += 1;
    }
    let mut ranking: Vec<_> = counts.into_values().collect();
    ranking.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    ranking
}

fn short(message: &str) -> String {
    shortened(message, MAX_MESSAGE_CHARACTERS)
}
