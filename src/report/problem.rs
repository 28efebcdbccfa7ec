//! Draws a problem: what is wrong, the line where it is, and that line as it would read once mended.

use ariadne::{Config, IndexType, Label, Report, ReportKind};
use unicode_width::UnicodeWidthStr;

use super::window::{Window, first_line};
use super::{COLUMNS, Ink, Style, clipped, hanging, one_line, wrapped};
use crate::diagnostic::{Diagnostic, Edit, Fix, Hint, Words, edited};
use crate::source::{Place, Span};

/// The digits that the margin has room for, so that the excerpts of most files line up.
const MARGIN_DIGITS: usize = 3;

/// The most lines that a mend shows.
const MEND_LINES: usize = 8;

/// The most that a message or a hint takes, should it quote a name without end.
const PROSE_COLUMNS: usize = 12 * COLUMNS;

/// The whole problem, in lines that each end in `\n`.
pub fn render(problem: &Diagnostic, style: Style) -> String {
    let (ink, level) = style.level(problem.level);
    let code = format!("[{}]", problem.code.name());
    let heading = paragraph(&format!("{level}: {} {code}", style.say(&problem.message)), 2);
    let message = heading.strip_prefix(level).and_then(|rest| rest.strip_suffix(&code)).unwrap_or_default();
    let heading = style.paint(ink, level) + &style.paint(Ink::Strong, message) + &style.paint(Ink::Faint, &code);
    format!("{heading}\n{}", details(problem, ink, style))
}

/// All that [`render`] draws under the heading.
pub fn details(problem: &Diagnostic, ink: Ink, style: Style) -> String {
    let mut text = excerpt(&problem.place, problem.label.as_ref(), ink, style);
    for (place, label) in &problem.related {
        text += &excerpt(place, Some(label), Ink::Faint, style);
    }
    text + &hints(&problem.hints, Some(&problem.place), style)
}

/// Where a place is, and its first line with the place underlined. A source without a path is only quoted.
pub fn excerpt(place: &Place, label: Option<&Words>, ink: Ink, style: Style) -> String {
    let Place { source, span } = place;
    let (line, column) = source.line_and_column(span.start);
    let margin = Margin::for_line(line, style);
    let [before, focus, after] = first_line(place);
    let window = Window::new(before, focus, after, margin.room());

    let mut text = String::new();
    if !source.path.is_empty() {
        text += &margin.row("", "╭─", &format!("{}:{line}:{column}", one_line(&source.path)));
    }
    text += &margin.row(&line.to_string(), "│", &window.text());
    for row in marks(&window, label.map(|label| one_line(&style.say(label))), margin.room()) {
        text += &margin.row("", "│", &style.paint(ink, &row));
    }
    text
}

/// Each piece of advice, followed by the lines that it would mend, as they would read.
///
/// Those that are in another file than the place drawn above come under their file's name.
pub fn hints(hints: &[Hint], above: Option<&Place>, style: Style) -> String {
    let margin = Margin::for_line(1, style);
    let mut text = String::new();
    for hint in hints {
        let advice = paragraph(&style.say(&hint.text), COLUMNS - margin.room());
        text += &margin.row("", "=", &advice);
        text.extend(hint.fix.as_ref().map(|fix| mended(fix, above, style)));
    }
    text
}

fn mended(fix: &Fix, above: Option<&Place>, style: Style) -> String {
    let share_a_line = |one: &Edit, next: &Edit| {
        next.is_in(&one.place.source) && one.place.source.line(one.place.span.end) == next.place.line()
    };
    // The edits of the file that is drawn come first, since they need no heading.
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        fix.edits.chunk_by(share_a_line).partition(|edits| above.is_some_and(|above| edits[0].is_in(&above.source)));
    let mut rows: Vec<String> =
        here.into_iter().flat_map(|edits| mended_rows(edits, style)).take(MEND_LINES + 1).collect();
    for edits in elsewhere.into_iter().take(MEND_LINES) {
        let place = &edits[0].place;
        let heading = format!("{}:{}", one_line(&place.source.path), place.line());
        rows.extend(
            (!place.source.path.is_empty()).then(|| Margin::for_line(place.line(), style).row("", "╭─", &heading)),
        );
        rows.extend(mended_rows(edits, style));
    }
    if rows.len() > MEND_LINES {
        rows.truncate(MEND_LINES);
        rows.push(Margin::for_line(1, style).row("", "│", "…"));
    }
    rows.concat()
}

/// The lines that some neighbouring edits leave.
fn mended_rows(edits: &[Edit], style: Style) -> Vec<String> {
    let (source, span) = (&edits[0].place.source, edits[0].place.span.to(edits[edits.len() - 1].place.span));
    let replacement = edited(source, span, edits);
    let before = source.slice(Span::new(source.line_around(span.start).start, span.start));
    let after = source.slice(Span::new(span.end, source.line_around(span.end).end));
    let (first, last) = (source.line(span.start), replacement.matches('\n').count());
    let margin = Margin::for_line(first + last, style);
    let rows = replacement.split('\n').enumerate().take(MEND_LINES).filter_map(|(index, new)| {
        let (before, after) = (if index == 0 { before } else { "" }, if index == last { after } else { "" });
        let window = Window::new(before, new, after, margin.room());
        let painted = format!("{}{}{}", window.before, style.paint(Ink::Good, &window.focus), window.after);
        (!window.text().is_empty()).then(|| margin.row(&(first + index).to_string(), "│", &painted))
    });
    rows.collect()
}

/// The rows under a line: the underline, and the label that hangs from it.
///
/// ariadne is given that one line, already clipped, since it would index a whole file for each problem and can't
/// clip. Its heading is in English and its margin would number the line 1, so only its marks are kept.
fn marks(window: &Window, label: Option<String>, room: usize) -> Vec<String> {
    // An empty place is marked at the column where it is.
    let focus = if window.focus.is_empty() { " " } else { &window.focus };
    let line = format!("{}{focus}.", window.before);
    let range = window.before.len()..window.before.len() + focus.len();
    let config = Config::new().with_color(false).with_index_type(IndexType::Byte);
    let report = Report::build(ReportKind::Error, range.clone()).with_config(config);
    let mut drawn = Vec::new();
    let report = report.with_label(Label::new(range).with_message("")).finish();
    if report.write(ariadne::Source::from(line), &mut drawn).is_err() {
        return Vec::new();
    }
    let drawn = String::from_utf8_lossy(&drawn);
    // Its rows are the heading, the file, a gap, the line, the underline and the arrow.
    let mut rows = drawn.lines().skip(4).filter_map(|row| Some(row.split_once("│ ")?.1.trim_end()));
    let (underline, arrow) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let Some(label) = label else { return vec![underline.replace(['┬', '─'], "^")] };
    let corner = arrow.trim_end_matches('─');
    if corner.width() + 2 + label.width() <= room {
        return vec![underline.into(), format!("{corner}─ {label}")];
    }
    let label = wrapped(&label, COLUMNS - room);
    let aligned =
        label.lines().map(|row| format!("{}{row}", " ".repeat(corner.width().min(room).saturating_sub(row.width()))));
    [underline.replace(['┬', '─'], "^")].into_iter().chain(aligned).collect()
}

/// Prose that fits the screen when its later lines are indented. Code in backticks stays on one line.
fn paragraph(text: &str, indentation: usize) -> String {
    const GLUE: &str = "\u{a0}";
    let glued = |(index, piece): (usize, &str)| if index % 2 == 1 { piece.replace(' ', GLUE) } else { piece.into() };
    let pieces: Vec<String> = clipped(text, PROSE_COLUMNS).split('`').enumerate().map(glued).collect();
    hanging(&pieces.join("`"), 0, indentation).replace(GLUE, " ")
}

/// The column of line numbers.
struct Margin {
    digits: usize,
    style: Style,
}

impl Margin {
    fn for_line(line: usize, style: Style) -> Self {
        Self { digits: line.to_string().len().max(MARGIN_DIGITS), style }
    }

    /// The columns left beside it.
    fn room(&self) -> usize {
        COLUMNS - self.digits - 3
    }

    fn row(&self, number: &str, rule: &str, content: &str) -> String {
        let margin = self.style.paint(Ink::Faint, &format!("{number:>0$} {rule}", self.digits));
        format!("{}\n", format!("{margin} {content}").trim_end())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::diagnostic::{Language, ProblemCode, words};
    use crate::source::Source;

    fn place(source: &Arc<Source>, text: &str) -> Place {
        let start = source.text.find(text).unwrap() as u32;
        Place::new(source, Span::new(start, start + text.len() as u32))
    }

    fn problem(code: &str, wrong: &str) -> Diagnostic {
        Diagnostic::error(
            ProblemCode::MissingReference,
            place(&Source::new("ave.wlk", code), wrong),
            words!("wrong", "mal"),
        )
    }

    fn plain(problem: &Diagnostic) -> String {
        render(problem, Style::plain(Language::English))
    }

    #[test]
    fn every_part_is_in_the_chosen_language() {
        let source = Source::new("src/ñandú.wlk", "object ñandú {\n\tconst daño = 1\n\tmethod herir() { daño = 2 }\n}");
        let warning = Diagnostic::warning(
            ProblemCode::MissingReference,
            place(&source, "daño = 2"),
            words!("a constant", "una constante"),
        )
        .with_label(words!("assigned here", "se asigna acá"))
        .with_related(place(&source, "const"), words!("declared here", "se declara acá"))
        .with_mend(words!("Use `var`:", "Usá `var`:"), place(&source, "const").span, "var")
        .with_hint(words!("Or don't.", "O no."));
        insta::assert_snapshot!(render(&warning, Style::plain(Language::Spanish)));
    }

    #[test]
    fn a_long_line_is_clipped_around_the_place() {
        let code = format!("{}culpable{}", "antes + ".repeat(100_000), " + después".repeat(100_000));
        let problem = problem(&code, "culpable").with_label(Words::verbatim(&"a long label ".repeat(4)));
        let span = problem.place.span;
        insta::assert_snapshot!(plain(&problem.with_mend(words!("Try:", "Probá:"), span, "inocente")));
    }

    #[test]
    fn a_long_place_shows_its_first_line() {
        let code = format!("method volar() {{\n{}}}", "  energia -= 1\n".repeat(50));
        insta::assert_snapshot!(plain(&problem(&code, &code)));
    }

    #[test]
    fn a_mend_can_add_lines_at_the_end_of_the_file() {
        let mut problem = problem("object ave {", "{");
        problem.place.span = Span::at(12);
        insta::assert_snapshot!(plain(&problem.with_mend(words!("Close it:", "Cerrala:"), Span::at(12), "\n}")));
    }

    #[test]
    fn control_characters_never_reach_the_terminal() {
        let hostile = "\u{1b}[2J\u{7}\r\u{9b}\u{202e}\u{2028}";
        let source = Source::new(hostile, format!("{hostile}x{hostile}"));
        let problem = Diagnostic::error(ProblemCode::MissingReference, place(&source, "x"), Words::verbatim(hostile))
            .with_label(Words::verbatim(hostile))
            .with_mend(Words::verbatim(hostile), Span::at(0), hostile);
        let drawn = plain(&problem);
        assert!(!drawn.contains(|c: char| c == '\u{202e}' || (c.is_control() && c != '\n')), "{drawn:?}");
        assert!(drawn.contains('┬'), "{drawn}");
    }

    #[test]
    fn colour_adds_nothing_but_colour() {
        let problem = problem("ave.energia", "energia").with_mend(words!("Try:", "Probá:"), Span::at(11), "()");
        let coloured = render(&problem, Style { language: Language::English, color: true });
        let mut screen = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        screen.process(coloured.replace('\n', "\r\n").as_bytes());
        assert_ne!(coloured, plain(&problem));
        assert_eq!(screen.screen().contents().trim_end(), plain(&problem).trim_end());
    }
}
