//! The arrow that shows a beginner which way the stones go: a loop between the two rows, which reaches into
//! South's store if South's stones do.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Affine;
use sower_rules::{Hole, Pit, Side, Variant};

use super::drawing::{BezPath, Drawing, Stroke, arc, polyline};
use super::palette::Colour;
use crate::board::geometry::Geometry;
use crate::board::shape::point;

pub fn drawing(geometry: &Geometry, variant: Variant, colour: Colour) -> Drawing {
    let pits = Pit::row(geometry.width);
    let Some((first, last)) = pits.clone().next().zip(pits.last()) else { return Drawing::new() };
    let [start, end, facing] = [(Side::South, first), (Side::South, last), (Side::North, last)]
        .map(|(side, pit)| geometry.hole(Hole::Pit(side, pit)).centre);
    let gap = (facing - start).length() - 2.0 * geometry.hole_half(Hole::Pit(Side::South, first)).y;
    let (along, centre) = (end - start, (end + facing) * 0.5);
    let (reach, offset, head) = (along.length() / 2.0 + 0.3 * geometry.unit, 0.22 * gap, 0.17 * gap);

    let store = geometry.hole(Hole::Store(Side::South)).centre - centre;
    let to_store = (store.x * along.x + store.y * along.y) / along.length();
    let [far, near] = [if variant.rules().sowing.enters_store() { to_store } else { reach }, reach];
    // South's half, and then North's, which is the same turned half round.
    let half = |(from, to, turn): (f64, f64, f64)| {
        let mut path = polyline([point(-from, offset), point(to, offset)]);
        path.extend(arc(point(to, 0.0), offset, FRAC_PI_2, -PI).into_iter().skip(1));
        for place in [-0.6, 0.0, 0.6].map(|share| share * reach) {
            let barb = |side: f64| point(place - 1.3 * head, offset + side * head);
            path.extend(polyline([barb(-1.0), point(place, offset), barb(1.0)]));
        }
        Affine::translate((centre.x, centre.y)) * Affine::rotate(along.y.atan2(along.x) + turn) * path
    };
    let path: BezPath = [(near, far, 0.0), (far, near, PI)].into_iter().flat_map(half).collect();
    vec![Stroke::Line(path, colour.into(), (0.07 * gap).max(1.5))]
}
