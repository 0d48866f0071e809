//! Points and rounded rectangles, in pixels.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::{Add, Mul, Sub};

use gtk::{cairo, gdk, graphene, gsk};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(super) fn toward(self, target: Self, share: f64) -> Self {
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
pub(super) struct Shape {
    pub centre: Point,
    /// Half the width and half the height.
    pub half: Point,
    pub radius: f64,
}

impl Shape {
    /// A rectangle whose short sides are half circles.
    pub(super) fn capsule(centre: Point, half: Point) -> Self {
        Self { centre, half, radius: half.x.min(half.y) }
    }

    pub(super) fn grown(self, by: f64) -> Self {
        let half = point((self.half.x + by).max(0.0), (self.half.y + by).max(0.0));
        Self { half, radius: (self.radius + by).max(0.0), ..self }
    }

    pub(super) fn lowered(self, by: f64) -> Self {
        Self { centre: self.centre + point(0.0, by), ..self }
    }

    pub(super) fn top_left(self) -> Point {
        self.centre - self.half
    }

    pub(super) fn bottom_right(self) -> Point {
        self.centre + self.half
    }

    /// From `at` to the outline. It is negative inside.
    pub(super) fn distance(self, at: Point) -> f64 {
        let (offset, core) = (at - self.centre, self.grown(-self.radius).half);
        point((offset.x.abs() - core.x).max(0.0), (offset.y.abs() - core.y).max(0.0)).length() - self.radius
    }

    /// Adds the outline to the current path.
    pub(super) fn trace(self, cr: &cairo::Context) {
        let (near, far) = (self.grown(-self.radius).top_left(), self.grown(-self.radius).bottom_right());
        cr.new_sub_path();
        cr.arc(far.x, near.y, self.radius, -FRAC_PI_2, 0.0);
        cr.arc(far.x, far.y, self.radius, 0.0, FRAC_PI_2);
        cr.arc(near.x, far.y, self.radius, FRAC_PI_2, PI);
        cr.arc(near.x, near.y, self.radius, PI, PI + FRAC_PI_2);
        cr.close_path();
    }

    pub(super) fn bounds(self) -> graphene::Rect {
        let corner = self.top_left();
        graphene::Rect::new(corner.x as f32, corner.y as f32, 2.0 * self.half.x as f32, 2.0 * self.half.y as f32)
    }

    /// The bounds on whole pixels, where a drawing is not resampled.
    pub(super) fn pixels(self) -> graphene::Rect {
        self.bounds().round_extents()
    }

    pub(super) fn rounded(self) -> gsk::RoundedRect {
        gsk::RoundedRect::from_rect(self.bounds(), self.radius as f32)
    }

    pub(super) fn allocation(self) -> gdk::Rectangle {
        let pixels = self.pixels();
        gdk::Rectangle::new(pixels.x() as i32, pixels.y() as i32, pixels.width() as i32, pixels.height() as i32)
    }
}
