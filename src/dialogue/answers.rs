//! Words what came of an entry: a mark at the start of a line, and every detail indented under it.

use super::{Said, Tone};
use crate::diagnostic::{Diagnostic, Language, Words, words};
use crate::engine::Failure;
use crate::prompt::{Answer, MAX_UNDO_BYTES, Setback, Step, Undone};
use crate::report::{self, Ink, Style, problem};

/// About two screens. A pipe gets the whole value.
const MAX_SHOWN_CHARACTERS: usize = 4000;
/// Later ones often follow from the first.
const MAX_PROBLEMS: usize = 3;

#[derive(Clone, Copy)]
pub struct Voice {
    pub style: Style,
    pub medium: Medium,
}

/// Where answers are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    /// Beside a board or in a page, which wrap lines to their own width.
    Aside,
    /// A program may be reading, so no line is wrapped and no value is cut.
    Pipe,
}

impl Voice {
    pub fn aside(language: Language) -> Self {
        Self { style: Style::plain(language), medium: Medium::Aside }
    }

    pub fn is_on_terminal(self) -> bool {
        self.medium == Medium::Terminal
    }

    /// A terminal echoes Ctrl-C as `^C`, with no line end, so what is said next goes back to write over it.
    pub fn over_echo(self, is_interrupted: bool) -> Said {
        Said::new(Tone::Output, if self.is_on_terminal() && is_interrupted { "\r" } else { "" }.to_owned())
    }

    pub fn answer(self, answer: &Answer) -> Said {
        let said = match &answer.result {
            Ok(None) => Said::new(Tone::Answer, self.style.paint(Ink::Good, "✓") + "\n"),
            Ok(Some(value)) => {
                let (mark, value) = (self.style.paint(Ink::Good, "✓"), hanging(&self.shortened(value)));
                Said::new(Tone::Answer, format!("{mark} {value}\n"))
            }
            Err(setback) => self.setback(setback),
        };
        let remarks = answer.remarks.iter().take(MAX_PROBLEMS).map(|remark| problem::render(remark, self.style));
        let warnings = answer.warnings.iter().take(MAX_PROBLEMS).map(|it| report::survived(it, self.style));
        remarks.chain(warnings).fold(said, |said, detail| said.with_detail(&report::indented(&detail, 2)))
    }

    pub fn setback(self, setback: &Setback) -> Said {
        match setback {
            Setback::Syntax(problems) => self.problems("SyntaxError", problems),
            Setback::Names(problems) => self.problems("NameError", problems),
            Setback::Failure(failure) => self.failure(failure),
        }
    }

    pub fn failure(self, failure: &Failure) -> Said {
        let (language, mut drawn) = (self.style.language, report::failure_details(failure, self.style));
        if self.medium != Medium::Pipe {
            return self.heading(&report::lead(failure, language)).with_detail(&details(&drawn));
        }
        // A program may read the first line, so its translation goes under it, unless a label says as much.
        if failure.lead(language) != failure.message.get(language) && failure.label.is_none() {
            drawn = format!(
                "  {}\n{drawn}",
                report::clipped(&report::one_line(failure.lead(language)), 2 * report::COLUMNS)
            );
        }
        self.heading(&report::headline(failure, language)).with_detail(&details(&drawn))
    }

    /// Why a command did nothing.
    pub fn refusal(self, why: &Words) -> Said {
        self.heading(&format!("CommandError: {}", why.get(self.style.language)))
    }

    /// What a command did.
    pub fn note(self, note: &Words) -> Said {
        Said::new(Tone::Output, self.style.paint(Ink::Faint, &self.paragraph(note.get(self.style.language))) + "\n")
    }

    pub fn undone(self, undone: &Undone) -> Said {
        let megabytes = MAX_UNDO_BYTES >> 20;
        let short = |entry| report::clipped(&report::one_line(entry), report::COLUMNS - 20).into_owned();
        match undone {
            Undone::Before(Step::Typed(entry)) => {
                let entry = short(entry);
                self.note(&words!("Back to before: {entry}", "Volviste a antes de: {entry}"))
            }
            Undone::After(Step::Typed(entry)) => {
                let entry = short(entry);
                self.note(&words!("Redone: {entry}", "Rehiciste: {entry}"))
            }
            Undone::Before(Step::Play) => self.note(&words!(
                "Back to before your last spell of play. `:redo` brings it back.",
                "Volviste a antes de lo último que jugaste. Con `:redo` lo recuperás."
            )),
            Undone::After(Step::Play) => self.note(&words!("Redone: your spell of play", "Rehiciste: lo que jugaste")),
            Undone::NothingToRedo => self.note(&words!("There is nothing to redo.", "No hay nada para rehacer.")),
            Undone::Nothing => self.note(&words!("There is nothing to undo.", "No hay nada para deshacer.")),
            Undone::Forgotten => self.refusal(&words!(
                "earlier worlds didn't fit in the {megabytes} MB that are kept for undoing; `:reload` starts afresh",
                "los mundos anteriores no entraron en los {megabytes} MB que hay para deshacer; `:reload` empieza de nuevo"
            )),
            Undone::NotOnBoard => self.refusal(&words!(
                "close the board first: `:undo` then takes back all that happened on it",
                "primero cerrá el tablero: después `:undo` deshace todo lo que pasó en él"
            )),
        }
    }

    fn problems(self, kind: &str, problems: &[Diagnostic]) -> Said {
        let [first, others @ ..] = problems else { return self.heading(kind) };
        let mut drawn = problem::details(first, Ink::Bad, self.style);
        let others = others.iter().take(MAX_PROBLEMS - 1).map(|other| problem::render(other, self.style));
        drawn.extend(others.map(|other| report::indented(&other, 2)));
        self.heading(&format!("{kind}: {}", first.message.get(self.style.language))).with_detail(&details(&drawn))
    }

    fn heading(self, text: &str) -> Said {
        Said::new(Tone::Failure, self.style.paint(Ink::Bad, &format!("✗ {}", self.paragraph(text))) + "\n")
    }

    fn paragraph(self, text: &str) -> String {
        hanging(&if self.is_on_terminal() { report::wrapped(text, 2) } else { text.to_owned() })
    }

    fn shortened(self, value: &str) -> String {
        let Some((end, _)) = value.char_indices().nth(MAX_SHOWN_CHARACTERS).filter(|_| self.medium != Medium::Pipe)
        else {
            return value.to_owned();
        };
        let rest = value[end..].chars().count();
        let rest = self.style.count(rest, ["more character", "more characters"], ["carácter más", "caracteres más"]);
        format!("{}… ({rest})", &value[..end])
    }
}

/// Printable text whose later lines are indented, so that none of them can pass for an answer.
fn hanging(text: &str) -> String {
    report::printable(text).replace('\n', "\n  ")
}

/// Drawings have a margin already, but a line number of three digits fills it.
fn details(drawn: &str) -> String {
    let starts_line = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    report::indented(drawn, usize::from(drawn.lines().any(starts_line)))
}
