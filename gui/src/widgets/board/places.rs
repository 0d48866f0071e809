//! Where the first, second and later pebbles of each hole come to rest.

use sower_rules::Hole;

use super::geometry::{Geometry, pit_half, store_half};
use super::shape::{Point, point};
use crate::model::piles::{hole_index, holes};

/// Spots tried for each layer of a pile.
const TRIES: usize = 700;

#[derive(Default)]
pub(super) struct Places {
    width: usize,
    total: usize,
    /// In units.
    radius: f64,
    /// For each hole, from -1 to 1 across and along it, so that they hold at any size.
    spots: Vec<Vec<Point>>,
}

impl Places {
    /// Makes ready for a board of `total` stones. A crowded board has smaller pebbles.
    pub(super) fn prepare(&mut self, width: usize, total: usize) {
        if (self.width, self.total) != (width, total) {
            let pit = pit_half(width);
            let crowding = (total as f64 / (2 * width) as f64 / 4.0).max(1.0);
            let radius = 0.125 * (pit.y / pit.x / crowding).powf(0.3);
            *self = Self { width, total, radius, spots: holes(width).map(|_| Vec::new()).collect() };
        }
    }

    pub(super) fn radius(&self, geometry: &Geometry) -> f64 {
        self.radius * geometry.unit
    }

    /// From the centre of `hole` to its `nth` pebble, in pixels.
    pub(super) fn offset(&mut self, geometry: &Geometry, hole: Hole, nth: usize) -> Point {
        let index = hole_index(hole, self.width);
        while self.spots[index].len() <= nth {
            let layer = self.layer(hole, (index * 1000 + self.spots[index].len()) as u64);
            self.spots[index].extend(layer);
        }
        let spot = self.spots[index][nth];
        let reach = self.reach(geometry.hole_half(hole) * geometry.unit.recip()) * geometry.unit;
        geometry.turn(point(spot.x * reach.x, spot.y * reach.y))
    }

    pub(super) fn at(&mut self, geometry: &Geometry, hole: Hole, nth: usize) -> Point {
        geometry.hole(hole).centre + self.offset(geometry, hole, nth)
    }

    /// How far from the centre of a hole the centre of a pebble may be.
    fn reach(&self, half: Point) -> Point {
        half - point(1.0, 1.0) * (1.1 * self.radius + 0.025)
    }

    /// Each pebble rolls as near to the middle as the others let it, until the floor is covered.
    fn layer(&self, hole: Hole, seed: u64) -> Vec<Point> {
        let half = if let Hole::Store(_) = hole { store_half(self.width) } else { pit_half(self.width) };
        let reach = self.reach(half);
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |most: f64| (2.0 * random.f64() - 1.0) * most;
        // Off centre, so that four pebbles make a cluster and not a ring around one.
        let lowest = point(between(0.5 * self.radius), between(0.5 * self.radius));
        let is_inside = |spot: &Point| point(spot.x, (spot.y.abs() - (reach.y - reach.x)).max(0.0)).length() <= reach.x;
        let mut tries: Vec<_> =
            (0..TRIES).map(|_| point(between(reach.x), between(reach.y))).filter(is_inside).collect();
        let height = |spot: Point, from: Point| point(spot.x - from.x, (spot.y - from.y) * reach.x / reach.y).length();
        let mut layer: Vec<Point> = Vec::new();
        let mut aim = lowest + point(0.9 * self.radius, 0.0);
        while let Some(&spot) = tries.iter().min_by(|&&a, &&b| height(a, aim).total_cmp(&height(b, aim))) {
            layer.push(spot);
            tries.retain(|&other| (other - spot).length() >= 1.92 * self.radius);
            aim = lowest * 0.3;
        }
        layer.into_iter().map(|spot| point(spot.x / reach.x, spot.y / reach.y)).collect()
    }
}
