//! Writes SVG. Colours are attributes, which every viewer understands; the live page overrides them by class.

use std::fmt::{Arguments, Write};

use quick_xml::escape::escape;

use super::geometry::{Point, Rect};
use super::text::FONTS;

pub const PAPER: &str = "#ffffff";
pub const TEXT: &str = "#1f2633";
pub const FAINT: &str = "#5b6578";
pub const LINE: &str = "#76829a";
pub const VALUE: &str = "#0b62b8";
pub const FRESH: &str = "#e07800";
pub const FRESH_BACK: &str = "#ffeccc";
pub const FAILURE: &str = "#c62f2f";

/// An SVG document under way. A user's text only gets in through [`Ink::text`] and [`Ink::spans`], which escape it.
pub struct Ink(String);

impl Ink {
    pub fn new(bounds: Rect) -> Self {
        let (Point { x, y }, Point { x: width, y: height }) = (bounds.corner, bounds.size);
        let mut ink = Self(String::new());
        ink.markup(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" font-family="{FONTS}" xml:space="preserve">"#
        ));
        ink.rect("paper", bounds.grown(1.0), 0.0, PAPER, "none");
        ink
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    /// A line of markup that holds nothing of the user's.
    pub fn markup(&mut self, markup: Arguments) {
        writeln!(self.0, "{markup}").expect("a string takes any text");
    }

    pub fn group(&mut self, class: &str, changed: bool, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.markup(format_args!(r#"<g class="{class}{}"{attributes}>"#, if changed { " changed" } else { "" }));
        draw(self);
        self.markup(format_args!("</g>"));
    }

    pub fn rect(&mut self, class: &str, rect: Rect, radius: f64, fill: &str, stroke: &str) {
        let (Point { x, y }, Point { x: width, y: height }) = (rect.corner, rect.size);
        self.markup(format_args!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
        ));
    }

    /// Straight lines through some points.
    pub fn line(&mut self, class: &str, points: &[Point], stroke: &str, dashed: bool) {
        let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect();
        let dashes = if dashed { r#" stroke-dasharray="4 4""# } else { "" };
        self.markup(format_args!(
            r#"<polyline class="{class}" points="{}" fill="none" stroke="{stroke}" stroke-width="1.4"{dashes}/>"#,
            points.join(" ")
        ));
    }

    /// The head of an arrow that comes to `tip` from the direction of `behind`.
    pub fn head(&mut self, tip: Point, behind: Point, fill: &str) {
        let back = (behind - tip).unit();
        let (left, right) = (tip + back * 11.0 + back.normal() * 4.5, tip + back * 11.0 - back.normal() * 4.5);
        self.markup(format_args!(
            r#"<path class="tip" d="M{:.1} {:.1}L{:.1} {:.1}L{:.1} {:.1}Z" fill="{fill}"/>"#,
            tip.x, tip.y, left.x, left.y, right.x, right.y
        ));
    }

    /// A line of text that starts at `start`, which is halfway up its letters.
    pub fn text(&mut self, class: &str, start: Point, size: f64, fill: &str, text: &str) {
        self.spans(start, size, &[(class, fill, text)]);
    }

    /// A line made of pieces, each with its class and colour.
    pub fn spans(&mut self, start: Point, size: f64, spans: &[(&str, &str, &str)]) {
        let spans = spans.iter().filter(|(.., text)| !text.is_empty()).map(|&(class, fill, text)| {
            let style = match class {
                "title" => r#" font-weight="bold""#,
                "remark" => r#" font-style="italic""#,
                _ => "",
            };
            format!(r#"<tspan class="{class}" fill="{fill}"{style}>{}</tspan>"#, escape(text))
        });
        let (x, baseline, spans) = (start.x, start.y + size * 0.35, spans.collect::<String>());
        self.markup(format_args!(r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}">{spans}</text>"#));
    }

    /// The mark of a constant, drawn because few fonts have one. `start` is the middle of its left side.
    pub fn padlock(&mut self, start: Point) {
        self.markup(format_args!(
            r#"<path class="lock" d="M{:.1} {:.1}h1.3v-2a3.2 3.2 0 0 1 6.4 0v2h1.3v6.5h-9zm2.7 0h3.6v-2a1.8 1.8 0 0 0-3.6 0z" fill="{FAINT}" fill-rule="evenodd"/>"#,
            start.x,
            start.y - 1.2
        ));
    }
}
