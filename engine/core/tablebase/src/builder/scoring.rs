//! The moves that put a stone in the store. They lead to smaller layers, which are finished, so one row can be played
//! against a whole family of rows at once.

use std::sync::Arc;

use super::maps::Maps;
use super::relays;
use crate::layer::Layer;
use crate::rank::arrangements;
use crate::vector;
use crate::vector::{Adjust, SLACK};
use sower_board::{Landing, Row, Scatter, lanes};
use sower_platform::Cpu;

pub(super) struct Scoring<'a> {
    cpu: Cpu,
    maps: &'a Maps,
    /// Every layer below the one being built.
    smaller: &'a [Arc<Layer>],
    /// Lines of those layers, a byte for each entry.
    unpacked: Vec<u8>,
}

impl<'a> Scoring<'a> {
    pub(super) fn new(cpu: Cpu, maps: &'a Maps, smaller: &'a [Arc<Layer>]) -> Self {
        // A raid reads at most one line of each length.
        let longest = arrangements(maps.ruleset.width() + 1, smaller.len()) as usize;
        Self { cpu, maps, smaller, unpacked: vec![0; longest + SLACK] }
    }

    /// Raises `best`, for each row of `waiter_stones`, to what `mover` gets by a scoring move that ends its turn.
    /// Whether a relay does that depends on both rows, so all scoring relays are counted here.
    pub(super) fn passing_moves(&mut self, mover: u128, waiter_stones: usize, best: &mut [u8]) {
        if self.maps.ruleset.relays() {
            return relays::raise(self.cpu, self.maps, self.smaller, mover, waiter_stones, best);
        }
        for lane in lanes(mover.filled()) {
            let scatter = self.maps.sowings.scatter(mover, lane);
            let after = scatter.sown(mover);
            match scatter.landing {
                Landing::Home { lane } if self.maps.ruleset.captures() && after.get(lane.into()) == 1 => {
                    self.raid(after, lane.into(), scatter.banked > 0, waiter_stones, best);
                }
                Landing::Home { .. } | Landing::Away if scatter.banked > 0 => {
                    self.spill(after, scatter, waiter_stones, best);
                }
                _ => {}
            }
        }
    }

    /// Raises `best`, for each row of `mover_stones`, to what it gets against `waiter` by a free turn.
    pub(super) fn free_turns(&mut self, waiter: u128, mover_stones: usize, best: &mut [u8]) {
        if self.maps.ruleset.relays() {
            return;
        }
        let ring = 2 * self.maps.ruleset.width() + 1;
        for laps in 0..mover_stones.div_ceil(ring) {
            let waiter = self.maps.ranking.rank_any(waiter + laps as u128 * self.maps.lap());
            let layer = &self.smaller[self.smaller.len() - (laps + 1)];
            let (shuffle, with_gain) =
                (self.maps.free_turns(mover_stones, laps), Adjust::Add(self.maps.ruleset.pot(laps as u8 + 1)));
            layer.unpack_line(self.cpu, waiter, shuffle.source_span(), with_gain, &mut self.unpacked);
            vector::raise_shuffled(self.cpu, best, shuffle, &self.unpacked);
        }
    }

    fn spill(&mut self, after: u128, scatter: &Scatter<u128>, waiter_stones: usize, best: &mut [u8]) {
        let spilled = usize::from(scatter.spilled);
        if spilled == 1 {
            // The pit farthest from the store has no part in a rank, so the line is in order as it is.
            let count = self.unpack_replies(after, waiter_stones + 1, self.maps.rows(waiter_stones).len(), 0);
            vector::raise(self.cpu, best, &self.unpacked[..count]);
        } else {
            let shuffle = self.maps.spill(waiter_stones, spilled, scatter.away);
            self.unpack_replies(after, waiter_stones + spilled, shuffle.source_span(), 0);
            vector::raise_shuffled(self.cpu, best, shuffle, &self.unpacked);
        }
    }

    fn raid(&mut self, sown: u128, lone_lane: usize, lapped: bool, waiter_stones: usize, best: &mut [u8]) {
        let victim_stones = waiter_stones + usize::from(lapped) * self.maps.ruleset.width();
        let mut end = 0;
        for haul in self.maps.hauls(waiter_stones, lapped) {
            let banks_stone = self.maps.ruleset.rules().capture.takes_landing_stone(haul > 0);
            let after = if banks_stone { sown.emptied(lone_lane) } else { sown };
            end += self.unpack_replies(after, victim_stones - haul, usize::MAX, end);
        }
        let shuffle = self.maps.raid(waiter_stones, self.maps.facing(lone_lane), lapped);
        vector::raise_shuffled(self.cpu, best, shuffle, &self.unpacked);
    }

    /// Unpacks what the mover ends up with, if it leaves `after` to face each row of `reply_stones`, or the first `most`.
    fn unpack_replies(&mut self, after: u128, reply_stones: usize, most: usize, at: usize) -> usize {
        let after = self.maps.ranking.rank_any(after);
        let all_but_theirs = Adjust::SubtractFrom(self.maps.ruleset.pot(self.smaller.len() as u8));
        let layer = &self.smaller[usize::from(after.stones) + reply_stones];
        layer.unpack_line(self.cpu, after, most, all_but_theirs, &mut self.unpacked[at..])
    }
}
