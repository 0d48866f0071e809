use std::array;

use sower_rules::{Capture, Ending, Leftovers, MAX_PITS, Position, Variant};

use super::id::{Family, NetworkId};
use super::oware;
use super::togyzkumalak::{self, SPARE_STEPS, prospects, spare_step};
use crate::board::{Board, PackedRow, PackedRules, with_packed_rules};

/// Smaller counts always have an input each. Larger ones share it with those that land in the same hole.
const EXACT_COUNTS: usize = 16;
const AMOUNTS: usize = 48;
pub(super) const MOST_PREY: usize = 31;
/// The steps in which one row's surplus over the other is told, on each side of none.
const SURPLUS_STEPS: usize = 6;
const SURPLUSES: usize = 2 * SURPLUS_STEPS + 1;
/// The gains of one move that are told apart.
const GAINS: usize = 5;
/// A pit is empty, or its move ends the game, or it has some gain with or without a free turn.
const MOVE_OUTCOMES: usize = 2 + 2 * GAINS;
const MOST_FEATURES: usize = 4 * MAX_PITS + 3;

/// The inputs that are on in one position.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    inputs: [u16; MOST_FEATURES],
    len: usize,
}

impl Features {
    #[inline]
    pub fn as_slice(&self) -> &[u16] {
        &self.inputs[..self.len]
    }
}

/// A side's biggest capture in one sowing. With none, `prey` is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Threat {
    pub(super) prey: usize,
    pub(super) pit: usize,
}

/// How a position is put to a network: as groups of inputs, with one on in each. `docs/strength.md` lists the groups.
#[derive(Clone, Debug)]
pub struct Inputs {
    family: Family,
    pub(super) width: usize,
    /// The stones that take a sowing once round the board.
    pub(super) lap: usize,
    /// The inputs for each pit.
    pub(super) counts: usize,
    /// The first input of each of the mover's pits, and of the other side's.
    pub(super) starts: [[u16; MAX_PITS]; 2],
    total: usize,
}

impl Inputs {
    pub fn new(NetworkId { family, width }: NetworkId) -> Self {
        let threats = 2 * (MOST_PREY + 1 + width + 1);
        let house_rules = Ending::ALL.len() + Leftovers::ALL.len() * SURPLUSES;
        let extras = match family {
            Family::Kalah => threats + captures(family),
            Family::HouseKalah => threats + captures(family) + house_rules,
            Family::Avalanche => width * MOVE_OUTCOMES + width + 1 + house_rules,
            Family::Oware => 2 * width * oware::OUTCOMES,
            Family::Togyzkumalak => 2 * (width * togyzkumalak::OUTCOMES + width + SPARE_STEPS) + 2 * SPARE_STEPS - 1,
            Family::Mangala => 2 * width * MOVE_OUTCOMES + SURPLUSES,
        };
        let lap = family.rules().sowing.lap(width);
        let counts = EXACT_COUNTS + lap;
        let starts = [0, 1].map(|side| array::from_fn(|pit| ((2 * pit + side) * counts) as u16));
        Self { family, width, lap, counts, starts, total: 2 * width * counts + 3 * AMOUNTS + extras }
    }

    /// The number of inputs.
    pub fn count(&self) -> usize {
        self.total
    }

    pub fn of(&self, position: &Position) -> Features {
        with_packed_rules!(position, |rules| self.of_board(&rules, &Board::new(position)))
    }

    pub(super) fn of_board<G: PackedRules>(&self, rules: &G, board: &Board<G::Row>) -> Features {
        let rows = [board.mover.lanes(), board.opponent.lanes()];
        let input = |stones: u16| match usize::from(stones) {
            few if few < self.counts => stones,
            many => (EXACT_COUNTS + (many - EXACT_COUNTS) % self.lap) as u16,
        };
        let pits = [0, 1].map(|side| array::from_fn(|pit| self.starts[side][pit] + input(rows[side][pit])));
        let threat = |side: usize| {
            if has_threats(rules) { self.threat(&rows[side], &rows[1 - side]) } else { Threat::default() }
        };
        self.assemble(rules, board, &pits, [threat(0), threat(1)])
    }

    fn threat(&self, row: &[u16; MAX_PITS], facing: &[u16; MAX_PITS]) -> Threat {
        let threat_from = |pit: usize| {
            let stones = usize::from(row[pit]);
            let comes_round = pit + stones >= self.lap;
            let landing = pit + stones - if comes_round { self.lap } else { 0 };
            let captures =
                (1..=self.lap).contains(&stones) && landing < self.width && (row[landing] == 0 || landing == pit);
            // A sowing that comes round has dropped one more stone in the facing pit.
            let prey = || usize::from(facing[self.width - 1 - landing]) + usize::from(comes_round);
            captures.then(|| Threat { prey: prey().min(MOST_PREY), pit })
        };
        (0..self.width).filter_map(threat_from).max().unwrap_or_default()
    }

    /// Joins the inputs of each side's `pits` to those of the whole board.
    #[inline]
    pub(super) fn assemble<G: PackedRules>(
        &self,
        rules: &G,
        board: &Board<G::Row>,
        pits: &[[u16; MAX_PITS]; 2],
        threats: [Threat; 2],
    ) -> Features {
        let width = self.width.min(MAX_PITS);
        let mut features = Features { inputs: [0; MOST_FEATURES], len: 2 * width };
        // Whole rows are quicker to copy, and what lies beyond the width is written over or never read.
        features.inputs[..MAX_PITS].copy_from_slice(&pits[0]);
        features.inputs[width..width + MAX_PITS].copy_from_slice(&pits[1]);
        let mut group_start = 2 * width * self.counts;
        let mut one_of = |size: usize, nth: usize| {
            features.inputs[features.len] = (group_start + nth) as u16;
            features.len += 1;
            group_start += size;
        };
        let own = board.mover.sum();
        for stones in [own, board.in_play - own, board.in_play] {
            one_of(AMOUNTS, amount(stones as usize));
        }
        match G::VARIANT {
            Variant::Kalah => {
                for Threat { prey, pit } in threats {
                    one_of(MOST_PREY + 1, prey);
                    one_of(width + 1, if prey == 0 { width } else { pit });
                }
                one_of(captures(self.family), rules.rules().capture as usize);
            }
            // Where a relay ends can't be told from the counts by any small network, so each one is played.
            Variant::Avalanche => {
                let mut free_turns = 0;
                for pit in 0..width {
                    let outcome = move_outcome(rules, board, pit);
                    free_turns += usize::from(outcome >= MOVE_OUTCOMES - GAINS);
                    one_of(MOVE_OUTCOMES, outcome);
                }
                one_of(width + 1, free_turns);
            }
            Variant::Oware => {
                let rows = [board.mover.lanes(), board.opponent.lanes()];
                for side in 0..2 {
                    for pit in 0..width {
                        one_of(oware::OUTCOMES, oware::outcome(&rows[side], &rows[1 - side], width, pit));
                    }
                }
            }
            Variant::Togyzkumalak => {
                let mut spare_moves = [0; 2];
                for (side, Board { mover, opponent, .. }) in [*board, board.turned()].iter().enumerate() {
                    let prospects = prospects(mover, opponent);
                    for outcome in prospects.outcomes {
                        one_of(togyzkumalak::OUTCOMES, outcome.into());
                    }
                    one_of(togyzkumalak::PITS, mover.tuzdyk().map_or(0, |pit| pit + 1));
                    one_of(SPARE_STEPS, spare_step(prospects.spare_moves));
                    spare_moves[side] = prospects.spare_moves;
                }
                let [ahead, behind] =
                    [0, 1].map(|side| spare_step(spare_moves[side].saturating_sub(spare_moves[1 - side])));
                one_of(2 * SPARE_STEPS - 1, SPARE_STEPS - 1 + ahead - behind);
            }
            Variant::Mangala => {
                for board in [*board, board.turned()] {
                    (0..width).for_each(|pit| one_of(MOVE_OUTCOMES, move_outcome(rules, &board, pit)));
                }
                one_of(SURPLUSES, surplus(2 * own - board.in_play));
            }
        }
        match self.family {
            Family::Kalah | Family::Oware | Family::Togyzkumalak | Family::Mangala => {}
            Family::HouseKalah | Family::Avalanche => {
                one_of(Ending::ALL.len(), rules.rules().ending as usize);
                // The leftovers rule decides whether a fuller row is good or bad, so the two make one input.
                let first = rules.rules().leftovers as usize * SURPLUSES;
                one_of(Leftovers::ALL.len() * SURPLUSES, first + surplus(2 * own - board.in_play));
            }
        }
        debug_assert_eq!(group_start, self.total);
        features
    }
}

/// How many of the capture rules the networks of `family` serve, counting from the first.
const fn captures(family: Family) -> usize {
    match family {
        Family::Kalah => Capture::None as usize,
        Family::HouseKalah => Capture::ALL.len(),
        Family::Avalanche | Family::Oware | Family::Togyzkumalak | Family::Mangala => 0,
    }
}

/// Whether the inputs tell of captures by a last stone in an empty pit, sown as in Kalah.
#[inline]
pub(super) fn has_threats<G: PackedRules>(rules: &G) -> bool {
    G::VARIANT == Variant::Kalah && rules.rules().capture != Capture::None
}

#[inline]
fn move_outcome<G: PackedRules>(rules: &G, board: &Board<G::Row>, pit: usize) -> usize {
    if board.mover.get(pit) == 0 {
        return 0;
    }
    let child = rules.play(board, pit);
    let (gain, again) = ((board.in_play - child.board.in_play) as usize, usize::from(child.again));
    // A free turn always gains the stone that earned it.
    if rules.is_over(&child.board) { 1 } else { 2 + again * GAINS + (gain - again).min(GAINS - 1) }
}

/// In steps that grow with the square root, up to 24 stones either way.
#[inline]
fn surplus(stones: i32) -> usize {
    let step = usize::from(((3 * stones.unsigned_abs() / 2).min(255) as u8).isqrt()).min(SURPLUS_STEPS);
    if stones < 0 { SURPLUS_STEPS - step } else { SURPLUS_STEPS + step }
}

/// Exact to 16 stones, then in fours, then in sixteens.
#[inline]
fn amount(stones: usize) -> usize {
    stones.min(12 + stones / 4).min(27 + stones / 16).min(AMOUNTS - 1)
}
