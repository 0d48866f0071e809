//! Learns the size of proofs without making any. A question's estimate is pulled toward what its moves' estimates
//! imply, down to the endgame table, where the truth comes in.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

use fastrand::Rng;
use sower_solver::ordering::{MoveResult, ProofEstimate, Subproblem, TrainingGame};

use super::network::OrderingNetwork;

/// How often a walk leaves the likely proof.
const WANDERING: f32 = 0.05;
/// How often a walk changes its question to one that is in doubt, since those are where a wrong order costs most.
const REBALANCING: f32 = 0.15;
/// The weight of an error in the log of the nodes, against one in the chance.
const COST_WEIGHT: f32 = 0.6;
/// At 0 the network would learn the geometric mean of the nodes, and at 1 their plain mean. Time adds up, so a move that is
/// sometimes very costly must look costly.
const CAUTION: f32 = 0.8;

pub(super) struct Walker<'a> {
    pub(super) network: OrderingNetwork,
    game: &'a TrainingGame,
    dice: Rng,
    /// For each move of the current subproblem, the subproblem that it leads to, and its estimate for the side that
    /// makes it.
    children: Vec<Option<Subproblem>>,
    estimates: Vec<ProofEstimate>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(game: &'a TrainingGame, network: OrderingNetwork, dice: Rng) -> Self {
        Self { network, game, dice, children: Vec::new(), estimates: Vec::new() }
    }

    /// Follows one path of a likely proof, learning at each question on it, and says how many there were.
    #[inline(always)]
    pub(super) fn walk(&mut self, start: Subproblem, rate: f32) -> u32 {
        let (mut next, mut samples) = (Some(start), 0);
        while let Some(mut subproblem) = next {
            if self.dice.f32() < REBALANCING {
                subproblem = self.rebalanced(subproblem);
            }
            self.judge_moves(subproblem);
            let target = ProofEstimate::of_moves(&self.estimates, self.game.ruleset);
            self.learn(subproblem, target, rate);
            next = self.choose(target).and_then(|nth| self.children[nth]);
            samples += 1;
        }
        samples
    }

    /// Asks for about as much as the network expects the mover to take.
    #[inline(always)]
    fn rebalanced(&mut self, subproblem: Subproblem) -> Subproblem {
        let (mut expected, mut most) = (1, subproblem.stones);
        while expected < most {
            let middle = expected.midpoint(most) + 1;
            let [odds, ..] = self.network.forward(&self.game.levels(self.game.asked_for(subproblem, middle))).outputs;
            if odds > 0.0 { expected = middle } else { most = middle - 1 }
        }
        self.game.asked_for(subproblem, (expected - 1 + self.dice.u8(..4)).clamp(1, subproblem.stones))
    }

    #[inline(always)]
    fn judge_moves(&mut self, subproblem: Subproblem) {
        self.children.clear();
        self.estimates.clear();
        for child in self.game.children(subproblem) {
            let (next, estimate) = match child {
                MoveResult::Settled(is_enough) => (None, ProofEstimate::settled(is_enough)),
                MoveResult::Open { subproblem, again } => {
                    let activations = self.network.forward(&self.game.levels(subproblem));
                    (Some(subproblem), ProofEstimate::new(activations.outputs).for_maker(again))
                }
            };
            self.children.push(next);
            self.estimates.push(estimate);
        }
    }

    #[inline(always)]
    fn learn(&mut self, subproblem: Subproblem, target: ProofEstimate, rate: f32) {
        let levels = self.game.levels(subproblem);
        let activations = self.network.forward(&levels);
        let [_, proof_nodes, refutation_nodes] = activations.outputs;
        let chance = target.chance();
        let cautious = |error: f32| (1.0 - (-CAUTION * error.clamp(-2.0, 2.0)).exp()) / CAUTION;
        let cost_error = |share: f32, error: f32| COST_WEIGHT * (share + 0.001) * cautious(error);
        let errors = [
            ProofEstimate::new(activations.outputs).chance() - chance,
            cost_error(chance, proof_nodes - target.proof_nodes),
            cost_error(1.0 - chance, refutation_nodes - target.refutation_nodes),
        ];
        self.network.learn(&levels, &activations, errors, rate);
    }

    /// Goes where a proof's nodes are: under its first move, or under any move of a refutation, by its size.
    fn choose(&mut self, whole: ProofEstimate) -> Option<usize> {
        let moves = 0..self.estimates.len();
        if self.dice.f32() < WANDERING {
            return self.dice.choice(moves);
        }
        if self.dice.f32() < whole.chance() {
            return moves.max_by_key(|&nth| self.estimates[nth].promise());
        }
        let nodes = |estimate: &ProofEstimate| estimate.refutation_nodes.exp();
        let mut left = self.dice.f32() * self.estimates.iter().map(nodes).sum::<f32>();
        self.estimates.iter().position(|estimate| {
            left -= nodes(estimate);
            left <= 0.0
        })
    }
}
