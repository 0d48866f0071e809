use std::fmt;

use crate::{MAX_PITS, Side};

/// A place in a row, counted in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    /// Counts from 0, as code does.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < MAX_PITS { Some(Self(index as u8)) } else { None }
    }

    /// Counts from 1, as players do.
    pub const fn from_number(number: usize) -> Option<Self> {
        Self::from_index(number.wrapping_sub(1))
    }

    /// `A` to `P` are South's pits, and `a` to `p` North's.
    pub fn from_letter(letter: char) -> Option<(Side, Self)> {
        let side = if letter.is_ascii_uppercase() { Side::South } else { Side::North };
        let index = (letter.to_ascii_lowercase() as usize).checked_sub('a' as usize)?;
        Some((side, Self::from_index(index)?))
    }

    /// The pits of a row of `width`, in sowing order.
    pub fn row(width: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..width.min(MAX_PITS) as u8).map(Self)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn number(self) -> usize {
        self.index() + 1
    }

    pub const fn letter(self, side: Side) -> char {
        match side {
            Side::South => (b'A' + self.0) as char,
            Side::North => (b'a' + self.0) as char,
        }
    }

    /// The pit across the board, in the other row.
    pub(crate) const fn facing(self, width: usize) -> Self {
        Self(width as u8 - 1 - self.0)
    }
}

sower_text::same_in_every_language!(Pit);

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Some pits of one row. It iterates in sowing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PitSet(u16);

impl PitSet {
    /// Bit 0 stands for the first pit.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn contains(self, pit: Pit) -> bool {
        self.0 & (1 << pit.0) != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Pit> + Clone {
        Pit::row(MAX_PITS).filter(move |&pit| self.contains(pit))
    }
}

impl FromIterator<Pit> for PitSet {
    fn from_iter<I: IntoIterator<Item = Pit>>(pits: I) -> Self {
        Self(pits.into_iter().fold(0, |bits, pit| bits | 1 << pit.0))
    }
}
