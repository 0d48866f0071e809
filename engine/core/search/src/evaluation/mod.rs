//! The learned evaluation: one small quantised network for each family of rules and each width. `docs/strength.md` describes it.

mod id;
mod inputs;
mod kernel;
mod layers;
mod oware;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod simd128;
#[cfg(test)]
mod tests;
mod togyzkumalak;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

pub use id::{Family, NetworkId};
pub use inputs::{Features, Inputs};
pub(crate) use layers::Neurons;
use sower_platform::Cpu;
use sower_rules::{MAX_PITS, Position};
pub(crate) use weights::built_in as weights_file;
pub use weights::{BLOCK, Block, Dense, Fan, MOST_BLOCKS, OUTPUTS, Weights, scale};

use crate::board::{Board, PackedRules};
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
    pub fn new(id: NetworkId, weights: Weights) -> Option<Self> {
        let inputs = Inputs::new(id);
        weights.fit(inputs.count()).then_some(Self { inputs, weights, cpu: Cpu::detect() })
    }

    /// The compiled-in network for `position`, unpacked when it is first needed.
    pub fn built_in(position: &Position) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; NetworkId::COUNT] = [const { OnceLock::new() }; NetworkId::COUNT];
        let id = NetworkId::of(position);
        NETWORKS[id.index()].get_or_init(|| {
            // If the inputs have changed, the engine runs with a blank network, and a test fails until it is retrained.
            let network = Weights::from_bytes(weights::built_in(id).bytes()).and_then(|weights| Self::new(id, weights));
            network.unwrap_or_else(|| Self::blank(id))
        })
    }

    /// Makes a network with no knowledge, so that only the stores count.
    fn blank(id: NetworkId) -> Self {
        let inputs = Inputs::new(id);
        let weights = Weights { linear: vec![0; inputs.count()], uncertainty: STONE as i16, ..Weights::default() };
        Self { inputs, weights, cpu: Cpu::PLAIN }
    }

    #[inline]
    pub(crate) fn evaluate<G: PackedRules>(
        &self,
        rules: &G,
        board: &Board<G::Row>,
        neurons: &mut Neurons,
    ) -> Evaluation {
        let [value, uncertainty] = kernel::heads(self.cpu, (&self.inputs, &self.weights), rules, board, neurons);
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
