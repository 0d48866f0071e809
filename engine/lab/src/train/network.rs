//! The network in floating point, with its gradients.

use std::{array, fmt, iter};

use fastrand::Rng;
use sower_search::learning::{BLOCK, Block, Dense, Fan, MOST_BLOCKS, OUTPUTS, Weights, scale};

use super::self_play::Sample;
use crate::vectors::{add, dot};

/// The stones in one unit of the value and the uncertainty, which keeps the weights near 1.
const UNIT: f32 = 4.0;
/// Errors beyond this many stones count in proportion, and not squared.
const OUTLIER: f32 = 4.0;
const POLICY_WEIGHT: f32 = 0.25;
const UNCERTAINTY_WEIGHT: f32 = 0.2;
const CEILING: f32 = scale::CEILING as f32 / scale::ACTIVATION as f32;
/// The second layer and the policy are trained as one layer, in that order.
const DENSE: usize = 2 * OUTPUTS;

/// All the parameters are in one array, so that the optimiser need not know their shape.
pub(super) struct FloatNetwork {
    lines: Vec<CacheLine>,
    inputs: usize,
    blocks: usize,
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; 16]);

struct Parts<'a> {
    /// For each input, a row for each block.
    first: &'a mut [[f32; BLOCK]],
    /// A row for each neuron of the first layer.
    dense: &'a mut [[f32; DENSE]],
    biases: &'a mut [f32; DENSE],
    heads: &'a mut [[f32; OUTPUTS]],
    linear: &'a mut [f32],
    uncertainty: &'a mut f32,
}

impl FloatNetwork {
    pub(super) fn new(inputs: usize, blocks: usize, dice: &mut Rng) -> Self {
        let parameters = blocks * BLOCK * (inputs + DENSE) + DENSE + 2 * OUTPUTS + inputs + 1;
        let mut learner = Self { lines: vec![CacheLine::default(); parameters.div_ceil(16)], inputs, blocks };
        let parts = learner.parts();
        *parts.uncertainty = 0.5;
        if blocks > 0 {
            let mut scatter = |weights: &mut [f32], spread: f32, centre: f32| {
                weights.fill_with(|| centre + spread * (2.0 * dice.f32() - 1.0));
            };
            scatter(parts.first.as_flattened_mut(), 0.05, 0.005);
            scatter(parts.dense.as_flattened_mut(), 0.2 / (blocks as f32).sqrt(), 0.0);
            scatter(&mut parts.heads[0], 0.2, 0.0);
            parts.biases.fill(0.2);
        }
        learner
    }

    pub(super) fn zeroed(&self) -> Self {
        Self { lines: vec![CacheLine::default(); self.lines.len()], ..*self }
    }

    #[inline(always)]
    pub(super) fn parameters(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    #[inline(always)]
    fn parts(&mut self) -> Parts<'_> {
        let (inputs, neurons) = (self.inputs, self.blocks * BLOCK);
        let (first, rest) = self.parameters().split_at_mut(inputs * neurons);
        let (dense, rest) = rest.split_at_mut((neurons + 1) * DENSE);
        let (dense, biases) = dense.as_chunks_mut().0.split_at_mut(neurons);
        let (heads, rest) = rest.split_at_mut(2 * OUTPUTS);
        let (linear, rest) = rest.split_at_mut(inputs);
        let (first, heads) = (first.as_chunks_mut().0, heads.as_chunks_mut().0);
        Parts { first, dense, biases: &mut biases[0], heads, linear, uncertainty: &mut rest[0] }
    }

    /// Adds the gradient of the loss on `sample` to `gradient`.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &Sample, gradient: &mut Self, errors: &mut Errors) {
        let blocks = self.blocks;
        let (weights, slopes) = (self.parts(), gradient.parts());
        let features = || sample.features.as_slice().iter().map(|&feature| usize::from(feature));

        let (mut hidden, mut sums) = ([[0.0; BLOCK]; MOST_BLOCKS], *weights.biases);
        for (block, neurons) in hidden[..blocks].iter_mut().enumerate() {
            let mut total = [0.0; BLOCK];
            for feature in features() {
                add(&mut total, &weights.first[feature * blocks + block], 1.0);
            }
            *neurons = total;
            for neuron in lit(neurons) {
                add(&mut sums, &weights.dense[block * BLOCK + neuron], neurons[neuron].min(CEILING));
            }
        }
        let second: [f32; OUTPUTS] = array::from_fn(|nth| sums[nth].clamp(0.0, 8.0 * CEILING));
        let value = features().map(|feature| weights.linear[feature]).sum::<f32>() + dot(&second, &weights.heads[0]);
        let uncertainty = *weights.uncertainty + dot(&second, &weights.heads[1]);

        let error = value - sample.to_come / UNIT;
        let value_slope = error.clamp(-OUTLIER / UNIT, OUTLIER / UNIT);
        let uncertainty_slope = UNCERTAINTY_WEIGHT * (uncertainty - error.abs());
        errors.samples += 1.0;
        errors.stones += UNIT * error.abs();
        features().for_each(|feature| slopes.linear[feature] += value_slope);
        *slopes.uncertainty += uncertainty_slope;
        if blocks == 0 {
            return;
        }

        add(&mut slopes.heads[0], &second, value_slope);
        add(&mut slopes.heads[1], &second, uncertainty_slope);
        let mut sum_slopes = [0.0; DENSE];
        for nth in 0..OUTPUTS {
            let slope = value_slope * weights.heads[0][nth] + uncertainty_slope * weights.heads[1][nth];
            // A trickle through a neuron that is cut off lets it come back to life.
            sum_slopes[nth] = if sums[nth] > 0.0 { slope } else { 0.01 * slope };
        }
        errors.surprise += policy_slopes(&sums[OUTPUTS..], sample, &mut sum_slopes[OUTPUTS..]);
        add(slopes.biases, &sum_slopes, 1.0);
        for (block, neurons) in hidden[..blocks].iter().enumerate() {
            let mut neuron_slopes = [0.0; BLOCK];
            for neuron in lit(neurons) {
                let row = block * BLOCK + neuron;
                add(&mut slopes.dense[row], &sum_slopes, neurons[neuron].min(CEILING));
                neuron_slopes[neuron] =
                    if neurons[neuron] < CEILING { dot(&weights.dense[row], &sum_slopes) } else { 0.0 };
            }
            for feature in features() {
                add(&mut slopes.first[feature * blocks + block], &neuron_slopes, 1.0);
            }
        }
    }

    /// Keeps the first layer within what a byte can hold.
    #[inline(always)]
    pub(super) fn keep_in_range(&mut self) {
        let most = f32::from(i8::MAX) / scale::ACTIVATION as f32;
        for weight in self.parts().first.as_flattened_mut() {
            *weight = weight.clamp(-most, most);
        }
    }

    pub(super) fn quantised(&mut self) -> Weights {
        let blocks = self.blocks;
        let parts = self.parts();
        let centistones = |weight: f32| (weight * UNIT * 100.0).round() as i16;
        let whole = |weight: f32| (weight * scale::DENSE as f32).round() as i16;
        let fan = |row: &[f32; BLOCK]| Fan(row.map(|weight| (weight * scale::ACTIVATION as f32).round() as i8));
        let dense = |block: usize, offset: usize| {
            let pairs = parts.dense[block * BLOCK..].as_chunks::<2>().0;
            Dense(array::from_fn(|pair| {
                array::from_fn(|nth| pairs[pair].each_ref().map(|row| whole(row[offset + nth])))
            }))
        };
        let block = |block: usize| Block {
            first: parts.first[block..].iter().step_by(blocks).map(fan).collect(),
            second: dense(block, 0),
            policy: dense(block, OUTPUTS),
        };
        Weights {
            linear: parts.linear.iter().copied().map(centistones).collect(),
            uncertainty: centistones(*parts.uncertainty),
            second_biases: array::from_fn(|nth| whole(parts.biases[nth])),
            policy_biases: array::from_fn(|nth| whole(parts.biases[OUTPUTS + nth])),
            heads: [0, 1].map(|head| parts.heads[head].map(centistones)),
            blocks: (0..blocks).map(block).collect(),
        }
    }
}

/// The neurons above zero. The others, which are most, neither pass a signal nor learn.
#[inline(always)]
fn lit(neurons: &[f32; BLOCK]) -> impl Iterator<Item = usize> {
    let mut bits = (0..BLOCK).fold(0, |bits, neuron| bits | u64::from(neurons[neuron] > 0.0) << neuron);
    iter::from_fn(move || {
        let neuron = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(neuron)
    })
}

/// Sets `slopes` to those of the cross-entropy between the legal moves' odds and the best move, and gives the
/// cross-entropy.
fn policy_slopes(logits: &[f32], sample: &Sample, slopes: &mut [f32]) -> f32 {
    let legal = || sample.legal.iter().map(sower_rules::Pit::index);
    let top = legal().map(|pit| logits[pit]).fold(f32::MIN, f32::max);
    legal().for_each(|pit| slopes[pit] = (logits[pit] - top).max(-20.0).exp());
    let total: f32 = slopes.iter().sum();
    let surprise = (total / slopes[sample.best.index()]).ln();
    for slope in slopes.iter_mut() {
        *slope *= POLICY_WEIGHT / total;
    }
    slopes[sample.best.index()] -= POLICY_WEIGHT;
    surprise
}

/// Totals over the samples learned from.
#[derive(Default)]
pub(super) struct Errors {
    samples: f32,
    stones: f32,
    surprise: f32,
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stones, surprise) = (self.stones / self.samples, self.surprise / self.samples);
        write!(f, "the value is off by {stones:.2} stones, and the policy by {surprise:.3} nats")
    }
}

#[cfg(test)]
mod tests {
    use sower_search::learning::{Family, Inputs, Network, NetworkId};

    use super::*;
    use crate::train::optimiser::Adam;
    use crate::train::self_play::SelfPlay;

    #[test]
    fn a_network_learns_the_values_and_moves_of_a_few_games() {
        let (id, mut dice) = (NetworkId { family: Family::Kalah, width: 4 }, Rng::with_seed(1));
        let mut learner = FloatNetwork::new(Inputs::new(id).count(), 2, &mut dice);
        let network = Network::new(id, learner.quantised()).unwrap();
        let samples = SelfPlay::new(id, dice).unwrap().play(&network, 20, 40).unwrap();
        let (mut gradient, mut optimiser) = (learner.zeroed(), Adam::new(learner.parameters().len()));
        let mut step = |_| {
            let mut errors = Errors::default();
            for sample in &samples {
                learner.learn(sample, &mut gradient, &mut errors);
            }
            optimiser.step(learner.parameters(), gradient.parameters(), 0.003);
            errors
        };
        let errors: Vec<_> = (0..60).map(&mut step).collect();
        let (first, last) = (&errors[0], &errors[59]);
        assert!(last.stones < first.stones / 3.0 && last.surprise < first.surprise / 3.0, "{first}, then {last}");
    }
}
