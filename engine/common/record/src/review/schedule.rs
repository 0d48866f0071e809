use std::time::Duration;

use sower_protocol::Limits;
use sower_rules::Game;

/// The times that the first and second pass share among the positions. The first is short, so that every move soon has
/// a cost.
const QUICK_PASS: Duration = Duration::from_secs(3);
const DEEPER_PASS: Duration = Duration::from_secs(15);
/// A pass is shared among at least this many positions, so that a short game doesn't get longer for each position.
const MIN_SHARES: u32 = 40;
const MIN_SHARE: Duration = Duration::from_millis(5);
/// How long one proof may take before the rest are given up.
const PROOF: Duration = Duration::from_secs(30);

/// How hard a review tries. A position that is proven is never searched again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// A quick pass, a deeper one, and then proofs as far back as they succeed.
    #[default]
    Full,
    /// One pass, with at most this long for each position.
    PerPosition(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewStage {
    Estimating,
    Deepening,
    Proving,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pass {
    pub(super) stage: ReviewStage,
    pub(super) limits: Limits,
}

impl Effort {
    pub(super) fn passes(self, game: &Game) -> Vec<Pass> {
        let timed = |stage, time| Pass { stage, limits: Limits::movetime(time) };
        if let Self::PerPosition(time) = self {
            return vec![timed(ReviewStage::Estimating, time)];
        }
        let share = |total: Duration| (total / MIN_SHARES.max(game.positions().len() as u32)).max(MIN_SHARE);
        let mut passes =
            vec![timed(ReviewStage::Estimating, share(QUICK_PASS)), timed(ReviewStage::Deepening, share(DEEPER_PASS))];
        // Without the solver, a proof that the earlier passes have not found is far off.
        if game.start().rules().is_solvable() {
            passes
                .push(Pass { stage: ReviewStage::Proving, limits: Limits { solve: true, ..Limits::movetime(PROOF) } });
        }
        passes
    }
}
