//! What `wlk explain` prints.

use super::{Ink, Style, indented, wrapped};
use crate::diagnostic::words;
use crate::lint::Explanation;

/// The reason for a rule, and code that breaks it beside code that doesn't.
pub fn explanation(explanation: &Explanation, style: Style) -> String {
    let (ink, level) =
        explanation.level.map_or((Ink::Bad, style.language.pick("exception", "excepción")), |it| style.level(it));
    let level = style.paint(ink, level);
    let example = |ink, heading: &str, code: &str| match code.trim_matches('\n') {
        "" => String::new(),
        code => format!("\n{}\n{}", style.paint(ink, heading), indented(code, 4)),
    };
    format!(
        "{} ({level})\n\n{}\n{}{}",
        style.paint(Ink::Strong, explanation.code),
        wrapped(&style.say(&explanation.reason), 0),
        example(Ink::Bad, style.language.pick("✗ Wrong:", "✗ Así no:"), explanation.wrong),
        example(Ink::Good, style.language.pick("✓ Right:", "✓ Así sí:"), explanation.right),
    )
}

/// Every code that can be explained, one a line.
pub fn codes(codes: &[&str], style: Style) -> String {
    let advice = words!("`wlk explain CODE` explains one of these:", "`wlk explain CÓDIGO` explica uno de estos:");
    format!("{}\n{}", style.say(&advice), indented(&codes.join("\n"), 2))
}
