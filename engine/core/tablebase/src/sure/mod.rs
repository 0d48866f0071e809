//! What an entry of Oware's tablebases means. A layer has two planes, and in both a line belongs to the row of the side
//! that is sure, with a byte for each row of the other.
//!
//! ```text
//!   on move   NOT (seeds << lane_bits | the lane of the move that keeps them)
//!   waiting        seeds << lane_bits | all ones
//! ```
//!
//! So the best of the side's own moves and the worst of the other's are both the greatest of some bytes, and no entry is 0.

#[cfg(test)]
mod tests;

use sower_board::Ruleset;
use sower_rules::Pit;

use crate::layer::Layer;
use crate::rank::Rank;

/// The seeds in play that each side can be sure of, if play went on past a majority and no earlier position can recur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sure {
    pub mover: u8,
    pub opponent: u8,
    /// A side that always plays this pit gets its seeds. It may be no legal move if there are none to get.
    pub pit: Pit,
}

impl Sure {
    /// The net seeds that the mover has still to win, if those that neither side is sure of are shared evenly.
    #[inline]
    pub fn expected_gain(self) -> i32 {
        i32::from(self.mover) - i32::from(self.opponent)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) lane_bits: u32,
    pub(crate) lane_mask: u8,
}

impl Code {
    #[inline]
    pub(crate) const fn of(ruleset: Ruleset) -> Self {
        Self { lane_bits: ruleset.lane_bits(), lane_mask: (1 << ruleset.lane_bits()) - 1 }
    }

    #[inline]
    pub(crate) const fn waiting(self, seeds: u8) -> u8 {
        seeds << self.lane_bits | self.lane_mask
    }
}

impl Layer {
    #[inline]
    pub(crate) fn moving_line(&self, own: Rank) -> &[u8] {
        &self.bytes[self.layout.line_start(own)..]
    }

    #[inline]
    pub(crate) fn waiting_line(&self, own: Rank) -> &[u8] {
        &self.bytes[self.layout.plane_bytes + self.layout.line_start(own)..]
    }

    #[inline]
    pub(crate) fn sure(&self, mover: Rank, opponent: Rank) -> Option<Sure> {
        let (code, width) = (Code::of(self.ruleset), self.ruleset.width());
        let moving = !self.moving_line(mover)[opponent.index as usize];
        let waiting = self.waiting_line(opponent)[mover.index as usize];
        let pit = Pit::from_index((width - 1).saturating_sub(usize::from(moving & code.lane_mask)))?;
        Some(Sure { mover: moving >> code.lane_bits, opponent: waiting >> code.lane_bits, pit })
    }
}
