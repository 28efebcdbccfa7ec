//! `wlk grade`: runs the teacher's tests on every submission in a folder or a zip, in parallel, and reports on the class.

mod class;
mod exam;
mod feedback;
mod output;

use std::panic::{self, AssertUnwindSafe};

use super::arguments::Grade as Arguments;
use super::{Context, Exit, parallel};
use crate::diagnostic::{Words, words};
use crate::grading::roster::Handed;
use crate::grading::{Exam, Grade, Mark, Submission};
use crate::report::grades;
use class::{Class, Content};
use feedback::Folder;
use output::Output;

pub fn execute(arguments: &Arguments, context: &Context) -> Result<Exit, Words> {
    let output = arguments.output.as_deref().map(Output::to).transpose()?;
    let Some(exam) = exam::load(arguments, context)? else { return Ok(Exit::Refused) };
    let class = Class::open(arguments, context)?;
    let feedback = arguments.feedback.as_deref().map(|path| Folder::create(path, &class.submissions)).transpose()?;
    output.iter().try_for_each(Output::check_folder)?;

    let language = context.settings.language;
    let mark = |(index, handed): (usize, &Handed<Content>)| {
        let grade = grade(handed, &class, &exam);
        let mark = Mark::new(handed.name.clone(), handed.student.clone(), &grade, &exam, language);
        let written = feedback.as_ref().map(|it| it.write(index, &grades::feedback(&mark, &grade, &exam, language)));
        (mark, written)
    };
    let submissions = class.submissions.iter().enumerate().collect();
    let (marks, written): (Vec<Mark>, Vec<_>) =
        parallel::map(submissions, language.pick("Grading", "Corrigiendo"), mark).into_iter().unzip();

    let report = grades::Class { exam: &exam, marks: &marks, language };
    output::print(report, arguments.format, context);
    let saved = output.map_or(Ok(()), |output| output.save(report, context));
    feedback::conclude(written.into_iter().flatten(), context).and(saved).map(|()| Exit::Success)
}

/// Whatever goes wrong with one submission is told in its own row.
fn grade(handed: &Handed<Content>, class: &Class, exam: &Exam) -> Grade {
    let graded = || Ok(exam.grade(Submission::new(class.gather(handed)?, |folder| exam.imports_from(folder))));
    let crashed = |_| Err(words!("wlk itself failed on it", "falló wlk mismo al corregirla"));
    let refused = |why: Words| Grade { problem: Some(why), ..exam.grade(Submission::default()) };
    panic::catch_unwind(AssertUnwindSafe(graded)).unwrap_or_else(crashed).unwrap_or_else(refused)
}
