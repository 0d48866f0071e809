use std::time::Duration;

use sower_rules::Goal;
use sower_solver::Solver;

use crate::SearchParams;
use crate::budget::Budget;

/// A cautious speed for one thread of the solver.
const NODES_PER_SECOND: f64 = 2.5e6;
/// A proof that looks this many times too big is still tried for a short while.
const SHORT_PROOF_FACTOR: f64 = 5.0;
/// With this much time, a quarter of it gives the selective search nearly as good a move as all of it. So the rest
/// goes to a proof, even one that looks `AMPLE_TIME_FACTOR` times too big.
const AMPLE_TIME: Duration = Duration::from_millis(250);
const AMPLE_TIME_FACTOR: f64 = 10.0;
const SHORT_PROOF_PERCENT: u32 = 10;
const ESTIMATE_PERCENT: u32 = 25;
/// A proof of this many nodes takes some minutes. `go infinite` tries none bigger, and deepens the selective search.
const ANALYSIS_EFFORT: f64 = 3e8;
pub(super) const SHORT_PROOF_NODES: u64 = 30_000;
/// More would hardly improve the first guess of a proof.
const MOST_ESTIMATE_NODES: u64 = 8_000_000;
const GOAL_ESTIMATE_NODES: u64 = 10_000;
/// The solver counts its nodes in batches, too coarsely for a smaller limit.
const LEAST_NODES: u64 = 2000;

/// How a search is shared out. Each budget counts from the start of the whole search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stages {
    /// A little of the selective search, so that a `stop` during the short proof still gets a fair move.
    pub(super) early_estimate: Option<Budget>,
    /// A short try at a proof, which is all that most positions in reach need.
    pub(super) short_proof: Budget,
    /// The selective search, for a good move if no proof comes.
    pub(super) estimate: Budget,
    pub(super) proof: Option<Budget>,
    /// The node count decides the answer, so it must not depend on which tablebases are cached.
    pub(super) is_isolated: bool,
}

impl Stages {
    /// `None` if the solver has no part in the search.
    pub(crate) fn plan(solver: &Solver, params: &SearchParams, whole: Budget) -> Option<Self> {
        let is_counted = whole.time.is_none() && whole.nodes.is_some();
        if params.limits.depth.is_some() || whole.nodes.is_some_and(|nodes| nodes < LEAST_NODES) {
            return None;
        }
        let effort = Solver::effort(params.game.position())?;
        let short_proof = whole.part(SHORT_PROOF_PERCENT).at_most(SHORT_PROOF_NODES);
        let estimate_nodes =
            |least: u64| SHORT_PROOF_NODES + ((effort / 100.0) as u64).clamp(least, MOST_ESTIMATE_NODES);

        let usual = Self { early_estimate: None, short_proof, estimate: whole, proof: Some(whole), is_isolated: false };
        if params.solve && is_counted {
            return Some(Self { short_proof: whole.part(80), proof: None, is_isolated: true, ..usual });
        } else if params.solve && params.goal != Goal::Value {
            // A bound that is far from the value may take very little, however big the position is.
            return Some(Self {
                estimate: whole.part(ESTIMATE_PERCENT).at_most(SHORT_PROOF_NODES + GOAL_ESTIMATE_NODES),
                ..usual
            });
        } else if params.solve {
            return Some(Self { estimate: whole.part(ESTIMATE_PERCENT).at_most(estimate_nodes(1000)), ..usual });
        }
        let Some(time) = whole.time else {
            let is_in_reach = !is_counted && effort <= ANALYSIS_EFFORT;
            return is_in_reach.then_some(Self { estimate: whole.at_most(estimate_nodes(1_000_000)), ..usual });
        };

        let time = time.usual();
        let affordable = time.as_secs_f64() * NODES_PER_SECOND * params.threads as f64;
        let needed = solver.effort_within(params.game.position(), time)?;
        let factor = if time >= AMPLE_TIME { AMPLE_TIME_FACTOR } else { 1.0 };
        if needed <= factor * affordable {
            Some(Self { estimate: whole.part(ESTIMATE_PERCENT), ..usual })
        } else {
            let short_proof_only =
                Self { early_estimate: Some(whole.part(3)), short_proof: whole.part(15), proof: None, ..usual };
            (needed <= SHORT_PROOF_FACTOR * factor * affordable).then_some(short_proof_only)
        }
    }
}

const _: () = assert!(ESTIMATE_PERCENT > SHORT_PROOF_PERCENT, "a slow first try would leave no time for the estimate");
