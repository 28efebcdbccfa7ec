//! Keeps the advice that a student can follow. The tests are the teacher's, so none of it may be to change them.

use super::accidents::NOT_UNDERSTOOD;
use crate::diagnostic::{Diagnostic, Edit, Hint, words};
use crate::engine::Failure;
use crate::source::Source;

/// Tells the teacher's files, and a student's copies of them, from the student's own.
pub type IsTeachers<'a> = &'a dyn Fn(&Source) -> bool;

pub fn for_failure(failure: &mut Failure, is_teachers: IsTeachers) {
    let is_in_test = failure.is_exception() && failure.frames.first().is_some_and(|it| is_teachers(&it.place.source));
    let instead = (is_in_test && failure.class == NOT_UNDERSTOOD).then(|| about_a_missing_method(failure));
    // Advice that shows no edit is about the line where it happened.
    failure.hints.retain(|hint| if hint.fix.is_some() { spares_tests(hint, is_teachers) } else { !is_in_test });
    failure.hints.extend(instead.filter(|_| failure.hints.is_empty()));
    if let Some(cause) = &mut failure.cause {
        for_failure(cause, is_teachers);
    }
}

pub fn for_problems(problems: &mut Vec<Diagnostic>, is_teachers: IsTeachers) {
    problems.retain(|problem| !is_teachers(&problem.place.source));
    problems.iter_mut().for_each(|problem| problem.hints.retain(|hint| spares_tests(hint, is_teachers)));
}

fn spares_tests(hint: &Hint, is_teachers: IsTeachers) -> bool {
    !edits(hint).any(|edit| is_teachers(&edit.place.source))
}

fn edits(hint: &Hint) -> impl Iterator<Item = &Edit> {
    hint.fix.iter().flat_map(|fix| &fix.edits)
}

/// An edit that would respell the message in the test says what the student called the method.
fn about_a_missing_method(failure: &Failure) -> Hint {
    let is_word = |text: &str| !text.is_empty() && text.chars().all(crate::syntax::is_name_part);
    let respelling = failure.hints.iter().flat_map(edits).find(|it| is_word(&it.text) && is_word(it.place.text()));
    Hint::new(match respelling.map(|edit| (&edit.text, edit.place.text())) {
        Some((written, wanted)) => words!(
            "It does understand `{written}`. If that is the method, name it `{wanted}` in your code.",
            "Sí entiende `{written}`. Si ese es el método, ponele `{wanted}` en tu código."
        ),
        None => words!(
            "Check in your code which object gets this message, and that it has a method with this name and this many \
             parameters.",
            "Fijate en tu código qué objeto recibe este mensaje, y que tenga un método con este nombre y esta cantidad \
             de parámetros."
        ),
    })
}
