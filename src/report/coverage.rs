//! How much of the code the tests ran: for people, as JSON, and as the LCOV that editors and CI servers read.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Ink, Style, hanging, indented, one_line, padded};
use crate::testing::coverage::{self, FileCoverage, Share};

/// Each file's share, with the lines that didn't run under it.
pub fn listing(files: &[FileCoverage], style: Style) -> String {
    if files.is_empty() {
        return format!("\n{}\n", style.language.pick("There is no code to cover.", "No hay código para cubrir."));
    }
    let heading = style.language.pick("Coverage", "Cobertura");
    let paths: Vec<String> = files.iter().map(|file| format!("  {}", one_line(&file.path))).collect();
    let width = paths.iter().map(|path| path.width()).fold(heading.width(), usize::max);
    let row = |name: &str, share: Share| {
        let ink = if share.run == share.total { Ink::Good } else { Ink::Warning };
        let (percent, count) = (format!("{:>3}%", share.percent()), format!("{}/{}", share.run, share.total));
        format!("{}  {}  {}\n", padded(name, width), style.paint(ink, &percent), style.paint(Ink::Faint, &count))
    };
    let mut text = format!("\n{}", row(heading, coverage::total(files)));
    for (file, path) in files.iter().zip(&paths) {
        text += &row(path, file.share());
        let never = (style.language.pick("lines never run", "líneas sin ejecutar"), ranges(file.never_run()));
        let partly =
            (style.language.pick("lines run in part", "líneas ejecutadas en parte"), ranges(file.partly_run()));
        for (lead, lines) in [never, partly].into_iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &indented(&hanging(&format!("{lead}: {lines}"), 4, 2), 4);
        }
    }
    text
}

/// Such as `3, 7-9`.
fn ranges(lines: impl Iterator<Item = usize>) -> String {
    let lines: Vec<usize> = lines.collect();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    lines.chunk_by(|one, next| one + 1 == *next).map(range).collect::<Vec<_>>().join(", ")
}

pub fn json(files: &[FileCoverage]) -> Value {
    let file = |file: &FileCoverage| {
        let share = file.share();
        json!({
            "file": file.path,
            "percent": share.percent(),
            "statements": share.total,
            "run": share.run,
            "neverRun": file.never_run().collect::<Value>(),
            "partlyRun": file.partly_run().collect::<Value>(),
        })
    };
    let (share, files) = (coverage::total(files), files.iter().map(file).collect::<Value>());
    json!({ "percent": share.percent(), "statements": share.total, "run": share.run, "files": files })
}

/// A line counts as run once if any statement on it ran. Where there are several, each is also a branch.
pub fn lcov(files: &[FileCoverage]) -> String {
    let record = |file: &FileCoverage| {
        let mut text = format!("TN:\nSF:{}\n", one_line(&file.path));
        let shared = || file.lines.iter().filter(|(_, share)| share.total > 1);
        for (line, share) in shared() {
            text.extend(
                (0..share.total).map(|branch| format!("BRDA:{line},0,{branch},{}\n", u8::from(branch < share.run))),
            );
        }
        let (found, hit) = shared().fold((0, 0), |(found, hit), (_, share)| (found + share.total, hit + share.run));
        text += &format!("BRF:{found}\nBRH:{hit}\n");
        text.extend(file.lines.iter().map(|(line, share)| format!("DA:{line},{}\n", share.run.min(1))));
        text + &format!("LF:{}\nLH:{}\nend_of_record\n", file.lines.len(), file.lines.len() - file.never_run().count())
    };
    files.iter().map(record).collect()
}
