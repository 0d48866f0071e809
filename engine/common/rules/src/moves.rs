use std::fmt;

use crate::{MAX_PITS, Pit, PitSet};

/// The most legal moves in a position: every pit, and the swap.
pub const MAX_MOVES: usize = MAX_PITS + 1;

/// What a side does when it is to move. It prints as `3` or `swap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Sows one of the mover's pits.
    Sow(Pit),
    /// The pie rule's answer to the first sowing: the rows and stores change owners.
    Swap,
}

impl Move {
    pub const fn pit(self) -> Option<Pit> {
        match self {
            Self::Sow(pit) => Some(pit),
            Self::Swap => None,
        }
    }

    /// The pit's number, or 0 for the swap, which is how JSON gives a move.
    pub fn number(self) -> usize {
        self.pit().map_or(0, Pit::number)
    }

    pub fn from_number(number: usize) -> Option<Self> {
        if number == 0 { Some(Self::Swap) } else { Pit::from_number(number).map(Self::Sow) }
    }
}

impl From<Pit> for Move {
    fn from(pit: Pit) -> Self {
        Self::Sow(pit)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sow(pit) => pit.fmt(f),
            Self::Swap => f.pad("swap"),
        }
    }
}

/// Some moves of one side. It iterates in sowing order with the swap last, and prints as `1 2 4 swap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSet {
    pub pits: PitSet,
    pub has_swap: bool,
}

impl MoveSet {
    pub fn contains(self, wanted: impl Into<Move>) -> bool {
        wanted.into().pit().map_or(self.has_swap, |pit| self.pits.contains(pit))
    }

    pub const fn len(self) -> usize {
        self.pits.len() + self.has_swap as usize
    }

    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.pits.iter().map(Move::Sow).chain(self.has_swap.then_some(Move::Swap))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut has_swap = false;
        let pits = moves.into_iter().inspect(|&next| has_swap |= next == Move::Swap).filter_map(Move::pit).collect();
        Self { pits, has_swap }
    }
}

sower_text::same_in_every_language!(MoveSet);

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(nth, next)| write!(f, "{}{next}", if nth == 0 { "" } else { " " }))
    }
}
