//! Paints one pebble, or one seed.

use std::f64::consts::TAU;

use gtk::cairo::{Context, Error, RadialGradient};

use super::palette::{BLACK, Colour, Palette, WHITE, rgb, select_gradient};
use sower_model::board::piles::Pebble;
use sower_model::board::shape::{Point, point};

/// Ivory, jade, slate blue, amber and rose.
const COLOURS: [Colour; 5] = [rgb(0xec_e3_d0), rgb(0x74_b0_96), rgb(0x6f_9b_c9), rgb(0xe2_b0_58), rgb(0xd0_7f_78)];
/// The grey-greens of nickernuts, with which Oware is played.
const SEED_COLOURS: [Colour; 5] = [rgb(0xb4_bb_a2), rgb(0x9f_ab_92), rgb(0xc2_c0_a4), rgb(0xa6_b2_a6), rgb(0xb0_a9_88)];

/// How far a pebble with its shadow can reach from its centre, in radii.
pub(super) const REACH: f64 = 2.6;

/// `height` runs from 0, lying in a hole, to 1, held above the board.
pub(super) fn paint(
    cr: &Context,
    palette: &Palette,
    pebble: Pebble,
    at: Point,
    radius: f64,
    height: f64,
) -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(u64::from(pebble.first_hole) << 16 | u64::from(pebble.first_place));
    // Each hole starts with as many colours as it can, in an order of its own.
    let mut colours = if palette.has_seeds { SEED_COLOURS } else { COLOURS };
    fastrand::Rng::with_seed(u64::from(pebble.first_hole) + 3).shuffle(&mut colours);
    let colour = colours[usize::from(pebble.first_place) % colours.len()]
        .mixed(if random.bool() { WHITE } else { BLACK }, 0.08 * random.f64());
    let (angle, oval) = (TAU * random.f64(), if palette.has_seeds { 1.1 } else { 1.03 } + 0.09 * random.f64());
    let radius = radius * (0.95 + 0.08 * random.f64()) * (1.0 + 0.18 * height);
    let glow = |centre: Point, reach: f64| RadialGradient::new(centre.x, centre.y, 0.0, centre.x, centre.y, reach);

    if !palette.is_flat {
        let below = at + point(0.08 + 0.2 * height, 0.26 + 0.6 * height) * radius;
        let shade = BLACK.faded(0.55 - 0.25 * height);
        select_gradient(cr, &glow(below, 1.3 * radius), &[(0.55, shade), (1.0, shade.faded(0.0))])?;
        cr.arc(below.x, below.y, 1.3 * radius, 0.0, TAU);
        cr.fill()?;
    }

    // Adds to the path in the stone's own units, in which it is about a circle of radius 1.
    let trace = |path: &dyn Fn()| {
        cr.save()?;
        cr.translate(at.x, at.y);
        cr.rotate(angle);
        cr.scale(radius * oval, radius / oval);
        path();
        cr.restore()
    };
    trace(&|| if palette.has_seeds { seed_outline(cr) } else { cr.arc(0.0, 0.0, 1.0, 0.0, TAU) })?;

    if palette.is_flat {
        colour.mixed(WHITE, 0.35).select(cr);
        cr.fill_preserve()?;
        BLACK.select(cr);
        cr.set_line_width((0.12 * radius).max(1.0));
        return cr.stroke();
    }
    let body = [(0.0, colour.mixed(WHITE, 0.42)), (0.45, colour), (1.0, colour.mixed(rgb(0x1c_12_14), 0.55))];
    select_gradient(cr, &glow(at + point(-0.26, -0.38) * radius, 1.55 * radius), &body)?;
    cr.fill_preserve()?;
    let bounce = [(0.0, colour.mixed(WHITE, 0.4).faded(0.4)), (1.0, colour.faded(0.0))];
    select_gradient(cr, &glow(at + point(0.3, 0.62) * radius, 0.55 * radius), &bounce)?;
    cr.fill_preserve()?;
    let gloss = if palette.has_seeds { 0.5 } else { 1.0 };
    let glint = [(0.0, WHITE.faded(0.85 * gloss)), (0.4, WHITE.faded(0.45 * gloss)), (1.0, WHITE.faded(0.0))];
    select_gradient(cr, &glow(at + point(-0.3, -0.44) * radius, 0.32 * radius), &glint)?;
    cr.fill()?;
    if palette.has_seeds {
        // A nickernut has fine rings around a dark scar at its tip.
        trace(&|| {
            for ring in [0.5, 0.95, 1.4] {
                cr.new_sub_path();
                cr.arc(1.0, 0.0, ring, TAU / 2.0 - 1.0 + 0.25 * ring, TAU / 2.0 + 1.0 - 0.25 * ring);
            }
        })?;
        BLACK.faded(0.13).select(cr);
        cr.set_line_width(0.06 * radius);
        cr.stroke()?;
        trace(&|| cr.arc(0.86, 0.0, 0.13, 0.0, TAU))?;
        rgb(0x5a_3a_1c).faded(0.8).select(cr);
        cr.fill()?;
    }
    Ok(())
}

/// Round at one end, and drawn to a blunt tip at the other.
fn seed_outline(cr: &Context) {
    cr.arc(0.0, 0.0, 1.0, TAU / 4.0, 3.0 * TAU / 4.0);
    cr.curve_to(0.5, -1.0, 1.1, -0.35, 1.1, 0.0);
    cr.curve_to(1.1, 0.35, 0.5, 1.0, 0.0, 1.0);
}
