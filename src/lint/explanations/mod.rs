//! Why each problem is one, with a wrong and a right example.
//!
//! The text is in the `.txt` files beside this one. An entry is a line `== code level`, then the parts `-- en`,
//! `-- es`, `-- wrong` and `-- right`. In an example, a line such as `// aves.wtest` starts a file with that name.

use crate::diagnostic::{Level, Words};

/// Each family's name and its entries.
pub(super) const FAMILIES: &[(&str, &str)] = &[
    ("syntax", include_str!("syntax.txt")),
    ("project", include_str!("project.txt")),
    ("references", include_str!("references.txt")),
    ("files", include_str!("files.txt")),
    ("naming", include_str!("naming.txt")),
    ("duplicates", include_str!("duplicates.txt")),
    ("hierarchy", include_str!("hierarchy.txt")),
    ("overriding", include_str!("overriding.txt")),
    ("instantiation", include_str!("instantiation.txt")),
    ("variables", include_str!("variables.txt")),
    ("messages", include_str!("messages.txt")),
    ("conditions", include_str!("conditions.txt")),
    ("returns", include_str!("returns.txt")),
    ("results", include_str!("results.txt")),
    ("slips", include_str!("slips.txt")),
    ("exceptions", include_str!("exceptions.txt")),
    ("testing", include_str!("testing.txt")),
];

/// The ways in which a run ends badly, each under its exception's class. Their level is written `exception`.
pub(super) const FAILURES: &str = include_str!("failures.txt");

#[derive(Clone, Debug)]
pub struct Explanation {
    pub code: &'static str,
    /// An exception has none.
    pub level: Option<Level>,
    /// One paragraph, on one line. Its first sentence says what the problem is.
    pub reason: Words,
    /// Code that has the problem. It is empty if the problem isn't in any code.
    pub wrong: &'static str,
    /// The same code, mended.
    pub right: &'static str,
}

pub fn explain(code: &str) -> Option<Explanation> {
    all().find(|explanation| explanation.code == code)
}

/// Every code that can be explained, family by family, and then every exception.
pub fn codes() -> Vec<&'static str> {
    all().map(|explanation| explanation.code).collect()
}

fn all() -> impl Iterator<Item = Explanation> {
    FAMILIES.iter().flat_map(|(_, text)| entries(text)).chain(entries(FAILURES))
}

pub(super) fn entries(text: &'static str) -> impl Iterator<Item = Explanation> {
    text.trim_start_matches("== ").split("\n== ").filter_map(entry)
}

fn entry(text: &'static str) -> Option<Explanation> {
    let (heading, rest) = text.split_once("\n-- en")?;
    let (english, rest) = rest.split_once("\n-- es")?;
    let (spanish, rest) = rest.split_once("\n-- wrong")?;
    let (wrong, right) = rest.split_once("\n-- right")?;
    let (code, level) = match heading.trim().split_once(' ')? {
        (code, "error") => (code, Some(Level::Error)),
        (code, "warning") => (code, Some(Level::Warning)),
        (class, "exception") => (class, None),
        _ => return None,
    };
    let paragraph = |lines: &str| lines.split_whitespace().collect::<Vec<_>>().join(" ");
    let reason = Words::new(paragraph(english), paragraph(spanish));
    Some(Explanation { code, level, reason, wrong: wrong.trim(), right: right.trim() })
}
