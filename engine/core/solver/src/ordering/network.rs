use std::hint::select_unpredictable as select;
use std::sync::LazyLock;

use sower_rules::{Capture, MAX_PITS, Rules};

use super::estimate::{MoveEstimate, OUTPUTS};
use super::vector::{self, HIDDEN, Neurons};
use crate::data;
use crate::free_turns::{FreeTurns, search_free_turns};
use sower_board::{ByteRow, PackedBoard, Ruleset, Sowings};
use sower_platform::{Cpu, DataFile};

/// Each input picks one of this many rows of weights.
pub const LEVELS: usize = 32;
/// The inputs that come before those of the pits.
pub const SUMMARIES: usize = 4;
/// An output weight of this much stands for 1.
pub const OUTPUT_UNIT: i32 = 1024;

/// Without the padding, the low levels of all inputs would compete for the same few sets of the processor's cache.
const PADDED_LEVELS: usize = LEVELS + 2;

/// The kind and version of a file of weights.
const MAGIC: &[u8] = b"Sower ordering 1\n";

static TRAINED: LazyLock<Vec<(Ruleset, DataFile)>> =
    LazyLock::new(|| data::NETWORKS.iter().filter_map(|&(id, file)| Some((Ruleset::from_id(id)?, file))).collect());

/// Can the mover take `need` of the pot, when `stones` are in play and the tablebase holds up to `reach`?
#[derive(Clone, Copy, Debug)]
pub struct Subproblem<R = u128> {
    pub(crate) board: PackedBoard<R>,
    pub stones: u8,
    pub(crate) need: i32,
    pub(crate) reach: i32,
    /// It is empty unless the rules have relays.
    pub(crate) turn: FreeTurns,
}

impl Subproblem {
    pub(crate) fn new(sowings: &Sowings<u128>, cpu: Cpu, board: PackedBoard<u128>, need: i32, reach: usize) -> Self {
        let stones = (board.mover + board.opponent).total();
        let turn = sowings
            .relays()
            .map(|relays| search_free_turns::<_, MAX_PITS>(relays, cpu, board, sowings.ruleset.stones_for(need)));
        Self { board, stones, need, reach: reach as i32, turn: turn.unwrap_or_default() }
    }
}

/// Turns a question into the levels of the inputs.
#[derive(Clone, Copy)]
pub(crate) struct OrderingInputs {
    ruleset: Ruleset,
    /// Mangala is a race to run out, and Kalah with no captures is one to hoard. There the sizes of the rows say more
    /// than the threats do.
    is_race: bool,
}

impl OrderingInputs {
    pub(crate) const fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, is_race: ruleset.takes_even_pits() || ruleset.is_hoarding() }
    }

    /// Gives each input and its level: the summaries, and then the mover's and the opponent's pit in each lane.
    #[inline(always)]
    pub(crate) fn read<R: ByteRow, const LANES: usize>(
        self,
        cpu: Cpu,
        Subproblem { board, stones, need, reach, turn }: Subproblem<R>,
        mut set: impl FnMut(usize, usize),
    ) {
        let level = |value: i32| value.clamp(0, LEVELS as i32 - 1) as usize;
        let features = vector::features(cpu, [board.mover.into(), board.opponent.into()], self.ruleset.width() as u8);
        let (need, stones) = (self.ruleset.stones_for(need), i32::from(stones));
        set(1, level(stones - reach));
        if self.ruleset.relays() {
            set(0, level(stones - need));
            set(2, level(need - i32::from(turn.gain)));
            set(3, level(turn.size.into()));
        } else {
            set(0, level(need - stones / 2 + LEVELS as i32 / 2));
            let summaries = if self.is_race { [board.mover.total(), board.opponent.total()] } else { features.threats };
            set(2, level(summaries[0].into()));
            set(3, level(summaries[1].into()));
        }
        for row in 0..2 {
            for lane in 0..LANES {
                set(SUMMARIES + 2 * lane + row, usize::from(features.pits[row][lane]) % LEVELS);
            }
        }
    }
}

pub(crate) struct OrderingNetwork {
    encoding: OrderingInputs,
    outputs: [Neurons; OUTPUTS],
    inputs: Box<[[Neurons; PADDED_LEVELS]; SUMMARIES + 2 * MAX_PITS]>,
}

impl OrderingNetwork {
    /// The one that was trained for the nearest ruleset.
    pub(crate) fn new(ruleset: Ruleset) -> Self {
        let nearest = Self::nearest_file(ruleset).map(|(trained, file)| (trained, file.bytes()));
        let (trained, file) = nearest.unwrap_or((ruleset, &[]));
        Self::from_file(file, trained, ruleset)
    }

    pub(crate) fn nearest_file(ruleset: Ruleset) -> Option<(Ruleset, DataFile)> {
        TRAINED.iter().copied().min_by_key(|&(trained, _)| distance(trained, ruleset))
    }

    /// Lanes that the file lacks borrow from its last. A file of another kind gives a network with no opinion.
    #[expect(clippy::large_stack_arrays, reason = "a solver has a big stack, and a fixed length spares bounds checks")]
    pub(crate) fn from_file(file: &[u8], trained: Ruleset, ruleset: Ruleset) -> Self {
        let weights: &[[u8; 2]] = file.strip_prefix(MAGIC).unwrap_or_default().as_chunks().0;
        let nothing = Neurons([0; HIDDEN]);
        let row =
            |index: usize| weights.as_chunks().0.get(index).map_or(nothing, |row| Neurons(row.map(i16::from_le_bytes)));
        let mut inputs: Box<[[Neurons; PADDED_LEVELS]; _]> = Box::new([[nothing; _]; _]);
        for (input, levels) in inputs[..SUMMARIES + 2 * ruleset.width()].iter_mut().enumerate() {
            let borrowed = input.min(SUMMARIES + 2 * (trained.width() - 1) + input % 2);
            for (level, weights) in levels[..LEVELS].iter_mut().enumerate() {
                *weights = row(OUTPUTS + LEVELS * borrowed + level);
            }
        }
        Self { encoding: OrderingInputs::new(ruleset), outputs: std::array::from_fn(row), inputs }
    }

    /// The side that is asked also made the last move if `again`.
    #[inline(always)]
    pub(crate) fn estimate_move<R: ByteRow, const LANES: usize>(
        &self,
        cpu: Cpu,
        subproblem: Subproblem<R>,
        again: bool,
    ) -> MoveEstimate {
        let [odds, proof, refutation] = self.outputs::<R, LANES>(cpu, subproblem).map(|sum| sum >> OUTPUT_UNIT.ilog2());
        MoveEstimate {
            log_odds: select(again, odds, -odds),
            log_nodes: select(again, proof, refutation),
            log_refutation_nodes: select(again, refutation, proof),
        }
    }

    #[inline(always)]
    fn outputs<R: ByteRow, const LANES: usize>(&self, cpu: Cpu, subproblem: Subproblem<R>) -> [i32; OUTPUTS] {
        let mut rows = [&self.outputs[0]; SUMMARIES + 2 * MAX_PITS];
        self.encoding.read::<R, LANES>(
            cpu,
            subproblem,
            #[inline(always)]
            |input, level| rows[input] = &self.inputs[input][level],
        );
        vector::propagate(cpu, &rows[..SUMMARIES + 2 * LANES], &self.outputs)
    }
}

/// How badly a network made for `trained` suits `ruleset`.
fn distance(trained: Ruleset, ruleset: Ruleset) -> usize {
    let differs = |property: fn(Rules) -> u8| usize::from(property(trained.rules()) != property(ruleset.rules()));
    2 * trained.width().abs_diff(ruleset.width())
        + differs(|rules| rules.capture as u8)
        + 8 * differs(|rules| (rules.capture == Capture::Empty).into())
        + 16 * differs(|rules| (rules.capture == Capture::None).into())
        + 32 * differs(|rules| rules.leftovers as u8)
        + 128 * differs(|rules| rules.sowing as u8)
}

/// A network's file. Its weights are [`HIDDEN`] for each output, and then for each level of each input.
pub fn to_file(weights: impl IntoIterator<Item = i16>) -> Vec<u8> {
    MAGIC.iter().copied().chain(weights.into_iter().flat_map(i16::to_le_bytes)).collect()
}

#[test]
fn every_network_file_has_its_magic_line_and_the_size_that_its_name_says() {
    assert_eq!(TRAINED.len(), data::NETWORKS.len());
    for (ruleset, file) in TRAINED.iter() {
        let weights = HIDDEN * (OUTPUTS + LEVELS * (SUMMARIES + 2 * ruleset.width()));
        assert_eq!(file.bytes().strip_prefix(MAGIC).map(<[u8]>::len), Some(2 * weights), "{ruleset}");
    }
}
