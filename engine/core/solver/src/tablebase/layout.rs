//! Where each position stands in a layer, which holds all the positions with one number of stones in play.
//!
//! ```text
//!   layer   header | slice 0 | slice 1 | … | slack      a slice for each number of stones in the waiter's row
//!   slice   line 0 | line 1 | …                         a line for each such row, in rank order
//!   line    the mover's share with each of its rows, in rank order, packed and padded to a multiple of eight
//! ```

use std::sync::OnceLock;

use sower_rules::MAX_PITS;

use crate::Ruleset;
use crate::rank::arrangements;
use crate::vector::SLACK;

/// What a solver may build by itself, unless it is told otherwise.
pub const DEFAULT_TABLEBASE_BYTES: u64 = 256_000_000;

pub(super) const HEADER_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice {
    pub(super) start: usize,
    pub(super) lines: usize,
    pub(super) entries_per_line: usize,
    pub(super) line_bytes: usize,
}

impl Slice {
    pub(super) fn bytes(&self) -> usize {
        self.lines.saturating_mul(self.line_bytes)
    }
}

/// Sizes saturate, so that one too big to build can still be asked for.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) stones: usize,
    /// Enough for any share of the pot.
    pub(super) bits: usize,
    pub(super) slices: Vec<Slice>,
    pub(super) bytes: usize,
}

impl Layout {
    pub(super) fn new(ruleset: Ruleset, stones: usize) -> Self {
        let bits = ((stones << ruleset.pot_shift()).max(15).ilog2() + 1) as usize;
        let rows = |stones| usize::try_from(arrangements(ruleset.width(), stones)).unwrap_or(usize::MAX);
        let mut end = HEADER_BYTES;
        let slice = |waiter_stones| {
            let entries_per_line = rows(stones - waiter_stones);
            let line_bytes = entries_per_line.div_ceil(8).saturating_mul(bits);
            let slice = Slice { start: end, lines: rows(waiter_stones), entries_per_line, line_bytes };
            end = end.saturating_add(slice.bytes());
            slice
        };
        let slices = (0..=stones).map(slice).collect();
        Self { stones, bits, slices, bytes: end.saturating_add(SLACK) }
    }
}

/// The positions with exactly `stones` in play.
pub(crate) fn layer_positions(ruleset: Ruleset, stones: usize) -> u64 {
    arrangements(2 * ruleset.width(), stones)
}

/// A position of Avalanche takes as long to build as this many of Kalah, which are built sixteen at a time.
const RELAY_COST: u64 = 32;

/// The time to build a layer, in positions of Kalah.
pub(super) fn build_cost(ruleset: Ruleset, stones: usize) -> u64 {
    layer_positions(ruleset, stones).saturating_mul(if ruleset.relays() { RELAY_COST } else { 1 })
}

pub(crate) fn layer_bytes(ruleset: Ruleset, stones: usize) -> u64 {
    Layout::new(ruleset, stones).bytes as u64
}

impl Ruleset {
    /// The most stones in a tablebase of at most `bytes`.
    pub fn reach_within(self, bytes: u64) -> usize {
        let mut total = 0u64;
        let fits = |&stones: &usize| {
            total = total.saturating_add(layer_bytes(self, stones));
            total <= bytes
        };
        (0..=self.max_in_play()).take_while(fits).last().unwrap_or(0)
    }

    /// The bytes in a tablebase of up to `reach` stones.
    pub fn tablebase_bytes(self, reach: usize) -> u64 {
        (0..=reach).fold(0, |total, stones| total.saturating_add(layer_bytes(self, stones)))
    }

    /// The reach that a search of some seconds earns, within the default size.
    pub fn usual_reach(self) -> usize {
        static REACHES: [[[OnceLock<usize>; MAX_PITS]; 2]; 2] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let reach = &REACHES[usize::from(self.relays())][usize::from(self.pot_shift())][self.width() - 1];
        *reach.get_or_init(|| self.reach_within(DEFAULT_TABLEBASE_BYTES / if self.relays() { RELAY_COST } else { 1 }))
    }
}
