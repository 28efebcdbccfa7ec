//! Draws a group's cards together, so that more of them can be read at once, and keeps room for their labels.

use super::cluster::{SCREEN, Tie};
use super::geometry::{Point, Rect, point};

/// Between two cards.
const GAP: f64 = 20.0;
/// The part of an arrow that shows at each side of its label.
const STUB: f64 = 22.0;
/// Long moves let a card hop into a hole, and short ones close it.
const STEPS: [f64; 7] = [320.0, 200.0, 120.0, 64.0, 32.0, 14.0, 6.0];
const ROUNDS: usize = 4;
/// What each fault costs, in pixels of distance from the middle.
const COVERED_LABEL: f64 = 400.0;
const CROSSED_CARD: f64 = 450.0;
const CROSSED_LABEL: f64 = 90.0;
const ARROW_PIXEL: f64 = 0.6;

/// How many times wider than tall some cards should be laid out. What outgrows the room beside the side panel grows
/// sideways first, into the room that folding the panel gives.
pub fn aspect(sizes: impl Iterator<Item = Point>) -> f64 {
    /// Arrows and gaps take about as much again as the cards, and a half.
    const SPREAD: f64 = 2.5;
    let area = sizes.map(|size| size.x * size.y).sum::<f64>() * SPREAD;
    (area / SCREEN.y.powi(2)).clamp(SCREEN.x / SCREEN.y, 2.1)
}

/// Moves one card at a time, for as long as that lowers its cost. No card comes to overlap another.
pub fn pack(boxes: &mut [Rect], ties: &[Tie]) {
    let aspect = aspect(boxes.iter().map(|it| it.size));
    let middle = boxes.iter().fold(Point::default(), |sum, it| sum + it.center()) * (1.0 / boxes.len() as f64);
    let mut pack = Pack { lines: ties.iter().map(|tie| Line::of(tie, boxes)).collect(), boxes, ties, middle, aspect };
    for step in STEPS.repeat(ROUNDS) {
        (0..pack.boxes.len()).for_each(|card| pack.improve(card, step));
    }
}

struct Pack<'a> {
    boxes: &'a mut [Rect],
    ties: &'a [Tie],
    lines: Vec<Line>,
    middle: Point,
    aspect: f64,
}

/// A tie, drawn straight.
struct Line {
    ends: [Point; 2],
    label: Rect,
    /// The label, with the stubs beside it.
    room: Rect,
}

impl Line {
    fn of(tie: &Tie, boxes: &[Rect]) -> Self {
        let (from, to) = (boxes[tie.from], boxes[tie.to]);
        let ends = [from.border_toward(to.center()), to.border_toward(from.center())];
        let along = (ends[1] - ends[0]).unit();
        let stubs = point(along.x.abs(), along.y.abs()) * (2.0 * STUB - 4.0);
        let middle = (ends[0] + ends[1]) * 0.5;
        Self { ends, label: Rect::around(middle, tie.label), room: Rect::around(middle, tie.label + stubs) }
    }

    fn cost_under(&self, card: Rect, is_own: bool) -> f64 {
        let is_crossed = !is_own && card.grown(4.0).is_crossed(self.ends);
        let covered = if is_own { self.room } else { self.label.grown(4.0) };
        f64::from(covered.overlaps(card)) * COVERED_LABEL + f64::from(is_crossed) * CROSSED_CARD
    }

    fn cost_beside(&self, other: &Self) -> f64 {
        let crossings = u8::from(self.label.is_crossed(other.ends)) + u8::from(other.label.is_crossed(self.ends));
        f64::from(self.label.overlaps(other.label)) * COVERED_LABEL + f64::from(crossings) * CROSSED_LABEL
    }
}

impl Pack<'_> {
    fn improve(&mut self, card: usize, step: f64) {
        let own: Vec<usize> = (0..self.ties.len()).filter(|&tie| self.ties[tie].has(card)).collect();
        let start = self.boxes[card];
        let mut best = (self.cost(card, &own, f64::INFINITY), start);
        for turn in 0..8 {
            let rect = start.moved(Point::polar(step, f64::from(turn) * std::f64::consts::FRAC_PI_4));
            self.place(card, &own, rect);
            let cost = self.cost(card, &own, best.0);
            if cost < best.0 {
                best = (cost, rect);
            }
        }
        self.place(card, &own, best.1);
    }

    fn place(&mut self, card: usize, own: &[usize], rect: Rect) {
        self.boxes[card] = rect;
        own.iter().for_each(|&tie| self.lines[tie] = Line::of(&self.ties[tie], self.boxes));
    }

    /// It stops adding up once it is past `enough`.
    fn cost(&self, card: usize, own: &[usize], enough: f64) -> f64 {
        let rect = self.boxes[card];
        let offset = rect.center() - self.middle;
        // Fourth powers fill a screen's corners, where squares would make a disc.
        let distance = (offset.x.powi(4) + (offset.y * self.aspect).powi(4)).powf(0.25);
        let lengths = own.iter().map(|&tie| (self.lines[tie].ends[1] - self.lines[tie].ends[0]).length());
        let mut cost = distance + lengths.sum::<f64>() * ARROW_PIXEL;
        let padded = rect.grown(GAP - 2.0);
        if cost >= enough || !padded.is_clear(&self.boxes[..card]) || !padded.is_clear(&self.boxes[card + 1..]) {
            return f64::INFINITY;
        }
        let others = self.ties.iter().zip(&self.lines).filter(|(tie, _)| !tie.has(card));
        cost += others.map(|(_, line)| line.cost_under(rect, false)).sum::<f64>();
        for &index in own {
            if cost >= enough {
                break;
            }
            let (tie, line) = (&self.ties[index], &self.lines[index]);
            cost += self.boxes.iter().enumerate().map(|(at, &it)| line.cost_under(it, tie.has(at))).sum::<f64>();
            let others = self.lines[..index].iter().chain(&self.lines[index + 1..]);
            cost += others.map(|other| line.cost_beside(other)).sum::<f64>();
        }
        cost
    }
}
