//! Lays out one group of linked cards with a layout library: a small one in layers, a large one by forces.

use fjadra::{Collide, Link, ManyBody, PositionX, PositionY, SimulationBuilder};
use indexmap::IndexMap;
use layout::core::base::Orientation;
use layout::core::geometry::Point as Size;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use layout::topo::placer::Placer;

use super::geometry::{Point, Rect, point};
use super::packing::pack;

/// Layers read best, but their cost grows steeply with the links, and so does their size.
const MAX_LAYERED_CARDS: usize = 16;
const MAX_LAYERED_LINKS: usize = 24;
/// What a projector shows beside the side panel, with the text at its own size. Layers that outgrow it are given up.
pub const SCREEN: Point = point(840.0, 600.0);
/// Forces make a round cluster. Stretched by this, it suits both the wide cards and a wide screen.
const STRETCH: f64 = 1.45;

/// A link from one card to another, by their indexes, with the room that its label needs.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub from: usize,
    pub to: usize,
    pub room: f64,
    /// Its size.
    pub label: Point,
}

impl Tie {
    pub fn has(&self, card: usize) -> bool {
        self.from == card || self.to == card
    }
}

/// A box for each size, none overlapping another. Layers take more room, which a crowded picture can't spare.
pub fn lay_out(sizes: &[Point], ties: &[Tie], is_crowded: bool) -> Vec<Rect> {
    let mut merged: IndexMap<(usize, usize), Tie> = IndexMap::new();
    for &tie in ties.iter().filter(|tie| tie.from != tie.to) {
        let widen = |first: &mut Tie| {
            first.room = first.room.max(tie.room);
            first.label = point(first.label.x.max(tie.label.x), first.label.y + 2.0 * tie.label.y);
        };
        merged.entry((tie.from.min(tie.to), tie.from.max(tie.to))).and_modify(widen).or_insert(tie);
    }
    let ties: Vec<Tie> = merged.into_values().collect();
    let layers = in_layers(sizes, &ties);
    let is_packed = is_crowded || layers.is_none();
    let mut boxes = apart(layers.unwrap_or_else(|| by_forces(sizes, &ties)));
    if is_packed {
        pack(&mut boxes, &ties);
    }
    boxes
}

fn apart(wanted: Vec<Rect>) -> Vec<Rect> {
    let mut boxes = Vec::new();
    for rect in wanted {
        boxes.push(rect.clear_of(&boxes, 18.0));
    }
    boxes
}

fn in_layers(sizes: &[Point], ties: &[Tie]) -> Option<Vec<Rect>> {
    if sizes.len() > MAX_LAYERED_CARDS || ties.len() > MAX_LAYERED_LINKS {
        return None;
    }
    // The library checks its own work with assertions. Should one fail, forces do the job.
    let boxes = std::panic::catch_unwind(|| layers(sizes, ties)).ok()?;
    let size = Rect::enclosing(boxes.iter().copied())?.size;
    (sizes.len() == 1 || (size.x <= SCREEN.x && size.y <= SCREEN.y)).then_some(boxes)
}

pub(super) fn layers(sizes: &[Point], ties: &[Tie]) -> Vec<Rect> {
    /// What the library keeps between two boxes by itself.
    const GAP: f64 = 60.0;
    let mut graph = VisualGraph::new(Orientation::LeftToRight);
    let handles: Vec<_> = (sizes.iter().enumerate())
        .map(|(index, size)| {
            let own = ties.iter().filter(|tie| tie.has(index));
            let room = own.map(|tie| tie.room).fold(GAP, f64::max);
            let padded = Size::new(size.x + room - GAP, size.y);
            graph.add_node(Element::create(ShapeKind::None, StyleAttr::simple(), Orientation::LeftToRight, padded))
        })
        .collect();
    for tie in ties {
        graph.add_edge(Arrow::simple(""), handles[tie.from], handles[tie.to]);
    }
    graph.to_valid_dag();
    graph.split_long_edges(false);
    Placer::new(&mut graph).layout(false);
    let centers = handles.into_iter().map(|handle| graph.pos(handle).center());
    centers.zip(sizes).map(|(center, &size)| Rect::around(point(center.x, center.y), size)).collect()
}

fn by_forces(sizes: &[Point], ties: &[Tie]) -> Vec<Rect> {
    let mean_room = ties.iter().map(|tie| tie.room).sum::<f64>() / ties.len().max(1) as f64;
    let radii: Vec<f64> =
        sizes.iter().map(|size| ((size.x / STRETCH).max(size.y) + mean_room / STRETCH) / 2.0).collect();
    let mean_length = 2.0 * radii.iter().sum::<f64>() / radii.len() as f64;
    // A few cards have room to spread out and untangle. Many are held together, or they couldn't be read.
    let crowding = (sizes.len() as f64 / 50.0).min(1.0);
    let mut simulation = SimulationBuilder::new()
        .build(spiral(sizes.len(), mean_length))
        .add_force("links", Link::new(ties.iter().map(|tie| (tie.from, tie.to))).distance(mean_length).iterations(2))
        .add_force("repulsion", ManyBody::new().strength((3.0 * crowding - 5.5) * mean_length))
        .add_force("room", Collide::new().radius(move |index| radii[index]))
        .add_force("x", PositionX::new().strength(0.06 * crowding))
        .add_force("y", PositionY::new().strength(0.06 * crowding));
    simulation.step();
    simulation.positions().zip(sizes).map(|([x, y], &size)| Rect::around(point(x * STRETCH, y), size)).collect()
}

/// Cards come in the order they were reached. Starting along a spiral keeps a chain from tangling.
fn spiral(count: usize, step: f64) -> Vec<[f64; 2]> {
    let place = |index: usize| {
        let angle = (2.0 * std::f64::consts::TAU * index as f64).sqrt();
        let Point { x, y } = Point::polar(step.max(1.0) * angle / std::f64::consts::TAU, angle);
        [x, y]
    };
    (0..count).map(place).collect()
}
