//! Bends each arrow around the cards in its way, and puts its label where it covers nothing.

use std::collections::HashMap;

use super::geometry::{Curve, Point, Rect, point};
use super::sketch::Arrow;

/// Tried in order. One step apart, two arrows between the same cards have room for both labels.
const BENDS: [f64; 11] = [0.0, 50.0, -50.0, 110.0, -110.0, 180.0, -180.0, 260.0, -260.0, 360.0, -360.0];
/// Where along its arrow a label may go, the best first.
const STOPS: [f64; 15] = [0.5, 0.57, 0.43, 0.64, 0.36, 0.7, 0.3, 0.76, 0.24, 0.81, 0.19, 0.86, 0.14, 0.9, 0.1];
/// When more arrows than this leave a card, their labels go by their heads, where it is clear which is whose.
const MAX_FAN: usize = 6;

#[derive(Clone, Debug)]
pub struct Route {
    pub curve: Curve,
    pub label: Option<Rect>,
    /// The point of the arrow that the label belongs to, when there was no room for it there.
    pub tether: Option<Point>,
}

/// A route for each arrow. No label overlaps a card or another label.
pub fn route(arrows: &[Arrow], boxes: &[Rect]) -> Vec<Route> {
    let curves = curves(arrows, boxes);
    let strokes: Vec<(Rect, Vec<Point>)> =
        curves.iter().map(|curve| (curve.bounds().grown(1.0), curve.samples().collect())).collect();
    let mut taken = boxes.to_vec();
    taken.extend(curves.iter().map(|curve| Rect::around(curve.0[3], point(14.0, 14.0))));
    let mut routes = Vec::new();
    for (index, (arrow, curve)) in arrows.iter().zip(curves).enumerate() {
        let mut route = Route { curve, label: None, tether: None };
        if let Some(size) = arrow.label_size() {
            let strokes_under = |label: &Rect| {
                let others = strokes
                    .iter()
                    .enumerate()
                    .filter(|&(other, (bounds, _))| other != index && label.overlaps(*bounds));
                others.filter(|(_, (_, samples))| samples.iter().any(|&spot| label.contains(spot))).count()
            };
            let mut stops = STOPS;
            if arrows.iter().filter(|other| other.from == arrow.from).count() > MAX_FAN {
                stops.sort_by(|a, b| b.total_cmp(a));
            }
            let on_curve = stops.iter().map(|&t| Rect::around(curve.at(t), size));
            let best = on_curve.filter(|label| label.grown(2.0).is_clear(&taken)).min_by_key(strokes_under);
            let label = best.unwrap_or_else(|| Rect::around(curve.at(0.5), size).clear_of(&taken, 2.0));
            route.label = Some(label);
            route.tether = best.is_none().then(|| curve.at(0.5));
            taken.push(label);
        }
        routes.push(route);
    }
    routes
}

fn curves(arrows: &[Arrow], boxes: &[Rect]) -> Vec<Curve> {
    let pair = |arrow: &Arrow| (arrow.from.min(arrow.to), arrow.from.max(arrow.to));
    let mut middles: HashMap<(usize, usize), Vec<Point>> = HashMap::new();
    let choose = |arrow: &Arrow| {
        let (from, to) = (boxes[arrow.from], boxes[arrow.to]);
        let has_siblings = arrows.iter().filter(|other| pair(other) == pair(arrow)).count() == 2;
        let candidates: Vec<Curve> = match arrow.from == arrow.to {
            true => loops(from).to_vec(),
            // Two arrows look best as mirror images.
            false => BENDS[usize::from(has_siblings)..].iter().map(|&bend| Curve::between(from, to, bend)).collect(),
        };
        let siblings = middles.entry(pair(arrow)).or_default();
        let mut best = (f64::INFINITY, candidates[0]);
        for (rank, curve) in candidates.into_iter().enumerate() {
            let detour = rank as f64 * 0.13;
            if detour >= best.0 {
                break;
            }
            let others = (0..boxes.len()).filter(|&card| card != arrow.from && card != arrow.to);
            let crossings = curve.crossings(others.map(|card| boxes[card].grown(5.0)));
            let doubled = siblings.iter().filter(|&&middle| (middle - curve.at(0.5)).length() < 14.0).count();
            let cost = detour + (crossings + doubled * 100) as f64;
            if cost < best.0 {
                best = (cost, curve);
            }
        }
        siblings.push(best.1.at(0.5));
        best.1
    };
    arrows.iter().map(choose).collect()
}

/// The ways for a card to point at itself: a loop on each of its sides.
pub fn loops(card: Rect) -> [Curve; 4] {
    [point(0.0, -1.0), point(0.0, 1.0), point(1.0, 0.0), point(-1.0, 0.0)].map(|outward| {
        let (middle, along) = (card.border_toward(card.center() + outward), outward.normal());
        let tip = middle + outward * 58.0;
        Curve([middle + along * 11.0, tip + along * 48.0, tip - along * 48.0, middle - along * 11.0])
    })
}
