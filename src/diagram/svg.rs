//! Draws an arranged object diagram as SVG, for a file and for the live page alike.

use super::geometry::{Point, Rect, point};
use super::ink::{FAINT, FRESH, FRESH_BACK, Ink, LINE, PAPER, TEXT, VALUE};
use super::route::{Route, route};
use super::sketch::{Arrow, Card, LOCK_WIDTH, PADDING, ROW_HEIGHT, Sketch, TEXT_SIZE, TITLE_HEIGHT, TITLE_SIZE};
use super::text;
use crate::engine::graph::NodeKind;

const MARGIN: f64 = 16.0;
const RADIUS: f64 = 9.0;
const HALO: &str = "#f3c999";

pub fn draw(sketch: &Sketch, boxes: &[Rect]) -> String {
    let routes = route(&sketch.arrows, boxes);
    let strokes = routes.iter().flat_map(|route| route.label.into_iter().chain([route.curve.bounds()]));
    let content = Rect::enclosing(boxes.iter().copied().chain(strokes)).unwrap_or_default();
    let note = sketch.note.as_ref().map(|note| {
        let size = point(text::width(note, TITLE_SIZE), ROW_HEIGHT);
        (note, Rect { corner: point(content.corner.x, content.bottom() + MARGIN), size })
    });
    let mut ink = Ink::new(note.map_or(content, |(_, rect)| content.union(rect)).grown(MARGIN));
    let ends =
        |arrow: &Arrow| format!(r#" data-ends="{} {}""#, sketch.cards[arrow.from].id.0, sketch.cards[arrow.to].id.0);
    for (arrow, route) in sketch.arrows.iter().zip(&routes) {
        ink.group("arrow", arrow.changed, &ends(arrow), |ink| draw_arrow(ink, arrow, route));
    }
    for (card, &Rect { corner, size }) in sketch.cards.iter().zip(boxes) {
        let place = format!(r#" data-node="{}" transform="translate({:.0} {:.0})""#, card.id.0, corner.x, corner.y);
        ink.group(&format!("card {}", look(card.kind).0), card.changed, &place, |ink| draw_card(ink, card, size));
    }
    for (arrow, route) in sketch.arrows.iter().zip(&routes) {
        if let Some(rect) = route.label {
            ink.group("label", arrow.changed, &ends(arrow), |ink| draw_label(ink, arrow, rect));
        }
    }
    if let Some((note, rect)) = note {
        ink.group("note", false, "", |ink| ink.text("remark", left_middle(rect), TITLE_SIZE, FAINT, note));
    }
    ink.finish()
}

/// A kind of card's class, the colour behind its title and that of its outline.
pub fn look(kind: NodeKind) -> (&'static str, &'static str, &'static str) {
    match kind {
        NodeKind::Variables => ("variables", "#e8ebf1", "#76829a"),
        NodeKind::NamedObject => ("named", "#d3f2df", "#2c9159"),
        NodeKind::Instance => ("instance", "#d9e9ff", "#3b7ddd"),
        NodeKind::Collection => ("collection", "#ebdffc", "#8a5bd6"),
    }
}

fn left_middle(rect: Rect) -> Point {
    point(rect.corner.x, rect.center().y)
}

fn draw_card(ink: &mut Ink, card: &Card, size: Point) {
    let (_, tint, outline) = look(card.kind);
    let body = Rect { corner: Point::default(), size };
    if card.changed {
        ink.rect("halo", body.grown(6.0), RADIUS + 6.0, HALO, "none");
    }
    ink.rect("band", body, RADIUS, tint, outline);
    if !card.rows.is_empty() {
        let rows = Rect { corner: point(3.0, TITLE_HEIGHT), size: size - point(6.0, TITLE_HEIGHT + 3.0) };
        ink.rect("rows", rows, RADIUS - 3.0, PAPER, "none");
    }
    let title_start = point((size.x - card.title_width()) / 2.0, TITLE_HEIGHT / 2.0);
    ink.spans(
        title_start,
        TITLE_SIZE,
        &[("title", TEXT, &card.caption), (if card.caption.is_empty() { "title" } else { "name" }, TEXT, &card.title)],
    );
    for (index, row) in card.rows.iter().enumerate() {
        let start = point(PADDING, TITLE_HEIGHT + 3.0 + (index as f64 + 0.5) * ROW_HEIGHT);
        ink.group("row", row.changed, "", |ink| {
            if row.changed {
                let stripe = Rect::around(point(size.x / 2.0, start.y), point(size.x - 12.0, ROW_HEIGHT - 1.0));
                ink.rect("stripe", stripe, 4.0, FRESH_BACK, "none");
            }
            if row.is_constant {
                ink.padlock(start);
            }
            let value = if row.is_remark { ("remark", FAINT, &*row.value) } else { ("value", VALUE, &*row.value) };
            ink.spans(start + point(card.indent(), 0.0), TEXT_SIZE, &[("name", TEXT, &row.name), value]);
        });
    }
}

fn draw_arrow(ink: &mut Ink, arrow: &Arrow, route: &Route) {
    let (colour, width) = if arrow.changed { (FRESH, 2.4) } else { (LINE, 1.6) };
    let [start, first, second, tip] = route.curve.0;
    // The stroke ends under the head, or it would blunt it.
    let end = tip + (second - tip).unit() * 6.0;
    ink.markup(format_args!(
        r#"<path class="stroke" d="M{:.1} {:.1}C{:.1} {:.1} {:.1} {:.1} {:.1} {:.1}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#,
        start.x, start.y, first.x, first.y, second.x, second.y, end.x, end.y
    ));
    ink.head(tip, second, colour);
    if let (Some(tether), Some(label)) = (route.tether, route.label) {
        ink.line("stroke", &[tether, label.center()], LINE, true);
    }
}

fn draw_label(ink: &mut Ink, arrow: &Arrow, rect: Rect) {
    ink.rect("tag", rect, 6.0, if arrow.changed { FRESH_BACK } else { PAPER }, "none");
    let mut start = left_middle(rect) + point(5.0, 0.0);
    if arrow.is_constant {
        ink.padlock(start);
        start.x += LOCK_WIDTH;
    }
    ink.text("name", start, TEXT_SIZE, TEXT, &arrow.label);
}
