//! Where the first, second and later pebbles of each hole come to rest.

use std::f64::consts::TAU;

use sower_rules::{Hole, Side};

use super::art::palette::Stones;
use super::geometry::{Geometry, pit_half, store_half};
use super::shape::{Point, point};
use crate::board::piles::{hole_index, holes};

/// The radius of a pebble, in units, on a board with four to a pit. Eight then lie side by side.
const RADIUS: f64 = 0.116;
/// Five pairs of these lie along a pit of Togyzkumalak, and more beside them.
const BALL_RADIUS: f64 = 0.088;
/// Between the centres of two pebbles that touch, in radii.
const PITCH: f64 = 1.98;
/// How far a pebble may lie from its spot in the lattice, in radii.
const JITTER: f64 = 0.13;
/// From one row of a close packing to the next, in pitches.
const ROW: f64 = 0.866;

#[derive(Default)]
pub struct Places {
    width: usize,
    total: usize,
    stones: Stones,
    /// In units.
    radius: f64,
    /// For each hole, from -1 to 1 across and along it, so that they hold at any size.
    spots: Vec<Vec<Point>>,
}

impl Places {
    /// Makes ready for a board of `total` stones. A crowded board has smaller pebbles.
    pub fn prepare(&mut self, width: usize, total: usize, stones: Stones) {
        if (self.width, self.total, self.stones) != (width, total, stones) {
            let pit = pit_half(width);
            let crowding = (total as f64 / (2 * width) as f64 / 4.0).max(1.0);
            let radius = RADIUS * (pit.y / pit.x / crowding).powf(0.3);
            let radius = if stones == Stones::Balls { radius.min(BALL_RADIUS) } else { radius };
            *self = Self { width, total, stones, radius, spots: holes(width).map(|_| Vec::new()).collect() };
        }
    }

    pub fn radius(&self, geometry: &Geometry) -> f64 {
        self.radius * geometry.unit
    }

    /// From the centre of `hole` to its `nth` pebble, in pixels.
    pub fn offset(&mut self, geometry: &Geometry, hole: Hole, nth: usize) -> Point {
        let index = hole_index(hole, self.width);
        if self.spots[index].len() <= nth {
            let is_paired = self.stones == Stones::Balls && matches!(hole, Hole::Pit(..));
            self.spots[index] = if is_paired { self.pairs(hole, 2 * nth + 1) } else { self.heap(hole, 2 * nth + 1) };
        }
        // A hole that has grown to fill the window spreads its pebbles only a little.
        let (grown, plain) = (geometry.hole_half(hole) * geometry.unit.recip(), self.half(hole));
        let reach = self.reach(plain.toward(grown, 0.4)) * geometry.unit;
        let spot = self.spots[index][nth];
        geometry.turn(point(spot.x * reach.x, spot.y * reach.y))
    }

    pub fn at(&mut self, geometry: &Geometry, hole: Hole, nth: usize) -> Point {
        geometry.hole(hole).centre + self.offset(geometry, hole, nth)
    }

    fn half(&self, hole: Hole) -> Point {
        if let Hole::Store(_) = hole { store_half(self.width) } else { pit_half(self.width) }
    }

    /// How far from the centre of a hole the centre of a pebble may be.
    fn reach(&self, half: Point) -> Point {
        half - point(1.0, 1.0) * (1.05 * self.radius + 0.01)
    }

    /// At least `count` spots, each even one with its mirror image after it. Two files down the middle fill first, from the
    /// owner's end, as they do on a real board.
    fn pairs(&self, hole: Hole, count: usize) -> Vec<Point> {
        let (reach, pitch) = (self.reach(self.half(hole)), PITCH * self.radius);
        let outward = if matches!(hole, Hole::Pit(Side::South, _)) { 1.0 } else { -1.0 };
        let fits = |spot: &Point| point(spot.x, (spot.y.abs() - (reach.y - reach.x)).max(0.0)).length() <= reach.x;
        let steps = (reach.y / pitch) as i32 + 1;
        let layer = |layer: i32| {
            let shift = point(0.5 + 0.22 * f64::from(layer % 3), 0.5 * f64::from(layer % 2));
            let lattice = (0..steps).flat_map(move |file| (-steps..=steps).rev().map(move |row| (file, row)));
            lattice.map(move |(file, row)| (point(file.into(), row.into()) + shift) * pitch).filter(fits)
        };
        let pair = |spot: Point| [-1.0, 1.0].map(|hand| point(hand * spot.x / reach.x, spot.y / reach.y) * outward);
        (0..).flat_map(layer).flat_map(pair).take(count).collect()
    }

    /// At least `count` spots. The floor fills from the middle out, and each layer rests in the gaps of the one
    /// below, so that no pebble hides another until the heap is high.
    fn heap(&self, hole: Hole, count: usize) -> Vec<Point> {
        let (reach, pitch) = (self.reach(self.half(hole)), PITCH * self.radius);
        let mut random = fastrand::Rng::with_seed(hole_index(hole, self.width) as u64 + 11);
        let (sin, cos) = (TAU * random.f64()).sin_cos();
        let from_axis = |spot: Point| point(spot.x, (spot.y.abs() - (reach.y - reach.x)).max(0.0)).length();
        let height = |spot: &Point| point(spot.x, spot.y * (reach.x / reach.y).sqrt()).length();
        let steps = (reach.y / (ROW * pitch)) as i32 + 2;
        let mut heap = Vec::new();
        for layer in 0.. {
            if heap.len() >= count {
                break;
            }
            let shift = point(0.5 + 0.5 * f64::from(layer % 2), ROW / 3.0 * f64::from(layer % 3));
            let lattice = (-steps..=steps).flat_map(|row| (-steps..=steps).map(move |column| (row, column)));
            let mut spots: Vec<_> = lattice
                .map(|(row, column)| {
                    let at =
                        (point(f64::from(column) + 0.5 * f64::from(row & 1), ROW * f64::from(row)) + shift) * pitch;
                    point(at.x * cos - at.y * sin, at.x * sin + at.y * cos)
                })
                .filter(|&spot| from_axis(spot) <= reach.x)
                .map(|spot| spot + point(2.0 * random.f64() - 1.0, 2.0 * random.f64() - 1.0) * (JITTER * self.radius))
                .collect();
            spots.sort_by(|a, b| height(a).total_cmp(&height(b)));
            heap.extend(spots.into_iter().map(|spot| point(spot.x / reach.x, spot.y / reach.y)));
        }
        heap
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::geometry::Wanted;
    use crate::preferences::Orientation;

    #[test]
    fn eight_pebbles_in_a_pit_can_be_counted_by_eye() {
        let geometry = Geometry::fit(Wanted::usual(6, Orientation::South), point(900.0, 400.0));
        let mut places = Places::default();
        places.prepare(6, 48, Stones::Pebbles);
        for hole in holes(6) {
            let spots: Vec<_> = (0..8).map(|nth| places.at(&geometry, hole, nth)).collect();
            for (nth, &spot) in spots.iter().enumerate() {
                assert!(spots[..nth].iter().all(|&other| (other - spot).length() > 1.5 * places.radius(&geometry)));
            }
        }
    }
}
