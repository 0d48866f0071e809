//! A network in floating point, as it is trained.
#![expect(clippy::inline_always, reason = "only inlined code gets the vector instructions of its caller")]

use std::hint::black_box;

use fastrand::Rng;
use sower_solver::ordering::{HIDDEN, LEVELS, OUTPUT_UNIT, OUTPUTS, SUMMARIES, UNIT};

use crate::vectors::{add, dot};

type Neurons = [f32; HIDDEN];

/// The logs of node counts have a wider range than the log-odds, so their weights are learned in bigger units.
const OUTPUT_SCALES: [f32; OUTPUTS] = [1.0, 4.0, 4.0];

pub(super) struct OrderingNetwork {
    inputs: Vec<[LevelWeights; LEVELS]>,
    outputs: [Neurons; OUTPUTS],
    samples: u32,
}

struct LevelWeights {
    weights: Neurons,
    samples: u32,
}

pub(super) struct Activations {
    hidden: Neurons,
    pub(super) outputs: [f32; OUTPUTS],
}

impl OrderingNetwork {
    pub(super) fn random(width: usize, dice: &mut Rng) -> Self {
        let mut noise = |spread: f32| -> Neurons { std::array::from_fn(|_| spread * (2.0 * dice.f32() - 1.0)) };
        // Levels start along a line, so that those which are seldom seen still resemble their neighbours.
        let input = |input| {
            let (middle, spread) = match input {
                0 => (LEVELS as f32 / 2.0, 0.15),
                1 => (LEVELS as f32 / 3.0, 0.05),
                _ => (2.0, 0.05),
            };
            let slope = noise(spread);
            std::array::from_fn(|level| {
                let mut weights = noise(0.1);
                add(&mut weights, &slope, level as f32 - middle);
                LevelWeights { weights, samples: 0 }
            })
        };
        let inputs = (0..SUMMARIES + 2 * width).map(input).collect();
        Self { inputs, outputs: [0.05, 0.02, 0.02].map(noise), samples: 0 }
    }

    #[inline(always)]
    pub(super) fn forward(&self, levels: &[u8]) -> Activations {
        let mut hidden = [0.0; HIDDEN];
        for (input, &level) in self.inputs.iter().zip(levels) {
            add(&mut hidden, &input[usize::from(level)].weights, 1.0);
        }
        for sum in &mut hidden {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        let mut outputs = OUTPUT_SCALES;
        for (output, weights) in outputs.iter_mut().zip(&self.outputs) {
            // Without `black_box`, the compiler merges the three sums into one of short vectors, which is several times
            // as slow.
            *output *= black_box(dot(&hidden, black_box(weights)));
        }
        Activations { hidden, outputs }
    }

    /// Takes one step down the gradient. A level that is seldom seen takes longer steps.
    #[inline(always)]
    pub(super) fn learn(&mut self, levels: &[u8], activations: &Activations, errors: [f32; OUTPUTS], rate: f32) {
        let mut gradient = [0.0; HIDDEN];
        for (weights, error) in self.outputs.iter_mut().zip(errors) {
            add(&mut gradient, weights, error);
            add(weights, &activations.hidden, -rate * error / 3.0);
        }
        for (slope, &activity) in gradient.iter_mut().zip(&activations.hidden) {
            *slope = if activity > 0.0 { *slope } else { 0.0 };
        }
        self.samples += 1;
        for (input, &level) in self.inputs.iter_mut().zip(levels) {
            let level = &mut input[usize::from(level)];
            level.samples += 1;
            add(&mut level.weights, &gradient, -rate * (self.samples as f32 / level.samples as f32).sqrt().min(30.0));
        }
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = i16> {
        let outputs = self
            .outputs
            .iter()
            .zip(OUTPUT_SCALES)
            .flat_map(|(row, scale)| row.map(|weight| weight * scale * OUTPUT_UNIT as f32));
        let inputs = self.inputs.iter().flatten().flat_map(|level| level.weights.map(|weight| weight * UNIT as f32));
        outputs.chain(inputs).map(|weight| weight.round() as i16)
    }
}
