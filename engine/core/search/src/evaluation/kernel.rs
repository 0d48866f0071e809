//! Picks the network's code for the processor.

use sower_platform::Cpu;

use super::inputs::Inputs;
use super::layers::{self, Neurons, Sums};
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
use super::simd128;
use super::weights::Weights;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::board::{Board, PackedRules};

/// The value and the uncertainty, in hundredths of a stone.
#[inline]
pub(super) fn heads<G: PackedRules>(
    cpu: Cpu,
    (inputs, weights): (&Inputs, &Weights),
    rules: &G,
    board: &Board<G::Row>,
    neurons: &mut Neurons,
) -> [i32; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(vectors) = x86::Vectors::of(cpu) {
        return vectors.heads((inputs, weights), rules, board, neurons);
    }
    let features = inputs.of_board(rules, board);
    #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
    if cpu.has_simd128() {
        return layers::heads(weights, features.as_slice(), neurons, simd128::first, simd128::dense);
    }
    layers::heads(weights, features.as_slice(), neurons, layers::first, layers::dense)
}

#[inline]
pub(super) fn policy(cpu: Cpu, weights: &Weights, neurons: &Neurons) -> Sums {
    #[cfg(target_arch = "x86_64")]
    if let Some(vectors) = x86::Vectors::of(cpu) {
        return vectors.policy(weights, neurons);
    }
    #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
    if cpu.has_simd128() {
        return layers::policy(weights, neurons, simd128::dense);
    }
    layers::policy(weights, neurons, layers::dense)
}
