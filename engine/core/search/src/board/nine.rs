//! A row of Togyzkumalak in two machine words. Twelve bits a pit hold any legal position.
//!
//! ```text
//!   127       124      108      96      12      0
//!   | tuzdyk  | unused | pit 9  |   …   | pit 1 |
//! ```

use std::array;

use sower_rules::{MAX_PITS, MAX_STONES, Pit};

use super::row::{SEEDS, mix};
use super::trail::TrailCache;
use super::{PackedRow, Pits};

const BITS: usize = 12;
const LANE: u128 = (1 << BITS) - 1;
const LANES: u128 = (1 << (Nine::PITS * BITS)) - 1;
/// A one in each lane.
const ONES: u128 = LANES / LANE;
/// The tuzdyk is kept as its pit's number, so that 0 stands for none.
const TUZDYK_SHIFT: usize = 124;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Nine(u128);

impl PackedRow for Nine {
    const EMPTY: Self = Self(0);
    const PITS: usize = 9;
    const STONES: usize = MAX_STONES;
    const LISTED: usize = 63;
    const WORDS: usize = 2;

    fn pack(counts: &[u16]) -> Self {
        Self(counts.iter().rev().fold(0, |row, &count| row << BITS | u128::from(count)))
    }

    #[inline]
    fn get(&self, pit: usize) -> usize {
        (self.0 >> (BITS * pit) & LANE) as usize
    }

    #[inline]
    fn lanes(&self) -> [u16; MAX_PITS] {
        array::from_fn(|pit| if pit < Self::PITS { self.get(pit) as u16 } else { 0 })
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    fn adjusted(self, pit: Pit, change: i8) -> Self {
        Self(self.0.wrapping_add_signed(i128::from(change) << (BITS * pit.index())))
    }

    #[inline]
    fn emptied(self, pit: usize) -> Self {
        Self(self.0 & !(LANE << (BITS * pit)))
    }

    #[inline]
    fn filled(&self) -> Pits {
        // Multiplying by this brings the lowest bits of the nine lanes together, with no carry.
        const GATHER: u128 = ((1 << (Nine::PITS * (BITS - 1))) - 1) / (LANE >> 1);
        let is_filled = (self.0 + ONES * (LANE >> 1)) >> (BITS - 1) & ONES;
        Pits((is_filled.wrapping_mul(GATHER) >> ((Self::PITS - 1) * (BITS - 1))) as u32 & ((1 << Self::PITS) - 1))
    }

    #[inline]
    fn sum(&self) -> i32 {
        Self(self.0.wrapping_mul(ONES)).get(Self::PITS - 1) as i32
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        [self.0 as u64, (self.0 >> 64) as u64].into_iter()
    }

    #[inline]
    fn digest(mover: Self, opponent: Self) -> u64 {
        let words = mover.words().zip(opponent.words()).enumerate();
        words.fold(0, |hash, (nth, (mover, opponent))| hash ^ mix(mover ^ SEEDS[nth], opponent ^ SEEDS[nth + 4]))
    }

    fn trail_cache() -> &'static TrailCache<Self> {
        static CACHE: TrailCache<Nine> = TrailCache::new();
        &CACHE
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0 & LANES == 0
    }

    #[inline]
    fn tuzdyk(&self) -> Option<usize> {
        ((self.0 >> TUZDYK_SHIFT) as usize).checked_sub(1)
    }

    #[inline]
    fn with_tuzdyk(self, pit: Option<usize>) -> Self {
        Self(self.0 & LANES | pit.map_or(0, |pit| pit as u128 + 1) << TUZDYK_SHIFT)
    }
}

impl Nine {
    /// The row with its tuzdyk emptied, and the stones that were there.
    #[inline]
    pub(super) fn drained(self) -> (Self, i32) {
        // With no tuzdyk this is the unused lane, which is always empty. So there is no branch.
        let pit = self.tuzdyk().unwrap_or(Self::PITS);
        (self.emptied(pit), self.get(pit) as i32)
    }
}
