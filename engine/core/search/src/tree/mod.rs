//! The two ways to search below the root: every move to one depth, or the likely moves deeper.

mod full_width;
mod history;
mod move_ordering;
mod principal_variation;
mod root;
mod selective;
mod tuning;

pub(crate) use full_width::FullWidth;
pub(crate) use selective::{SearchStyle, Selective, ThreadRole};
use sower_rules::{Move, Pit};
use sower_solver::Stopped;
pub(crate) use tuning::BestTuning;
pub use tuning::Tuning;

use crate::alpha_beta::{Value, Window};
use crate::time_manager::TimeManager;

/// A search below the moves of one position.
pub(crate) trait TreeSearch<'w> {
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
