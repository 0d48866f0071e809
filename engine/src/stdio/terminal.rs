use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use sower_rules::Position;
use sower_session::{Decision, board};

/// Gives help on standard error to a person who is typing. It is silent for a pipe or a file.
pub(super) struct Terminal {
    is_present: bool,
    drawn: Option<Position>,
}

impl Terminal {
    pub(super) fn greet() -> Self {
        let is_present = io::stdin().is_terminal();
        if is_present {
            let version = env!("CARGO_PKG_VERSION");
            aside(format_args!("Sower {version}. For a game, type 'quit' and run 'sower-engine play'."));
            aside("This is the protocol: 'move 3' sows, 'go turn play' plays the mover's turn, and 'help' has more.");
        }
        Self { is_present, drawn: None }
    }

    pub(super) fn show_if_changed(&mut self, position: &Position) {
        if self.is_present && self.drawn.replace(*position) != Some(*position) {
            board(position).iter().for_each(aside);
        }
    }

    pub(super) fn explain_how_to_play(&self, decision: &Decision) {
        if self.is_present && !decision.plays && !decision.moves.is_empty() {
            let best = decision.word();
            aside(format_args!("Type 'move {best}' to play it. 'go play' searches and plays in one step."));
        }
    }
}

/// Writes a line for a person, on standard error.
pub(super) fn aside(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
