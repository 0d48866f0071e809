use std::error::Error;
use std::fmt;

use sower_text::tr;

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
        f.write_str(&match self {
            Self::Pits(pits) => tr!("a row has 1 to {most} pits, not {pits}", most = MAX_PITS, pits),
            Self::StonesPerPit(stones) => {
                tr!("a pit starts with 1 to {most} stones, not {stones}", most = MAX_STONES_PER_PIT, stones)
            }
            Self::UnevenRows { south, north } => {
                tr!("South has {south} pits and North {north}; the rows must be as long as each other", south, north)
            }
            Self::TooManyStones(stones) => {
                tr!("a position holds at most {most} stones, not {stones}", most = MAX_STONES, stones)
            }
        })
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
        f.write_str(&match self {
            Self::GameOver(end) => tr!("the game is over: {cause}", cause = end.to_string()),
            Self::NoSwap { legal } => {
                tr!("swap only answers the first sowing of a game under the pie rule; legal moves are {legal}", legal)
            }
            Self::NoSuchPit { pit, legal } => tr!("this board has no pit {pit}; legal moves are {legal}", pit, legal),
            Self::EmptyPit { side, pit, legal } => {
                tr!("{side}'s pit {pit} is empty; legal moves are {legal}", side, pit, legal)
            }
            Self::Starves { side, pit, legal } => tr!(
                "{side}'s pit {pit} would leave {other} with no stones; legal moves are {legal}",
                side,
                pit,
                other = side.opponent(),
                legal
            ),
        })
    }
}

impl Error for IllegalMove {}
