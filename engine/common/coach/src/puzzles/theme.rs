//! The ideas that a solution shows. Each follows from the rules alone.

use serde::{Deserialize, Serialize};
use sower_rules::{Move, Position, named_enum};
use sower_text::trc;

use crate::turn::{NOTABLE_CAPTURE, PlayedTurn, biggest_capture, every_turn, passed, replay};

named_enum! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Theme {
        /// Two or more free turns in a row.
        Chain = "chain",
        Capture = "capture",
        /// A sowing goes all the way round the board.
        Lap = "lap",
        /// The turn captures nothing, and threatens a bigger capture than it could have made.
        Threat = "threat",
        /// Late in the game, the move keeps all its stones in its own row, though another would have stored one.
        Stall = "stall",
        /// The turn passes up stones that another would store, or opens a capture to the opponent.
        Sacrifice = "sacrifice",
    }
}

impl Theme {
    pub fn title(self) -> String {
        match self {
            Self::Chain => trc!("theme of a puzzle", "Chain"),
            Self::Capture => trc!("theme of a puzzle", "Capture"),
            Self::Lap => trc!("theme of a puzzle", "Lap"),
            Self::Threat => trc!("theme of a puzzle", "Threat"),
            Self::Stall => trc!("theme of a puzzle", "Stall"),
            Self::Sacrifice => trc!("theme of a puzzle", "Sacrifice"),
        }
    }

    pub(crate) fn all_of(start: &Position, solution: &[Move]) -> Vec<Self> {
        let Some(turn) = replay(start, solution).pop() else { return Vec::new() };
        let shows = |theme: &Self| match theme {
            Self::Chain => turn.free_turns >= 2,
            Self::Capture => turn.captured > 0,
            Self::Lap => turn.has_lap,
            Self::Threat => turn.is_whole() && turn.captured == 0 && turn.threat().is_some(),
            Self::Stall => is_stall(start, &turn).unwrap_or(false),
            Self::Sacrifice => is_sacrifice(start, &turn).unwrap_or(false),
        };
        Self::ALL.into_iter().filter(shows).collect()
    }
}

fn is_stall(start: &Position, turn: &PlayedTurn) -> Option<bool> {
    let mover_row = |position: &Position| position.row(turn.side).iter().sum::<u16>();
    let is_late = 2 * start.stones_in_play() <= start.total_stones();
    Some(
        is_late
            && mover_row(&turn.after) == mover_row(start)
            && every_turn(start)?.iter().any(|other| other.stored > 0),
    )
}

fn is_sacrifice(start: &Position, turn: &PlayedTurn) -> Option<bool> {
    let others = every_turn(start).filter(|_| turn.is_whole())?;
    if others.iter().any(|other| other.stored >= turn.stored + NOTABLE_CAPTURE) {
        return Some(true);
    }
    Some(biggest_capture(&turn.after)?.captured >= biggest_capture(&passed(start)?)?.captured + NOTABLE_CAPTURE)
}
