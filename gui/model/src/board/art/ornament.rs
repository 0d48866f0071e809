//! What is particular to a game's own board: the inlay between its rows, and the marker of a tuzdyk.

use std::f64::consts::{PI, TAU};

use kurbo::Affine;
use sower_rules::Side;

use super::drawing::{BezPath, Drawing, Stroke, circle, polyline};
use super::palette::{BADGE_INK, Inlay, Palette, WHITE, rgb};
use crate::board::geometry::Geometry;
use crate::board::shape::{Point, point};

/// A motif stands wherever four pits meet, which keeps it clear of the labels at the pits' ends.
pub(super) fn inlay(geometry: &Geometry, inlay: Inlay) -> Drawing {
    let (size, along) = (0.15 * geometry.unit, geometry.turn(point(1.0, 0.0)));
    let place = |gap: usize| {
        let centre = geometry.board().centre + along * ((gap as f64 - geometry.width as f64 / 2.0) * geometry.unit);
        Affine::translate((centre.x, centre.y)) * Affine::rotate(along.y.atan2(along.x)) * Affine::scale(size)
    };
    let motifs = |motif: BezPath| (1..geometry.width).flat_map(|gap| place(gap) * motif.clone()).collect();
    vec![match inlay {
        Inlay::Horns => Stroke::Line(motifs(horns()), rgb(0xf0_c8_70).faded(0.7).into(), (0.13 * size).max(0.7)),
        Inlay::Stars => Stroke::Fill(motifs(star(Point::default(), 1.0, 0.7)), rgb(0xe6_ee_e6).faded(0.5).into()),
    }]
}

/// Four curls on one stem, within a radius of about 1.5.
fn horns() -> BezPath {
    let curl = |[across, up]: [f64; 2]| {
        let spiral = (0..=24).map(move |step| {
            let share = f64::from(step) / 24.0;
            let (radius, angle) = (0.5 * (1.0 - 0.75 * share), PI - 1.15 * TAU * share);
            point(across * (0.5 + radius * angle.cos()), up * (0.72 + radius * angle.sin()))
        });
        polyline([Point::default()].into_iter().chain(spiral))
    };
    [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].into_iter().flat_map(curl).collect()
}

/// It has eight points, and `hollow` of its radius between them.
fn star(centre: Point, radius: f64, hollow: f64) -> BezPath {
    let corner = |nth: u8| {
        let (sin, cos) = (TAU * f64::from(nth) / 16.0).sin_cos();
        centre + point(cos, sin) * (radius * if nth.is_multiple_of(2) { 1.0 } else { hollow })
    };
    let mut star = polyline((0..16).map(corner));
    star.close_path();
    star
}

/// A golden star that holds a large ball, which is white or black as its `owner` is.
pub(super) fn tuzdyk(centre: Point, radius: f64, owner: Side, palette: &Palette) -> Drawing {
    let (ball, edge) = if owner == Side::South { (WHITE, BADGE_INK) } else { (BADGE_INK, WHITE) };
    let (rays, core, line) = (star(centre, radius, 0.68), circle(centre, 0.48 * radius), (0.05 * radius).max(1.0));
    vec![
        Stroke::Fill(rays.clone(), palette.attention.into()),
        Stroke::Line(rays, BADGE_INK.faded(0.7).into(), line),
        Stroke::Fill(core.clone(), ball.into()),
        Stroke::Line(core, edge.into(), line),
    ]
}
