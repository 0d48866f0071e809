//! The game on the board, and those that it has replaced.

use sower_rules::{Move, Side};

use super::GameState;

/// The oldest is dropped beyond this.
pub(crate) const MAX_REPLACED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Games {
    pub current: GameState,
    /// The side whose present turn the computer has taken, in a game of two players.
    pub stand_in: Option<Side>,
    /// The game from before the latest run of letter keys, which the toast's Undo brings back.
    pub before_keys: Option<GameState>,
    /// With which a game is dated at its first move.
    pub today: Option<String>,
    /// Games and lines, the latest last.
    replaced: Vec<GameState>,
}

impl Games {
    pub(crate) fn new(current: GameState, replaced: Vec<GameState>) -> Self {
        Self { current, stand_in: None, before_keys: None, today: None, replaced }
    }

    pub(crate) fn replaced(&self) -> &[GameState] {
        &self.replaced
    }

    pub(crate) fn is_human(&self, side: Side) -> bool {
        self.current.players.is_human(side) && self.stand_in != Some(side)
    }

    /// Plays at the position shown. The line that this replaces is set aside.
    pub(crate) fn play(&mut self, played: Move) {
        let (game, cursor) = (self.current.history.game(), self.current.history.cursor());
        // The old line goes on only if a person moves next, since the computer moves only at the end of a line.
        if game.moves().get(cursor) == Some(&played) && self.is_human(game.positions()[cursor + 1].side()) {
            self.current.history.go_to(cursor + 1);
        } else {
            self.branch();
            self.current.note_change(self.today.as_deref());
            if let Err(illegal) = self.current.history.play(played) {
                log::error!("a move that had been checked was refused: {illegal}");
            }
        }
        let next = self.current.history.position();
        self.stand_in.take_if(|side| *side != next.side() || next.is_over());
    }

    /// Makes the position shown the end of the game.
    pub(crate) fn branch(&mut self) {
        if !self.current.history.is_at_end() {
            let mut line = self.current.clone();
            line.history.go_to(usize::MAX);
            self.keep(line);
            self.current.history.cut();
            // The file stays with the line that it holds, which Save would otherwise replace without a question.
            self.current.document = None;
        }
    }

    pub(crate) fn replace(&mut self, next: GameState) {
        self.stand_in = None;
        // First, so that bringing a game back makes room for the one that it replaces.
        self.replaced.retain(|kept| !next.includes(kept));
        let old = std::mem::replace(&mut self.current, next);
        if !self.current.includes(&old) {
            self.keep(old);
        }
    }

    fn keep(&mut self, old: GameState) {
        if old.is_worth_keeping() && !self.replaced.iter().any(|kept| kept.includes(&old)) {
            self.replaced.retain(|kept| !old.includes(kept));
            self.replaced.push(old);
            self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
        }
    }
}
