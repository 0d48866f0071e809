//! The empty board. The light falls from the top of the screen however the board is turned.

use std::f64::consts::TAU;

use sower_rules::Hole;

use super::drawing::{Brush, Drawing, Stroke, outlines, polyline};
use super::ornament;
use super::palette::{BLACK, Colour, Palette, WHITE, rgb};
use crate::board::geometry::Geometry;
use crate::board::piles::holes;
use crate::board::shape::{Shape, point};

const SHEEN: Colour = rgb(0xff_d9_a0);
const FIBRES: usize = 420;
/// Soft shadows are built up from this many hard ones.
const SOFTNESS: usize = 14;

/// All that [`drawing`] covers.
pub fn bounds(geometry: &Geometry) -> Shape {
    geometry.board().grown(1.6 * geometry.shadow())
}

/// Its grain is too costly to paint on every frame, so a view should keep it as a picture.
pub fn drawing(geometry: &Geometry, palette: &Palette) -> Drawing {
    if palette.is_flat { flat(geometry, palette) } else { carved(geometry, palette) }
}

fn flat(geometry: &Geometry, palette: &Palette) -> Drawing {
    let holes = holes(geometry.width).map(|hole| (geometry.hole(hole), palette.hollow));
    let plate = |(shape, colour): (Shape, Colour)| {
        let edge = Stroke::Line(outlines([shape]), palette.outline.into(), (0.016 * geometry.unit).max(1.0));
        [Stroke::Fill(outlines([shape]), colour.into()), edge]
    };
    [(geometry.board(), palette.surface)].into_iter().chain(holes).flat_map(plate).collect()
}

fn carved(geometry: &Geometry, palette: &Palette) -> Drawing {
    let (board, thickness) = (geometry.board(), (0.065 * geometry.unit).max(3.0));
    let light = [(0.0, palette.surface.mixed(SHEEN, 0.12)), (1.0, palette.surface.mixed(BLACK, 0.08))];
    let mut top = vec![Stroke::Fill(outlines([board.grown(1.0)]), Brush::fall(board, &light))];
    top.extend(grain(geometry, palette));
    top.extend(palette.inlay.into_iter().flat_map(|inlay| ornament::inlay(geometry, inlay)));
    let bevel =
        Brush::fall(board, &[(0.0, SHEEN.faded(0.13)), (0.4, SHEEN.faded(0.03)), (1.0, palette.hollow.faded(0.07))]);
    top.extend((1..=5).map(|step| Stroke::Line(outlines([board]), bevel.clone(), thickness * f64::from(step) * 0.36)));

    let edge = Stroke::Fill(outlines([board.lowered(thickness)]), palette.surface.mixed(palette.hollow, 0.55).into());
    let hollows = holes(geometry.width).flat_map(|hole| hollow(geometry, hole, palette));
    let shadow = shadow(board.lowered(thickness), geometry.shadow());
    shadow.chain([edge, Stroke::Within(outlines([board]), top)]).chain(hollows).collect()
}

fn shadow(board: Shape, reach: f64) -> impl Iterator<Item = Stroke> {
    (0..SOFTNESS).map(move |step| {
        let share = step as f64 / SOFTNESS as f64;
        // The wood will cover the middle, so only a ring is painted.
        let ring = [board.grown(reach * (share * share - 0.1)).lowered(0.4 * reach * share), board.grown(-reach)];
        Stroke::Fill(outlines(ring), BLACK.faded(0.045 * (1.0 - 0.8 * share)).into())
    })
}

/// Fibres run the length of the board. They all follow one slow wave, so they bend together as growth rings do.
fn grain(geometry: &Geometry, palette: &Palette) -> impl Iterator<Item = Stroke> {
    let board = geometry.board();
    let (length, breadth) =
        if geometry.orientation.is_upright() { (board.half.y, board.half.x) } else { (board.half.x, board.half.y) };
    let mut random = fastrand::Rng::with_seed(7);
    (0..FIBRES).map(move |fibre| {
        let across = 2.4 * random.f64() - 1.2;
        let (middle, span, ripple) = (2.0 * random.f64() - 1.0, 0.5 + 1.5 * random.f64(), TAU * random.f64());
        let spot = |along: f64| {
            let run = along * length / breadth;
            let wave = 0.07 * (0.9 * run + 1.9 * across + 0.6).sin()
                + 0.03 * (2.1 * run - 2.7 * across).sin()
                + 0.003 * (7.0 * run + ripple).sin();
            board.centre + geometry.turn(point(along * length, (across + wave) * breadth))
        };
        let is_band = fibre % 14 == 0;
        let (girth, strength) = if is_band { (0.09, 0.085) } else { (0.008, 0.2) };
        let colour = if fibre % 3 == 0 { SHEEN.faded(0.7) } else { palette.hollow };
        let colour = colour.faded(strength * (0.2 + 0.8 * random.f64()));
        // A fibre is a long sliver, which tapers to nothing at both ends.
        let girth = girth * breadth * (0.3 + random.f64());
        let edge = (0..=48_i32).chain(-47..0).map(|step| {
            let share = f64::from(step.abs()) / 24.0 - 1.0;
            let swell = if step < 0 { girth * (1.0 - share * share) } else { 0.0 };
            spot(middle + span * share) + geometry.turn(point(0.0, swell))
        });
        Stroke::Fill(polyline(edge), colour.into())
    })
}

fn hollow(geometry: &Geometry, hole: Hole, palette: &Palette) -> [Stroke; 2] {
    let (shape, depth, lip) = (geometry.hole(hole), 0.2 * geometry.unit, (0.022 * geometry.unit).max(1.0));
    let around = shape.grown(2.0 * depth);
    let mut inside = vec![Stroke::Fill(outlines([around]), palette.hollow.faded(0.4).into())];
    for step in 0..SOFTNESS {
        let part = (step + 1) as f64 / SOFTNESS as f64;
        // The near wall shades the floor, and the far wall catches the light.
        let walls = [
            (shape.grown(-0.62 * depth * part * part).lowered(0.72 * depth * part), palette.hollow.faded(0.07)),
            (shape.grown(0.2 * depth * part).lowered(-0.8 * depth * part), SHEEN.mixed(WHITE, 0.1).faded(0.011)),
        ];
        inside.extend(walls.map(|(lit, colour)| Stroke::Fill(outlines([around, lit]), colour.into())));
    }
    let rim =
        Brush::fall(shape, &[(0.0, palette.hollow.faded(0.3)), (0.5, SHEEN.faded(0.08)), (1.0, SHEEN.faded(0.5))]);
    [Stroke::Line(outlines([shape.grown(lip / 2.0)]), rim, lip), Stroke::Within(outlines([shape]), inside)]
}
