//! Making moves on packed rows.

use crate::trail::{Trail, trails};
use sower_rules::{Hole, Pit, Side};

use crate::Ruleset;
use crate::board::{PackedBoard, Sown};
use crate::relay::Relays;
use crate::row::ByteRow;

/// More stones than a pit can hold.
const NEVER: u16 = 256;

/// One for each number of stones, and padding that puts the lanes in different sets of the processor's cache.
const SCATTERS_PER_LANE: usize = 256 + 16;

/// Where the last stone of a sowing falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Landing {
    Store,
    MoverRow {
        lane: u8,
    },
    #[default]
    OpponentRow,
}

/// What sowing some stones from one lane adds to each row, before any capture.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Scatter<R> {
    /// The lifting of the stones is in it, as a borrow that wraps.
    mover: R,
    pub opponent: R,
    /// The mover's lane where the last stone falls, and the opponent's lane that it may capture.
    last: u8,
    pub target: u8,
    /// All ones if the last stone captures when it is alone there, and otherwise zero.
    capture_mask: u8,
    /// 1 if the last stone falls into `target` and captures it when that is even, and otherwise 0.
    even_bit: u8,
    pub banked: u8,
    /// The stones in `opponent`.
    pub sown_across: u8,
    pub landing: Landing,
}

impl<R: ByteRow> Scatter<R> {
    /// The row that it is sown from, afterwards.
    #[inline(always)]
    pub fn sown(&self, row: R) -> R {
        row.wrapping_add(self.mover)
    }
}

/// Every sowing of one ruleset, worked out in advance.
pub struct Sowings<R> {
    pub ruleset: Ruleset,
    /// A last stone that lands alone goes to the store if it faces at least so many stones.
    least_faced: u16,
    relays: Option<Relays<R>>,
    scatters: Vec<[Scatter<R>; SCATTERS_PER_LANE]>,
}

impl<R: ByteRow> Sowings<R> {
    pub fn new(ruleset: Ruleset) -> Self {
        let width = ruleset.width();
        let lane_of = |pit: Pit| width - pit.number();
        let from_pit = |origin: Pit| {
            let mut scatters = [Scatter::<R>::default(); SCATTERS_PER_LANE];
            let add = |row: R, pit, change| row.adjusted(lane_of(pit), change);
            let trails = trails(ruleset.rules().sowing, width, (Side::South, origin), add);
            for (scatter, Trail { rows: [mover, opponent], banked, landing }) in scatters[1..256].iter_mut().zip(trails)
            {
                let sown_across = opponent.total();
                *scatter = Scatter { mover, opponent, banked: banked as u8, sown_across, ..Scatter::default() };
                match landing {
                    Hole::Store(_) => scatter.landing = Landing::Store,
                    Hole::Pit(Side::North, pit) => {
                        (scatter.landing, scatter.target) = (Landing::OpponentRow, lane_of(pit) as u8);
                        scatter.even_bit = ruleset.takes_even_pits().into();
                    }
                    Hole::Pit(Side::South, pit) => {
                        (scatter.last, scatter.target) = (lane_of(pit) as u8, pit.index() as u8);
                        scatter.landing = Landing::MoverRow { lane: scatter.last };
                        scatter.capture_mask = u8::MAX * u8::from(ruleset.captures());
                    }
                }
            }
            scatters
        };
        Self {
            ruleset,
            least_faced: (0..=1).find(|&faced| ruleset.rules().capture.takes_landing_stone(faced > 0)).unwrap_or(NEVER),
            relays: ruleset.relays().then(|| Relays::new(width)),
            scatters: Pit::row(width).rev().map(from_pit).collect(),
        }
    }

    pub fn relays(&self) -> Option<&Relays<R>> {
        self.relays.as_ref()
    }

    #[inline]
    pub fn scatter(&self, row: R, lane: usize) -> &Scatter<R> {
        &self.scatters[lane][usize::from(row.get(lane))]
    }

    /// `lane` must have stones.
    #[inline(always)]
    pub fn play(&self, board: PackedBoard<R>, lane: usize) -> Sown<R> {
        if let Some(relays) = &self.relays {
            return relays.play(board, lane);
        }
        self.sow(board, lane)
    }

    /// A move of Kalah or Mangala.
    #[inline(always)]
    pub fn sow(&self, board: PackedBoard<R>, lane: usize) -> Sown<R> {
        let scatter = self.scatter(board.mover, lane);
        let mover = scatter.sown(board.mover);
        let opponent = board.opponent + scatter.opponent;

        // Written as tests, these become a branch that can't be predicted. So each reads a borrow or a carry instead.
        let (last, target) = (usize::from(scatter.last), usize::from(scatter.target));
        let captures = (u16::from(mover.get(last) ^ 1).wrapping_sub(1) >> 8) as u8 & scatter.capture_mask;
        let faced = opponent.get(target);
        let taken = faced & (captures | (!faced & scatter.even_bit).wrapping_neg());
        let banks_stone = ((u16::from(faced) + NEVER - self.least_faced) >> 8) as u8 & captures;
        let mover = mover - R::single(last, banks_stone);
        let opponent = opponent - R::single(target, taken);

        Sown::new(mover, opponent, scatter.banked + taken + banks_stone, scatter.landing == Landing::Store)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::{Position, arbitrary};

    use super::*;

    fn agrees<R: ByteRow>(position: &Position) {
        let sowings = Sowings::<R>::new(Ruleset::new(position.width(), position.rules()).unwrap());
        for (pit, after) in position.children() {
            let sown = sowings.play(PackedBoard::of(position), position.width() - pit.number());
            let mover = position.side();
            assert_eq!(sown.again, after.side() == mover);
            if after.is_over() {
                assert!(sown.board.mover.filled() == 0 || sown.board.opponent.filled() == 0);
            } else {
                assert_eq!(sown.board, PackedBoard::of(&after));
                assert_eq!(u16::from(sown.gain), after.store(mover) - position.store(mover));
            }
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(1500))]

        #[test]
        fn packed_sowing_agrees_with_the_plain_rules(
            position in prop_oneof![
                arbitrary::position(arbitrary::solvable(), 1..=16, 40),
                arbitrary::position(arbitrary::solvable(), 1..=16, 255),
            ]
        ) {
            agrees::<u128>(&position);
            if position.width() <= 8 {
                agrees::<u64>(&position);
            }
        }
    }
}
