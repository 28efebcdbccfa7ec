//! The test report that people read: a line for each test as it ends, then the failures in full, then the count.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, Ink, Style, clipped, failure, hanging, indented, one_line, survived, wrapped};
use crate::testing::{Outcome, Status, Tally, Title};

/// A loop can make one test give any number of warnings.
const MAX_WARNINGS: usize = 3;

/// Follows a run, and remembers which file and `describe` it last announced.
pub struct Listing {
    style: Style,
    file: Option<String>,
    describe: Option<String>,
}

impl Listing {
    pub fn new(style: Style) -> Self {
        Self { style, file: None, describe: None }
    }

    /// The headings that this test needs over it, if any.
    pub fn headings(&mut self, title: &Title) -> String {
        let mut text = String::new();
        if self.file.as_deref() != Some(title.file()) {
            let gap = if self.file.is_some() { "\n" } else { "" };
            text += &format!("{gap}{}\n", self.style.paint(Ink::Strong, &one_line(title.file())));
            (self.file, self.describe) = (Some(title.file().to_owned()), None);
        }
        if self.describe != title.describe {
            self.describe.clone_from(&title.describe);
            text.extend(title.describe.as_ref().map(|name| indented(&wrapped(&one_line(name), 2), 2)));
        }
        text
    }

    /// The test's mark and name, with its warnings under it.
    pub fn line(&self, outcome: &Outcome) -> String {
        let indentation = if outcome.title.describe.is_some() { 4 } else { 2 };
        let name = hanging(&one_line(&outcome.title.name), indentation, 2);
        let line = match outcome.status() {
            Status::Passed => format!("{} {name}", self.style.paint(Ink::Good, "✓")),
            Status::Failed | Status::Errored => self.style.paint(Ink::Bad, &format!("✗ {name}")),
        };
        let warnings = outcome.warnings.iter().take(MAX_WARNINGS).map(|warning| survived(warning, self.style));
        indented(&line, indentation) + &warnings.collect::<String>()
    }
}

/// Each test that didn't pass, under a rule with its name.
pub fn failures(outcomes: &[Outcome], style: Style) -> String {
    let section = |outcome: &Outcome| {
        let drawn = failure(outcome.failure.as_ref()?, style);
        let name = one_line(&full_name(outcome.title.describe.as_deref(), &outcome.title.name));
        let name = clipped(&name, COLUMNS - 5);
        let rule = style.paint(Ink::Faint, &"─".repeat(COLUMNS - 3 - name.width()));
        Some(format!("\n{} {} {rule}\n{drawn}", style.paint(Ink::Bad, "✗"), style.paint(Ink::Strong, &name)))
    };
    outcomes.iter().filter_map(section).collect()
}

/// Such as `pepita › vuela`.
pub fn full_name(describe: Option<&str>, name: &str) -> String {
    describe.map_or_else(|| name.to_owned(), |describe| format!("{describe} › {name}"))
}

/// Such as `12 passed, 1 failed`.
pub fn counts(tally: Tally, style: Style) -> String {
    let Tally { passed, failed, errored } = tally;
    let passed = style.count(passed, ["passed"; 2], ["pasó", "pasaron"]);
    let mut parts = vec![style.paint(Ink::Good, &passed)];
    if failed > 0 {
        parts.push(style.paint(Ink::Bad, &style.count(failed, ["failed"; 2], ["falló", "fallaron"])));
    }
    if errored > 0 {
        parts.push(style.paint(Ink::Bad, &style.count(errored, ["errored"; 2], ["dio error", "dieron error"])));
    }
    parts.join(", ")
}

/// The counts, after a mark that says whether all passed.
pub fn verdict(tally: Tally, style: Style) -> String {
    let mark = if tally.is_all_passed() { style.paint(Ink::Good, "✓") } else { style.paint(Ink::Bad, "✗") };
    format!("{mark} {}", counts(tally, style))
}

/// The report's last line.
pub fn summary(tally: Tally, elapsed: Duration, style: Style) -> String {
    format!("\n{} {}\n", verdict(tally, style), style.paint(Ink::Faint, &format!("({})", duration(elapsed))))
}

fn duration(elapsed: Duration) -> String {
    match elapsed.as_millis() {
        milliseconds @ ..1000 => format!("{milliseconds} ms"),
        _ => format!("{:.1} s", elapsed.as_secs_f64()),
    }
}
