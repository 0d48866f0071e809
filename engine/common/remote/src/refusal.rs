use std::fmt;

use serde::{Deserialize, Serialize};
use sower_text::tr;

use crate::MAX_REQUEST_BYTES;

/// Why the server did not do what it was asked. None quotes the request, which may hold a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Malformed,
    TooBig,
    TooFrequent,
    NoSuchGame,
    Full,
    TooManyGames,
    TooManyConnections,
    NotSeated,
    SeatTaken,
    NotYourTurn,
    Stale,
    Illegal,
    NotNow,
    Unsaved,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Malformed => tr!("The server did not understand the message."),
            Self::TooBig => tr!("A message may have at most {most} bytes.", most = MAX_REQUEST_BYTES),
            Self::TooFrequent => tr!("The messages came too quickly."),
            Self::NoSuchGame => tr!("The server has no such game. The link may be damaged, or too old."),
            Self::Full => tr!("The server is full. Try again later."),
            Self::TooManyGames => tr!("Too many games have been started from your address. Try again later."),
            Self::TooManyConnections => tr!("There are too many connections from your address."),
            Self::NotSeated => tr!("You are only watching this game."),
            Self::SeatTaken => tr!("Someone else has accepted first, so you are watching."),
            Self::NotYourTurn => tr!("It is not your turn."),
            Self::Stale => tr!("The game has moved on."),
            Self::Illegal => tr!("That move is not legal."),
            Self::NotNow => tr!("That can’t be done now."),
            Self::Unsaved => tr!("The server can’t save games at the moment."),
        })
    }
}
