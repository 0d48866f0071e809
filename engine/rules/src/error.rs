use std::error::Error;
use std::fmt;

use crate::{End, MAX_PITS, MAX_STONES, MAX_STONES_PER_PIT, MoveSet, Pit, Side};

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

/// Why a move can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    GameOver(End),
    NoSwap {
        legal: MoveSet,
    },
    NoSuchPit {
        pit: Pit,
        legal: MoveSet,
    },
    EmptyPit {
        side: Side,
        pit: Pit,
        legal: MoveSet,
    },
    /// The opponent must be fed, and this move would give no stones.
    Starves {
        side: Side,
        pit: Pit,
        legal: MoveSet,
    },
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver(end) => write!(f, "the game is over: {end}"),
            Self::NoSwap { legal } => {
                write!(f, "swap only answers the first sowing of a game under the pie rule; legal moves are {legal}")
            }
            Self::NoSuchPit { pit, legal } => write!(f, "this board has no pit {pit}; legal moves are {legal}"),
            Self::EmptyPit { side, pit, legal } => write!(f, "{side}'s pit {pit} is empty; legal moves are {legal}"),
            Self::Starves { side, pit, legal } => {
                write!(f, "{side}'s pit {pit} would leave {} with no stones; legal moves are {legal}", side.opponent())
            }
        }
    }
}

impl Error for IllegalMove {}
