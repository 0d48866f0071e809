//! Where each sowing of Oware would end, which a small network would be slow to learn from the counts.

use std::hint::select_unpredictable as select;

use sower_rules::MAX_PITS;

/// A sowing ends in its own row, or in the other with one seed or with too many, or captures 2 or 3 from its last pit and
/// 0, 2 or 3 from the one before.
pub(super) const OUTCOMES: usize = 9;

/// The outcome of sowing `pit`. A grand slam counts as a capture.
#[inline(always)]
pub(super) fn outcome(own: &[u16; MAX_PITS], other: &[u16; MAX_PITS], width: usize, pit: usize) -> usize {
    const BY_COUNTS: [[u8; 5]; 5] = [[0; 5], [1; 5], [3, 3, 4, 5, 3], [6, 6, 7, 8, 6], [2; 5]];
    let (stones, lap) = (usize::from(own[pit % MAX_PITS]), 2 * width - 1);
    let laps = usize::from(stones > lap) + usize::from(stones > 2 * lap);
    let landing = (pit + stones - laps * lap).wrapping_sub(width);
    let count = |pit: usize| select(pit < width, (usize::from(other[pit % MAX_PITS]) + laps + 1).min(4), 0);
    BY_COUNTS[count(landing)][select(landing < width, count(landing.wrapping_sub(1)), 0)].into()
}
