//! An object diagram that follows a world as it changes, and remembers where each object was drawn.

use std::collections::HashMap;

use super::folding::folded;
use super::geometry::{Point, Rect, point};
use super::selection::{Selection, without};
use super::sketch::Sketch;
use super::{arrange, matching, svg};
use crate::diagnostic::Language;
use crate::engine::graph::{NodeId, ObjectGraph};

/// A card can't be dragged farther than this from the origin, so that every sum stays exact and finite.
const MAX_COORDINATE: f64 = 100_000.0;

#[derive(Debug, Default)]
pub struct Diagram {
    language: Language,
    graph: Option<ObjectGraph>,
    /// The graph before that one. What differs from it is marked.
    before: ObjectGraph,
    /// Objects that may come into the picture, as they were before that, and as they are now.
    unseen: [ObjectGraph; 2],
    selection: Selection,
    pub(super) sketch: Sketch,
    pub(super) boxes: Vec<Rect>,
    /// Where cards were in the whole picture, before they were hidden or a focus moved them.
    shelved: HashMap<NodeId, Point>,
    hidden: Hidden,
    /// Whether the next graph is another world's.
    is_world_left: bool,
}

/// The cards that the selection leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Hidden {
    pub count: usize,
    pub changed: usize,
}

impl Diagram {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Shows the world as it is now, marking what differs from the last time.
    ///
    /// `unseen` has objects that aren't shown yet, so that the change that brings one in can be marked too.
    pub fn update(&mut self, graph: ObjectGraph, unseen: ObjectGraph) {
        let mut before = self.graph.take().unwrap_or_else(|| graph.clone());
        let mut places = self.places();
        if std::mem::take(&mut self.is_world_left) {
            let successors = matching::successors(&before, &graph);
            before = matching::renamed(before, &successors);
            let successor = |id: &NodeId| successors.get(id).copied();
            places = places.iter().filter_map(|(id, &rect)| Some((successor(id)?, rect))).collect();
            self.shelved = self.shelved.iter().filter_map(|(id, &corner)| Some((successor(id)?, corner))).collect();
            self.selection.hidden = self.selection.hidden.iter().filter_map(successor).collect();
            match self.selection.focus.as_ref().map(successor) {
                Some(None) => places = self.leave_focus(),
                focus => self.selection.focus = focus.flatten(),
            }
            self.unseen = <_>::default();
        }
        self.selection.hidden.retain(|&id| graph.node(id).is_some());
        self.shelved.retain(|&id, _| graph.node(id).is_some());
        self.unseen = [std::mem::take(&mut self.unseen[1]), unseen];
        (self.before, self.graph) = (before, Some(graph));
        self.redraw(places);
    }

    /// The next graph will be of a fresh world, whose objects take the cards of their like in this one.
    pub fn leave_world(&mut self) {
        self.is_world_left = true;
    }

    /// Puts a card's top left corner at a point.
    pub fn drag(&mut self, node: NodeId, x: f64, y: f64) {
        if let Some(index) = self.index(node).filter(|_| x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE) {
            self.boxes[index].corner = point(x.round(), y.round());
        }
    }

    /// Lays every card out afresh.
    pub fn tidy(&mut self) {
        self.boxes = arrange::arrange(&self.sketch, &HashMap::new());
    }

    pub fn hide(&mut self, node: NodeId) {
        if self.selection.focus == Some(node) {
            let places = self.leave_focus();
            self.redraw(places);
        }
        if self.index(node).is_some() {
            self.shelve();
            self.selection.hidden.insert(node);
            self.redraw(self.places());
        }
    }

    /// Shows only a card and its neighbours, laid out afresh.
    pub fn focus(&mut self, node: NodeId) {
        if self.index(node).is_some() {
            self.shelve();
            self.selection.focus = Some(node);
            self.redraw(HashMap::new());
        }
    }

    /// Brings every card back to where it was.
    pub fn reveal(&mut self) {
        let places = self.leave_focus();
        self.selection.hidden.clear();
        self.redraw(places);
    }

    pub fn hidden(&self) -> Hidden {
        self.hidden
    }

    pub fn svg(&self) -> String {
        svg::draw(&self.sketch, &self.boxes)
    }

    fn index(&self, node: NodeId) -> Option<usize> {
        self.sketch.cards.iter().position(|card| card.id == node)
    }

    fn places(&self) -> HashMap<NodeId, Rect> {
        self.sketch.cards.iter().map(|card| card.id).zip(self.boxes.iter().copied()).collect()
    }

    fn shelve(&mut self) {
        if self.selection.focus.is_none() {
            self.shelved.extend(self.places().into_iter().map(|(id, rect)| (id, rect.corner)));
        }
    }

    /// Answers the places that cards keep in the whole picture.
    fn leave_focus(&mut self) -> HashMap<NodeId, Rect> {
        if self.selection.focus.take().is_some() { HashMap::new() } else { self.places() }
    }

    fn redraw(&mut self, mut places: HashMap<NodeId, Rect>) {
        let (graph, mut before) = (self.graph.as_ref().map(folded).unwrap_or_default(), folded(&self.before));
        if self.selection.focus.is_some_and(|focus| graph.node(focus).is_none()) {
            places = self.leave_focus();
        }
        if self.selection.focus.is_none() {
            // With no size, a card that comes back steps aside if its place has been taken.
            for (&id, &corner) in &self.shelved {
                places.entry(id).or_insert(Rect { corner, size: Point::default() });
            }
        }
        let shown = self.selection.shown(&graph);
        let left_out = graph.nodes.iter().filter(|node| !shown.contains(&node.id));
        let changed = left_out.clone().filter(|&node| before.node(node.id) != Some(node)).count();
        let gone: HashMap<NodeId, String> = left_out.map(|node| (node.id, node.mention())).collect();
        self.hidden = Hidden { count: gone.len(), changed };

        let seen = before.nodes.len();
        before.nodes.extend(folded(&self.unseen[0]).nodes);
        let is_new = |id: NodeId| before.nodes[..seen].iter().all(|node| node.id != id);
        self.sketch = Sketch::new(&without(&graph, &gone), &without(&before, &gone), self.language).captioned();
        self.sketch.cards.iter_mut().for_each(|card| card.changed |= is_new(card.id));
        self.boxes = arrange::arrange(&self.sketch, &places);
    }
}
