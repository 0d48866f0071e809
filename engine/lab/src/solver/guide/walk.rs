//! Learns the size of proofs without making any. A question's forecast is pulled toward what its moves' forecasts
//! imply, down to the endgame table, where the truth comes in.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

use fastrand::Rng;
use sower_solver::guide::{Forecast, OUTPUTS, Question, UNIT};
use sower_solver::study::{Sequel, Study};

use super::network::Network;

/// How often a walk leaves the likely proof.
const WANDERING: f32 = 0.25;
/// The weight of an error in the log of the nodes, against one in the chance.
const COST_WEIGHT: f32 = 0.6;

/// A move, as its maker sees it.
#[derive(Clone, Copy)]
struct Prospect {
    question: Option<Question>,
    chance: f32,
    proof_nodes: f32,
    refutation_nodes: f32,
    promise: i32,
}

pub(super) struct Walker<'a> {
    pub(super) network: Network,
    study: &'a Study,
    dice: Rng,
    prospects: Vec<Prospect>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(study: &'a Study, network: Network, dice: Rng) -> Self {
        Self { network, study, dice, prospects: Vec::new() }
    }

    /// Follows one path of a likely proof, learning at each question on it, and says how many there were.
    #[inline(always)]
    pub(super) fn walk(&mut self, start: Question, rate: f32) -> u32 {
        let (mut next, mut lessons) = (Some(start), 0);
        while let Some(question) = next {
            self.prospects.clear();
            for sequel in self.study.sequels(question) {
                self.prospects.push(self.judge(sequel));
            }
            let Some(&first) = self.prospects.iter().max_by_key(|prospect| prospect.promise) else { break };
            let [chance, proof_nodes, refutation_nodes] = self.back_up(first);

            let levels = self.study.levels(question);
            let thought = self.network.think(&levels);
            let [odds, proof, refutation] = thought.outputs;
            let cost_error =
                |share: f32, log: f32, nodes: f32| COST_WEIGHT * (share + 0.001) * (log - nodes.ln()).clamp(-2.0, 2.0);
            let errors = [
                sigmoid(odds) - chance,
                cost_error(chance, proof, proof_nodes),
                cost_error(1.0 - chance, refutation, refutation_nodes),
            ];
            self.network.learn(&levels, &thought, errors, rate);

            next = self.choose(first, chance, refutation_nodes).question;
            lessons += 1;
        }
        lessons
    }

    #[inline(always)]
    fn judge(&self, sequel: Sequel) -> Prospect {
        match sequel {
            Sequel::Settled(is_enough) => Prospect {
                question: None,
                chance: is_enough.into(),
                proof_nodes: 0.0,
                refutation_nodes: 0.0,
                promise: if is_enough { i32::MAX } else { i32::MIN },
            },
            Sequel::Open { question, again } => {
                let [odds, proof, refutation] = self.network.think(&self.study.levels(question)).outputs;
                let [odds, proof, refutation] =
                    if again { [odds, proof, refutation] } else { [-odds, refutation, proof] };
                let forecast =
                    Forecast { log_odds: (odds * UNIT as f32) as i32, log_nodes: (proof * UNIT as f32) as i32 };
                let [proof_nodes, refutation_nodes] = [proof, refutation].map(|log| log.clamp(0.0, 40.0).exp());
                Prospect {
                    question: Some(question),
                    chance: sigmoid(odds),
                    proof_nodes,
                    refutation_nodes,
                    promise: forecast.promise(),
                }
            }
        }
    }

    /// A proof tries `first`, and if that fails, the surest move. A refutation needs every move.
    fn back_up(&self, first: Prospect) -> [f32; OUTPUTS] {
        let surest =
            self.prospects.iter().fold(first, |best, &other| if other.chance > best.chance { other } else { best });
        let misses = (surest.chance - first.chance) / (surest.chance + 1e-6);
        let (at_once, second_time) = (1.0 + first.proof_nodes, 1.0 + first.refutation_nodes + surest.proof_nodes);
        let refutation_nodes = 1.0 + self.prospects.iter().map(|prospect| prospect.refutation_nodes).sum::<f32>();
        [surest.chance, at_once * (second_time / at_once).powf(misses), refutation_nodes]
    }

    /// Goes where a proof's nodes are: under its first move, or under any move of a refutation, by its size.
    fn choose(&mut self, first: Prospect, chance: f32, refutation_nodes: f32) -> Prospect {
        if self.dice.f32() < WANDERING {
            return self.prospects[self.dice.usize(..self.prospects.len())];
        }
        if self.dice.f32() < chance {
            return first;
        }
        let mut left = self.dice.f32() * (refutation_nodes - 1.0);
        let is_reached = |prospect: &&Prospect| {
            left -= prospect.refutation_nodes;
            left <= 0.0
        };
        *self.prospects.iter().find(is_reached).unwrap_or(&first)
    }
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
