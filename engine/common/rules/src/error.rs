use sower_text::tr;

use crate::{End, MAX_PITS, MAX_STONES, MAX_STONES_PER_PIT, MoveSet, Pit, Side, Variant};

/// Why some numbers make no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("{}", tr!("a row has 1 to {most} pits, not {pits}", most = MAX_PITS, pits = .0))]
    Pits(usize),
    #[error("{}", tr!("a pit starts with 1 to {most} stones, not {stones}", most = MAX_STONES_PER_PIT, stones = .0))]
    StonesPerPit(usize),
    #[error("{}", tr!("South has {south} pits and North {north}; the rows must be as long as each other", south, north))]
    UnevenRows { south: usize, north: usize },
    #[error("{}", tr!("a position holds at most {most} stones, not {stones}", most = MAX_STONES, stones = .0))]
    TooManyStones(usize),
    #[error("{}", tr!(
        "{game} is played with {wanted} pits in a row, not {pits}",
        game = variant.spec().title, wanted = variant.spec().size.pits(), pits
    ))]
    OtherWidth { variant: Variant, pits: usize },
    #[error("{}", tr!("x marks a tuzdyk, and {game} has none", game = .0.spec().title))]
    NoTuzdyks(Variant),
    #[error("{}", tr!("a side can have only one tuzdyk"))]
    SecondTuzdyk,
    #[error("{}", tr!("the last pit of a row cannot be a tuzdyk"))]
    TuzdykInLastPit,
    #[error("{}", tr!("the two tuzdyks cannot have the same number"))]
    MatchingTuzdyks,
}

/// Why a move can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("{}", tr!("the game is over: {cause}", cause = .0.to_string()))]
    GameOver(End),
    #[error("{}", tr!("swap only answers the first sowing of a game under the pie rule; legal moves are {legal}", legal))]
    NoSwap { legal: MoveSet },
    #[error("{}", tr!("this board has no pit {pit}; legal moves are {legal}", pit, legal))]
    NoSuchPit { pit: Pit, legal: MoveSet },
    #[error("{}", tr!("{side}'s pit {pit} is empty; legal moves are {legal}", side, pit, legal))]
    EmptyPit { side: Side, pit: Pit, legal: MoveSet },
    /// The opponent must be fed, and this move would give no stones.
    #[error("{}", tr!(
        "{side}'s pit {pit} would leave {other} with no stones; legal moves are {legal}",
        side, pit, other = side.opponent(), legal
    ))]
    Starves { side: Side, pit: Pit, legal: MoveSet },
}
