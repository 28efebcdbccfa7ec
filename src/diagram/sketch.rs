//! Decides what a diagram says: the lines on each object's card, and the label of each arrow.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::geometry::{Point, point};
use super::text::{self, one_line};
use crate::diagnostic::{Language, words};
use crate::engine::graph::{MAX_COUNTED, Node, NodeId, NodeKind, ObjectGraph, Reference, Target};

pub const TITLE_SIZE: f64 = 14.0;
pub const TEXT_SIZE: f64 = 13.0;
pub const TITLE_HEIGHT: f64 = 28.0;
pub const ROW_HEIGHT: f64 = 19.0;
pub const PADDING: f64 = 10.0;
/// The room for a constant's padlock.
pub const LOCK_WIDTH: f64 = 14.0;
/// More arrows than this between the same two objects are drawn as one, and so are any two from a collection.
pub const MAX_PARALLEL: usize = 3;
/// A longer list of the names that share an arrow would lie across its neighbours.
const MAX_BUNDLE_COLUMNS: usize = 14;
/// With more arrows than this, the variables' card would be the hub of a wheel too large to read.
pub const MAX_VARIABLE_ARROWS: usize = 8;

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
    /// What goes before its title: the constant that names it, if no arrow does.
    pub caption: String,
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
        let earlier: HashMap<NodeId, &Node> = before.nodes.iter().rev().map(|node| (node.id, node)).collect();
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
            sketch.arrows.extend(arrows.into_values().flat_map(|parallel| bundle(parallel, node.kind)));
            let changed = earlier != Some(node);
            let (caption, title) = (String::new(), one_line(&node.title));
            sketch.cards.push(Card { id: node.id, kind: node.kind, caption, title, rows, changed });
        }
        sketch
    }

    /// If there are many variables, writes each on the card that it alone names, as `nivel1: Nivel`, with no arrow.
    pub fn captioned(mut self) -> Self {
        let is_variable = |arrow: &&Arrow| self.cards[arrow.from].kind == NodeKind::Variables;
        let named: Vec<usize> = self.arrows.iter().filter(is_variable).map(|arrow| arrow.to).collect();
        let cards = &mut self.cards;
        self.arrows.retain(|arrow| {
            let is_caption = named.len() > MAX_VARIABLE_ARROWS
                && cards[arrow.from].kind == NodeKind::Variables
                && cards[arrow.to].kind != NodeKind::NamedObject
                && arrow.is_constant
                && named.iter().filter(|&&card| card == arrow.to).count() == 1;
            if is_caption {
                cards[arrow.to].caption = format!("{}: ", arrow.label);
                cards[arrow.to].changed |= arrow.changed;
            }
            !is_caption
        });
        // The variables' card comes first, and may have been left with nothing to say.
        if !named.is_empty() && cards[0].rows.is_empty() && self.arrows.iter().all(|arrow| arrow.from != 0) {
            cards.remove(0);
            self.arrows.iter_mut().for_each(|arrow| (arrow.from, arrow.to) = (arrow.from - 1, arrow.to - 1));
        }
        self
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

fn bundle(parallel: Vec<Arrow>, owner: NodeKind) -> Vec<Arrow> {
    if parallel.len() <= if owner == NodeKind::Collection { 1 } else { MAX_PARALLEL } {
        return parallel;
    }
    let names: Vec<&str> = parallel.iter().map(|arrow| arrow.label.as_str()).collect();
    vec![Arrow {
        label: summary(&names),
        is_constant: parallel.iter().all(|arrow| arrow.is_constant),
        changed: parallel.iter().any(|arrow| arrow.changed),
        ..parallel[0]
    }]
}

/// The names of the references that share an arrow: `0–6, 8`, or the first and how many more.
fn summary(names: &[&str]) -> String {
    let follows = |a: &&str, b: &&str| a.parse::<u32>().is_ok_and(|index| b.parse() == Ok(u64::from(index) + 1));
    let runs = names.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.join(", "),
    });
    let whole = runs.collect::<Vec<_>>().join(", ");
    if whole.chars().count() <= MAX_BUNDLE_COLUMNS { whole } else { format!("{} +{}", names[0], names.len() - 1) }
}

impl Card {
    pub fn size(&self) -> Point {
        let rows = self.rows.iter().map(|row| self.indent() + text::width(&row.text(), TEXT_SIZE));
        let width = rows.fold(self.title_width(), f64::max) + 2.0 * PADDING;
        let body = if self.rows.is_empty() { 0.0 } else { self.rows.len() as f64 * ROW_HEIGHT + 9.0 };
        point(width.max(60.0), TITLE_HEIGHT + body)
    }

    pub fn title_width(&self) -> f64 {
        text::width(&self.caption, TITLE_SIZE) + text::width(&self.title, TITLE_SIZE)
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
