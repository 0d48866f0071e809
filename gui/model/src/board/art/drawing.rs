//! A picture as plain data.

pub use kurbo::{BezPath, PathEl};
use kurbo::{RoundedRect, Shape as _};

use super::palette::Colour;
use crate::board::shape::{Point, Shape};

/// How far a curve may stray from a true arc. Stones are traced at a radius of 1 and then enlarged, so it is small.
const TOLERANCE: f64 = 0.001;

/// The colours of a gradient, each at a place from 0 to 1.
pub type Stops = Vec<(f64, Colour)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    Solid(Colour),
    /// A gradient from one height to another.
    Fall {
        top: f64,
        bottom: f64,
        stops: Stops,
    },
    /// A gradient from a point outwards.
    Glow {
        centre: Point,
        reach: f64,
        stops: Stops,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    /// Where one outline lies within another, it leaves a hole.
    Fill(BezPath, Brush),
    /// A line of this width, with round ends and corners.
    Line(BezPath, Brush, f64),
    Dots {
        path: BezPath,
        colour: Colour,
        width: f64,
        spacing: f64,
    },
    /// These strokes, but only within the outline.
    Within(BezPath, Drawing),
}

/// The first stroke lies lowest.
pub type Drawing = Vec<Stroke>;

impl From<Colour> for Brush {
    fn from(colour: Colour) -> Self {
        Self::Solid(colour)
    }
}

impl Brush {
    /// From the top of `shape` to its bottom.
    pub(super) fn fall(shape: Shape, stops: &[(f64, Colour)]) -> Self {
        Self::Fall { top: shape.top_left().y, bottom: shape.bottom_right().y, stops: stops.to_vec() }
    }

    pub(super) fn glow(centre: Point, reach: f64, stops: &[(f64, Colour)]) -> Self {
        Self::Glow { centre, reach, stops: stops.to_vec() }
    }
}

pub fn outlines(shapes: impl IntoIterator<Item = Shape>) -> BezPath {
    let outline = |shape: Shape| {
        let (near, far) = (shape.top_left(), shape.bottom_right());
        RoundedRect::new(near.x, near.y, far.x, far.y, shape.radius).into_path(TOLERANCE)
    };
    shapes.into_iter().flat_map(outline).collect()
}

/// It begins at the angle `start`, and turns by `sweep`.
pub(super) fn arc(centre: Point, radius: f64, start: f64, sweep: f64) -> BezPath {
    kurbo::Arc::new((centre.x, centre.y), (radius, radius), start, sweep, 0.0).into_path(TOLERANCE)
}

pub(super) fn circle(centre: Point, radius: f64) -> BezPath {
    kurbo::Circle::new((centre.x, centre.y), radius).into_path(TOLERANCE)
}

pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let element =
        |(nth, Point { x, y })| if nth == 0 { PathEl::MoveTo((x, y).into()) } else { PathEl::LineTo((x, y).into()) };
    points.into_iter().enumerate().map(element).collect()
}
