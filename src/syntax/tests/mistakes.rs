//! Each sample has one mistake, and its snapshot shows what a student reads about it in both languages.

use crate::diagnostic::Language;
use crate::report::{Style, problem};
use crate::source::Source;
use crate::syntax::{Mode, parse};

/// Checks a file of samples between blank lines. A line with only `~` stands for a blank line inside one.
fn check(name: &str, samples: &str, mode: Mode) {
    let mut snapshot = String::new();
    let mut faults = Vec::new();
    for sample in samples.trim_end().split("\n\n").map(|sample| sample.replace("\n~\n", "\n\n")) {
        let problems = parse(Source::new("ave.wlk", sample.as_str()), mode).problems;
        snapshot += &format!("{}\n{sample}\n\n", "━".repeat(80));
        for language in [Language::English, Language::Spanish] {
            snapshot.extend(problems.iter().map(|found| problem::render(found, Style::plain(language))));
        }
        faults.extend((problems.len() != 1).then(|| format!("{} problems in: {sample}", problems.len())));
    }
    insta::assert_snapshot!(name, snapshot);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! samples {
    ($($name:ident: $mode:ident,)*) => {$(
        #[test]
        fn $name() {
            let samples = include_str!(concat!("mistakes/", stringify!($name), ".txt"));
            check(stringify!($name), &samples.replace('\r', ""), Mode::$mode);
        }
    )*};
}

samples! {
    brackets: Definitions,
    declarations: Definitions,
    general: Script,
    habits: Script,
    lexical: Script,
    literals: Script,
    messages: Script,
    operators: Script,
    punctuation: Script,
}
