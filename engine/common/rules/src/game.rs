use std::collections::HashSet;
use std::ops::Range;

use crate::{EndCause, IllegalMove, Move, Pit, Position, Side, Sowing};

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The position before each move, and then the current one.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The earlier positions, if any can repeat. A scan for repetitions would make a long game quadratic.
    visited: HashSet<Position>,
}

/// The moves that one side makes in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub side: Side,
    /// The indices of its moves in [`Game::moves`].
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

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The earlier positions that could still come round again: those since the last capture.
    pub fn repeatable(&self) -> &[Position] {
        if !self.position().can_repeat() {
            return &[];
        }
        let earlier = &self.positions[..self.moves.len()];
        let in_play = self.position().stones_in_play();
        &earlier[earlier.partition_point(|position| position.stones_in_play() > in_play)..]
    }

    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let played = played.into();
        let mut after = self.position().play(played)?;
        if after.can_repeat() {
            self.visited.insert(*self.position());
        }
        if self.visited.contains(&after) {
            after.finish(EndCause::Repetition, &mut |_| {});
        }
        self.positions.push(after);
        self.moves.push(played);
        Ok(())
    }

    /// What playing `pit` would do, step by step.
    pub fn sowing(&self, pit: Pit) -> Result<Sowing, IllegalMove> {
        let mut sowing = self.position().sowing(pit)?;
        if self.visited.contains(&sowing.after) {
            sowing.after.finish(EndCause::Repetition, &mut |step| sowing.steps.push(step));
        }
        Ok(sowing)
    }

    /// What the move at `ply` did, unless it was a swap.
    pub fn sowing_at(&self, ply: usize) -> Option<Sowing> {
        self.up_to(ply).sowing(self.moves.get(ply)?.pit()?).ok()
    }

    /// Takes back one move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        self.visited.remove(&self.positions[self.moves.len()]);
        Some(last)
    }

    /// Takes back all but the first `plies` moves.
    pub fn truncate(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.undo();
        }
    }

    /// The game as it stood after `plies` moves.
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
