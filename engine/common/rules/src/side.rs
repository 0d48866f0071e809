use std::cell::RefCell;
use std::fmt;

use sower_text::{Translate, tr};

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

thread_local! {
    static NAMES: RefCell<[Option<String>; 2]> = const { RefCell::new([None, None]) };
}

/// Runs `write`, in whose sentences South and North go by these names if they have any.
pub fn with_names<T>(names: [Option<String>; 2], write: impl FnOnce() -> T) -> T {
    let before = NAMES.replace(names);
    let written = write();
    NAMES.set(before);
    written
}

impl Translate for Side {
    fn translated(&self) -> String {
        NAMES.with_borrow(|names| names[self.index()].clone()).unwrap_or_else(|| match self {
            // Translators: South and North name the players, as in bridge, and stand in sentences with no article.
            Self::South => tr!("South"),
            Self::North => tr!("North"),
        })
    }
}
