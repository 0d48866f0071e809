//! Learns the size of proofs without making any. A question's forecast is pulled toward what its moves' forecasts
//! imply, down to the endgame table, where the truth comes in.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

use fastrand::Rng;
use sower_solver::guide::{Outlook, Question};
use sower_solver::study::{Sequel, Study};

use super::network::Network;

/// How often a walk leaves the likely proof.
const WANDERING: f32 = 0.15;
/// The weight of an error in the log of the nodes, against one in the chance.
const COST_WEIGHT: f32 = 0.6;

pub(super) struct Walker<'a> {
    pub(super) network: Network,
    study: &'a Study,
    dice: Rng,
    /// For each move of the question in hand, the next question, and its outlook for the maker.
    sequels: Vec<Option<Question>>,
    outlooks: Vec<Outlook>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(study: &'a Study, network: Network, dice: Rng) -> Self {
        Self { network, study, dice, sequels: Vec::new(), outlooks: Vec::new() }
    }

    /// Follows one path of a likely proof, learning at each question on it, and says how many there were.
    #[inline(always)]
    pub(super) fn walk(&mut self, start: Question, rate: f32) -> u32 {
        let (mut next, mut lessons) = (Some(start), 0);
        while let Some(question) = next {
            self.judge_moves(question);
            let target = Outlook::of_moves(&self.outlooks);
            self.learn(question, target, rate);
            next = self.choose(target).and_then(|nth| self.sequels[nth]);
            lessons += 1;
        }
        lessons
    }

    #[inline(always)]
    fn judge_moves(&mut self, question: Question) {
        self.sequels.clear();
        self.outlooks.clear();
        for sequel in self.study.sequels(question) {
            let (next, outlook) = match sequel {
                Sequel::Settled(is_enough) => (None, Outlook::settled(is_enough)),
                Sequel::Open { question, again } => {
                    let thought = self.network.think(&self.study.levels(question));
                    (Some(question), Outlook::new(thought.outputs).for_maker(again))
                }
            };
            self.sequels.push(next);
            self.outlooks.push(outlook);
        }
    }

    #[inline(always)]
    fn learn(&mut self, question: Question, target: Outlook, rate: f32) {
        let levels = self.study.levels(question);
        let thought = self.network.think(&levels);
        let [_, proof_nodes, refutation_nodes] = thought.outputs;
        let chance = target.chance();
        let cost_error = |share: f32, error: f32| COST_WEIGHT * (share + 0.001) * error.clamp(-2.0, 2.0);
        let errors = [
            Outlook::new(thought.outputs).chance() - chance,
            cost_error(chance, proof_nodes - target.proof_nodes),
            cost_error(1.0 - chance, refutation_nodes - target.refutation_nodes),
        ];
        self.network.learn(&levels, &thought, errors, rate);
    }

    /// Goes where a proof's nodes are: under its first move, or under any move of a refutation, by its size.
    fn choose(&mut self, whole: Outlook) -> Option<usize> {
        let moves = 0..self.outlooks.len();
        if self.dice.f32() < WANDERING {
            return self.dice.choice(moves);
        }
        if self.dice.f32() < whole.chance() {
            return moves.max_by_key(|&nth| self.outlooks[nth].promise());
        }
        let nodes = |outlook: &Outlook| outlook.refutation_nodes.exp();
        let mut left = self.dice.f32() * self.outlooks.iter().map(nodes).sum::<f32>();
        self.outlooks.iter().position(|outlook| {
            left -= nodes(outlook);
            left <= 0.0
        })
    }
}
