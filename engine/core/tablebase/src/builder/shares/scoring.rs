//! The moves that put a stone in the store. They lead to smaller layers, which are finished, so one row can be played
//! against all the rows with some number of stones at once.

use std::sync::Arc;

use super::maps::Maps;
use super::relays;
use crate::layer::Layer;
use crate::rank::arrangements;
use crate::vector;
use crate::vector::{Adjust, SLACK};
use sower_board::{ByteRow, Landing, Scatter, lanes};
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
        // A capture reads at most one line of each length.
        let longest = arrangements(maps.ruleset.width() + 1, smaller.len()) as usize;
        Self { cpu, maps, smaller, unpacked: vec![0; longest + SLACK] }
    }

    /// Raises `best`, for each row of `opponent_stones`, to what `mover` gets by a scoring move that ends its turn.
    /// Whether a relay does that depends on both rows, so all that pass the store are counted here.
    pub(super) fn passing_moves(&mut self, mover: u128, opponent_stones: usize, best: &mut [u8]) {
        if self.maps.ruleset.relays() {
            return relays::raise(self.cpu, self.maps, self.smaller, mover, opponent_stones, best);
        }
        for lane in lanes(mover.filled()) {
            let scatter = self.maps.sowings.scatter(mover, lane);
            let after = scatter.sown(mover);
            match scatter.landing {
                Landing::MoverRow { lane } if self.maps.ruleset.captures() && after.get(lane.into()) == 1 => {
                    self.capture(after, lane.into(), scatter.banked > 0, opponent_stones, best);
                }
                Landing::OpponentRow if self.maps.ruleset.takes_even_pits() => {
                    self.even_capture(after, scatter, opponent_stones, best);
                }
                Landing::MoverRow { .. } | Landing::OpponentRow if scatter.banked > 0 => {
                    self.sow_across(after, scatter, opponent_stones, best);
                }
                _ => {}
            }
        }
    }

    /// Raises `best`, for each row of `mover_stones`, to what it gets against `opponent` by a free turn. A relay that
    /// makes a lap is not counted here.
    pub(super) fn free_turns(&mut self, opponent: u128, mover_stones: usize, best: &mut [u8]) {
        let ring = if self.maps.ruleset.relays() { usize::MAX } else { 2 * self.maps.ruleset.width() + 1 };
        for laps in 0..mover_stones.div_ceil(ring) {
            let opponent = self.maps.ranking.rank_any(opponent + laps as u128 * self.maps.lap());
            let layer = &self.smaller[self.smaller.len() - (laps + 1)];
            let (shuffle, with_gain) =
                (self.maps.free_turns(mover_stones, laps), Adjust::Add(self.maps.ruleset.pot(laps as u8 + 1)));
            layer.unpack_line(self.cpu, opponent, shuffle.source_span(), with_gain, &mut self.unpacked);
            vector::raise_shuffled(self.cpu, best, shuffle, &self.unpacked);
        }
    }

    fn sow_across(&mut self, after: u128, scatter: &Scatter<u128>, opponent_stones: usize, best: &mut [u8]) {
        let sown_across = usize::from(scatter.sown_across);
        if sown_across == 1 {
            // The pit farthest from the store has no part in a rank, so the line is in order as it is.
            let count = self.unpack_replies(after, opponent_stones + 1, self.maps.rows(opponent_stones).len(), 0);
            vector::raise(self.cpu, best, &self.unpacked[..count]);
        } else {
            let shuffle = self.maps.sow_across(opponent_stones, sown_across, scatter.opponent);
            self.unpack_replies(after, opponent_stones + sown_across, shuffle.source_span(), 0);
            vector::raise_shuffled(self.cpu, best, shuffle, &self.unpacked);
        }
    }

    fn even_capture(&mut self, after: u128, scatter: &Scatter<u128>, opponent_stones: usize, best: &mut [u8]) {
        let (victim_stones, mut end) = (opponent_stones + usize::from(scatter.sown_across), 0);
        for captured in Maps::even_capture_sizes(victim_stones) {
            end += self.unpack_replies(after, victim_stones - captured, usize::MAX, end);
        }
        vector::raise_shuffled(self.cpu, best, self.maps.even_capture(opponent_stones, scatter), &self.unpacked);
    }

    fn capture(&mut self, sown: u128, lone_lane: usize, lapped: bool, opponent_stones: usize, best: &mut [u8]) {
        let victim_stones = opponent_stones + usize::from(lapped) * self.maps.ruleset.width();
        let mut end = 0;
        for captured in self.maps.capture_sizes(opponent_stones, lapped) {
            let banks_stone = self.maps.ruleset.rules().capture.takes_landing_stone(captured > 0);
            let after = if banks_stone { sown.emptied(lone_lane) } else { sown };
            end += self.unpack_replies(after, victim_stones - captured, usize::MAX, end);
        }
        let shuffle = self.maps.capture(opponent_stones, self.maps.facing(lone_lane), lapped);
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
