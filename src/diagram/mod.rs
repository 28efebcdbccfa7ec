//! Draws a world's objects and a trace's messages, for a file or for the live page.

mod arrange;
mod cluster;
mod geometry;
mod ink;
mod notation;
mod route;
mod sequence;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashMap;
use std::path::Path;

use crate::diagnostic::{Language, Words, words};
use crate::engine::graph::{NodeId, ObjectGraph};
use geometry::{Rect, point};
pub use sequence::sequence;
use sketch::Sketch;

/// A card can't be dragged farther than this from the origin, so that every sum stays exact and finite.
const MAX_COORDINATE: f64 = 100_000.0;

/// An object diagram that follows a world as it changes, and remembers where each object was drawn.
#[derive(Debug, Default)]
pub struct Diagram {
    language: Language,
    graph: Option<ObjectGraph>,
    sketch: Sketch,
    boxes: Vec<Rect>,
}

impl Diagram {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Shows the world as it is now, marking what differs from the last time.
    pub fn update(&mut self, graph: ObjectGraph) {
        let places = self.sketch.cards.iter().map(|card| card.id).zip(self.boxes.iter().copied()).collect();
        self.sketch = Sketch::new(&graph, self.graph.as_ref().unwrap_or(&graph), self.language);
        self.boxes = arrange::arrange(&self.sketch, &places);
        self.graph = Some(graph);
    }

    /// Puts a card's top left corner at a point.
    pub fn drag(&mut self, node: NodeId, x: f64, y: f64) {
        let index = self.sketch.cards.iter().position(|card| card.id == node);
        if let Some(index) = index.filter(|_| x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE) {
            self.boxes[index].corner = point(x.round(), y.round());
        }
    }

    /// Lays every card out afresh.
    pub fn tidy(&mut self) {
        self.boxes = arrange::arrange(&self.sketch, &HashMap::new());
    }

    pub fn svg(&self) -> String {
        svg::draw(&self.sketch, &self.boxes)
    }
}

/// A kind of file that a diagram can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Dot,
    Mermaid,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Words> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "dot" | "gv" => Ok(Self::Dot),
            "mmd" => Ok(Self::Mermaid),
            _ => Err(words!(
                "The name of a diagram's file ends in .svg, .dot or .mmd",
                "El nombre del archivo de un diagrama termina en .svg, .dot o .mmd"
            )),
        }
    }

    /// The contents of a file that shows the graph.
    pub fn render(self, graph: ObjectGraph, language: Language) -> String {
        match self {
            Self::Svg => {
                let mut diagram = Diagram::new(language);
                diagram.update(graph);
                diagram.svg()
            }
            Self::Dot => notation::dot(&Sketch::new(&graph, &graph, language)),
            Self::Mermaid => notation::mermaid(&Sketch::new(&graph, &graph, language)),
        }
    }
}
