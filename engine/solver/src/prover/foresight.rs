//! A short search over the guide's forecasts, to choose the first move of a big proof. A wrong or costly choice there
//! wastes a whole subtree, so a look-ahead that is small beside it more than halves the work.

use super::knowledge::{Best, Branch, Node};
use super::{Prover, Stopped, Watcher};
use crate::cpu::Cpu;
use crate::guide::{Forecast, UNIT};
use crate::outlook::Outlook;
use crate::row::Row;

/// The log of the nodes in the smallest proof that gets a look-ahead.
const LEAST_LOG_NODES: i32 = 4 * UNIT;
/// The positions that it gets.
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
/// How much a move's own forecast counts beside what is found under it.
const FIRST_IMPRESSION: f32 = 0.1;

/// The positions that are worth looking at, if any. `queue` holds each move's promise, and `favourite` has the most.
#[inline]
pub(super) fn budget(favourite: Forecast, queue: &[Best]) -> Option<f32> {
    let excess = favourite.log_nodes - LEAST_LOG_NODES;
    let is_close = || queue.iter().filter(|rival| rival.value() > favourite.promise() - CLEAR_LEAD).count() > 1;
    (excess > 0 && favourite.log_odds > LEAST_LOG_ODDS && is_close())
        .then(|| LEAST_BUDGET * (BUDGET_POWER * excess as f32 / UNIT as f32).exp())
}

impl<R: Row, W: Watcher, const LANES: usize> Prover<'_, R, W, LANES> {
    /// Orders `branches` again, after a look at about `budget` positions under them.
    #[inline(never)]
    pub(super) fn foresee(&mut self, branches: &[Branch<R>], need: i32, budget: f32) -> Result<[Best; LANES], Stopped> {
        let outlooks = self.knowledge.cpu.run(
            #[inline(always)]
            |cpu| self.refine(branches, self.forecasts(cpu, branches, need), need, budget),
        )?;
        let place =
            |index: usize| branches.get(index).map_or(Best::NONE, |_| Best::new(outlooks[index].promise(), index));
        Ok(std::array::from_fn(place))
    }

    /// Can the mover at `node` take `need`?
    fn outlook(&mut self, node: &Node<R>, need: i32, budget: f32) -> Result<Outlook, Stopped> {
        self.knowledge.cpu.run(
            #[inline(always)]
            |cpu| {
                self.count_node()?;
                let moves = self.knowledge.moves::<LANES>(node);
                let forecasts = self.forecasts(cpu, moves.branches(), need);
                if moves.secured(self.knowledge.hash).value() >= need {
                    return Ok(Outlook::settled(true));
                }
                let outlooks = self.refine(moves.branches(), forecasts, need, budget)?;
                Ok(Outlook::of_moves(&outlooks[..moves.branches().len()]))
            },
        )
    }

    /// The guide's opinion of each move, as its maker sees it.
    #[inline(always)]
    fn forecasts(&self, cpu: Cpu, branches: &[Branch<R>], need: i32) -> [Outlook; LANES] {
        let mut outlooks = [Outlook::settled(false); LANES];
        for (outlook, branch) in outlooks.iter_mut().zip(branches) {
            let question = self.knowledge.question(branch, need);
            *outlook = self.knowledge.guide.outlook::<R, LANES>(cpu, question).for_maker(branch.edge.again);
        }
        outlooks
    }

    /// Corrects `outlooks` by the hash, and by a look under the likelier moves.
    #[inline(always)]
    fn refine(
        &mut self,
        branches: &[Branch<R>],
        mut outlooks: [Outlook; LANES],
        need: i32,
        budget: f32,
    ) -> Result<[Outlook; LANES], Stopped> {
        let mut promises = [None; LANES];
        for ((outlook, promise), Branch { node, edge }) in outlooks.iter_mut().zip(&mut promises).zip(branches) {
            let need = edge.need_after(need);
            match self.knowledge.hash.get(node.key).answer(node.stones, need) {
                Some(bound) => *outlook = Outlook::settled(bound >= need).for_maker(edge.again),
                None => *promise = Some(outlook.promise()),
            }
        }
        let Some(top) = promises.into_iter().flatten().max().filter(|_| budget > 2.0) else { return Ok(outlooks) };

        let weight = |promise: i32| (FOCUS * (promise - top) as f32 / UNIT as f32).exp();
        let weights = promises.map(|promise| promise.map_or(0.0, weight));
        let total: f32 = weights.iter().sum();
        for ((outlook, weight), Branch { node, edge }) in outlooks.iter_mut().zip(weights).zip(branches) {
            let share = (budget - 1.0) * weight / total;
            if share >= LEAST_SHARE {
                let found = self.outlook(node, edge.need_after(need), share)?.for_maker(edge.again);
                *outlook = found.toward(*outlook, FIRST_IMPRESSION);
            }
        }
        Ok(outlooks)
    }
}
