use std::time::Duration;

use sower_rules::{Bounds, Margin, Move};
use sower_solver::Footprint;

/// One stone, in the hundredths that scores are counted in.
pub(crate) const STONE: i32 = 100;

/// What a search knows so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many sowings deep the search has gone.
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Best first. There are none if there is no move to choose.
    pub lines: Vec<Line>,
    /// The bounds on the value of the best move, once a proof has been tried.
    pub proven: Option<Bounds>,
    /// The memory that the solver uses, once it has taken part.
    pub footprint: Option<Footprint>,
    /// A move that chance chose, to be played in place of the best.
    pub random_move: Option<Move>,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The move to play.
    pub fn chosen_move(&self) -> Option<Move> {
        self.random_move.or(self.best_move())
    }

    /// What is proven of the position's value, if anything.
    pub fn bounds(&self) -> Option<Bounds> {
        self.lines.first().and_then(Line::bounds).filter(|best| best.exact().is_some()).or(self.proven)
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
    /// The bounds on a score that is not exact, once a proof has been tried. The upper end of the first such line holds for every
    /// later rank too.
    pub proven: Option<Bounds>,
    /// How many of its first moves are known to keep the lower end of its bounds. All do if the score is exact.
    pub sure_moves: usize,
}

impl Line {
    pub const fn new(score: Score, moves: Vec<Move>) -> Self {
        let sure_moves = if matches!(score.certainty, Certainty::Exact) { moves.len() } else { 1 };
        Self { score, moves, proven: None, sure_moves }
    }

    /// Gives it these bounds, and a score within them. If they meet, it is exact, and keeps only its sure moves.
    pub fn hold_within(&mut self, bounds: Bounds) {
        if let Some(value) = bounds.exact() {
            self.moves.truncate(self.sure_moves);
            (self.score, self.proven) = (Score::exact(value), None);
            return;
        }
        self.proven = Some(bounds);
        self.score.centistones = self.score.centistones.clamp(bounds.lower.0 * STONE, bounds.upper.0 * STONE);
        if self.score.certainty == Certainty::Exact {
            self.score.certainty = Certainty::Estimate;
        }
    }

    /// What is proven of its value, if anything.
    pub fn bounds(&self) -> Option<Bounds> {
        let is_exact = self.score.certainty == Certainty::Exact;
        is_exact.then(|| Bounds::exactly(Margin(self.score.centistones / STONE))).or(self.proven)
    }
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

    pub const fn estimate(centistones: i32) -> Self {
        Self { centistones, certainty: Certainty::Estimate }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Estimate,
    /// Proven for the game as it has gone, with no estimate anywhere under it.
    Exact,
    AtLeast,
    AtMost,
}
