//! Points, rectangles and curves, in pixels, with y growing downward.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn polar(radius: f64, angle: f64) -> Self {
        point(angle.cos(), angle.sin()) * radius
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same direction with length 1. No direction counts as rightward.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length < 1e-9 { point(1.0, 0.0) } else { self * (1.0 / length) }
    }

    /// Turned by a right angle.
    pub fn normal(self) -> Self {
        point(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left one.
    pub corner: Point,
    pub size: Point,
}

impl Rect {
    pub fn around(center: Point, size: Point) -> Self {
        Self { corner: center - size * 0.5, size }
    }

    /// The smallest rectangle that holds them all.
    pub fn enclosing(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        let corner = point(self.corner.x.min(other.corner.x), self.corner.y.min(other.corner.y));
        Self { corner, size: point(self.right().max(other.right()), self.bottom().max(other.bottom())) - corner }
    }

    pub fn right(self) -> f64 {
        self.corner.x + self.size.x
    }

    pub fn bottom(self) -> f64 {
        self.corner.y + self.size.y
    }

    pub fn center(self) -> Point {
        self.corner + self.size * 0.5
    }

    pub fn moved(self, by: Point) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self::around(self.center(), self.size + point(margin, margin) * 2.0)
    }

    pub fn contains(self, spot: Point) -> bool {
        spot.x > self.corner.x && spot.x < self.right() && spot.y > self.corner.y && spot.y < self.bottom()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.corner.x < other.right()
            && other.corner.x < self.right()
            && self.corner.y < other.bottom()
            && other.corner.y < self.bottom()
    }

    /// Whether a straight line between two points runs through it.
    pub fn is_crossed(self, [start, end]: [Point; 2]) -> bool {
        let (span, offset) = (end - start, self.center() - (start + end) * 0.5);
        let (width, height) = (span.x.abs(), span.y.abs());
        2.0 * offset.x.abs() < width + self.size.x
            && 2.0 * offset.y.abs() < height + self.size.y
            && 2.0 * (span.x * offset.y - span.y * offset.x).abs() < self.size.x * height + self.size.y * width
    }

    /// Where a ray from the centre toward a point leaves the rectangle.
    pub fn border_toward(self, target: Point) -> Point {
        let direction = (target - self.center()).unit();
        let reach = (self.size.x / direction.x.abs()).min(self.size.y / direction.y.abs()) / 2.0;
        self.center() + direction * reach
    }

    /// The nearest place where it is at least `margin` away from every obstacle.
    pub fn clear_of(self, obstacles: &[Self], margin: f64) -> Self {
        let mut radius = 0.0;
        loop {
            let step = 8.0 + radius / 10.0;
            let count = (TAU * radius / step).ceil().max(1.0);
            let ring = (0..count as u32).map(|index| self.moved(Point::polar(radius, TAU * f64::from(index) / count)));
            if let Some(free) = { ring }.find(|place| place.grown(margin).is_clear(obstacles)) {
                return free;
            }
            radius += step;
        }
    }

    pub fn is_clear(self, obstacles: &[Self]) -> bool {
        !obstacles.iter().any(|&obstacle| self.overlaps(obstacle))
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    /// From border to border, pulled sideways by `bend`.
    pub fn between(from: Rect, to: Rect, bend: f64) -> Self {
        let pull = (from.center() + to.center()) * 0.5 + (to.center() - from.center()).unit().normal() * bend;
        let (start, end) = (from.border_toward(pull), to.border_toward(pull));
        if bend == 0.0 {
            return Self([start, start + (end - start) * (1.0 / 3.0), start + (end - start) * (2.0 / 3.0), end]);
        }
        Self([start, start + (pull - start) * (2.0 / 3.0), end + (pull - end) * (2.0 / 3.0), end])
    }

    /// The point at `t`, which goes from 0 to 1.
    pub fn at(&self, t: f64) -> Point {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }

    /// Points along it, close enough that no box fits between two.
    pub fn samples(&self) -> impl Iterator<Item = Point> + use<> {
        let (curve, [a, b, c, d]) = (*self, self.0);
        let length = (b - a).length() + (c - b).length() + (d - c).length();
        let count = (length / 18.0).clamp(4.0, 80.0).ceil();
        (1..count as u32).map(move |index| curve.at(f64::from(index) / count))
    }

    pub fn bounds(&self) -> Rect {
        let dot = |spot| Rect::around(spot, Point::default());
        self.samples().map(dot).fold(dot(self.0[0]).union(dot(self.0[3])), Rect::union)
    }

    /// How many of the boxes it runs through.
    pub fn crossings(&self, boxes: impl IntoIterator<Item = Rect>) -> usize {
        let (bounds, samples) = (self.bounds().grown(1.0), self.samples().collect::<Vec<_>>());
        let crossed = |rect: &Rect| rect.overlaps(bounds) && samples.iter().any(|&spot| rect.contains(spot));
        boxes.into_iter().filter(crossed).count()
    }
}
