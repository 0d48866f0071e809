use std::array;

use sower_rules::{Capture, MAX_PITS, Position, Variant};

use crate::board::{Board, Row, Wide};

/// Smaller counts always have an input each. Larger ones share it with those that land in the same hole.
const EXACT_COUNTS: usize = 16;
const TRAINED_CAPTURES: usize = 3;
const AMOUNTS: usize = 48;
pub(super) const MOST_PREY: usize = 31;
const MOST_LEAD: i32 = 20;
const MOST_FEATURES: usize = 2 * MAX_PITS + 8;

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

/// How a position of one game and width is put to a network: as groups of inputs, with one on in each.
///
/// There is a group for each pit's count, and for the stones in each row and in both. Kalah adds the capture rule and
/// each side's biggest capture, by size and by pit. Oware adds the lead, which decides when its games end.
#[derive(Clone, Debug)]
pub struct Inputs {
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
    pub fn new(variant: Variant, width: usize) -> Self {
        let (lap, extras) = match variant {
            Variant::Kalah | Variant::Avalanche => (2 * width + 1, 2 * (MOST_PREY + 1 + width + 1) + TRAINED_CAPTURES),
            Variant::Oware => (2 * width - 1, 2 * MOST_LEAD as usize + 1),
        };
        let counts = EXACT_COUNTS + lap;
        let starts = [0, 1].map(|side| array::from_fn(|pit| ((2 * pit + side) * counts) as u16));
        Self { width, lap, counts, starts, total: 2 * width * counts + 3 * AMOUNTS + extras }
    }

    /// The number of inputs.
    pub fn count(&self) -> usize {
        self.total
    }

    pub fn of(&self, position: &Position) -> Features {
        self.of_board(
            &Board::<Wide>::new(position),
            Some(position.rules().capture).filter(|&capture| capture != sower_rules::Capture::TwosAndThrees),
        )
    }

    pub(super) fn of_board<R: Row>(&self, board: &Board<R>, capture: Option<Capture>) -> Features {
        let rows = [board.own.lanes(), board.other.lanes()];
        let input = |stones: u16| match usize::from(stones) {
            few if few < self.counts => stones,
            many => (EXACT_COUNTS + (many - EXACT_COUNTS) % self.lap) as u16,
        };
        let pits = [0, 1].map(|side| array::from_fn(|pit| self.starts[side][pit] + input(rows[side][pit])));
        let threats = capture.map(|rule| (rule, [0, 1].map(|side| self.threat(&rows[side], &rows[1 - side]))));
        self.assemble(board, &pits, threats)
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

    /// Joins the inputs of each side's `pits` to those of the whole board. `threats` are for Kalah.
    #[inline]
    pub(super) fn assemble<R: Row>(
        &self,
        board: &Board<R>,
        pits: &[[u16; MAX_PITS]; 2],
        threats: Option<(Capture, [Threat; 2])>,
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
        let own = board.own.sum();
        for stones in [own, board.in_play - own, board.in_play] {
            one_of(AMOUNTS, amount(stones as usize));
        }
        if let Some((rule, threats)) = threats {
            for Threat { prey, pit } in threats {
                one_of(MOST_PREY + 1, prey);
                one_of(width + 1, if prey == 0 { width } else { pit });
            }
            one_of(TRAINED_CAPTURES, (rule as usize).min(TRAINED_CAPTURES - 1));
        } else {
            one_of(2 * MOST_LEAD as usize + 1, (board.lead.clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD) as usize);
        }
        debug_assert_eq!(group_start, self.total);
        features
    }
}

/// Exact to 16 stones, then in fours, then in sixteens.
#[inline]
fn amount(stones: usize) -> usize {
    stones.min(12 + stones / 4).min(27 + stones / 16).min(AMOUNTS - 1)
}
