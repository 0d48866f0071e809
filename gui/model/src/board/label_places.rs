//! Keeps the labels on the board off the counts, and off each other.

use std::cell::RefCell;

use super::shape::{Point, Shape, point};

/// How far a label may move to find room, in half heights of itself. Any further, and it would seem to be about
/// another pit.
const MOST_NUDGES: i32 = 2;

/// All the text that has been placed so far in one frame.
#[derive(Default)]
pub(super) struct LabelPlaces(RefCell<Vec<Shape>>);

impl LabelPlaces {
    /// Notes text that has only one place to be.
    pub(super) fn fix(&self, text: Shape) {
        self.0.borrow_mut().push(text);
    }

    /// The nearest free place above or below `wanted` within `room`. With none, the label is better left out.
    pub(super) fn place(&self, wanted: Shape, room: Point) -> Option<Shape> {
        let Shape { centre, half, .. } = wanted;
        let x = centre.x.min(room.x - half.x).max(half.x);
        // The middle of the board has no counts, so that way is tried first.
        let inward = half.y.copysign(room.y / 2.0 - centre.y);
        let nudges = (0..=MOST_NUDGES).flat_map(|nudges| [nudges, -nudges]);
        let mut places =
            nudges.map(|nudges| Shape { centre: point(x, centre.y + inward * f64::from(nudges)), ..wanted });
        let free = places.find(|&place| {
            let is_inside = place.top_left().y >= 0.0 && place.bottom_right().y <= room.y;
            is_inside && !self.0.borrow().iter().any(|other| other.overlaps(place.grown(-0.5)))
        })?;
        self.fix(free);
        Some(free)
    }
}

#[test]
fn labels_for_one_place_stand_apart_until_there_is_no_room() {
    let (labels, room) = (LabelPlaces::default(), point(200.0, 100.0));
    let wanted = Shape::capsule(point(10.0, 70.0), point(30.0, 10.0));
    labels.fix(wanted);
    let placed: Vec<_> = std::iter::from_fn(|| labels.place(wanted, room)).map(|place| place.centre).collect();
    assert_eq!(placed, [50.0, 90.0].map(|y| point(30.0, y)));
}
