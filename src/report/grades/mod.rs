//! A class's marks as a table, as CSV, as a workbook and as JSON, and each student's feedback.

mod document;
mod feedback;
mod rows;
mod table;
#[cfg(feature = "cli")]
mod workbook;

pub use document::document;
pub use feedback::{feedback, is_feedback};
pub use rows::csv;
pub use table::table;
#[cfg(feature = "cli")]
pub use workbook::workbook;

use super::outcomes::full_name;
use crate::diagnostic::Language;
use crate::grading::{Exam, Mark, TestMark};

/// What every report is made of.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub exam: &'a Exam,
    pub marks: &'a [Mark],
    pub language: Language,
}

fn title(test: &TestMark) -> String {
    full_name(test.describe.as_deref(), &test.name)
}
