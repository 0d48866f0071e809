//! The learned evaluation: one small quantised network for each game and width. `docs/strength.md` describes it.

mod inputs;
mod kernel;
mod layers;
#[cfg(test)]
mod tests;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

pub use inputs::{Features, Inputs};
pub(crate) use layers::Neurons;
use sower_rules::{Capture, MAX_PITS, Position, Variant};
use sower_solver::Cpu;
pub use weights::{BLOCK, Block, Dense, Fan, MOST_BLOCKS, OUTPUTS, Weights, scale};

use crate::board::{Board, Row};
use crate::report::STONE;

/// The natural unit of log-odds, in which [`Network::policy`] are counted.
pub(crate) const NAT: i32 = 64;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// The net stones that the mover has still to win, in hundredths.
    pub(crate) to_come: i32,
    /// How far off that is likely to be.
    pub(crate) uncertainty: i32,
}

#[derive(Clone)]
pub struct Network {
    inputs: Inputs,
    weights: Weights,
    cpu: Cpu,
}

impl Network {
    /// Gives nothing if `weights` were made for another board.
    pub fn new(variant: Variant, width: usize, weights: Weights) -> Option<Self> {
        let inputs = Inputs::new(variant, width);
        weights.fit(inputs.count()).then_some(Self { inputs, weights, cpu: Cpu::detect() })
    }

    /// The compiled-in network for `position`, unpacked when it is first needed.
    pub fn built_in(position: &Position) -> &'static Self {
        static NETWORKS: [[OnceLock<Network>; MAX_PITS]; 3] = [const { [const { OnceLock::new() }; MAX_PITS] }; 3];
        let (variant, width) = (position.rules().variant(), position.width());
        NETWORKS[variant as usize][width - 1].get_or_init(|| {
            let weights = Weights::from_bytes(weights::built_in(variant, width));
            // After a change to the inputs the engine still runs, and a test fails until the trainer has.
            weights
                .and_then(|weights| Self::new(variant, width, weights))
                .unwrap_or_else(|| Self::blank(variant, width))
        })
    }

    /// It knows nothing, so that only the stores count.
    fn blank(variant: Variant, width: usize) -> Self {
        let inputs = Inputs::new(variant, width);
        let weights = Weights { linear: vec![0; inputs.count()], uncertainty: STONE as i16, ..Weights::default() };
        Self { inputs, weights, cpu: Cpu::PLAIN }
    }

    #[inline]
    pub(crate) fn evaluate<R: Row>(
        &self,
        board: &Board<R>,
        capture: Option<Capture>,
        neurons: &mut Neurons,
    ) -> Evaluation {
        let [value, uncertainty] = kernel::heads(self.cpu, (&self.inputs, &self.weights), board, capture, neurons);
        let at_stake = board.in_play * STONE;
        Evaluation { to_come: value.clamp(-at_stake, at_stake), uncertainty: uncertainty.clamp(STONE / 8, 50 * STONE) }
    }

    /// The log-odds that each pit is the best move on the board last evaluated. A linear evaluation has no opinion.
    #[inline]
    pub(crate) fn policy(&self, neurons: &Neurons) -> Option<[i32; MAX_PITS]> {
        (!self.weights.blocks.is_empty()).then(|| {
            kernel::policy(self.cpu, &self.weights, neurons)
                .map(|sum| sum >> (scale::ACTIVATION * scale::DENSE / NAT).ilog2())
        })
    }
}
