//! A short search over the network's estimates, to choose the first move of a big proof. A wrong or costly choice there
//! wastes a whole subtree, so a look-ahead that is small beside it more than halves the work.

use super::context::{Best, Branch, Node};
use super::{Prover, Stopped};
use crate::cpu::Cpu;
use crate::ordering::ProofEstimate;
use crate::ordering::{MoveEstimate, UNIT};
use crate::row::Row;

/// The log of the nodes in the smallest proof that gets a look-ahead.
const LEAST_LOG_NODES: i32 = 4 * UNIT;
/// The positions that such a proof may look at.
const LEAST_BUDGET: f32 = 8.0;
/// The budget grows as this power of the proof's size.
const BUDGET_POWER: f32 = 0.55;
/// At longer odds, all the moves are likely to be searched anyway.
const LEAST_LOG_ODDS: i32 = -3 * UNIT / 2;
/// A move whose promise leads by this much is taken on trust.
const CLEAR_LEAD: i32 = 3 * UNIT / 2;
/// Moves share a budget by their promise, to this power.
const FOCUS: f32 = 0.7;
/// A move with less of a budget is not looked into.
const LEAST_SHARE: f32 = 0.7;
/// How much a move's own estimate counts beside what is found under it.
const OWN_ESTIMATE_WEIGHT: f32 = 0.1;

/// The positions that are worth looking at, if any. `queue` holds each move's promise, and `favourite` has the most.
#[inline]
pub(super) fn budget(favourite: MoveEstimate, queue: &[Best]) -> Option<f32> {
    let excess = favourite.log_nodes - LEAST_LOG_NODES;
    let is_close = || queue.iter().filter(|rival| rival.value() > favourite.promise() - CLEAR_LEAD).count() > 1;
    (excess > 0 && favourite.log_odds > LEAST_LOG_ODDS && is_close())
        .then(|| LEAST_BUDGET * (BUDGET_POWER * excess as f32 / UNIT as f32).exp())
}

impl<R: Row, const LANES: usize> Prover<'_, R, LANES> {
    /// Orders `branches` again, after a look at about `budget` positions under them.
    #[inline(never)]
    pub(super) fn look_ahead(
        &mut self,
        branches: &[Branch<R>],
        need: i32,
        budget: f32,
    ) -> Result<[Best; LANES], Stopped> {
        let estimates = self.context.cpu.run(
            #[inline(always)]
            |cpu| self.refine(branches, self.first_estimates(cpu, branches, need), need, budget),
        )?;
        let place =
            |index: usize| branches.get(index).map_or(Best::NONE, |_| Best::new(estimates[index].promise(), index));
        Ok(std::array::from_fn(place))
    }

    /// Can the mover at `node` take `need`?
    fn estimate(&mut self, node: &Node<R>, need: i32, budget: f32) -> Result<ProofEstimate, Stopped> {
        self.context.cpu.run(
            #[inline(always)]
            |cpu| {
                self.count_node()?;
                let moves = self.context.moves::<LANES>(node, need);
                let estimates = self.first_estimates(cpu, moves.branches(), need);
                if moves.secured(self.context.hash).value() >= need {
                    return Ok(ProofEstimate::settled(true));
                }
                let estimates = self.refine(moves.branches(), estimates, need, budget)?;
                Ok(ProofEstimate::of_moves(&estimates[..moves.branches().len()]))
            },
        )
    }

    /// The network's opinion of each move, as its maker sees it.
    #[inline(always)]
    fn first_estimates(&self, cpu: Cpu, branches: &[Branch<R>], need: i32) -> [ProofEstimate; LANES] {
        let mut estimates = [ProofEstimate::settled(false); LANES];
        for (estimate, branch) in estimates.iter_mut().zip(branches) {
            let question = self.context.question(branch, need);
            *estimate = self.context.network.estimate::<R, LANES>(cpu, question).for_maker(branch.edge.again);
        }
        estimates
    }

    /// Corrects `estimates` by the hash, and by a look under the likelier moves.
    #[inline(always)]
    fn refine(
        &mut self,
        branches: &[Branch<R>],
        mut estimates: [ProofEstimate; LANES],
        need: i32,
        budget: f32,
    ) -> Result<[ProofEstimate; LANES], Stopped> {
        let mut promises = [None; LANES];
        for ((estimate, promise), Branch { node, edge, .. }) in estimates.iter_mut().zip(&mut promises).zip(branches) {
            let need = edge.need_after(need);
            match self.context.hash.get(node.key).answer(node.pot, need) {
                Some(bound) => *estimate = ProofEstimate::settled(bound >= need).for_maker(edge.again),
                None => *promise = Some(estimate.promise()),
            }
        }
        let Some(top) = promises.into_iter().flatten().max().filter(|_| budget > 2.0) else { return Ok(estimates) };

        let weight = |promise: i32| (FOCUS * (promise - top) as f32 / UNIT as f32).exp();
        let weights = promises.map(|promise| promise.map_or(0.0, weight));
        let total: f32 = weights.iter().sum();
        for ((estimate, weight), Branch { node, edge, .. }) in estimates.iter_mut().zip(weights).zip(branches) {
            let share = (budget - 1.0) * weight / total;
            if share >= LEAST_SHARE {
                let found = self.estimate(node, edge.need_after(need), share)?.for_maker(edge.again);
                *estimate = found.toward(*estimate, OWN_ESTIMATE_WEIGHT);
            }
        }
        Ok(estimates)
    }
}
