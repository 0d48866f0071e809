use std::time::Duration;

use sower_rules::{Bounds, Move};

use crate::Score;

/// A move with its value, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedLine {
    /// The score is for the side to move.
    pub score: Score,
    /// What is proven of a score that is not exact.
    pub proven: Option<Bounds>,
    pub depth: Option<u32>,
    /// It holds at least one move, and all are legal.
    pub pv: Vec<Move>,
}

/// What a [`crate::Request`] ends with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// It is always legal.
    pub best: Move,
    /// The last line of every rank, best first. An engine need not give any.
    pub lines: Vec<RankedLine>,
    /// The last count of nodes that the engine gave.
    pub nodes: Option<u64>,
    /// The time from `go` to `bestmove`.
    pub elapsed: Duration,
}
