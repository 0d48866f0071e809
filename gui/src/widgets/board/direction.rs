//! The arrow that shows a beginner which way the stones go: a loop between the two rows, which reaches into
//! South's store if South's stones do.

use std::f64::consts::{FRAC_PI_2, PI};

use gtk::cairo::{Context, Error, LineCap, LineJoin};
use sower_rules::{Hole, Pit, Side, Variant};

use super::palette::Colour;
use sower_model::board::geometry::Geometry;

pub(super) fn paint(cr: &Context, geometry: &Geometry, variant: Variant, colour: Colour) -> Result<(), Error> {
    let pits = Pit::row(geometry.width);
    let Some((first, last)) = pits.clone().next().zip(pits.last()) else { return Ok(()) };
    let [start, end, facing] = [(Side::South, first), (Side::South, last), (Side::North, last)]
        .map(|(side, pit)| geometry.hole(Hole::Pit(side, pit)).centre);
    let gap = (facing - start).length() - 2.0 * geometry.hole_half(Hole::Pit(Side::South, first)).y;
    let (along, centre) = (end - start, (end + facing) * 0.5);
    let (reach, offset, head) = (along.length() / 2.0 + 0.3 * geometry.unit, 0.22 * gap, 0.17 * gap);

    cr.translate(centre.x, centre.y);
    cr.rotate(along.y.atan2(along.x));
    let store = geometry.hole(Hole::Store(Side::South)).centre - centre;
    let to_store = (store.x * along.x + store.y * along.y) / along.length();
    let [far, near] = [if variant.rules().sowing.enters_store() { to_store } else { reach }, reach];
    // South's half, and then North's, which is the same turned half round.
    for (from, to) in [(near, far), (far, near)] {
        cr.move_to(-from, offset);
        cr.arc_negative(to, 0.0, offset, FRAC_PI_2, -FRAC_PI_2);
        for place in [-0.6, 0.0, 0.6].map(|share| share * reach) {
            cr.move_to(place - 1.3 * head, offset - head);
            cr.line_to(place, offset);
            cr.line_to(place - 1.3 * head, offset + head);
        }
        cr.rotate(PI);
    }
    colour.select(cr);
    cr.set_line_width((0.07 * gap).max(1.5));
    cr.set_line_cap(LineCap::Round);
    cr.set_line_join(LineJoin::Round);
    cr.stroke()
}
