//! Where each position stands in a layer, which holds all the positions with one number of stones in play.
//!
//! ```text
//!   layer   header | slice 0 | slice 1 | … | slack      a slice for each number of stones in the opponent's row
//!   slice   line 0 | line 1 | …                         a line for each such row, in rank order
//!   line    the mover's share with each of its rows, in rank order, packed and padded to a multiple of eight
//! ```
//!
//! A layer of Oware has two *planes* of such slices, which [`crate::sure`] describes.

use std::sync::OnceLock;

use sower_rules::MAX_PITS;

use crate::rank::{Rank, arrangements};
use crate::vector;
use sower_board::Ruleset;

/// What a solver may build by itself, unless it is told otherwise.
pub const DEFAULT_TABLEBASE_BYTES: u64 = 256_000_000;

pub(crate) const HEADER_BYTES: usize = 64;
/// Unpacking may read a whole register from the last entry on.
const SLACK: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slice {
    pub(crate) start: usize,
    pub(crate) lines: usize,
    pub(crate) entries_per_line: usize,
    pub(crate) line_bytes: usize,
}

impl Slice {
    pub(crate) fn bytes(&self) -> usize {
        self.lines.saturating_mul(self.line_bytes)
    }
}

/// Sizes saturate, so that one too big to build can still be asked for.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) stones: usize,
    /// The size of an entry, which is enough for any share of the pot.
    pub(crate) bits: usize,
    pub(crate) slices: Vec<Slice>,
    /// All the slices together.
    pub(crate) plane_bytes: usize,
    pub(crate) bytes: usize,
}

impl Layout {
    pub(crate) fn new(ruleset: Ruleset, stones: usize) -> Self {
        let share_bits = ((stones << ruleset.pot_shift()).max(15).ilog2() + 1) as usize;
        let (bits, planes, slack) = if ruleset.can_repeat() { (8, 2, vector::SLACK) } else { (share_bits, 1, SLACK) };
        let rows = |stones| usize::try_from(arrangements(ruleset.width(), stones)).unwrap_or(usize::MAX);
        let mut end = HEADER_BYTES;
        let slice = |opponent_stones| {
            let entries_per_line = rows(stones - opponent_stones);
            let line_bytes = entries_per_line.div_ceil(8).saturating_mul(bits);
            let slice = Slice { start: end, lines: rows(opponent_stones), entries_per_line, line_bytes };
            end = end.saturating_add(slice.bytes());
            slice
        };
        let slices = (0..=stones).map(slice).collect();
        let plane_bytes = end - HEADER_BYTES;
        Self {
            stones,
            bits,
            slices,
            plane_bytes,
            bytes: plane_bytes.saturating_mul(planes).saturating_add(HEADER_BYTES + slack),
        }
    }

    /// Where the line of `row` begins in the layer.
    #[inline]
    pub(crate) fn line_start(&self, row: Rank) -> usize {
        let slice = &self.slices[usize::from(row.stones)];
        slice.start + row.index as usize * slice.line_bytes
    }
}

/// The positions with exactly `stones` in play.
pub fn layer_positions(ruleset: Ruleset, stones: usize) -> u64 {
    arrangements(2 * ruleset.width(), stones)
}

/// A position of Avalanche takes as long to build as this many of Kalah, whose moves are all shuffles.
const RELAY_COST: u64 = 10;
/// One of Oware is visited in many sweeps.
const REPETITION_COST: u64 = 20;

/// The time to build a layer, in positions of Kalah.
pub(crate) fn build_cost(ruleset: Ruleset, stones: usize) -> u64 {
    let each = match (ruleset.relays(), ruleset.can_repeat()) {
        (true, _) => RELAY_COST,
        (_, true) => REPETITION_COST,
        _ => 1,
    };
    layer_positions(ruleset, stones).saturating_mul(each)
}

pub(crate) fn layer_bytes(ruleset: Ruleset, stones: usize) -> u64 {
    Layout::new(ruleset, stones).bytes as u64
}

/// The most stones in a tablebase of at most `bytes`.
pub fn reach_within(ruleset: Ruleset, bytes: u64) -> usize {
    let mut total = 0u64;
    let fits = |&stones: &usize| {
        total = total.saturating_add(layer_bytes(ruleset, stones));
        total <= bytes
    };
    (0..=ruleset.max_in_play()).take_while(fits).last().unwrap_or(0)
}

/// The bytes in a tablebase of up to `reach` stones.
pub fn tablebase_bytes(ruleset: Ruleset, reach: usize) -> u64 {
    (0..=reach).fold(0, |total, stones| total.saturating_add(layer_bytes(ruleset, stones)))
}

/// The reach that a search of some seconds earns, within the default size.
pub fn usual_reach(ruleset: Ruleset) -> usize {
    static REACHES: [[[OnceLock<usize>; MAX_PITS]; 2]; 2] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    let reach = &REACHES[usize::from(ruleset.relays())][usize::from(ruleset.pot_shift())][ruleset.width() - 1];
    *reach
        .get_or_init(|| reach_within(ruleset, DEFAULT_TABLEBASE_BYTES / if ruleset.relays() { RELAY_COST } else { 1 }))
}
