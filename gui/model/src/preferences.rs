//! What is remembered apart from the game.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_rules::Side;
use sower_text::{Translate, trc};

use sower_live::USUAL_THINKING_TIME;

pub const MAX_ENGINES: usize = 32;
pub const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub orientation: Orientation,
    pub simple_display: bool,
    pub feel: Feel,
    /// The files last opened or saved, the latest first.
    pub recent: Vec<String>,
    /// The desktop has its history of files turned off.
    pub forgets_recent: bool,
    /// H asks for a hint, as in the page, and not for the rules.
    pub h_is_hint: bool,
    /// Where the links of new games with friends lead: the page's own address, or the one last given to the window.
    pub address: String,
}

impl Preferences {
    pub(crate) fn allow_recent(&mut self, is_allowed: bool) {
        self.forgets_recent = !is_allowed;
        self.recent.retain(|_| is_allowed);
    }

    /// A path that is not Unicode can't go in the settings, and is left out.
    pub fn note_recent(&mut self, path: &Path) {
        if let Some(path) = path.to_str().filter(|_| !self.forgets_recent) {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}

/// What the preferences window sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feel {
    pub has_sound: bool,
    pub speed: Speed,
    /// How long Maximum thinks about each sowing.
    pub thinking_time: Duration,
}

impl Default for Feel {
    fn default() -> Self {
        Self { has_sound: true, speed: Speed::default(), thinking_time: USUAL_THINKING_TIME }
    }
}

/// How fast the stones move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Off,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Off];

    /// The speed as a multiple of the usual one, or `None` if nothing is animated.
    pub fn factor(self) -> Option<f64> {
        match self {
            Self::Slow => Some(0.6),
            Self::Normal => Some(1.0),
            Self::Fast => Some(2.0),
            Self::Off => None,
        }
    }
}

impl Translate for Speed {
    fn translated(&self) -> String {
        match self {
            Self::Slow => trc!("animation", "Slow"),
            Self::Normal => trc!("animation", "Normal"),
            Self::Fast => trc!("animation", "Fast"),
            Self::Off => trc!("animation", "Off"),
        }
    }
}

/// How the board lies. Each is a quarter turn clockwise from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    #[default]
    South,
    SouthUpright,
    North,
    NorthUpright,
}

impl Orientation {
    pub fn turned(self) -> Self {
        match self {
            Self::South => Self::SouthUpright,
            Self::SouthUpright => Self::North,
            Self::North => Self::NorthUpright,
            Self::NorthUpright => Self::South,
        }
    }

    pub fn is_upright(self) -> bool {
        matches!(self, Self::SouthUpright | Self::NorthUpright)
    }

    /// The side whose row, or on an upright board whose store, is at the bottom.
    pub fn near_side(self) -> Side {
        match self {
            Self::South | Self::SouthUpright => Side::South,
            Self::North | Self::NorthUpright => Side::North,
        }
    }
}
