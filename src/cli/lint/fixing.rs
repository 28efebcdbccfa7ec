//! `wlk lint --fix` writes the safe fixes into their files, round after round, since one may uncover another.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Survey;
use crate::diagnostic::{Diagnostic, Edit, Words, edited, words};
use crate::engine::project;
use crate::program::Role;
use crate::source::{self, Source, Span};
use crate::system::{Existing, read_start, unreadable, unwritable, write_whole};

/// Real files take two or three. The limit is for fixes that would undo each other.
const MAX_ROUNDS: usize = 30;

#[derive(Default)]
pub struct Outcome {
    /// The problems that are gone, each as it was just before its fix.
    pub fixed: Vec<Diagnostic>,
    /// The files that couldn't be written, and why.
    pub refusals: BTreeMap<String, Words>,
}

impl Outcome {
    /// Answers the survey of what is left.
    pub fn fix_all(&mut self, survey: impl Fn() -> Result<Survey, Words>) -> Result<Survey, Words> {
        for _ in 0..MAX_ROUNDS {
            let found = survey()?;
            // An error may hide what a warning's fix depends on, such as an assignment in a subclass.
            if !self.fix_round(&found, true) && !self.fix_round(&found, false) {
                return Ok(found);
            }
        }
        survey()
    }

    /// Fixes the errors, or else the warnings, and answers whether any file changed.
    fn fix_round(&mut self, survey: &Survey, of_errors: bool) -> bool {
        let (program, before) = (&survey.loaded.project.program, self.fixed.len());
        for problems in survey.problems.chunk_by(|one, next| Arc::ptr_eq(&one.place.source, &next.place.source)) {
            let source = &problems[0].place.source;
            let Some(&file) = survey.extent.files.iter().find(|&&file| Arc::ptr_eq(program.source(file), source))
            else {
                continue;
            };
            let (fixed, edits) = compatible(source, problems.iter().filter(|it| it.is_error() == of_errors));
            if fixed.is_empty() || self.refusals.contains_key(&source.path) {
                continue;
            }
            let text = edited(source, source.whole_span(), edits.iter().copied());
            let mended = project::unit(Source::new(&source.path, text), program[file].role == Role::Script);
            if mended.tree.errors().count() > program[file].tree.errors().count() {
                continue;
            }
            match rewrite(survey, source, &edits) {
                Ok(()) => self.fixed.extend(fixed.into_iter().cloned()),
                Err(why) => _ = self.refusals.insert(source.path.clone(), why),
            }
        }
        self.fixed.len() > before
    }
}

/// The problems whose safe fixes stay in their file and touch no earlier one's, and all their edits in order.
fn compatible<'a>(
    source: &Arc<Source>,
    problems: impl Iterator<Item = &'a Diagnostic>,
) -> (Vec<&'a Diagnostic>, Vec<&'a Edit>) {
    let (mut fixed, mut taken) = (Vec::new(), BTreeMap::<Span, &Edit>::new());
    for problem in problems {
        let Some(fix) = problem.safe_fix() else { continue };
        let is_free = |edit: &Edit| {
            let Span { start, end } = edit.place.span;
            let nearest = taken.range(..=Span::new(end, u32::MAX)).next_back();
            edit.is_in(source) && nearest.is_none_or(|(span, _)| span.end < start)
        };
        if fix.edits.iter().all(is_free) {
            taken.extend(fix.edits.iter().map(|edit| (edit.place.span, edit)));
            fixed.push(problem);
        }
    }
    (fixed, taken.into_values().collect())
}

fn rewrite(survey: &Survey, source: &Source, edits: &[&Edit]) -> Result<(), Words> {
    let name = &source.path;
    let path = &survey.loaded.on_disk[name];
    let bytes = read_start(path).map_err(|error| unreadable(name.as_ref(), &error))?;
    let refusal = |why| words!("{name} was left as it is", "{name} quedó como estaba").because(&why);
    if source::decode(String::new(), &bytes).text != source.text {
        return Err(refusal(words!("it changed while it was being read", "cambió mientras se lo leía")));
    }
    let bytes =
        source::rewritten(&bytes, edits.iter().map(|edit| (edit.place.span, edit.text.as_str()))).ok_or_else(|| {
            refusal(words!(
                "its encoding would damage some characters; save it as UTF-8",
                "su codificación arruinaría algunos caracteres; guardalo como UTF-8"
            ))
        })?;
    write_whole(path, &bytes, Existing::Replace).map_err(|error| unwritable(name.as_ref(), &error))
}
