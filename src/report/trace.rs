//! Draws a trace as a tree.

use super::{Ink, Style, one_line};
use crate::engine::trace::{Outcome, Party, Step, StepKind, Trace};

/// A line for each step, each ending in `\n`.
pub fn trace(trace: &Trace, style: Style) -> String {
    let mut text = String::new();
    // For each message that the step is under: its receiver, and whether a sibling comes after it.
    let mut above: Vec<(&Party, bool)> = Vec::new();
    for (step, has_sibling) in trace.steps.iter().zip(have_later_siblings(&trace.steps)) {
        above.truncate(step.depth);
        let mut lines: String = above.iter().skip(1).map(|&(_, more)| if more { "│  " } else { "   " }).collect();
        if step.depth > 0 {
            lines += if has_sibling { "├─ " } else { "└─ " };
        }
        let label = label(&step.kind, above.last().map(|&(receiver, _)| receiver), style);
        text += &format!("{}{label}\n", style.paint(Ink::Faint, &lines));
        if let StepKind::Message { receiver, .. } = &step.kind {
            above.push((receiver, has_sibling));
        }
    }
    if trace.steps.iter().filter(|step| matches!(step.kind, StepKind::Omitted(_))).count() > 1 {
        let total = format!("{} {}", left_out(trace.omitted, style), style.language.pick("in all", "en total"));
        text += &(style.paint(Ink::Faint, &total) + "\n");
    }
    text
}

fn have_later_siblings(steps: &[Step]) -> Vec<bool> {
    let mut is_seen_at: Vec<bool> = Vec::new();
    let backwards = steps.iter().rev().map(|step| {
        is_seen_at.resize(step.depth + 1, false);
        std::mem::replace(&mut is_seen_at[step.depth], true)
    });
    let mut found: Vec<bool> = backwards.collect();
    found.reverse();
    found
}

fn label(step: &StepKind, answering: Option<&Party>, style: Style) -> String {
    match step {
        StepKind::Message { receiver, selector, arguments, is_super, outcome } => {
            let (receiver, arguments) = (if *is_super { "super" } else { &receiver.name }, arguments.join(", "));
            let is_operator = !selector.starts_with(|first: char| first.is_alphabetic() || first == '_');
            let message = match is_operator {
                true => format!("{receiver} {selector} {arguments}"),
                false => format!("{receiver}.{selector}({arguments})"),
            };
            let (ink, ending) = match outcome {
                Outcome::Void => return one_line(&message),
                Outcome::Value(value) => (Ink::Good, format!("→ {value}")),
                Outcome::Raised(exception) => (Ink::Bad, format!("✗ {exception}")),
                Outcome::Unfinished => (Ink::Bad, style.language.pick("✗ stopped", "✗ detenido").to_owned()),
            };
            format!("{} {}", one_line(&message), style.paint(ink, &one_line(&ending)))
        }
        StepKind::Field { owner, name, old, new } => {
            let whose = if answering == Some(owner) { String::new() } else { format!("{}.", owner.name) };
            style.paint(Ink::Warning, &one_line(&format!("{whose}{name}: {old} → {new}")))
        }
        StepKind::Omitted(count) => style.paint(Ink::Faint, &format!("… {}", left_out(*count, style))),
    }
}

fn left_out(count: usize, style: Style) -> String {
    style.count(count, ["step left out", "steps left out"], ["paso omitido", "pasos omitidos"])
}
