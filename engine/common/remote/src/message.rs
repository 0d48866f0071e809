use std::fmt;

use serde::{Deserialize, Serialize};
use sower_record::GameId;
use sower_rules::Side;

use crate::{MAX_REQUEST_BYTES, Refusal, Secret};

/// What a client sends. The first on a connection is `Open` or `Create`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// It takes no seat, but finds the one that the secret already has.
    Open {
        game: GameId,
        secret: Secret,
    },
    /// Makes a game with the start, the clock and South's name of `record`, and seats the sender as South. The same
    /// `nonce` gives the same game, so this may be sent twice.
    Create {
        nonce: u32,
        secret: Secret,
        record: String,
    },
    /// `follows` is the [`Standing::step`] that the player saw, so a move that is sent twice is played once.
    Act {
        follows: u32,
        action: Action,
    },
    Pong(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Takes the free seat, under this name.
    Accept(String),
    /// A pit's number, or 0 for a swap.
    Move(u8),
    Resign,
    Offer(Offer),
    Agree(Offer),
    Decline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Draw,
    /// The last sowing of whoever asks, and all after it.
    TakeBack,
    Rematch,
}

/// What the server sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// It comes first, and again after every change. What it says of the game is on the server's disk.
    Game(Standing),
    /// Nothing has changed. `message` is for the authors of other clients, and is in English.
    Refused {
        cause: Refusal,
        message: String,
    },
    Ping(u32),
}

/// The whole of a game as it stands, so that no client can miss a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub id: GameId,
    /// As in a `.kgn` or `.ogn` file.
    pub record: String,
    /// It counts the moves and the take-backs.
    pub step: u32,
    /// The side of the client that is told this. A watcher has none.
    pub seat: Option<Side>,
    /// North's seat is free.
    pub is_open: bool,
    /// Whether South is connected, and whether North is.
    pub present: [bool; 2],
    pub watchers: u32,
    pub offer: Option<(Side, Offer)>,
    /// What the side to move has used of its clock since the last move, and whether that clock is running.
    pub spent_ms: u64,
    pub is_clock_running: bool,
    pub rematch: Option<GameId>,
}

impl Request {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_REQUEST_BYTES {
            return Err(Refusal::TooBig);
        }
        serde_json::from_str(text).map_err(|_| Refusal::Malformed)
    }
}

impl Notice {
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub fn refused(cause: Refusal) -> Self {
        Self::Refused { cause, message: cause.to_string() }
    }
}

fn write_json(message: &impl Serialize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&serde_json::to_string(message).map_err(|_| fmt::Error)?)
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(self, f)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(self, f)
    }
}
