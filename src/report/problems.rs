//! Draws many problems at once, and counts them.

use super::{COLUMNS, Ink, Style, clipped, one_line, problem};
use crate::diagnostic::Diagnostic;

/// The most problems that stand between a student and the results. `wlk lint` shows them all.
const MAX_IN_PASSING: usize = 8;

/// Every problem, what there is to say of their fixes, and then how many there are.
pub fn listing(problems: &[Diagnostic], fixes: &str, files: usize, style: Style) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let files = style.count(files, ["file", "files"], ["archivo", "archivos"]);
    let (ink, mark, found) = match (errors, problems.len() - errors) {
        (0, 0) => (Ink::Good, "✓", style.language.pick("No problems", "Ningún problema").to_owned()),
        (0, warnings) => (Ink::Warning, "!", count_warnings(warnings, style)),
        (errors, 0) => (Ink::Bad, "✗", count_errors(errors, style)),
        (errors, warnings) => {
            (Ink::Bad, "✗", format!("{}, {}", count_errors(errors, style), count_warnings(warnings, style)))
        }
    };
    let count = style.paint(ink, &format!("{mark} {found}"));
    format!("{}{fixes}{count} {} {files}\n", drawn(problems, style), style.language.pick("in", "en"))
}

/// How many problems `--fix` would mend, if any.
pub fn fixable(problems: &[Diagnostic], style: Style) -> String {
    match problems.iter().filter(|problem| problem.safe_fix().is_some()).count() {
        0 => String::new(),
        count => style.language.pick(
            format!("`wlk lint --fix` mends {count} of these.\n"),
            format!("`wlk lint --fix` arregla {count} de estos problemas.\n"),
        ),
    }
}

/// A line for each problem that `--fix` has mended, and how many they are.
pub fn fixed(problems: &[Diagnostic], style: Style) -> String {
    let line = |problem: &Diagnostic| {
        let text = format!("{}:{}  {}", problem.place.source.path, problem.place.line(), style.say(&problem.message));
        format!("  {}\n", clipped(&one_line(&text), COLUMNS - 2))
    };
    if problems.is_empty() {
        return style
            .language
            .pick("No fix was safe to apply.\n", "No había ningún arreglo seguro para aplicar.\n")
            .into();
    }
    let count = style.count(
        problems.len(),
        ["problem fixed", "problems fixed"],
        ["problema arreglado", "problemas arreglados"],
    );
    format!("{}:\n{}", style.paint(Ink::Good, &format!("✓ {count}")), problems.iter().map(line).collect::<String>())
}

/// The first few problems, and how many more there are.
pub fn first_few(problems: &[Diagnostic], style: Style) -> String {
    let (shown, rest) = problems.split_at(problems.len().min(MAX_IN_PASSING));
    let more = match rest.len() {
        0 => String::new(),
        rest => style.language.pick(
            format!("… and {rest} more: `wlk lint` shows them all.\n\n"),
            format!("… y {rest} más: `wlk lint` los muestra todos.\n\n"),
        ),
    };
    drawn(shown, style) + &more
}

/// The errors that keep a project from running.
pub fn refusal(errors: &[Diagnostic], style: Style) -> String {
    let count = style.paint(Ink::Bad, &format!("✗ {}", count_errors(errors.len(), style)));
    let advice = style.language.pick(
        "so nothing ran. To run anyway, add --skipValidations.",
        "así que no corrió nada. Para correr igual, agregá --skipValidations.",
    );
    format!("{}{count}, {advice}\n", first_few(errors, style))
}

/// One line that stands for all the warnings.
pub fn reminder(warnings: usize, style: Style) -> String {
    let count = style.paint(Ink::Warning, &format!("! {}", count_warnings(warnings, style)));
    format!("{count}: {}\n", style.language.pick("see `wlk lint`", "mirá `wlk lint`"))
}

fn count_errors(errors: usize, style: Style) -> String {
    style.count(errors, ["error", "errors"], ["error", "errores"])
}

fn count_warnings(warnings: usize, style: Style) -> String {
    style.count(warnings, ["warning", "warnings"], ["advertencia", "advertencias"])
}

fn drawn(problems: &[Diagnostic], style: Style) -> String {
    problems.iter().map(|it| problem::render(it, style) + "\n").collect()
}
