//! Results against the computer, and the level that they suggest.

use serde::{Deserialize, Serialize};
use sower_live::{TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
use sower_protocol::Level;
use sower_text::{Translate, tr};

use super::Progress;

/// After so many losses in a row, an easier level is suggested.
const DISHEARTENING: usize = 2;

/// A level, whatever its thinking time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rung {
    Beginner,
    Iq(u32),
    Maximum,
}

impl Rung {
    /// The levels that Harder goes through.
    pub fn ladder() -> impl Iterator<Item = Self> {
        [Self::Beginner].into_iter().chain((1..=TOP_NUMBERED_IQ).map(Self::Iq)).chain([Self::Maximum])
    }
}

impl From<Level> for Rung {
    fn from(level: Level) -> Self {
        match level {
            Level::Beginner => Self::Beginner,
            Level::Iq(iq) => Self::Iq(iq),
            Level::Maximum(_) => Self::Maximum,
        }
    }
}

impl Translate for Rung {
    fn translated(&self) -> String {
        match *self {
            Self::Beginner => Level::Beginner,
            Self::Iq(iq) => Level::Iq(iq),
            Self::Maximum => Level::Maximum(USUAL_THINKING_TIME),
        }
        .translated()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub id: u64,
    pub date: Option<String>,
    pub variant: String,
    pub level: Rung,
    pub ending: GameResult,
    /// A percentage, once the game has been reviewed.
    pub accuracy: Option<u8>,
}

/// What to play next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Harder { beaten: Rung, is_first_time: bool },
    Easier,
}

impl Advice {
    /// `next` is the level that it leads to, if there is one.
    pub fn text(self, next: Option<Level>) -> String {
        let news = match self {
            Self::Harder { beaten, is_first_time: true } => Some(tr!("Your first win against {beaten}!", beaten)),
            Self::Harder { .. } | Self::Easier => None,
        };
        let next = next.map(|level| match self {
            Self::Harder { .. } => tr!("Try {level} next.", level),
            Self::Easier => tr!("{level} may be more fun for now.", level),
        });
        news.into_iter().chain(next).collect::<Vec<_>>().join(" ")
    }
}

impl Progress {
    /// What to play after the game with this `id`.
    pub fn advice(&self, id: u64) -> Option<Advice> {
        let (game, earlier) = self.games[..=self.games.iter().rposition(|game| game.id == id)?].split_last()?;
        let mut alike =
            earlier.iter().rev().filter(|other| (&other.variant, other.level) == (&game.variant, game.level));
        match game.ending {
            GameResult::Won => Some(Advice::Harder {
                beaten: game.level,
                is_first_time: alike.all(|other| other.ending != GameResult::Won),
            }),
            GameResult::Drawn => None,
            GameResult::Lost => {
                let losses = 1 + alike.take_while(|other| other.ending == GameResult::Lost).count();
                (losses >= DISHEARTENING).then_some(Advice::Easier)
            }
        }
    }
}
