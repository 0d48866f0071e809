//! The two ways to search below the root: every move to one depth, or the likely moves deeper.

mod full_width;
mod history;
mod move_ordering;
mod principal_variation;
mod root;
mod selective;
mod tuning;

pub(crate) use full_width::{FullWidth, Purpose};
pub(crate) use selective::{Role, Selective, Style};
use sower_rules::{Move, Pit};
use sower_solver::Stopped;
pub use tuning::Tuning;
pub(crate) use tuning::{Best, PLY};

use crate::board::Child;
use crate::time_manager::TimeManager;

/// Beyond every score.
pub(crate) const INFINITY: i32 = 1_000_000;

/// A search below the moves of one position.
pub(crate) trait Tree<'w> {
    /// Whether the moves that a stopped iteration did finish may replace the last answer.
    const KEEPS_PARTIAL_ITERATIONS: bool;

    /// Half the width of the first window around an expected score.
    fn aspiration(&self) -> i32;

    /// Searches `played`, the `nth` best move so far, `depth` sowings deep in all. A swap is not a sowing, and none is
    /// looked for in answer to the move.
    ///
    /// It fails soft: a score at or below `window.alpha` is an upper bound, one at or above `window.beta` is a lower
    /// bound, and one between them is the value.
    fn search(&mut self, played: Move, nth: usize, depth: u32, window: Window) -> Result<Value, Stopped>;

    /// The play expected after the move last searched, if its score fell inside the window.
    fn continuation(&self) -> impl Iterator<Item = Pit>;

    /// The depth of the iteration after `depth`, if there is one.
    fn next_depth(&self, depth: u32) -> Option<u32>;

    /// The final margin that `score` stands for.
    fn centistones(&self, score: i32) -> i32;

    fn timer(&mut self) -> &mut TimeManager<'w>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) score: i32,
    /// What the score says, as a bound or a value, holds for the real end of the game.
    pub(crate) proven: bool,
}

/// Only scores strictly between `alpha` and `beta` need be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// Asks only whether the value is above `score`.
    #[inline]
    pub(crate) fn above(score: i32) -> Self {
        Self { alpha: score, beta: score + 1 }
    }

    #[inline]
    fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// This window as the side to move in `child` sees it.
    #[inline]
    fn for_child<R>(self, child: &Child<R>) -> Self {
        if child.again { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}
