use std::error::Error;
use std::fmt;

use crate::{MAX_PITS, MAX_STONES, MAX_STONES_PER_PIT, Pit, PitSet, Side};

/// Why some numbers make no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardError {
    Pits(usize),
    StonesPerPit(usize),
    UnevenRows { south: usize, north: usize },
    TooManyStones(usize),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pits(pits) => write!(f, "a row has 1 to {MAX_PITS} pits, not {pits}"),
            Self::StonesPerPit(stones) => write!(f, "a pit starts with 1 to {MAX_STONES_PER_PIT} stones, not {stones}"),
            Self::UnevenRows { south, north } => {
                write!(f, "South has {south} pits and North {north}; the rows must be as long as each other")
            }
            Self::TooManyStones(stones) => write!(f, "a position holds at most {MAX_STONES} stones, not {stones}"),
        }
    }
}

impl Error for BoardError {}

/// Why a pit can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    GameOver,
    NoSuchPit {
        pit: Pit,
        legal: PitSet,
    },
    EmptyPit {
        side: Side,
        pit: Pit,
        legal: PitSet,
    },
    /// In Oware, the opponent has no stones and this move would give none.
    Starves {
        side: Side,
        pit: Pit,
        legal: PitSet,
    },
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::NoSuchPit { pit, legal } => write!(f, "this board has no pit {pit}; legal moves are {legal}"),
            Self::EmptyPit { side, pit, legal } => write!(f, "{side}'s pit {pit} is empty; legal moves are {legal}"),
            Self::Starves { side, pit, legal } => {
                write!(f, "{side}'s pit {pit} would leave {} with no stones; legal moves are {legal}", side.opponent())
            }
        }
    }
}

impl Error for IllegalMove {}
