//! A short search over the network's estimates, to choose the first move of a big proof. A wrong or costly choice there
//! wastes a whole subtree, so a look-ahead that is small beside it saves a good part of the work.

use super::moves::{Branch, Moves, RatedMove};
use super::{LEAST_BIG_LOG_NODES, Prover};
use crate::Stopped;
use crate::ordering::{MoveEstimate, ProofEstimate, UNIT, rough_exp};
use sower_board::{ByteRow, lanes};

/// The positions that the smallest of the big proofs may look at.
const LEAST_BUDGET: f32 = 8.0;
/// The budget grows as this power of the proof's size.
const BUDGET_POWER: f32 = 0.6;
/// All the looks of a search together may take this many positions, and this part of its nodes. On a board that the
/// network was not trained for, it may take every small proof for a huge one.
const FIRST_CREDIT: f32 = 100_000.0;
const CREDIT_PER_NODE: f32 = 0.3;
/// At longer odds, all the moves are likely to be searched anyway.
const LEAST_LOG_ODDS: i32 = -3 * UNIT / 4;
/// A move whose promise leads by this much is taken on trust.
const CLEAR_LEAD: i32 = 5 * UNIT / 4;
/// Moves share a budget by their promise, to this power.
const FOCUS: f32 = 0.7;
/// A move with less of a budget is not looked into.
const LEAST_SHARE: f32 = 1.2;
/// How much a move's own estimate counts beside what is found under it.
const OWN_ESTIMATE_WEIGHT: f32 = 0.05;

/// The positions that are worth looking at, if any. `queue` holds each move's promise, and `favourite` has the most.
#[inline]
pub(super) fn budget(favourite: MoveEstimate, queue: &[RatedMove]) -> Option<f32> {
    let excess = ProofEstimate::from(favourite).proof_nodes - LEAST_BIG_LOG_NODES as f32 / UNIT as f32;
    let is_close = || queue.iter().filter(|rival| rival.value() > favourite.promise() - CLEAR_LEAD).count() > 1;
    (excess > 0.0 && favourite.log_odds > LEAST_LOG_ODDS && is_close())
        .then(|| LEAST_BUDGET * rough_exp(BUDGET_POWER * excess))
}

impl<R: ByteRow, const LANES: usize> Prover<'_, R, LANES> {
    /// Orders the open moves again, after a look at about `budget` positions under them.
    #[inline(never)]
    pub(super) fn look_ahead(
        &mut self,
        moves: &Moves<R, LANES>,
        estimates: &[MoveEstimate; LANES],
        need: i32,
        budget: f32,
    ) -> Result<[RatedMove; LANES], Stopped> {
        let (credit, nodes_before) = (FIRST_CREDIT + CREDIT_PER_NODE * self.nodes as f32, self.nodes);
        let estimates = self.refine(moves, estimates, need, budget.min(credit - self.looked_at as f32))?;
        self.looked_at += self.nodes - nodes_before;
        let mut queue = [RatedMove::NONE; LANES];
        lanes(moves.open).for_each(|lane| queue[lane] = RatedMove::new(estimates[lane].promise(), lane));
        Ok(queue)
    }

    /// Is a move enough to take `need`?
    fn look_under(
        &mut self,
        Branch { node, edge, .. }: &Branch<R>,
        need: i32,
        budget: f32,
    ) -> Result<ProofEstimate, Stopped> {
        let need = edge.need_after(need);
        let estimate = self.context.cpu.run(
            #[inline(always)]
            |cpu| {
                self.count_node()?;
                let key = self.context.key::<LANES>(node);
                self.context.hash.prefetch(key);
                let (mut moves, mut estimates) = (Moves::new(), [MoveEstimate::default(); LANES]);
                moves.make(&self.context, node, need);
                for lane in lanes(moves.open) {
                    estimates[lane] = self.context.estimate::<LANES>(cpu, &moves.branches[lane], need);
                }
                if moves.settled(need).value() >= need {
                    return Ok(ProofEstimate::settled(true));
                }
                if let Some(bound) = self.context.hash.get(key).answer(node.pot, need) {
                    return Ok(ProofEstimate::settled(bound >= need));
                }
                Ok(ProofEstimate::of_moves(&self.refine(&moves, &estimates, need, budget)?, self.ruleset()))
            },
        );
        Ok(estimate?.for_maker(edge.again))
    }

    /// Corrects the network's `estimates` by a look under the likelier moves.
    #[inline(always)]
    fn refine(
        &mut self,
        moves: &Moves<R, LANES>,
        estimates: &[MoveEstimate; LANES],
        need: i32,
        budget: f32,
    ) -> Result<[ProofEstimate; LANES], Stopped> {
        let mut refined = [ProofEstimate::settled(false); LANES];
        lanes(moves.open).for_each(|lane| refined[lane] = estimates[lane].into());
        if budget < 1.0 + LEAST_SHARE {
            return Ok(refined);
        }
        let mut weights = [0.0; LANES];
        for lane in lanes(moves.open) {
            weights[lane] = rough_exp(FOCUS * refined[lane].promise() as f32 / UNIT as f32);
        }
        let total: f32 = weights.iter().sum();
        for lane in lanes(moves.open) {
            let share = (budget - 1.0) * weights[lane] / total;
            if share >= LEAST_SHARE {
                refined[lane] =
                    self.look_under(&moves.branches[lane], need, share)?.toward(refined[lane], OWN_ESTIMATE_WEIGHT);
            }
        }
        Ok(refined)
    }
}
