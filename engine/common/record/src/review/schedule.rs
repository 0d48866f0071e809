use std::time::Duration;

use sower_protocol::Limits;
use sower_rules::Game;

/// The times that the first and second pass share among the positions. The first is short, so that every move soon has
/// a cost.
const QUICK_PASS: Duration = Duration::from_secs(3);
const DEEPER_PASS: Duration = Duration::from_secs(15);
/// The same for a review that has only one pass of estimates, on two threads.
const ONLY_PASS: Duration = Duration::from_millis(5400);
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
    /// For a review that nobody reads until it is done: proofs as far back as they succeed, and then one pass for the
    /// rest.
    Unattended,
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
        let share = |total: Duration| (total / MIN_SHARES.max(game.positions().len() as u32)).max(MIN_SHARE);
        let estimates = |time| timed(ReviewStage::Estimating, time);
        // Without the solver, a proof that an estimate's search does not find is far off.
        let proofs = Pass { stage: ReviewStage::Proving, limits: Limits { solve: true, ..Limits::movetime(PROOF) } };
        let proofs = game.start().rules().is_solvable().then_some(proofs);
        match self {
            Self::Full => {
                let deeper = timed(ReviewStage::Deepening, share(DEEPER_PASS));
                [estimates(share(QUICK_PASS)), deeper].into_iter().chain(proofs).collect()
            }
            Self::Unattended => proofs.into_iter().chain([estimates(share(ONLY_PASS))]).collect(),
            Self::PerPosition(time) => vec![estimates(time)],
        }
    }
}
