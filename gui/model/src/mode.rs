//! What the window is doing, and where a move has got to.

use sower_rules::{Move, Sowing};

use super::practice::Practice;
use super::tools::editor::Editor;
use super::{Role, Ticket};

#[derive(Debug)]
pub(super) enum Mode {
    Playing {
        wants_hint: bool,
    },
    /// A position is being typed in. Cancelling returns to the mode from `before`.
    SettingUp {
        editor: Editor,
        before: Box<Mode>,
    },
    /// A lesson or a puzzle is on the board.
    Practising(Box<Practice>),
    /// Closing the review puts the cursor back at `origin`.
    Reviewing {
        origin: usize,
    },
    /// Another go at the move at the cursor. It leaves the game alone unless the player plays on from it.
    Retrying {
        origin: usize,
        attempt: Option<Move>,
    },
}

impl Default for Mode {
    fn default() -> Self {
        Self::Playing { wants_hint: false }
    }
}

impl Mode {
    /// Where the cursor was when the review opened, if one is open.
    pub(super) fn review_origin(&self) -> Option<usize> {
        match *self {
            Self::Reviewing { origin } | Self::Retrying { origin, .. } => Some(origin),
            Self::Playing { .. } | Self::SettingUp { .. } | Self::Practising(_) => None,
        }
    }

    pub(super) fn attempt(&self) -> Option<Move> {
        if let Self::Retrying { attempt, .. } = self { *attempt } else { None }
    }

    /// Drops the hint or the retry, which belong to one position.
    pub(super) fn leave_position(&mut self) {
        match self {
            Self::Playing { wants_hint } => *wants_hint = false,
            Self::SettingUp { before, .. } => before.leave_position(),
            Self::Practising(_) => {}
            Self::Reviewing { origin } | Self::Retrying { origin, .. } => *self = Self::Reviewing { origin: *origin },
        }
    }
}

/// A page of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Moves,
    Review,
    Engines,
}

/// The course of a move. Each stage ends when its own ticket comes back, and by no other.
#[derive(Clone, Debug, Default)]
pub(super) enum Phase {
    #[default]
    Idle,
    Thinking {
        ticket: Ticket,
        role: Role,
        is_slow: bool,
    },
    /// The computer's move is chosen, and not yet played.
    Marking {
        ticket: Ticket,
        chosen: Move,
    },
    /// The move is played, and the board is catching up.
    Sowing {
        ticket: Ticket,
        sowing: Box<Sowing>,
    },
    Resting {
        ticket: Ticket,
    },
}
