use std::fmt;
use std::time::Duration;

use sower_rules::Variant;
use sower_text::{Translate, tr};

use crate::{Limits, Setting};

/// How well an engine is asked to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// Plays as IQ 1, with most of its moves made at random.
    Beginner,
    /// Looks this many sowings ahead, from 1 to [`Level::MAX_IQ`].
    Iq(u32),
    /// Plays at full strength, with this long for each sowing.
    Maximum(Duration),
}

impl Level {
    pub const MAX_IQ: u32 = 1000;

    /// The percentage of Beginner's moves that are random. A long game has more moves, so a smaller share of good ones
    /// wins it. `docs/levels.md` has the matches that chose these.
    const fn beginner_randomness(variant: Variant) -> u8 {
        match variant {
            Variant::Kalah | Variant::Avalanche | Variant::Mangala => 85,
            Variant::Oware => 90,
            Variant::Togyzkumalak => 95,
        }
    }

    pub fn settings(self, variant: Variant) -> [Setting; 2] {
        let (iq, randomness) = match self {
            Self::Beginner => (1, Self::beginner_randomness(variant)),
            Self::Iq(iq) => (iq.clamp(1, Self::MAX_IQ), 0),
            Self::Maximum(_) => (0, 0),
        };
        [Setting::Iq(iq), Setting::Randomness(randomness)]
    }

    pub fn limits(self) -> Limits {
        match self {
            Self::Maximum(time) => Limits::movetime(time),
            Self::Beginner | Self::Iq(_) => Limits::default(),
        }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::Iq(3)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Beginner => f.pad("Beginner"),
            Self::Iq(iq) => f.pad(&format!("IQ {iq}")),
            Self::Maximum(_) => f.pad("Maximum"),
        }
    }
}

impl Translate for Level {
    fn translated(&self) -> String {
        match self {
            Self::Beginner => tr!("Beginner"),
            Self::Iq(iq) => tr!("IQ {iq}", iq),
            Self::Maximum(_) => tr!("Maximum"),
        }
    }
}
