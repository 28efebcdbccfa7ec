//! Finds the mistakes in a linked program, without running it.
//!
//! One [`walk`] over a file shows each piece of it to the [`rules`], which ask the [`context`] what its names mean.
//! An error is only ever reported where the official Wollok reports one too: every check of our own is a warning.

mod advice;
mod blame;
mod context;
mod damage;
mod endings;
mod explanations;
mod rules;
mod sends;
mod surroundings;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

pub use advice::{import_edit, running};
pub use explanations::{Explanation, codes, explain};

use crate::diagnostic::Diagnostic;
use crate::inference::Inference;
use crate::program::{FileId, Program};
use crate::source::Span;
use context::{Context, Purpose};
use damage::Damage;

/// Every problem in a file, in the order of their places. No error depends on what has been inferred.
pub fn check(program: &Program, file: FileId, inference: &Inference) -> Vec<Diagnostic> {
    with_earlier_problems(program, inference, file, Purpose::Validation)
}

/// Only the errors that keep code from being read or linked.
pub fn linking(program: &Program, file: FileId) -> Vec<Diagnostic> {
    let mut problems = with_earlier_problems(program, &Inference::default(), file, Purpose::Linking);
    problems.retain(Diagnostic::is_error);
    problems
}

/// The problem that accounts for a failure at this place while running, so that the failure can show its hints.
fn diagnose(program: &Program, file: FileId, span: Span) -> Option<Diagnostic> {
    let problems = walk::file(Context::new(program, file, Purpose::Diagnosis(span)));
    let rank = |problem: &Diagnostic| rules::FAILURES.iter().position(|&code| code == problem.code);
    problems.into_iter().filter(|it| span.contains(it.place.span) && rank(it).is_some()).min_by_key(rank)
}

fn with_earlier_problems(program: &Program, inference: &Inference, file: FileId, purpose: Purpose) -> Vec<Diagnostic> {
    let is_here = |problem: &&Diagnostic| Arc::ptr_eq(&problem.place.source, program.source(file));
    let mut problems = program[file].tree.problems.clone();
    problems.extend(program.problems().iter().filter(is_here).cloned());
    let (found, damage) =
        (walk::file(Context::new(program, file, purpose).knowing(inference)), Damage::new(program, file));
    for problem in found.into_iter().filter(|problem| !damage.accounts_for(problem)) {
        // A rule may know better than the parser how to mend what the parser found.
        let is_same = |it: &&mut Diagnostic| it.code == problem.code && it.place.span == problem.place.span;
        match problems[..program[file].tree.problems.len()].iter_mut().find(is_same) {
            Some(parsed) => *parsed = problem,
            None => problems.push(problem),
        }
    }
    problems.iter_mut().for_each(|problem| advice::spare_comments(&program[file].tree, problem));
    problems.sort_by_key(|problem| (problem.place.span.start, problem.level));
    problems
}
