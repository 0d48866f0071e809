//! What the window is being used for.

use sower_rules::Move;

use super::editor::Editor;
use crate::practice::Practice;

#[derive(Debug)]
pub(crate) enum Mode {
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

    pub(crate) fn attempt(&self) -> Option<Move> {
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
pub enum Page {
    Moves,
    Review,
    Explore,
    Engines,
}
