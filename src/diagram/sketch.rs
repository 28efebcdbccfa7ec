//! Decides what a diagram says: the lines on each object's card, and the label of each arrow.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::geometry::{Point, point};
use super::text::{self, one_line};
use crate::diagnostic::{Language, words};
use crate::engine::graph::{MAX_COUNTED, Node, NodeId, NodeKind, ObjectGraph, Reference, Target};

pub const TITLE_SIZE: f64 = 15.0;
pub const TEXT_SIZE: f64 = 13.0;
pub const TITLE_HEIGHT: f64 = 32.0;
pub const ROW_HEIGHT: f64 = 21.0;
pub const PADDING: f64 = 12.0;
/// The room for a constant's padlock.
pub const LOCK_WIDTH: f64 = 14.0;
/// More arrows than this between the same two objects are drawn as one, with all their names.
pub const MAX_PARALLEL: usize = 3;

/// A diagram before anything has a place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
    /// Says how many objects were left out, if any were.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: NodeId,
    pub kind: NodeKind,
    pub title: String,
    pub rows: Vec<Row>,
    pub changed: bool,
}

/// A reference to something that has no card, such as `energia = 100`.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// With the sign that follows it.
    pub name: String,
    pub value: String,
    /// The value is the diagram's own remark, and not Wollok.
    pub is_remark: bool,
    pub is_constant: bool,
    pub changed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// The index of a card.
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub is_constant: bool,
    pub changed: bool,
}

impl Sketch {
    /// Whatever isn't in `before` is marked as changed.
    pub fn new(graph: &ObjectGraph, before: &ObjectGraph, language: Language) -> Self {
        let index: HashMap<NodeId, usize> = graph.nodes.iter().enumerate().map(|(at, node)| (node.id, at)).collect();
        let earlier: HashMap<NodeId, &Node> = before.nodes.iter().map(|node| (node.id, node)).collect();
        let mut sketch = Self { note: note(graph.left_out, language), ..Self::default() };
        for (from, node) in graph.nodes.iter().enumerate() {
            let earlier = earlier.get(&node.id).copied();
            let mut rows = Vec::new();
            let mut arrows: IndexMap<usize, Vec<Arrow>> = IndexMap::new();
            for reference in &node.references {
                let changed = earlier.is_some_and(|earlier| !earlier.references.contains(reference));
                match &reference.target {
                    Target::Node(target) => {
                        let (to, label) = (index[target], one_line(&reference.name));
                        let arrow = Arrow { from, to, label, is_constant: reference.is_constant, changed };
                        arrows.entry(to).or_default().push(arrow);
                    }
                    Target::Text(text) => rows.push(Row { changed, ..Row::new(node, reference, one_line(text)) }),
                    Target::Unread => {
                        let remark = language.pick("not read yet", "todavía sin leer").to_owned();
                        rows.push(Row { changed, is_remark: true, ..Row::new(node, reference, remark) });
                    }
                }
            }
            rows.extend(closing_remark(node, earlier, language));
            sketch.arrows.extend(arrows.into_values().flat_map(bundle));
            let changed = earlier != Some(node);
            sketch.cards.push(Card { id: node.id, kind: node.kind, title: one_line(&node.title), rows, changed });
        }
        sketch
    }
}

fn note(count: usize, language: Language) -> Option<String> {
    let note = match count {
        0 => return None,
        1 => words!("1 more object is left out", "Queda 1 objeto más sin dibujar"),
        MAX_COUNTED => {
            words!("At least {count} more objects are left out", "Quedan al menos {count} objetos más sin dibujar")
        }
        _ => words!("{count} more objects are left out", "Quedan {count} objetos más sin dibujar"),
    };
    Some(note.get(language).to_owned())
}

fn closing_remark(node: &Node, earlier: Option<&Node>, language: Language) -> Option<Row> {
    let remark = match node.left_out {
        0 if node.kind == NodeKind::Collection && node.references.is_empty() => words!("no elements", "sin elementos"),
        0 => return None,
        count => words!("… and {count} more", "… y {count} más"),
    };
    let changed = earlier.is_some_and(|earlier| earlier.left_out != node.left_out);
    Some(Row {
        name: String::new(),
        value: remark.get(language).to_owned(),
        is_remark: true,
        is_constant: false,
        changed,
    })
}

fn bundle(parallel: Vec<Arrow>) -> Vec<Arrow> {
    if parallel.len() <= MAX_PARALLEL {
        return parallel;
    }
    let names: Vec<&str> = parallel.iter().map(|arrow| arrow.label.as_str()).collect();
    vec![Arrow {
        label: one_line(&names.join(", ")),
        is_constant: parallel.iter().all(|arrow| arrow.is_constant),
        changed: parallel.iter().any(|arrow| arrow.changed),
        ..parallel[0]
    }]
}

impl Card {
    pub fn size(&self) -> Point {
        let rows = self.rows.iter().map(|row| self.indent() + text::width(&row.text(), TEXT_SIZE));
        let width = rows.fold(text::width(&self.title, TITLE_SIZE), f64::max) + 2.0 * PADDING;
        let body = if self.rows.is_empty() { 0.0 } else { self.rows.len() as f64 * ROW_HEIGHT + 10.0 };
        point(width.max(72.0), TITLE_HEIGHT + body)
    }

    /// Rows stay aligned whether or not each has a padlock.
    pub fn indent(&self) -> f64 {
        if self.rows.iter().any(|row| row.is_constant) { LOCK_WIDTH } else { 0.0 }
    }
}

impl Row {
    fn new(node: &Node, reference: &Reference, value: String) -> Self {
        let name = match (one_line(&reference.name), node.kind) {
            (name, _) if name.is_empty() => name,
            (name, NodeKind::Collection) => name + ": ",
            (name, _) => name + " = ",
        };
        Self { name, value, is_remark: false, is_constant: reference.is_constant, changed: false }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.name, self.value)
    }
}

impl Arrow {
    /// `None` for an arrow with no label.
    pub fn label_size(&self) -> Option<Point> {
        let lock = if self.is_constant { LOCK_WIDTH } else { 0.0 };
        (!self.label.is_empty()).then(|| point(text::width(&self.label, TEXT_SIZE) + lock + 10.0, 20.0))
    }

    /// How far apart its ends must be for its label and its head to fit between them.
    pub fn room(&self) -> f64 {
        self.label_size().map_or(0.0, |size| size.x) + 56.0
    }
}
