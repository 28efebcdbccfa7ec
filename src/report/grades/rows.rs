//! A class's marks as the rows of a spreadsheet, and those as CSV.

use super::{Class, title};
use crate::grading::Mark;
use crate::report::one_line;
use crate::testing::Tally;

/// How many of the columns, the name included, come before the student's. Programs count on their places.
pub(super) const FIRST_COLUMNS: usize = 11;

pub(super) enum Cell {
    Text(String),
    Number(f64),
}

pub(super) fn headings(Class { exam, language, .. }: Class) -> Vec<String> {
    let fixed = language.pick(
        "name,passed,failed,errored,total,percent,lintErrors,lintWarnings,problem,notes,failures,student,points,maxPoints",
        "entrega,pasan,fallan,error,total,porcentaje,erroresDeLint,advertenciasDeLint,problema,notas,fallas,\
         estudiante,puntos,puntosPosibles",
    );
    let own_tests =
        language.pick(["coverage", "mutants", "mutantsCaught"], ["cobertura", "mutantes", "mutantesDetectados"]);
    let mut headings: Vec<String> = fixed.split(',').map(String::from).collect();
    headings.extend(own_tests.into_iter().filter(|_| exam.judges_own_tests).map(String::from));
    for key in &exam.rubric.keys {
        // A reader that goes by headings would take a describe called `total` for the other column.
        let is_taken = headings.contains(&key.name);
        headings.push(if is_taken { format!("{} (subtotal)", key.name) } else { key.name.clone() });
    }
    headings
}

pub(super) fn row(mark: &Mark, max_points: f64) -> Vec<Cell> {
    let (text, count) = (|text: &str| Cell::Text(text.to_owned()), |count: usize| Cell::Number(count as f64));
    let Tally { passed, failed, errored } = mark.tally();
    let failures: Vec<String> = mark.failures().map(title).collect();
    let mut cells = vec![text(&mark.name)];
    cells.extend(
        [passed, failed, errored, mark.tests.len(), mark.percent(), mark.lint_errors, mark.lint_warnings].map(count),
    );
    cells.extend(
        [mark.problem.as_deref().unwrap_or_default(), &mark.notes.join(" | "), &failures.join(" | ")].map(text),
    );
    cells.extend([text(&mark.student), Cell::Number(mark.points.total), Cell::Number(max_points)]);
    cells.extend(mark.own_tests.iter().flat_map(|own| [own.coverage, own.mutants, own.caught].map(count)));
    cells.extend(mark.points.subtotals.iter().copied().map(Cell::Number));
    cells
}

/// The byte order mark is what makes a spreadsheet read the accents right.
pub fn csv(class: Class) -> String {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let (headings, max_points) = (headings(class).into_iter().map(Cell::Text).collect(), class.exam.max_points());
    for cells in [headings].into_iter().chain(class.marks.iter().map(|mark| row(mark, max_points))) {
        let record = cells.into_iter().map(|cell| match cell {
            Cell::Text(text) => inert(&text),
            Cell::Number(number) => number.to_string(),
        });
        writer.write_record(record).expect("writing to memory can't fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Text that no spreadsheet takes for a formula, not even one that splits cells at semicolons, as Spanish ones do.
fn inert(text: &str) -> String {
    let defused = |piece: &str| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    one_line(text).split(';').map(defused).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1+1", " +1", "-1", "@a", "\t=a", "a;=b", "a;\"=b", "Muñoz-Díaz"].map(inert);
        assert_eq!(cells, ["'=1+1", "'+1", "'-1", "'@a", "'=a", "a;'=b", "a;'\"=b", "Muñoz-Díaz"]);
    }
}
