//! Finds a place for each new card, and leaves the others where they were.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::f64::consts::TAU;

use super::cluster::{self, Tie};
use super::geometry::{Curve, Point, Rect, point};
use super::packing;
use super::route::loops;
use super::sketch::{Arrow, Card, Sketch};
use crate::engine::graph::NodeId;

/// Between a new card and any other.
const GAP: f64 = 20.0;
/// More cards than this don't fit a projector unless they are packed.
const MAX_ROOMY_CARDS: usize = 16;
/// A group that is linked to no other is tried at this many places across the picture, and as many down.
const SCAN: u32 = 40;

/// The box of each card, given those of the previous picture.
pub fn arrange(sketch: &Sketch, before: &HashMap<NodeId, Rect>) -> Vec<Rect> {
    let aspect = packing::aspect(sketch.cards.iter().map(Card::size));
    let mut sheet = Sheet { sketch, aspect, boxes: vec![None; sketch.cards.len()] };
    sheet.keep(before);
    let mut groups = sheet.new_groups();
    // The small ones go last, into the holes that the large ones leave.
    let area = |size: Point| ((size.x + 2.0 * GAP) * (size.y + 2.0 * GAP)) as u64;
    groups.sort_by_key(|group| Reverse(group.iter().map(|&card| area(sketch.cards[card].size())).sum::<u64>()));
    for group in groups {
        sheet.add(&group);
    }
    sheet.boxes.into_iter().flatten().collect()
}

struct Sheet<'a> {
    sketch: &'a Sketch,
    aspect: f64,
    boxes: Vec<Option<Rect>>,
}

/// An arrow between a card that is being placed and one that has a place.
struct Anchor {
    new: Rect,
    old: Rect,
    room: f64,
    /// 1 if it points at the new card, which then belongs on the right, and otherwise -1.
    side: f64,
}

impl Sheet<'_> {
    /// A card moves only when it has grown into a neighbour.
    fn keep(&mut self, before: &HashMap<NodeId, Rect>) {
        let mut grown = Vec::new();
        for (index, card) in self.sketch.cards.iter().enumerate() {
            let Some(old) = before.get(&card.id) else { continue };
            let rect = Rect { corner: old.corner, size: card.size() };
            if rect.size.x > old.size.x || rect.size.y > old.size.y {
                grown.push((index, rect));
            } else {
                self.boxes[index] = Some(rect);
            }
        }
        for (index, rect) in grown {
            self.boxes[index] = Some(rect.clear_of(&self.placed(), 4.0));
        }
    }

    fn placed(&self) -> Vec<Rect> {
        self.boxes.iter().flatten().copied().collect()
    }

    /// The cards that have no place, grouped with those they are linked to.
    fn new_groups(&self) -> Vec<Vec<usize>> {
        let mut taken: Vec<bool> = self.boxes.iter().map(Option::is_some).collect();
        let mut groups = Vec::new();
        while let Some(first) = taken.iter().position(|&taken| !taken) {
            taken[first] = true;
            let (mut group, mut pending) = (Vec::new(), vec![first]);
            while let Some(card) = pending.pop() {
                group.push(card);
                let ends = self.sketch.arrows.iter().flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
                for (_, other) in ends.filter(|&(end, _)| end == card).rev() {
                    if !std::mem::replace(&mut taken[other], true) {
                        pending.push(other);
                    }
                }
            }
            groups.push(group);
        }
        groups
    }

    fn add(&mut self, group: &[usize]) {
        let member = |card: usize| group.iter().position(|&member| member == card);
        let sizes: Vec<Point> = group.iter().map(|&card| self.sketch.cards[card].size()).collect();
        let ties: Vec<Tie> = (self.sketch.arrows.iter())
            .filter_map(|arrow| {
                let label = arrow.label_size().unwrap_or_default();
                Some(Tie { from: member(arrow.from)?, to: member(arrow.to)?, room: arrow.room(), label })
            })
            .collect();
        let block = cluster::lay_out(&sizes, &ties, self.boxes.len() > MAX_ROOMY_CARDS);
        let anchors: Vec<Anchor> = (self.sketch.arrows.iter())
            .flat_map(|arrow| [(arrow, arrow.to, arrow.from, 1.0), (arrow, arrow.from, arrow.to, -1.0)])
            .filter_map(|(arrow, new, old, side)| {
                Some(Anchor { new: block[member(new)?], old: self.boxes[old]?, room: arrow.room(), side })
            })
            .collect();
        let shift = self.best_shift(&block, &marks(self.sketch, |card| Some(block[member(card)?])), &anchors);
        for (&card, rect) in group.iter().zip(block) {
            let Rect { corner, size } = rect.moved(shift);
            self.boxes[card] = Some(Rect { corner: point(corner.x.round(), corner.y.round()), size });
        }
    }

    /// Where to move a block so that it covers nothing, its arrows are short and clear, and the picture stays small.
    fn best_shift(&self, block: &[Rect], block_marks: &[Rect], anchors: &[Anchor]) -> Point {
        let placed = self.placed();
        let outline = Rect::enclosing(block.iter().copied()).unwrap_or_default();
        let Some(picture) = Rect::enclosing(placed.iter().copied()) else { return outline.corner * -1.0 };
        let obstacles = [placed.as_slice(), &marks(self.sketch, |card| self.boxes[card])].concat();
        let cost = |shift: Point| {
            let size = picture.union(outline.moved(shift)).size;
            let sprawl = size.x.max(size.y * self.aspect) + (size.x + size.y) * 0.1;
            let drift = (outline.corner + shift - picture.corner).length() * 0.01;
            sprawl * 0.4 + drift + anchors.iter().take(8).map(|anchor| anchor.cost(shift, &placed)).sum::<f64>()
        };
        let beside = placed.iter().chain([&picture]).flat_map(|rect| {
            let gap = GAP + 2.0;
            [point(rect.right() + gap, rect.corner.y), point(rect.corner.x, rect.bottom() + gap)]
        });
        let reach = picture.size + outline.size;
        let scan = (0..SCAN * SCAN).filter(|_| anchors.is_empty()).map(|at| {
            let [across, down] = [at % SCAN, at / SCAN].map(|step| f64::from(step) / f64::from(SCAN));
            picture.corner + point(reach.x * across, reach.y * down)
        });
        let mut shifts: Vec<(f64, Point)> = (beside.chain(scan).map(|corner| corner - outline.corner))
            .chain(anchors.first().into_iter().flat_map(Anchor::shifts))
            .map(|shift| (cost(shift), shift))
            .collect();
        shifts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_free = |shift: &Point| {
            block.iter().chain(block_marks).all(|rect| rect.moved(*shift).grown(GAP).is_clear(&obstacles))
        };
        let best = shifts.into_iter().map(|(_, shift)| shift).find(is_free);
        best.unwrap_or_else(|| outline.clear_of(&obstacles, GAP).corner - outline.corner)
    }
}

/// Dots along the arrows between the cards that have a place, and their labels, which no other card should cover.
fn marks(sketch: &Sketch, place: impl Fn(usize) -> Option<Rect>) -> Vec<Rect> {
    let marks = |arrow: &Arrow| {
        let (from, to) = (place(arrow.from)?, place(arrow.to)?);
        let line = if arrow.from == arrow.to { loops(from)[0] } else { Curve::between(from, to, 0.0) };
        let label = Rect::around(line.at(0.5), arrow.label_size().unwrap_or_default());
        Some([0.15, 0.3, 0.7, 0.85].map(|t| Rect::around(line.at(t), point(1.0, 1.0))).into_iter().chain([label]))
    };
    sketch.arrows.iter().filter_map(marks).flatten().collect()
}

impl Anchor {
    /// Places on rings around the old card.
    fn shifts(&self) -> impl Iterator<Item = Point> {
        let touching = Rect::around(self.old.center(), self.old.size + self.new.size);
        (0..24).flat_map(move |turn| {
            let direction = Point::polar(1.0, TAU * f64::from(turn) / 24.0);
            let border = touching.border_toward(touching.center() + direction);
            (0..8).map(move |ring| border + direction * (self.room + f64::from(ring * ring) * 20.0) - self.new.center())
        })
    }

    fn cost(&self, shift: Point, placed: &[Rect]) -> f64 {
        let line = Curve::between(self.old, self.new.moved(shift), 0.0);
        let span = line.0[3] - line.0[0];
        let cramped = (self.room - span.length()).max(0.0) * 20.0;
        let backward = (1.0 - span.unit().x * self.side) * 110.0;
        span.length() + cramped + backward + line.crossings(placed.iter().copied()) as f64 * 400.0
    }
}
