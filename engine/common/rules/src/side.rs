use std::fmt;

/// A player, named for a row of the board. South's is the bottom row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Side {
    #[default]
    South,
    North,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::South, Self::North];

    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::South => Self::North,
            Self::North => Self::South,
        }
    }

    /// The letter that stands for this side in positions and in the protocol.
    pub const fn initial(self) -> &'static str {
        match self {
            Self::South => "S",
            Self::North => "N",
        }
    }

    /// This side's place in [`Side::BOTH`], and in any pair kept by side.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::South => "South",
            Self::North => "North",
        })
    }
}
