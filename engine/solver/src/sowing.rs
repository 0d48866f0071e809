//! Making moves on packed rows.

use std::hint::select_unpredictable as select;

use crate::Ruleset;
use crate::board::{Board, Sown};
use crate::relay::Relays;
use crate::row::Row;

/// Where the last stone of a sowing falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Landing {
    Store,
    Home {
        lane: u8,
    },
    #[default]
    Away,
}

/// What sowing some stones from one lane adds to each row, before any capture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scatter<R> {
    pub(crate) home: R,
    pub(crate) away: R,
    /// One stone in the landing lane if it could capture there, and otherwise nothing.
    last_stone: R,
    facing: u8,
    pub(crate) banked: u8,
    /// The stones in `away`.
    pub(crate) spilled: u8,
    pub(crate) landing: Landing,
}

/// Every sowing of one ruleset, worked out in advance.
pub(crate) struct Sowings<R> {
    pub(crate) ruleset: Ruleset,
    /// Whether a last stone that lands alone goes to the store, facing an empty pit and facing stones.
    banks_lone_stone: [bool; 2],
    relays: Option<Relays<R>>,
    scatters: Vec<[Scatter<R>; 256]>,
}

impl<R: Row> Sowings<R> {
    pub(crate) fn new(ruleset: Ruleset) -> Self {
        let width = ruleset.width();
        let from_lane = |origin: usize| {
            let home = (0..width as u8).rev().map(|lane| (Landing::Home { lane }, usize::from(lane)));
            let away = (0..width).rev().map(|lane| (Landing::Away, lane));
            let mut scatters = [Scatter::<R>::default(); 256];
            let ring = home.chain([(Landing::Store, 0)]).chain(away).cycle().skip(width - origin);
            for (stones, (landing, lane)) in (1..256).zip(ring) {
                let mut next = Scatter { landing, last_stone: R::default(), ..scatters[stones - 1] };
                let one = R::single(lane, 1);
                match landing {
                    Landing::Store => next.banked += 1,
                    Landing::Away => (next.away, next.spilled) = (next.away + one, next.spilled + 1),
                    Landing::Home { .. } => {
                        let last_stone = if ruleset.captures() { one } else { R::default() };
                        (next.home, next.last_stone, next.facing) =
                            (next.home + one, last_stone, (width - 1 - lane) as u8);
                    }
                }
                scatters[stones] = next;
            }
            scatters
        };
        Self {
            ruleset,
            banks_lone_stone: [false, true]
                .map(|faces_stones| ruleset.rules().capture.takes_landing_stone(faces_stones)),
            relays: ruleset.relays().then(|| Relays::new(width)),
            scatters: (0..width).map(from_lane).collect(),
        }
    }

    pub(crate) fn relays(&self) -> Option<&Relays<R>> {
        self.relays.as_ref()
    }

    #[inline]
    pub(crate) fn scatter(&self, row: R, lane: usize) -> &Scatter<R> {
        &self.scatters[lane][usize::from(row.get(lane))]
    }

    /// `lane` must have stones.
    #[inline(always)]
    pub(crate) fn play(&self, board: Board<R>, lane: usize) -> Sown<R> {
        if let Some(relays) = &self.relays {
            return relays.play(board, lane);
        }
        let scatter = self.scatter(board.mover, lane);
        let home = board.mover.emptied(lane) + scatter.home;
        let away = board.waiter + scatter.away;

        let (last, nothing) = (scatter.last_stone, R::default());
        let lands_alone = (last != nothing) & (home & ((last << 7) - last + (last << 7)) == last);
        let facing = usize::from(scatter.facing);
        let taken = select(lands_alone, away.get(facing), 0);
        let banks_stone = lands_alone & self.banks_lone_stone[usize::from(taken > 0)];
        let home = home - select(banks_stone, last, nothing);
        let away = away - R::single(facing, taken);

        Sown::new(home, away, scatter.banked + taken + u8::from(banks_stone), scatter.landing == Landing::Store)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::{Position, arbitrary};

    use super::*;

    fn agrees<R: Row>(position: &Position) {
        let sowings = Sowings::<R>::new(Ruleset::new(position.width(), position.rules()).unwrap());
        for (pit, after) in position.children() {
            let sown = sowings.play(Board::of(position), position.width() - pit.number());
            let mover = position.side();
            assert_eq!(sown.again, after.side() == mover);
            if after.is_over() {
                assert!(sown.board.mover.filled() == 0 || sown.board.waiter.filled() == 0);
            } else {
                assert_eq!(sown.board, Board::of(&after));
                assert_eq!(u16::from(sown.gain), after.store(mover) - position.store(mover));
            }
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(1500))]

        #[test]
        fn packed_sowing_agrees_with_the_plain_rules(
            position in prop_oneof![
                arbitrary::position(arbitrary::acyclic(), 1..=16, 40),
                arbitrary::position(arbitrary::acyclic(), 1..=16, 255),
            ]
        ) {
            agrees::<u128>(&position);
            if position.width() <= 8 {
                agrees::<u64>(&position);
            }
        }
    }
}
