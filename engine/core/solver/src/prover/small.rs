//! The same search for proofs of some dozens of nodes, which hold most of all nodes. It leaves out what only a big proof
//! repays: the shared hash and the numbering of its keys, the look-ahead, and the other threads.

use std::hint::select_unpredictable as select;

use super::Prover;
use super::context::Node;
use super::moves::{Branch, Moves, RatedMove};
use super::recent::RecentProofs;
use crate::Stopped;
use crate::ordering::{MoveEstimate, UNIT};
use sower_board::{ByteRow, lanes};
use sower_platform::Cpu;

/// A proof that was taken for small and outgrows this is finished by the full search.
const MOST_NODES: u64 = 128;
/// At longer odds all the moves are likely to be searched, so their order is not worth asking for.
const LEAST_ORDERED_LOG_ODDS: i32 = -3 * UNIT / 2;
/// A move with more promise is searched at once. Asking the network about the rest would cost more than it could save.
const AMPLE_PROMISE: i32 = -3 * UNIT / 2;

impl<R: ByteRow, const LANES: usize> Prover<'_, R, LANES> {
    /// As [`Self::test`] for the position after a move that is meant to take `need`.
    #[inline(always)]
    pub(super) fn prove_small(
        &mut self,
        branch: &Branch<R>,
        need: i32,
        estimate: MoveEstimate,
    ) -> Result<i32, Stopped> {
        self.descend(branch, need, estimate.log_odds, self.nodes + MOST_NODES)
    }

    /// The move has `log_odds` of being enough. The proof is small until the count of nodes reaches `last_node`.
    #[inline(always)]
    fn descend(&mut self, branch: &Branch<R>, need: i32, log_odds: i32, last_node: u64) -> Result<i32, Stopped> {
        let Branch { node, edge, .. } = branch;
        let (need, log_odds) = (edge.need_after(need), select(edge.again, log_odds, -log_odds));
        let slot = RecentProofs::slot(node);
        let (least, most) = self.recent.bounds(slot, node);
        if (least >= need) | (most < need) {
            return Ok(select(least >= need, least, most));
        } else if self.nodes >= last_node {
            return self.test(node.board, need);
        }
        let share = self.context.cpu.run(
            #[inline(always)]
            |cpu| self.expand_small(cpu, node, need, log_odds, last_node),
        )?;
        self.recent.record(slot, node, (select(share >= need, share, least), select(share >= need, most, share)));
        Ok(share)
    }

    #[inline(always)]
    fn expand_small(
        &mut self,
        cpu: Cpu,
        node: &Node<R>,
        need: i32,
        log_odds: i32,
        last_node: u64,
    ) -> Result<i32, Stopped> {
        self.count_node()?;
        let mut moves = Moves::<R, LANES>::new();
        moves.make(&self.context, node, need);

        if log_odds < LEAST_ORDERED_LOG_ODDS {
            // The tablebase comes last, by when its memory has arrived.
            let mut best = 0;
            for lane in lanes(moves.open) {
                let branch = &moves.branches[lane];
                best = best.max(branch.edge.worth(self.descend(branch, need, log_odds, last_node)?));
                if best >= need {
                    return Ok(best);
                }
            }
            return Ok(best.max(moves.settled(need).value()));
        }

        let mut best = moves.settled(need).value();
        if best >= need {
            return Ok(best);
        }
        let (mut queue, mut odds, mut next) = ([RatedMove::NONE; LANES], [0; LANES], RatedMove::NONE);
        for lane in moves.likeliest_first() {
            let branch = &moves.branches[lane];
            let estimate = self.context.estimate::<LANES>(cpu, branch, need);
            if estimate.promise() > AMPLE_PROMISE {
                best = best.max(branch.edge.worth(self.descend(branch, need, estimate.log_odds, last_node)?));
                if best >= need {
                    return Ok(best);
                }
            } else {
                (queue[lane], odds[lane]) = (RatedMove::new(estimate.promise(), lane), estimate.log_odds);
                next.raise(estimate.promise(), lane);
            }
        }
        while next != RatedMove::NONE {
            queue[next.lane()] = RatedMove::NONE;
            let branch = &moves.branches[next.lane()];
            best = best.max(branch.edge.worth(self.descend(branch, need, odds[next.lane()], last_node)?));
            if best >= need {
                break;
            }
            next = RatedMove::of(queue);
        }
        Ok(best)
    }
}
