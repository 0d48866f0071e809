use sower_solver::Solver;

use crate::Request;
use crate::budget::Budget;

/// A cautious speed for one thread of the solver.
const NODES_PER_SECOND: f64 = 2.5e6;
/// The solver's effort can be guessed this many times too high, so it gets a glance.
const LONG_SHOT: f64 = 100.0;
/// With an effort up to this many times what there is time for, the proof gets most of the time.
const FAIR_CHANCE: f64 = 2.0;
/// About twenty minutes. An endless search of a harder position is better spent on depth.
const ANALYSIS_EFFORT: f64 = 3e9;
pub(super) const GLANCE_NODES: u64 = 30_000;
/// The solver counts its nodes in batches, too coarsely for a smaller limit.
const LEAST_NODES: u64 = 2000;

/// How a search is shared out. Each budget counts from the start of the whole search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stages {
    /// A little of the selective search, so that a `stop` during a long glance still gets a fair move.
    pub(super) prelude: Option<Budget>,
    /// A short try at a proof, which is all that most positions in reach need.
    pub(super) glance: Budget,
    /// The selective search, for a good move if no proof comes.
    pub(super) estimate: Budget,
    pub(super) proof: Option<Budget>,
    /// The node count decides the answer, so it must not depend on what the cache holds.
    pub(super) is_isolated: bool,
}

impl Stages {
    /// `None` if the solver has no part in the search.
    pub(crate) fn plan(request: &Request, whole: Budget) -> Option<Self> {
        let is_counted = whole.time.is_none() && whole.nodes.is_some();
        if request.limits.depth.is_some() || whole.nodes.is_some_and(|nodes| nodes < LEAST_NODES) {
            return None;
        }
        let effort = Solver::effort(request.game.position())?;
        let glance = whole.part(10).at_most(GLANCE_NODES);
        let estimate_nodes = |least: u64| GLANCE_NODES + ((effort / 50.0) as u64).clamp(least, 50_000_000);

        let usual = Self { prelude: None, glance, estimate: whole, proof: Some(whole), is_isolated: false };
        if request.solve && is_counted {
            return Some(Self { glance: whole.part(80), proof: None, is_isolated: true, ..usual });
        } else if request.solve {
            return Some(Self { estimate: whole.part(20).at_most(estimate_nodes(1000)), ..usual });
        }
        let Some(time) = whole.time else {
            let is_in_reach = !is_counted && effort <= ANALYSIS_EFFORT;
            return is_in_reach.then_some(Self { estimate: whole.at_most(estimate_nodes(1_000_000)), ..usual });
        };

        let affordable = time.aim.unwrap_or(time.most).as_secs_f64() * NODES_PER_SECOND * request.threads as f64;
        if effort <= FAIR_CHANCE * affordable {
            Some(Self { estimate: whole.part(if effort <= affordable / 4.0 { 10 } else { 25 }), ..usual })
        } else {
            let long_shot = Self { prelude: Some(whole.part(3)), glance: whole.part(15), proof: None, ..usual };
            (effort <= LONG_SHOT * affordable).then_some(long_shot)
        }
    }
}
