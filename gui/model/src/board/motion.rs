//! Where every pebble is at one moment of a move.

use std::f64::consts::PI;
use std::time::Duration;

use sower_rules::{Hole, Sowing, Step};

use super::geometry::Geometry;
use super::places::Places;
use super::shape::{Point, point};
use crate::board::pace;
use crate::board::piles::{Pebble, Piles};

/// A hand holds its pebbles closer together than a pit does.
const GRIP: f64 = 0.72;

pub struct Airborne {
    pub pebble: Pebble,
    pub at: Point,
    /// From 0 on the board to 1 in the hand.
    pub height: f64,
}

pub struct Frame {
    pub resting: Piles,
    pub airborne: Vec<Airborne>,
}

fn ease(progress: f64) -> f64 {
    (1.0 - (PI * progress.clamp(0.0, 1.0)).cos()) / 2.0
}

pub fn frame(before: &Piles, sowing: &Sowing, elapsed: Duration, geometry: &Geometry, places: &mut Places) -> Frame {
    // The pit that the stones in hand came from.
    let mut source = Hole::Pit(sowing.mover(), sowing.pit);
    let above = |hole| geometry.hole(hole).centre + point(0.0, -0.16 * geometry.unit);
    let mut frame = Frame { resting: before.clone(), airborne: Vec::new() };
    // As if each step that has begun had ended: this says where a pebble in flight will land.
    let mut landed = before.clone();
    let mut hand = above(source);

    for beat in pace::beats(sowing) {
        let progress = beat.progress(elapsed);
        if progress < 0.0 {
            break;
        }
        if let Step::Lift { side, pit, .. } = beat.step {
            source = Hole::Pit(side, pit);
        }
        if progress >= 1.0 || matches!(beat.step, Step::Tuzdyk { .. }) {
            frame.resting.apply(beat.step);
            if let Step::Drop(hole) = beat.step {
                hand = above(hole);
            }
        } else if let Step::Drop(hole) = beat.step {
            let hand = hand.toward(above(hole), ease(progress / 0.75));
            let fall = ease((progress - 0.35) / 0.65);
            let target = places.at(geometry, hole, landed.pile(hole).len());
            for (nth, &pebble) in landed.hand().iter().enumerate().rev() {
                let held = hand + places.offset(geometry, source, nth) * GRIP;
                let fall = if nth + 1 == landed.hand().len() { fall } else { 0.0 };
                frame.airborne.push(Airborne { pebble, at: held.toward(target, fall), height: 1.0 - fall });
            }
        } else {
            let (from, store) = match beat.step {
                Step::Capture { side, pit, by, .. } | Step::Sweep { side, pit, by, .. } => {
                    (Hole::Pit(side, pit), Some(Hole::Store(by)))
                }
                Step::Lift { .. } | Step::Drop(_) | Step::Tuzdyk { .. } => (source, None),
            };
            let pebbles = frame.resting.take(from);
            for (nth, &pebble) in pebbles.iter().enumerate().rev() {
                let (target, share, height) = if let Some(store) = store {
                    // They leave one after another, in a stream.
                    let share = ease((progress - 0.3 * nth as f64 / pebbles.len() as f64) / 0.7);
                    (places.at(geometry, store, landed.pile(store).len() + nth), share, (PI * share).sin())
                } else {
                    (hand + places.offset(geometry, source, nth) * GRIP, ease(progress), ease(progress))
                };
                let at = places.at(geometry, from, nth).toward(target, share);
                frame.airborne.push(Airborne { pebble, at, height });
            }
        }
        landed.apply(beat.step);
    }
    frame
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::arbitrary;

    use super::*;
    use crate::board::art::palette::Stones;
    use crate::board::geometry::Wanted;
    use crate::board::piles::holes;
    use crate::preferences::Orientation;

    proptest! {
            #![proptest_config(arbitrary::seeded(24))]

            #[test]
            fn every_stone_is_seen_in_every_frame(game in arbitrary::game(arbitrary::rules(), 60)) {
                let Some(ply) = game.moves().len().checked_sub(1) else { return Ok(()) };
                let Some(pit) = game.moves()[ply].pit() else { return Ok(()) };
    let sowing = game.up_to(ply).sowing(pit).unwrap();
                let before = Piles::after(&game, ply);
                let geometry = Geometry::fit(Wanted::usual(before.width(), Orientation::South), point(900.0, 500.0));
                let mut places = Places::default();
                places.prepare(before.width(), before.total(), Stones::Pebbles);
                for moment in 0..=20 {
                    let frame = frame(&before, &sowing, pace::duration(&sowing) * moment / 20, &geometry, &mut places);
                    let resting: usize = holes(before.width()).map(|hole| frame.resting.pile(hole).len()).sum();
                    prop_assert_eq!(resting + frame.airborne.len(), before.total());
                    if moment == 20 {
                        prop_assert_eq!(&frame.resting, &Piles::after(&game, ply + 1));
                    }
                }
            }
        }
}
