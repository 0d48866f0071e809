use std::time::Duration;

use sower_rules::{Margin, Move};

/// One stone, in the hundredths that scores are counted in.
pub(crate) const STONE: i32 = 100;

/// What a search knows so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// In sowings.
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Best first. There are none if there is no move to choose.
    pub lines: Vec<Line>,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    pub fn is_exact(&self) -> bool {
        self.lines.iter().all(|line| line.score.certainty == Certainty::Exact)
    }
}

/// A move, the play expected after it, and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    pub moves: Vec<Move>,
}

/// The final margin for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub centistones: i32,
    pub certainty: Certainty,
}

impl Score {
    pub const fn exact(margin: Margin) -> Self {
        Self { centistones: margin.0 * STONE, certainty: Certainty::Exact }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Estimate,
    /// Proven, with no estimate and no repetition anywhere under it.
    Exact,
    AtLeast,
    AtMost,
}
