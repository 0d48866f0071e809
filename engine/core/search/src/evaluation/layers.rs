//! The network's arithmetic, which each kernel fills in with its own `first` and `dense`. The plain ones are here.
//! It is all in whole numbers, so every kernel gives the same results.

use super::weights::{BLOCK, Dense, Fan, MOST_BLOCKS, OUTPUTS, Weights, scale};

pub(super) type Sums = [i32; OUTPUTS];

/// The first layer, as the last evaluation left it.
#[repr(align(64))]
pub(crate) struct Neurons([[i16; BLOCK]; MOST_BLOCKS]);

impl Neurons {
    pub(crate) fn new() -> Self {
        Self([[0; BLOCK]; MOST_BLOCKS])
    }
}

#[expect(clippy::inline_always, reason = "it takes on the vector instructions of its caller")]
#[inline(always)]
pub(super) fn heads(
    weights: &Weights,
    features: &[u16],
    neurons: &mut Neurons,
    first: impl Fn(&[Fan], &[u16]) -> [i16; BLOCK],
    dense: impl Fn(&Dense, &[i16; BLOCK], Sums) -> Sums,
) -> [i32; 2] {
    let linear: i32 = features.iter().map(|&feature| i32::from(weights.linear[usize::from(feature)])).sum();
    // In two passes, so that each pair of neurons is broadcast from memory and not shuffled out of a register.
    for (block, neurons) in weights.blocks.iter().zip(&mut neurons.0) {
        *neurons = first(&block.first, features);
    }
    let mut sums = biases(&weights.second_biases);
    for (block, neurons) in weights.blocks.iter().zip(&neurons.0) {
        sums = dense(&block.second, neurons, sums);
    }
    let (mut value, mut uncertainty) = (0, 0);
    for (nth, sum) in sums.into_iter().enumerate() {
        let neuron = (sum >> scale::DENSE.ilog2()).clamp(0, 8 * scale::CEILING);
        value += neuron * i32::from(weights.heads[0][nth]);
        uncertainty += neuron * i32::from(weights.heads[1][nth]);
    }
    [linear + value / scale::ACTIVATION, i32::from(weights.uncertainty) + uncertainty / scale::ACTIVATION]
}

#[expect(clippy::inline_always, reason = "it takes on the vector instructions of its caller")]
#[inline(always)]
pub(super) fn policy(
    weights: &Weights,
    neurons: &Neurons,
    dense: impl Fn(&Dense, &[i16; BLOCK], Sums) -> Sums,
) -> Sums {
    let mut sums = biases(&weights.policy_biases);
    for (block, neurons) in weights.blocks.iter().zip(&neurons.0) {
        sums = dense(&block.policy, neurons, sums);
    }
    sums
}

#[inline]
fn biases(biases: &[i16; OUTPUTS]) -> Sums {
    biases.map(|bias| i32::from(bias) * scale::ACTIVATION)
}

pub(super) fn first(fans: &[Fan], features: &[u16]) -> [i16; BLOCK] {
    let mut sums = [0_i16; BLOCK];
    for &feature in features {
        for (sum, weight) in sums.iter_mut().zip(fans[usize::from(feature)].0) {
            *sum += i16::from(weight);
        }
    }
    sums.map(|sum| sum.clamp(0, scale::CEILING as i16))
}

pub(super) fn dense(dense: &Dense, neurons: &[i16; BLOCK], mut sums: Sums) -> Sums {
    for (pair, weights) in neurons.as_chunks::<2>().0.iter().zip(&dense.0) {
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += i32::from(pair[0]) * i32::from(weight[0]) + i32::from(pair[1]) * i32::from(weight[1]);
        }
    }
    sums
}
