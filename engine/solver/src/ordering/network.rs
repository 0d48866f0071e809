use std::hint::select_unpredictable as select;

use sower_rules::{Capture, MAX_PITS, Position};

use super::estimate::{MoveEstimate, OUTPUTS, ProofEstimate, UNIT};
use crate::Ruleset;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::row::Row;

/// The neurons in the hidden layer.
pub const HIDDEN: usize = 64;
/// Each input picks one of this many rows of weights.
pub const LEVELS: usize = 32;
/// The inputs that come before those of the pits.
pub const SUMMARIES: usize = 4;
/// An output weight of this much stands for 1.
pub const OUTPUT_UNIT: i32 = 1024;

/// Guides end to end, each a ruleset and its weights.
static TRAINED: &[u8] = include_bytes!("../../data/guides.bin");

/// Can the mover take `need` of the `stones` in play, when the tablebase holds up to `reach`?
#[derive(Clone, Copy, Debug)]
pub struct Question<R = u128> {
    pub(crate) board: Board<R>,
    pub(crate) stones: u8,
    pub(crate) need: i32,
    pub(crate) reach: i32,
}

impl Question {
    pub fn new(position: &Position, need: i32, reach: usize) -> Self {
        Self { board: Board::of(position), stones: position.stones_in_play() as u8, need, reach: reach as i32 }
    }
}

/// Turns a question into the levels of the inputs.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    width: u8,
}

impl Inputs {
    pub(crate) fn new(ruleset: Ruleset) -> Self {
        Self { width: ruleset.width() as u8 }
    }

    /// Gives each input and its level: the summaries, and then the mover's and the waiter's pit in each lane.
    #[inline(always)]
    pub(crate) fn read<R: Row, const LANES: usize>(
        self,
        cpu: Cpu,
        Question { board, stones, need, reach }: Question<R>,
        mut set: impl FnMut(usize, usize),
    ) {
        let level = |value: i32| value.clamp(0, LEVELS as i32 - 1) as usize;
        let features = cpu.features([board.mover.into(), board.waiter.into()], self.width);
        set(0, level(need - i32::from(stones / 2) + LEVELS as i32 / 2));
        set(1, level(i32::from(stones) - reach));
        for row in 0..2 {
            set(2 + row, usize::from(features.threats[row]) % LEVELS);
            for lane in 0..LANES {
                set(SUMMARIES + 2 * lane + row, usize::from(features.pits[row][lane]) % LEVELS);
            }
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Neurons([i16; HIDDEN]);

pub(crate) struct OrderingNetwork {
    encoding: Inputs,
    outputs: [Neurons; OUTPUTS],
    inputs: Box<[[Neurons; LEVELS]; SUMMARIES + 2 * MAX_PITS]>,
}

impl OrderingNetwork {
    pub(crate) fn new(ruleset: Ruleset) -> Self {
        Self::from_bundles(TRAINED, ruleset)
    }

    /// From the network whose ruleset is nearest. Lanes that it lacks borrow from its last.
    #[expect(clippy::large_stack_arrays, reason = "a solver has a big stack, and a fixed length spares bounds checks")]
    pub(crate) fn from_bundles(bundles: &[u8], ruleset: Ruleset) -> Self {
        let distance = |trained: Ruleset| {
            let lone_stones_stay = |ruleset: Ruleset| ruleset.capture() != Capture::Empty;
            2 * trained.width().abs_diff(ruleset.width())
                + usize::from(trained.capture() != ruleset.capture())
                + 8 * usize::from(lone_stones_stay(trained) != lone_stones_stay(ruleset))
        };
        let nearest = unbundle(bundles).min_by_key(|&(trained, _)| distance(trained));
        let (trained, weights) = nearest.unwrap_or((ruleset, &[]));
        let nothing = Neurons([0; HIDDEN]);
        let row =
            |index: usize| weights.as_chunks().0.get(index).map_or(nothing, |row| Neurons(row.map(i16::from_le_bytes)));
        let mut inputs: Box<[[Neurons; LEVELS]; _]> = Box::new([[nothing; LEVELS]; _]);
        for (input, levels) in inputs[..SUMMARIES + 2 * ruleset.width()].iter_mut().enumerate() {
            let borrowed = input.min(SUMMARIES + 2 * (trained.width() - 1) + input % 2);
            *levels = std::array::from_fn(|level| row(OUTPUTS + LEVELS * borrowed + level));
        }
        Self { encoding: Inputs::new(ruleset), outputs: std::array::from_fn(row), inputs }
    }

    /// The side that is asked also made the last move if `again`.
    #[inline(always)]
    pub(crate) fn estimate_move<R: Row, const LANES: usize>(
        &self,
        cpu: Cpu,
        question: Question<R>,
        again: bool,
    ) -> MoveEstimate {
        let sums = self.sums::<R, LANES>(cpu, question);
        let [odds, nodes] = cpu.rectified_dots(&sums, [&self.outputs[0].0, &self.outputs[2 - usize::from(again)].0]);
        let shift = OUTPUT_UNIT.ilog2();
        MoveEstimate { log_odds: select(again, odds, odds.wrapping_neg()) >> shift, log_nodes: nodes >> shift }
    }

    #[inline(always)]
    pub(crate) fn estimate<R: Row, const LANES: usize>(&self, cpu: Cpu, question: Question<R>) -> ProofEstimate {
        let sums = self.sums::<R, LANES>(cpu, question);
        let [odds, proof_nodes] = cpu.rectified_dots(&sums, [&self.outputs[0].0, &self.outputs[1].0]);
        let [_, refutation_nodes] = cpu.rectified_dots(&sums, [&self.outputs[0].0, &self.outputs[2].0]);
        ProofEstimate::new(
            [odds, proof_nodes, refutation_nodes].map(|output| output as f32 / (OUTPUT_UNIT * UNIT) as f32),
        )
    }

    /// The hidden layer, before it is rectified.
    #[inline(always)]
    fn sums<R: Row, const LANES: usize>(&self, cpu: Cpu, question: Question<R>) -> [i16; HIDDEN] {
        let mut sums = [0i16; HIDDEN];
        self.encoding.read::<R, LANES>(
            cpu,
            question,
            #[inline(always)]
            |input, level| {
                for (sum, weight) in sums.iter_mut().zip(&self.inputs[input][level].0) {
                    *sum = sum.wrapping_add(*weight);
                }
            },
        );
        sums
    }
}

/// One network as it is compiled in. Its weights are [`HIDDEN`] for each output, and then for each level of each input.
pub fn bundle(ruleset: Ruleset, weights: impl IntoIterator<Item = i16>) -> Vec<u8> {
    ruleset.to_bytes().into_iter().chain(weights.into_iter().flat_map(i16::to_le_bytes)).collect()
}

fn unbundle(mut bundles: &[u8]) -> impl Iterator<Item = (Ruleset, &[[u8; 2]])> {
    std::iter::from_fn(move || {
        let ruleset = Ruleset::from_bytes(*bundles.split_off(..2)?.first_chunk()?)?;
        let weights = HIDDEN * (OUTPUTS + LEVELS * (SUMMARIES + 2 * ruleset.width()));
        Some((ruleset, bundles.split_off(..2 * weights)?.as_chunks().0))
    })
}
