//! One pebble, or one seed.

use std::f64::consts::TAU;

use kurbo::Affine;

use super::drawing::{BezPath, Brush, Drawing, Stroke, arc, circle};
use super::palette::{BLACK, Colour, Palette, Stones, WHITE, rgb};
use crate::board::piles::Pebble;
use crate::board::shape::{Point, Shape, point};

/// Ivory, jade, slate blue, amber and rose.
const COLOURS: [Colour; 5] = [rgb(0xec_e3_d0), rgb(0x74_b0_96), rgb(0x6f_9b_c9), rgb(0xe2_b0_58), rgb(0xd0_7f_78)];
/// The grey-greens of nickernuts, with which Oware is played.
const SEED_COLOURS: [Colour; 5] = [rgb(0xb4_bb_a2), rgb(0x9f_ab_92), rgb(0xc2_c0_a4), rgb(0xa6_b2_a6), rgb(0xb0_a9_88)];
const BALL_COLOURS: [Colour; 5] = [rgb(0xf0_e6_cf); 5];
/// Turquoise, cobalt, white, coral and sky blue.
const GLASS_COLOURS: [Colour; 5] =
    [rgb(0x3c_c3_bd), rgb(0x4a_78_d6), rgb(0xee_f1_f0), rgb(0xe0_6a_55), rgb(0x8a_c4_ec)];

/// How far a pebble with its shadow can reach from its centre, in radii.
const REACH: f64 = 2.7;

/// All that [`drawing`] can cover.
pub fn bounds(at: Point, radius: f64) -> Shape {
    Shape::capsule(at, point(radius, radius) * REACH)
}

/// `height` runs from 0, lying in a hole, to 1, held above the board.
pub fn drawing(palette: &Palette, pebble: Pebble, at: Point, radius: f64, height: f64) -> Drawing {
    let mut random = fastrand::Rng::with_seed(u64::from(pebble.first_hole) << 16 | u64::from(pebble.first_place));
    // Each hole starts with as many colours as it can, in an order of its own.
    let (mut colours, [least_oval, more_oval]) = match palette.stones {
        Stones::Pebbles => (COLOURS, [1.03, 0.09]),
        Stones::Seeds => (SEED_COLOURS, [1.1, 0.09]),
        Stones::Balls => (BALL_COLOURS, [1.0, 0.0]),
        Stones::Glass => (GLASS_COLOURS, [1.0, 0.04]),
    };
    let is_seed = palette.stones == Stones::Seeds;
    fastrand::Rng::with_seed(u64::from(pebble.first_hole) + 3).shuffle(&mut colours);
    let colour = colours[usize::from(pebble.first_place) % colours.len()]
        .mixed(if random.bool() { WHITE } else { BLACK }, 0.08 * random.f64());
    let (angle, oval) = (TAU * random.f64(), least_oval + more_oval * random.f64());
    let radius = radius * (0.95 + 0.08 * random.f64()) * (1.0 + 0.18 * height);
    // From the stone's own units, in which it is about a circle of radius 1.
    let place = Affine::translate((at.x, at.y))
        * Affine::rotate(angle)
        * Affine::scale_non_uniform(radius * oval, radius / oval);
    let outline = place * if is_seed { seed_outline() } else { circle(Point::default(), 1.0) };
    if palette.is_flat {
        let face = Stroke::Fill(outline.clone(), colour.mixed(WHITE, 0.35).into());
        return vec![face, Stroke::Line(outline, BLACK.into(), (0.12 * radius).max(1.0))];
    }

    let (below, shade) =
        (at + point(0.08 + 0.2 * height, 0.26 + 0.6 * height) * radius, BLACK.faded(0.55 - 0.25 * height));
    let shadow = Brush::glow(below, 1.3 * radius, &[(0.55, shade), (1.0, shade.faded(0.0))]);
    let light = |from: Point, reach: f64, stops: &[(f64, Colour)]| {
        Stroke::Fill(outline.clone(), Brush::glow(at + from * radius, reach * radius, stops))
    };
    let body = [(0.0, colour.mixed(WHITE, 0.42)), (0.45, colour), (1.0, colour.mixed(rgb(0x1c_12_14), 0.55))];
    let bounce = [(0.0, colour.mixed(WHITE, 0.4).faded(0.4)), (1.0, colour.faded(0.0))];
    let gloss = if is_seed { 0.5 } else { 1.0 };
    let glint = [(0.0, WHITE.faded(0.85 * gloss)), (0.4, WHITE.faded(0.45 * gloss)), (1.0, WHITE.faded(0.0))];
    let mut drawing = vec![
        Stroke::Fill(circle(below, 1.3 * radius), shadow),
        light(point(-0.26, -0.38), 1.55, &body),
        light(point(0.3, 0.62), 0.55, &bounce),
        light(point(-0.3, -0.44), 0.32, &glint),
    ];
    if is_seed {
        // A nickernut has fine rings around a dark scar at its tip.
        let ring = |ring: f64| arc(point(1.0, 0.0), ring, TAU / 2.0 - 1.0 + 0.25 * ring, 2.0 - 0.5 * ring);
        let rings: BezPath = [0.5, 0.95, 1.4].into_iter().flat_map(ring).collect();
        drawing.push(Stroke::Line(place * rings, BLACK.faded(0.13).into(), 0.06 * radius));
        drawing.push(Stroke::Fill(place * circle(point(0.86, 0.0), 0.13), rgb(0x5a_3a_1c).faded(0.8).into()));
    }
    drawing
}

/// Round at one end, and drawn to a blunt tip at the other.
fn seed_outline() -> BezPath {
    let mut outline = arc(Point::default(), 1.0, TAU / 4.0, TAU / 2.0);
    outline.curve_to((0.5, -1.0), (1.1, -0.35), (1.1, 0.0));
    outline.curve_to((1.1, 0.35), (0.5, 1.0), (0.0, 1.0));
    outline
}

#[test]
fn a_stone_stays_within_its_bounds() {
    use kurbo::Shape as _;
    use sower_rules::Variant;

    let (at, radius) = (point(50.0, 70.0), 10.0);
    let (near, far) = (bounds(at, radius).top_left(), bounds(at, radius).bottom_right());
    for (variant, first_hole) in Variant::ALL.into_iter().flat_map(|variant| (0..30).map(move |hole| (variant, hole))) {
        let palette = Palette::new(super::palette::Style::default(), false, variant);
        for stroke in drawing(&palette, Pebble { first_hole, first_place: 0 }, at, radius, 1.0) {
            let (Stroke::Fill(path, _) | Stroke::Line(path, ..) | Stroke::Dots { path, .. } | Stroke::Within(path, _)) =
                stroke;
            assert!(kurbo::Rect::new(near.x, near.y, far.x, far.y).contains_rect(path.bounding_box()));
        }
    }
}
