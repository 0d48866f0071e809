//! The ideas that a solution shows. Each follows from the rules alone.

use serde::{Deserialize, Serialize};
use sower_rules::{Hole, Move, Position, Step};
use sower_text::trc;

use crate::turn::{PlayedTurn, biggest_capture, every_turn, passed, replay};

/// The stones that make a threat or a sacrifice worth the name.
const NOTABLE: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// Two or more free turns in a row.
    Chain,
    Capture,
    /// A sowing goes all the way round the board.
    Lap,
    /// The turn captures nothing, and threatens a bigger capture than it could have made.
    Threat,
    /// Late in the game, the move keeps all its stones in its own row, though another would have stored one.
    Stall,
    /// The turn passes up stones that another would store, or opens a capture to the opponent.
    Sacrifice,
}

impl Theme {
    pub const ALL: [Self; 6] = [Self::Chain, Self::Capture, Self::Lap, Self::Threat, Self::Stall, Self::Sacrifice];

    /// As JSON has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chain => "chain",
            Self::Capture => "capture",
            Self::Lap => "lap",
            Self::Threat => "threat",
            Self::Stall => "stall",
            Self::Sacrifice => "sacrifice",
        }
    }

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
            Self::Lap => has_lap(start, solution),
            Self::Threat => is_threat(start, &turn).unwrap_or(false),
            Self::Stall => is_stall(start, &turn).unwrap_or(false),
            Self::Sacrifice => is_sacrifice(start, &turn).unwrap_or(false),
        };
        Self::ALL.into_iter().filter(shows).collect()
    }
}

fn has_lap(start: &Position, solution: &[Move]) -> bool {
    let mut position = *start;
    solution.iter().map_while(|next| next.pit()).any(|pit| {
        let Ok(sowing) = position.sowing(pit) else { return false };
        position = sowing.after;
        sowing.steps.contains(&Step::Drop(Hole::Pit(sowing.mover(), pit)))
    })
}

fn is_threat(start: &Position, turn: &PlayedTurn) -> Option<bool> {
    let threat = biggest_capture(&passed(&turn.after).filter(|_| turn.is_whole() && turn.captured == 0)?)?.captured;
    Some(threat >= NOTABLE && threat > biggest_capture(start)?.captured)
}

fn is_stall(start: &Position, turn: &PlayedTurn) -> Option<bool> {
    let own_row = |position: &Position| position.row(turn.side).iter().sum::<u16>();
    let is_late = 2 * start.stones_in_play() <= start.total_stones();
    Some(is_late && own_row(&turn.after) == own_row(start) && every_turn(start)?.iter().any(|other| other.stored > 0))
}

fn is_sacrifice(start: &Position, turn: &PlayedTurn) -> Option<bool> {
    let others = every_turn(start).filter(|_| turn.is_whole())?;
    if others.iter().any(|other| other.stored >= turn.stored + NOTABLE) {
        return Some(true);
    }
    Some(biggest_capture(&turn.after)?.captured >= biggest_capture(&passed(start)?)?.captured + NOTABLE)
}
