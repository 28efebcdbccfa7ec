//! `wlk test --coverage`, `--lcov` and `--mutate`: judges the tests themselves, and reports on them.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use super::arguments::Test;
use super::{Context, parallel};
use crate::diagnostic::{Words, words};
use crate::engine::project::Project;
use crate::report::{self, Style, mutants};
use crate::system::{Existing, interruption, unwritable, write_whole};
use crate::testing::coverage::{self, FileCoverage, Reached};
use crate::testing::mutation::{Choice, Judged, Mutation, Verdict};

/// What has been learnt of the tests of all the projects named.
pub struct Judgement<'a> {
    arguments: &'a Test,
    files: Vec<FileCoverage>,
    mutants: Vec<Judged>,
}

impl<'a> Judgement<'a> {
    pub fn new(arguments: &'a Test) -> Self {
        Self { arguments, files: Vec::new(), mutants: Vec::new() }
    }

    pub fn wants_coverage(&self) -> bool {
        self.arguments.coverage || self.arguments.lcov.is_some()
    }

    /// Adds a project's files, with a prefix that tells them from those of other projects.
    pub fn cover(&mut self, project: &Project, reached: &Reached, prefix: &str) {
        let prefixed = |file: FileCoverage| FileCoverage { path: format!("{prefix}{}", file.path), ..file };
        self.files.extend(coverage::of(project, reached).into_iter().map(prefixed));
    }

    /// It answers nothing on Ctrl-C.
    pub fn mutate(&mut self, project: &Project, choice: Choice, context: &Context) -> Option<()> {
        let (mutation, is_interrupted) =
            (Mutation::new(project, choice, context.settings.conditions())?, AtomicBool::new(false));
        let judge = |mutant| {
            let goes_on = !is_interrupted.load(Ordering::Relaxed) && !interruption::take();
            let judged = goes_on.then(|| mutation.judge(mutant)).filter(|it| it.verdict != Verdict::Interrupted);
            is_interrupted.fetch_or(judged.is_none(), Ordering::Relaxed);
            judged
        };
        let judged = parallel::map(mutation.mutants(), context.settings.language.pick("Mutants", "Mutantes"), judge);
        self.mutants.extend(judged.into_iter().collect::<Option<Vec<_>>>()?);
        Some(())
    }

    pub fn text(&self, have_all_passed: bool, style: Style) -> String {
        let mut text = String::new();
        if self.arguments.coverage {
            text += &report::coverage::listing(&self.files, style);
        }
        if self.arguments.mutate {
            text += &mutants::listing(&self.mutants, style);
            if !have_all_passed {
                let note = words!(
                    "  A test that fails already can't notice anything.\n",
                    "  Un test que ya falla no puede detectar nada.\n"
                );
                text += &style.say(&note);
            }
        }
        text
    }

    pub fn add_to(&self, document: &mut Value) {
        if self.arguments.coverage {
            document["coverage"] = report::coverage::json(&self.files);
        }
        if self.arguments.mutate {
            document["mutation"] = mutants::json(&self.mutants);
        }
    }

    pub fn save(&self) -> Result<(), Words> {
        let Some(file) = &self.arguments.lcov else { return Ok(()) };
        // `coverage/lcov.info` is where most tools look.
        let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
        let written =
            folder.and_then(|()| write_whole(file, report::coverage::lcov(&self.files).as_bytes(), Existing::Replace));
        written.map_err(|error| unwritable(file, &error))
    }
}
