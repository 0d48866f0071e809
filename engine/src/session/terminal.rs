use std::io::{self, IsTerminal};

use sower_protocol::WrittenMove;
use sower_rules::Position;

use super::output::aside;
use super::text;

/// Help on standard error for a person who is typing. It is silent for a pipe or a file.
pub(super) struct Terminal {
    is_present: bool,
    shown: Option<Position>,
}

impl Terminal {
    pub(super) fn detect() -> Self {
        Self { is_present: io::stdin().is_terminal(), shown: None }
    }

    pub(super) fn greet(&self) {
        if self.is_present {
            let version = env!("CARGO_PKG_VERSION");
            aside(format_args!("Sower {version}. Type 'move 3' to sow, 'go play' for its reply, 'help' or 'quit'."));
        }
    }

    pub(super) fn show_if_changed(&mut self, position: &Position) {
        if self.is_present && self.shown.replace(*position) != Some(*position) {
            text::board(position).iter().for_each(aside);
        }
    }

    pub(super) fn explain_how_to_play(&self, best: WrittenMove) {
        if self.is_present {
            aside(format_args!("Type 'move {best}' to play it. 'go play' searches and plays in one step."));
        }
    }
}
