//! Writes an object diagram in the notations of other tools: Graphviz's DOT, and Mermaid.

use super::sketch::{Card, Sketch};
use super::svg::look;
use crate::engine::graph::NodeKind;

pub fn dot(sketch: &Sketch) -> String {
    let mut lines = vec![
        "digraph objects {".to_owned(),
        "  rankdir=LR;".to_owned(),
        r#"  node [shape=box, style="rounded,filled", fontname="monospace"];"#.to_owned(),
        r#"  edge [fontname="monospace"];"#.to_owned(),
    ];
    lines.extend(sketch.note.iter().map(|note| format!(r#"  label="{}";"#, escape_dot(note))));
    for (index, card) in sketch.cards.iter().enumerate() {
        let (_, tint, outline) = look(card.kind);
        let rows: String = rows(card).map(|row| escape_dot(&row) + r"\l").collect();
        let label = escape_dot(&card.title) + if rows.is_empty() { "" } else { r"\n" } + &rows;
        lines.push(format!(r#"  n{index} [label="{label}", fillcolor="{tint}", color="{outline}"];"#));
    }
    for arrow in &sketch.arrows {
        let label = escape_dot(&marked(&arrow.label, arrow.is_constant));
        lines.push(format!(r#"  n{} -> n{} [label="{label}"];"#, arrow.from, arrow.to));
    }
    lines.join("\n") + "\n}\n"
}

pub fn mermaid(sketch: &Sketch) -> String {
    let mut lines = vec!["flowchart LR".to_owned()];
    for (index, card) in sketch.cards.iter().enumerate() {
        let label: Vec<String> =
            [card.title.clone()].into_iter().chain(rows(card)).map(|line| escape_mermaid(&line)).collect();
        lines.push(format!(r#"  n{index}("{}"):::{}"#, label.join("<br/>"), look(card.kind).0));
    }
    for arrow in &sketch.arrows {
        let label = escape_mermaid(&marked(&arrow.label, arrow.is_constant));
        let label = if label.is_empty() { label } else { format!(r#"|"{label}"|"#) };
        lines.push(format!("  n{} -->{label} n{}", arrow.from, arrow.to));
    }
    lines.extend(sketch.note.iter().map(|note| format!(r#"  omitted["{}"]"#, escape_mermaid(note))));
    let kinds = [NodeKind::Variables, NodeKind::NamedObject, NodeKind::Instance, NodeKind::Collection].map(look);
    lines.extend(
        kinds.map(|(class, tint, outline)| format!("  classDef {class} fill:{tint},stroke:{outline},color:#000")),
    );
    lines.join("\n") + "\n"
}

fn rows(card: &Card) -> impl Iterator<Item = String> {
    card.rows.iter().map(|row| marked(&row.text(), row.is_constant))
}

fn marked(text: &str, is_constant: bool) -> String {
    if is_constant { format!("🔒 {text}") } else { text.to_owned() }
}

/// Graphviz reads backslash sequences and HTML entities even in a quoted label.
fn escape_dot(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Mermaid reads HTML, Markdown, formulas and icons in a label, so only what is surely inert stays as it is.
fn escape_mermaid(text: &str) -> String {
    let escape = |character: char| match character {
        _ if !character.is_ascii() || character.is_ascii_alphanumeric() || " =,".contains(character) => {
            character.to_string()
        }
        _ => format!("#{};", u32::from(character)),
    };
    // It finds formulas, icons and line breaks even after decoding, so an invisible word joiner breaks those up.
    let text = text.replace('$', "$\u{2060}").replace(":fa", ":\u{2060}fa").replace("\\n", "\\\u{2060}n");
    text.chars().map(escape).collect()
}
