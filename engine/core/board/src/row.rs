//! A row in a machine word, a byte for each pit. A *lane* counts from the store, so that the free-turn pits and
//! the ranks of a row are the same on every width.
//!
//! ```text
//!   pit    1   2   3   4   5   6   store
//!   lane   5   4   3   2   1   0
//!        high byte        low byte
//! ```

use std::fmt::Debug;
use std::ops::{Add, BitAnd, Not, Shl, Sub};

pub trait ByteRow:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
{
    fn get(self, lane: usize) -> u8;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;

    /// In each lane, the stones from there to the store.
    fn running_sums(self) -> Self;

    /// A bit for each lane that has stones.
    fn filled(self) -> u32;

    /// The stones in all its lanes, which must fit a byte.
    #[inline]
    fn total(self) -> u8 {
        self.running_sums().get(size_of::<Self>() - 1)
    }

    #[inline]
    fn single(lane: usize, stones: u8) -> Self {
        Self::from(stones) << (8 * lane)
    }

    #[inline]
    fn emptied(self, lane: usize) -> Self {
        self & !Self::single(lane, u8::MAX)
    }

    /// Changes the count in one lane, and wraps.
    fn adjusted(self, lane: usize, change: i8) -> Self {
        let size = Self::single(lane, change.unsigned_abs());
        if change < 0 { self.wrapping_sub(size) } else { self.wrapping_add(size) }
    }

    /// From counts in sowing order, each of which must fit a byte.
    fn pack(pits: &[u16]) -> Self {
        pits.iter().fold(Self::default(), |row, &stones| (row << 8) + Self::from(stones as u8))
    }
}

/// The methods that are the same for a word of either size.
macro_rules! word_methods {
    () => {
        #[inline]
        fn get(self, lane: usize) -> u8 {
            (self >> (8 * lane)) as u8
        }

        #[inline]
        fn wrapping_add(self, other: Self) -> Self {
            self.wrapping_add(other)
        }

        #[inline]
        fn wrapping_sub(self, other: Self) -> Self {
            self.wrapping_sub(other)
        }

        #[inline]
        fn running_sums(self) -> Self {
            self.wrapping_mul(Self::MAX / 0xFF)
        }
    };
}

impl ByteRow for u64 {
    word_methods!();

    #[inline]
    fn filled(self) -> u32 {
        const LOW_SEVEN: u64 = 0x7F7F_7F7F_7F7F_7F7F;
        const GATHER_TOP_BITS: u64 = 0x0002_0408_1020_4081;
        let top_bits = (((self & LOW_SEVEN) + LOW_SEVEN) | self) & !LOW_SEVEN;
        (top_bits.wrapping_mul(GATHER_TOP_BITS) >> 56) as u32
    }
}

impl ByteRow for u128 {
    word_methods!();

    #[inline]
    fn filled(self) -> u32 {
        (self as u64).filled() | ((self >> 64) as u64).filled() << 8
    }
}

/// The lanes whose bits are set, nearest the store first.
#[inline]
pub fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
