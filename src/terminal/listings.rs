//! The panel's two lists: which keys do what, and which glyph is which image.

use indexmap::IndexMap;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::glyphs::Glyphs;
use super::layout::View;
use super::palette::rgb;
use super::text::one_line;
use crate::game::Scene;

/// An entry for each description, with all the keys that share it.
pub(super) fn keys(scene: &Scene, columns: u16) -> Vec<Line<'static>> {
    let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
    for binding in &scene.keys {
        let (labels, label) = (groups.entry(&binding.description).or_default(), binding.label.clone());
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
