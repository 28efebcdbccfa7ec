//! A frame as plain text, for `--headless`.

use unicode_width::UnicodeWidthStr;

use super::text::one_line;
use crate::diagnostic::{Language, words};
use crate::game::Scene;

const LONGEST_TEXT: usize = 1000;

/// A line on the board, and one for each visual, in drawing order.
pub fn text_frame(scene: &Scene, language: Language) -> String {
    let Scene { width, height, time, .. } = scene;
    let title = one_line(&scene.title, LONGEST_TEXT);
    let heading = match scene.running {
        true => words!(
            "{title}: {width} × {height}, running, at {time} ms",
            "{title}: {width} × {height}, en marcha, a los {time} ms"
        ),
        false => words!(
            "{title}: {width} × {height}, stopped, at {time} ms",
            "{title}: {width} × {height}, detenido, a los {time} ms"
        ),
    };
    let cells: Vec<_> = scene.visuals.iter().map(|visual| visual.cell()).map(|(x, y)| format!("{x}@{y}")).collect();
    let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
    let lines = scene.visuals.iter().zip(&cells).map(|(visual, cell)| {
        let quoted = |label: &str, text: &Option<String>| {
            Some(format!("{label} \"{}\"", one_line(text.as_ref()?, LONGEST_TEXT)))
        };
        let parts = [
            Some(format!("{cell:widest$}")),
            visual.image_name().map(|image| one_line(image, LONGEST_TEXT)),
            quoted(language.pick("text", "texto"), &visual.text),
            quoted(language.pick("says", "dice"), &visual.says),
        ];
        format!("  {}\n", parts.into_iter().flatten().collect::<Vec<_>>().join("  ").trim_end())
    });
    format!("{}\n{}", heading.get(language), lines.collect::<String>())
}
