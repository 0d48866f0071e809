//! Show Me: the lines of an explanation, played out on the board. The game itself is not touched.

use std::collections::VecDeque;
use std::time::Duration;

use sower_coach::Explanation;
use sower_rules::{Game, Move};

use crate::Ticket;
use crate::outbox::Outbox;
use crate::phase::Phase;

/// Each pit is marked for longer than the computer marks its own, since the player is reading too.
const MARK: Duration = Duration::from_millis(800);
/// The end of a line stays in view for this long.
const REST: Duration = Duration::from_millis(1800);

#[derive(Debug)]
pub(crate) struct Demonstration {
    /// The game, and as much of the current line as has been played.
    game: Game,
    /// How many moves of `game` are not part of a line.
    plies: usize,
    /// Each has its caption. The current one is first.
    lines: VecDeque<(Vec<Move>, String)>,
    phase: Phase,
}

impl Demonstration {
    /// `None` if the explanation has no line.
    pub(crate) fn new(game: Game, explanation: &Explanation, out: &mut Outbox) -> Option<Self> {
        let lines = explanation.lines().map(|(line, text)| (line.to_vec(), text)).collect();
        Self { plies: game.moves().len(), game, lines, phase: Phase::Idle }.mark_next(out)
    }

    /// The game so far, and how many of its moves come before the line.
    pub(crate) fn game(&self) -> (&Game, usize) {
        (&self.game, self.plies)
    }

    pub(crate) fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The current line's first move, and what is said of the line.
    pub(crate) fn subject(&self) -> Option<(Move, &str)> {
        self.lines.front().and_then(|(line, text)| Some((*line.first()?, text.as_str())))
    }

    /// Goes on if the wait that has `elapsed` is its own. Gives `None` after the last line.
    pub(crate) fn elapse(mut self, elapsed: Ticket, speed: Option<f64>, out: &mut Outbox) -> Option<Self> {
        let was_resting = matches!(self.phase, Phase::Resting { .. });
        if let Some(marked) = self.phase.elapse(elapsed) {
            let sowing = marked.pit().and_then(|pit| self.game.sowing(pit).ok());
            self.game.play(marked).ok()?;
            self.phase.animate(sowing, speed, out);
        }
        if !matches!(self.phase, Phase::Idle) {
            return Some(self);
        } else if was_resting {
            self.lines.pop_front();
            self.game.truncate(self.plies);
        }
        self.mark_next(out)
    }

    fn mark_next(mut self, out: &mut Outbox) -> Option<Self> {
        match self.lines.front()?.0.get(self.game.moves().len() - self.plies) {
            Some(&chosen) => self.phase = Phase::Marking { ticket: out.wait(MARK), chosen },
            None => self.phase.rest(REST, out),
        }
        Some(self)
    }
}
