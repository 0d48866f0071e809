use std::fmt;

use crate::{BoardError, Variant};

/// The most pits in one row.
pub const MAX_PITS: usize = 16;
/// The most stones that a pit starts with.
pub const MAX_STONES_PER_PIT: usize = 30;
/// The most stones in a position, stores included.
pub const MAX_STONES: usize = 2 * MAX_PITS * MAX_STONES_PER_PIT;

/// The pits in each row, and the stones that each starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardSize {
    pits: u8,
    stones: u8,
}

impl BoardSize {
    pub(crate) const SIX_BY_FOUR: Self = Self { pits: 6, stones: 4 };
    pub(crate) const NINE_BY_NINE: Self = Self { pits: 9, stones: 9 };

    pub const fn new(pits: usize, stones: usize) -> Result<Self, BoardError> {
        if pits == 0 || pits > MAX_PITS {
            Err(BoardError::Pits(pits))
        } else if stones == 0 || stones > MAX_STONES_PER_PIT {
            Err(BoardError::StonesPerPit(stones))
        } else {
            Ok(Self { pits: pits as u8, stones: stones as u8 })
        }
    }

    pub const fn pits(self) -> usize {
        self.pits as usize
    }

    pub const fn stones(self) -> usize {
        self.stones as usize
    }
}

impl Default for BoardSize {
    fn default() -> Self {
        Variant::default().spec().size
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.pits, self.stones)
    }
}
