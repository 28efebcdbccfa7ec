//! A class's marks as an Excel workbook, which opens the same in every locale. No cell of it is a formula.

use rust_xlsxwriter::{Color, Format, FormatAlign, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::rows::{self, Cell, FIRST_COLUMNS};
use super::{Class, title};
use crate::diagnostic::{Words, shortened, words};
use crate::grading::{Mark, passed};
use crate::report::outcomes::full_name;
use crate::report::{fit_for_xml, one_line};

/// A cell holds 32,767 units of UTF-16, and a character may take two.
const MAX_CELL_CHARACTERS: usize = 16_000;
/// A column is as wide as its widest cell, within these.
const COLUMN_WIDTHS: (usize, usize) = (11, 50);
/// A heading wraps, so it widens its column up to this only.
const MAX_HEADING_WIDTH: usize = 18;
const HEADING_COLOR: Color = Color::RGB(0xDD_E5F0);

/// The marks, then a column for each test, and then why each test failed.
pub fn workbook(class: Class) -> Result<Vec<u8>, Words> {
    let mut workbook = Workbook::new();
    let written = [marks, tests, failures].iter().try_for_each(|sheet| sheet(workbook.add_worksheet(), class));
    written.and_then(|()| workbook.save_to_buffer()).map_err(|error| match error {
        XlsxError::RowColumnLimitError => words!(
            "it has more rows or columns than a workbook holds: ask for .csv or .json",
            "tiene más filas o columnas de las que entran en una planilla: pedí .csv o .json"
        ),
        other => Words::verbatim(&other.to_string()),
    })
}

fn marks(sheet: &mut Worksheet, class: Class) -> Result<(), XlsxError> {
    /// The student and the points come first here, where no program counts on the places.
    fn reordered<T>(mut cells: Vec<T>) -> Vec<T> {
        cells[1..].rotate_left(FIRST_COLUMNS - 1);
        cells
    }
    let max_points = class.exam.max_points();
    let marks = class.marks.iter().map(|mark| reordered(rows::row(mark, max_points)));
    fill(sheet.set_name(class.language.pick("Marks", "Notas"))?, reordered(rows::headings(class)), marks)
}

/// 1 for a test that passed, and 0 for one that didn't.
fn tests(sheet: &mut Worksheet, class: Class) -> Result<(), XlsxError> {
    let titles = class.exam.titles.iter().map(|test| full_name(test.describe.as_deref(), &test.name));
    let row = |mark: &Mark| {
        let results = passed(&mark.tests, class.exam).into_iter().map(|has_passed| Cell::Number(has_passed.into()));
        who(mark).into_iter().chain(results).collect()
    };
    fill(sheet.set_name("Tests")?, headings(class, titles), class.marks.iter().map(row))
}

fn failures(sheet: &mut Worksheet, class: Class) -> Result<(), XlsxError> {
    let rows = class.marks.iter().flat_map(|mark| {
        mark.failures().map(|test| {
            let texts = [title(test), test.message.as_deref().unwrap_or_default().to_owned()];
            who(mark).into_iter().chain(texts.map(Cell::Text)).collect()
        })
    });
    let more = class.language.pick(["test", "message"], ["test", "mensaje"]).map(String::from);
    fill(sheet.set_name(class.language.pick("Failures", "Fallas"))?, headings(class, more.into_iter()), rows)
}

fn headings(class: Class, more: impl Iterator<Item = String>) -> Vec<String> {
    class
        .language
        .pick(["name", "student"], ["entrega", "estudiante"])
        .map(String::from)
        .into_iter()
        .chain(more)
        .collect()
}

fn who(mark: &Mark) -> [Cell; 2] {
    [&mark.name, &mark.student].map(|name| Cell::Text(name.clone()))
}

fn fill(sheet: &mut Worksheet, headings: Vec<String>, rows: impl Iterator<Item = Vec<Cell>>) -> Result<(), XlsxError> {
    // With this format a cell stays text even after someone edits it.
    let text = Format::new().set_num_format("@");
    let heading =
        text.clone().set_bold().set_text_wrap().set_align(FormatAlign::Top).set_background_color(HEADING_COLOR);
    let last_column = u16::try_from(headings.len() - 1).map_err(|_| XlsxError::RowColumnLimitError)?;
    let mut widths: Vec<usize> = headings.iter().map(|it| it.width().min(MAX_HEADING_WIDTH)).collect();
    let mut last_row = 0;
    for (row, cells) in (0..).zip([headings.into_iter().map(Cell::Text).collect()].into_iter().chain(rows)) {
        for (column, cell) in (0..=last_column).zip(cells) {
            match cell {
                Cell::Number(number) => sheet.write_number(row, column, number)?,
                Cell::Text(written) => {
                    let shown = fit_for_xml(&shortened(&one_line(&written), MAX_CELL_CHARACTERS));
                    if row > 0 {
                        widths[usize::from(column)] = shown.width().max(widths[usize::from(column)]);
                    }
                    sheet.write_string_with_format(row, column, shown, if row == 0 { &heading } else { &text })?
                }
            };
        }
        last_row = row;
    }
    for (column, width) in (0..=last_column).zip(widths) {
        sheet.set_column_width(column, (width + 3).clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1) as f64)?;
    }
    sheet.set_freeze_panes(1, 2)?.autofilter(0, 0, last_row, last_column).map(drop)
}
