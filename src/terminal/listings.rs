//! The panel's two lists: which keys do what, and which glyph is which image.

use indexmap::IndexMap;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::glyphs::Glyphs;
use super::layout::View;
use super::palette::rgb;
use super::text::one_line;
use crate::diagnostic::Language;
use crate::game::{Key, Scene};

/// An entry for each description, with all the keys that share it.
pub(super) fn keys(scene: &Scene, columns: u16, language: Language) -> Vec<Line<'static>> {
    let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
    for binding in &scene.keys {
        let (labels, label) = (groups.entry(&binding.description).or_default(), label(&binding.key, language));
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    let entry = |(description, labels): (&str, Vec<String>)| {
        let labels = labels.join(" ");
        let room = usize::from(columns).saturating_sub(labels.width() + 1);
        Line::from(vec![labels.cyan().bold(), " ".into(), one_line(description, room).into()])
    };
    groups.into_iter().map(entry).collect()
}

fn label(key: &Key, language: Language) -> String {
    let label = match key.code() {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Plus" => "+",
        "Minus" => "-",
        "Slash" => "/",
        "AltLeft" | "AltRight" => "Alt",
        "Control" => "Ctrl",
        "Space" => language.pick("Space", "Espacio"),
        "Delete" => language.pick("Delete", "Supr"),
        "Backspace" => language.pick("Backspace", "Retroceso"),
        Key::ANY => language.pick("Any key", "Cualquiera"),
        code => code.strip_prefix("Key").or(code.strip_prefix("Digit")).unwrap_or(code),
    };
    label.to_owned()
}

/// An entry for each image on the board. Pictures speak for themselves.
pub(super) fn legend(scene: &Scene, glyphs: &Glyphs, view: View, cell_columns: u16) -> Vec<Line<'static>> {
    let entries = glyphs.shown(scene).filter_map(|glyph| {
        let symbol = match view {
            View::Glyphs => glyph.symbol(cell_columns),
            View::Dots => "██",
            View::Pictures | View::Pixels => return None,
        };
        Some(Line::from(vec![
            format!("{symbol:>2}").fg(rgb(glyph.color)).bold(),
            " ".into(),
            glyph.name.clone()?.into(),
        ]))
    });
    entries.collect()
}
