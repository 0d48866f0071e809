use std::collections::HashSet;
use std::ops::Range;

use crate::{IllegalMove, Pit, Position, Rules, Side, Sowing};

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The position before each move, and then the current one.
    positions: Vec<Position>,
    moves: Vec<Pit>,
    /// In Oware, the positions before the current one. A scan for repetitions would make a long game quadratic.
    visited: HashSet<Position>,
}

/// The sowings that one side makes in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub side: Side,
    /// Where they stand in [`Game::moves`].
    pub plies: Range<usize>,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), visited: HashSet::new() }
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, and then the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn moves(&self) -> &[Pit] {
        &self.moves
    }

    /// The earlier positions that could still come round again: in Oware, those since the last capture.
    pub fn repeatable(&self) -> &[Position] {
        if self.position().rules() != Rules::Oware {
            return &[];
        }
        let earlier = &self.positions[..self.moves.len()];
        let in_play = self.position().stones_in_play();
        &earlier[earlier.partition_point(|position| position.stones_in_play() > in_play)..]
    }

    pub fn play(&mut self, pit: Pit) -> Result<(), IllegalMove> {
        let mut after = self.position().play(pit)?;
        if after.rules() == Rules::Oware {
            self.visited.insert(*self.position());
        }
        if self.visited.contains(&after) {
            after.sweep(&mut |_| {});
        }
        self.positions.push(after);
        self.moves.push(pit);
        Ok(())
    }

    /// What playing `pit` would do, step by step.
    pub fn sowing(&self, pit: Pit) -> Result<Sowing, IllegalMove> {
        let mut sowing = self.position().sowing(pit)?;
        if self.visited.contains(&sowing.after) {
            sowing.after.sweep(&mut |step| sowing.steps.push(step));
        }
        Ok(sowing)
    }

    /// Takes back one sowing, if there is one.
    pub fn undo(&mut self) -> Option<Pit> {
        let pit = self.moves.pop()?;
        self.positions.pop();
        self.visited.remove(&self.positions[self.moves.len()]);
        Some(pit)
    }

    /// Takes back all but the first `plies` sowings.
    pub fn truncate(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.undo();
        }
    }

    /// The game as it stood after `plies` sowings.
    pub fn up_to(&self, plies: usize) -> Self {
        let mut earlier = self.clone();
        earlier.truncate(plies);
        earlier
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        let mut end = 0;
        self.positions[..self.moves.len()].chunk_by(|a, b| a.side() == b.side()).map(move |run| {
            end += run.len();
            Turn { side: run[0].side(), plies: end - run.len()..end }
        })
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}
