use std::array;
use std::fmt::Debug;
use std::hash::Hash;

use sower_board::ByteRow;
use sower_rules::{MAX_PITS, MAX_STONES, Pit, Position};

use super::Pits;
use super::trail::TrailCache;

/// The pits of one side, in sowing order, packed so that a whole sowing is one addition.
pub(crate) trait PackedRow: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    const EMPTY: Self;
    const PITS: usize;
    /// The most stones that a pit can hold.
    const STONES: usize;
    /// The biggest handful whose trail is listed. A bigger one is first sown a lap at a time.
    const LISTED: usize;
    /// The number of the mover's store, among the holes.
    const STORE: usize = 2 * Self::PITS;
    /// The length of [`PackedRow::words`].
    const WORDS: usize;

    /// Whether no pit can overflow in any game from `position`.
    fn holds(position: &Position) -> bool {
        position.width() <= Self::PITS && usize::from(position.stones_in_play()) <= Self::STONES
    }

    fn pack(counts: &[u16]) -> Self;
    fn get(&self, pit: usize) -> usize;
    fn lanes(&self) -> [u16; MAX_PITS];
    /// Both wrap, so a row may hold negative counts for as long as it is only added to others.
    fn plus(self, other: Self) -> Self;
    fn adjusted(self, pit: Pit, change: i8) -> Self;
    fn emptied(self, pit: usize) -> Self;
    fn filled(&self) -> Pits;
    fn sum(&self) -> i32;
    fn words(&self) -> impl Iterator<Item = u64>;
    fn digest(mover: Self, opponent: Self) -> u64;
    fn trail_cache() -> &'static TrailCache<Self>;

    /// The row as the tablebases take it, with its last pit in the lowest byte. Each count must fit one.
    #[inline]
    fn towards_store(&self, width: usize) -> u128 {
        ByteRow::pack(&self.lanes()[..width])
    }

    /// The pit of this row that the other side owns. Only the rows of Togyzkumalak have room for one.
    #[inline]
    fn tuzdyk(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn with_tuzdyk(self, pit: Option<usize>) -> Self {
        assert!(pit.is_none(), "these rows have no room for a tuzdyk");
        self
    }

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

/// Both halves of the full product, so that every bit of the result depends on every bit of the factors.
#[inline]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Digits of pi. No row equals one, so no factor of a hash is ever zero.
pub(super) const SEEDS: [u64; 8] = [
    0x243F_6A88_85A3_08D3,
    0x1319_8A2E_0370_7344,
    0xA409_3822_299F_31D0,
    0x082E_FA98_EC4E_6C89,
    0x4528_21E6_38D0_1377,
    0xBE54_66CF_34E9_0C6C,
    0xC0AC_29B7_C97C_50DD,
    0x3F84_D5B5_B547_0917,
];

/// A byte a pit in one machine word. Its first pit is in lane 0, where the solver has the last, so that a lane is a pit's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Narrow(u64);

impl PackedRow for Narrow {
    const EMPTY: Self = Self(0);
    const PITS: usize = 8;
    const STONES: usize = u8::MAX as usize;
    const LISTED: usize = Self::STONES;
    const WORDS: usize = 1;

    fn pack(counts: &[u16]) -> Self {
        Self(counts.iter().rev().fold(0, |row, &count| row << 8 | u64::from(count)))
    }

    #[inline]
    fn get(&self, pit: usize) -> usize {
        self.0.get(pit).into()
    }

    #[inline]
    fn lanes(&self) -> [u16; MAX_PITS] {
        let bytes = u128::from(self.0).to_le_bytes();
        array::from_fn(|pit| bytes[pit].into())
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    fn adjusted(self, pit: Pit, change: i8) -> Self {
        Self(self.0.adjusted(pit.index(), change))
    }

    #[inline]
    fn emptied(self, pit: usize) -> Self {
        Self(self.0.emptied(pit))
    }

    #[inline]
    fn filled(&self) -> Pits {
        Pits(self.0.filled())
    }

    #[inline]
    fn sum(&self) -> i32 {
        self.0.total().into()
    }

    #[inline]
    fn towards_store(&self, width: usize) -> u128 {
        (self.0.swap_bytes() >> (8 * (Self::PITS - width))).into()
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        [self.0].into_iter()
    }

    #[inline]
    fn digest(mover: Self, opponent: Self) -> u64 {
        mix(mover.0 ^ SEEDS[0], opponent.0 ^ SEEDS[2])
    }

    fn trail_cache() -> &'static TrailCache<Self> {
        static CACHE: TrailCache<Narrow> = TrailCache::new();
        &CACHE
    }
}

/// Sixteen bits a pit, which holds any legal position. Its loops compile to vector instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wide([u16; MAX_PITS]);

impl Wide {
    /// All ones but for one pit. Masking a whole row is faster than writing one lane and reading them all back.
    const ALL_BUT: [[u16; MAX_PITS]; MAX_PITS] = {
        let mut masks = [[u16::MAX; MAX_PITS]; MAX_PITS];
        let mut pit = 0;
        while pit < MAX_PITS {
            masks[pit][pit] = 0;
            pit += 1;
        }
        masks
    };

    #[inline]
    fn word(&self, nth: usize) -> u64 {
        (0..4).fold(0, |word, lane| word | u64::from(self.0[4 * nth + lane]) << (16 * lane))
    }
}

impl PackedRow for Wide {
    const EMPTY: Self = Self([0; MAX_PITS]);
    const PITS: usize = MAX_PITS;
    const STONES: usize = MAX_STONES;
    const LISTED: usize = 63;
    const WORDS: usize = 4;

    fn pack(counts: &[u16]) -> Self {
        Self(array::from_fn(|pit| counts.get(pit).copied().unwrap_or(0)))
    }

    #[inline]
    fn get(&self, pit: usize) -> usize {
        self.0[pit % MAX_PITS].into()
    }

    #[inline]
    fn lanes(&self) -> [u16; MAX_PITS] {
        self.0
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|pit| self.0[pit].wrapping_add(other.0[pit])))
    }

    fn adjusted(mut self, pit: Pit, change: i8) -> Self {
        self.0[pit.index()] = self.0[pit.index()].wrapping_add_signed(change.into());
        self
    }

    #[inline]
    fn emptied(self, pit: usize) -> Self {
        let mask = &Self::ALL_BUT[pit % MAX_PITS];
        Self(array::from_fn(|pit| self.0[pit] & mask[pit]))
    }

    #[inline]
    fn filled(&self) -> Pits {
        Pits((0..MAX_PITS).fold(0, |bits, pit| bits | u16::from(self.0[pit] != 0) << pit).into())
    }

    #[inline]
    fn sum(&self) -> i32 {
        self.0.iter().sum::<u16>().into()
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        (0..Self::WORDS).map(|nth| self.word(nth))
    }

    #[inline]
    fn digest(mover: Self, opponent: Self) -> u64 {
        (0..Self::WORDS)
            .fold(0, |hash, nth| hash ^ mix(mover.word(nth) ^ SEEDS[nth], opponent.word(nth) ^ SEEDS[nth + 4]))
    }

    fn trail_cache() -> &'static TrailCache<Self> {
        static CACHE: TrailCache<Wide> = TrailCache::new();
        &CACHE
    }
}
