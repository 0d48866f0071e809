//! Paints the empty board. The light falls from the top of the window however the board is turned.

use std::f64::consts::TAU;

use gtk::cairo::{Context, Error, FillRule, Format, ImageSurface, LinearGradient};
use gtk::prelude::*;
use gtk::{gdk, glib, graphene};
use sower_rules::Hole;

use super::outline::Outline;
use super::palette::{BLACK, Colour, Palette, WHITE, rgb, select_gradient};
use sower_model::board::geometry::Geometry;
use sower_model::board::piles::holes;
use sower_model::board::shape::{Shape, point};

const SHEEN: Colour = rgb(0xff_d9_a0);
const FIBRES: usize = 420;
/// Soft shadows are built up from this many hard ones.
const SOFTNESS: usize = 14;

/// The board at the screen's own resolution, and where it goes. Its grain is too costly to paint on every frame.
pub(super) fn texture(
    geometry: &Geometry,
    palette: &Palette,
    scale: i32,
) -> Result<(gdk::Texture, graphene::Rect), Box<dyn std::error::Error>> {
    let bounds = geometry.board().grown(1.6 * geometry.shadow()).pixels();
    let (width, height) = (bounds.width() as i32 * scale, bounds.height() as i32 * scale);
    let mut surface = ImageSurface::create(Format::ARgb32, width, height)?;
    {
        let cr = Context::new(&surface)?;
        cr.scale(f64::from(scale), f64::from(scale));
        cr.translate(-f64::from(bounds.x()), -f64::from(bounds.y()));
        if palette.is_flat { paint_flat(&cr, geometry, palette) } else { paint_carved(&cr, geometry, palette) }?;
    }
    let stride = surface.stride() as usize;
    let pixels = glib::Bytes::from(&*surface.data()?);
    let format = if cfg!(target_endian = "little") {
        gdk::MemoryFormat::B8g8r8a8Premultiplied
    } else {
        gdk::MemoryFormat::A8r8g8b8Premultiplied
    };
    Ok((gdk::MemoryTexture::new(width, height, format, &pixels, stride).upcast(), bounds))
}

fn paint_flat(cr: &Context, geometry: &Geometry, palette: &Palette) -> Result<(), Error> {
    let holes = holes(geometry.width).map(|hole| (geometry.hole(hole), palette.hollow));
    cr.set_line_width((0.016 * geometry.unit).max(1.0));
    for (shape, colour) in [(geometry.board(), palette.surface)].into_iter().chain(holes) {
        shape.trace(cr);
        colour.select(cr);
        cr.fill_preserve()?;
        palette.outline.select(cr);
        cr.stroke()?;
    }
    Ok(())
}

fn paint_carved(cr: &Context, geometry: &Geometry, palette: &Palette) -> Result<(), Error> {
    let board = geometry.board();
    let thickness = (0.065 * geometry.unit).max(3.0);
    paint_shadow(cr, board.lowered(thickness), geometry.shadow())?;
    fill(cr, board.lowered(thickness), palette.surface.mixed(palette.hollow, 0.55))?;

    cr.save()?;
    board.trace(cr);
    cr.clip();
    select_fall(cr, board, &[(0.0, palette.surface.mixed(SHEEN, 0.12)), (1.0, palette.surface.mixed(BLACK, 0.08))])?;
    cr.paint()?;
    paint_grain(cr, geometry, palette)?;
    let bevel = [(0.0, SHEEN.faded(0.13)), (0.4, SHEEN.faded(0.03)), (1.0, palette.hollow.faded(0.07))];
    for step in 1..=5 {
        board.trace(cr);
        cr.set_line_width(thickness * f64::from(step) * 0.36);
        select_fall(cr, board, &bevel)?;
        cr.stroke()?;
    }
    cr.restore()?;

    holes(geometry.width).try_for_each(|hole| paint_hollow(cr, geometry, hole, palette))
}

fn paint_shadow(cr: &Context, board: Shape, reach: f64) -> Result<(), Error> {
    cr.set_fill_rule(FillRule::EvenOdd);
    for step in 0..SOFTNESS {
        let share = step as f64 / SOFTNESS as f64;
        board.grown(reach * (share * share - 0.1)).lowered(0.4 * reach * share).trace(cr);
        // The wood will cover the middle, so only a ring is painted.
        board.grown(-reach).trace(cr);
        BLACK.faded(0.045 * (1.0 - 0.8 * share)).select(cr);
        cr.fill()?;
    }
    Ok(())
}

/// Fibres run the length of the board. They all follow one slow wave, so they bend together as growth rings do.
fn paint_grain(cr: &Context, geometry: &Geometry, palette: &Palette) -> Result<(), Error> {
    let board = geometry.board();
    let (length, breadth) =
        if geometry.orientation.is_upright() { (board.half.y, board.half.x) } else { (board.half.x, board.half.y) };
    let mut random = fastrand::Rng::with_seed(7);
    for fibre in 0..FIBRES {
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
        colour.faded(strength * (0.2 + 0.8 * random.f64())).select(cr);
        // A fibre is a long sliver, which tapers to nothing at both ends.
        let girth = girth * breadth * (0.3 + random.f64());
        for step in (0..=48_i32).chain(-47..0) {
            let share = f64::from(step.abs()) / 24.0 - 1.0;
            let swell = if step < 0 { girth * (1.0 - share * share) } else { 0.0 };
            let at = spot(middle + span * share) + geometry.turn(point(0.0, swell));
            cr.line_to(at.x, at.y);
        }
        cr.fill()?;
    }
    Ok(())
}

fn paint_hollow(cr: &Context, geometry: &Geometry, hole: Hole, palette: &Palette) -> Result<(), Error> {
    let shape = geometry.hole(hole);
    let depth = 0.2 * geometry.unit;
    let lip = (0.022 * geometry.unit).max(1.0);

    shape.grown(lip / 2.0).trace(cr);
    cr.set_line_width(lip);
    select_fall(cr, shape, &[(0.0, palette.hollow.faded(0.3)), (0.5, SHEEN.faded(0.08)), (1.0, SHEEN.faded(0.5))])?;
    cr.stroke()?;

    cr.save()?;
    shape.trace(cr);
    cr.clip();
    palette.hollow.faded(0.4).select(cr);
    cr.paint()?;
    cr.set_fill_rule(FillRule::EvenOdd);
    for step in 0..SOFTNESS {
        let part = (step + 1) as f64 / SOFTNESS as f64;
        // The near wall shades the floor, and the far wall catches the light.
        for (lit, colour) in [
            (shape.grown(-0.62 * depth * part * part).lowered(0.72 * depth * part), palette.hollow.faded(0.07)),
            (shape.grown(0.2 * depth * part).lowered(-0.8 * depth * part), SHEEN.mixed(WHITE, 0.1).faded(0.011)),
        ] {
            shape.grown(2.0 * depth).trace(cr);
            lit.trace(cr);
            colour.select(cr);
            cr.fill()?;
        }
    }
    cr.restore()
}

fn fill(cr: &Context, shape: Shape, colour: Colour) -> Result<(), Error> {
    shape.trace(cr);
    colour.select(cr);
    cr.fill()
}

/// A gradient from the top of `shape` to its bottom.
fn select_fall(cr: &Context, shape: Shape, stops: &[(f64, Colour)]) -> Result<(), Error> {
    select_gradient(cr, &LinearGradient::new(0.0, shape.top_left().y, 0.0, shape.bottom_right().y), stops)
}
