//! Points and rounded rectangles, in pixels.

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
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn toward(self, target: Self, share: f64) -> Self {
        self + (target - self) * share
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub centre: Point,
    /// Half the width and half the height.
    pub half: Point,
    pub radius: f64,
}

impl Shape {
    /// A rectangle whose short sides are half circles.
    pub fn capsule(centre: Point, half: Point) -> Self {
        Self { centre, half, radius: half.x.min(half.y) }
    }

    pub fn grown(self, by: f64) -> Self {
        let half = point((self.half.x + by).max(0.0), (self.half.y + by).max(0.0));
        Self { half, radius: (self.radius + by).max(0.0), ..self }
    }

    pub fn lowered(self, by: f64) -> Self {
        Self { centre: self.centre + point(0.0, by), ..self }
    }

    pub fn top_left(self) -> Point {
        self.centre - self.half
    }

    pub fn bottom_right(self) -> Point {
        self.centre + self.half
    }

    /// Whether their bounding boxes overlap.
    pub fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre - other.centre, self.half + other.half);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    /// From `at` to the outline. It is negative inside.
    pub fn distance(self, at: Point) -> f64 {
        let (offset, core) = (at - self.centre, self.grown(-self.radius).half);
        point((offset.x.abs() - core.x).max(0.0), (offset.y.abs() - core.y).max(0.0)).length() - self.radius
    }
}
