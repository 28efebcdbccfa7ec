//! Draws a world's objects and a trace's messages, for a file or for the live page.

mod arrange;
mod cluster;
mod folding;
mod geometry;
mod ink;
mod live;
mod matching;
mod notation;
mod packing;
mod route;
mod selection;
mod sequence;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

use crate::diagnostic::{Language, Words, words};
use crate::engine::graph::ObjectGraph;
pub use live::{Diagram, Hidden};
pub use sequence::sequence;
use sketch::Sketch;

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
                diagram.update(graph, ObjectGraph::default());
                diagram.svg()
            }
            Self::Dot => notation::dot(&Sketch::new(&graph, &graph, language)),
            Self::Mermaid => notation::mermaid(&Sketch::new(&graph, &graph, language)),
        }
    }
}
