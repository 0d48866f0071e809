//! The two rows as the mover sees them. The stores can't change the best play, so they are left out, and a value is a
//! *share*: how many of the stones still in play the mover ends up with.

use sower_rules::{Capture, Margin, Position};

use crate::Ruleset;
use crate::row::Row;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board<R> {
    pub(crate) mover: R,
    pub(crate) waiter: R,
}

impl<R: Row> Board<R> {
    /// `position` must have a [`Ruleset`] whose width fits `R`.
    pub(crate) fn of(position: &Position) -> Self {
        let side = position.side();
        Self { mover: R::pack(position.row(side)), waiter: R::pack(position.row(side.opponent())) }
    }
}

/// The final margin of the side to move, if it takes `share` of the stones in play.
pub(crate) fn margin(position: &Position, share: i32) -> Margin {
    position.lead(position.side()) + Margin(2 * share - i32::from(position.stones_in_play()))
}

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
    /// One stone in the landing lane if that is at home, and otherwise nothing.
    last_stone: R,
    facing: u8,
    pub(crate) banked: u8,
    /// The stones in `away`.
    pub(crate) spilled: u8,
    pub(crate) landing: Landing,
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sown<R> {
    /// As the next mover sees it. A finished game is not swept.
    pub(crate) board: Board<R>,
    pub(crate) gain: u8,
    pub(crate) again: bool,
}

/// Every sowing of one ruleset, worked out in advance.
pub(crate) struct Sowings<R> {
    capture: Capture,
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
                        (next.home, next.last_stone, next.facing) = (next.home + one, one, (width - 1 - lane) as u8);
                    }
                }
                scatters[stones] = next;
            }
            scatters
        };
        Self { capture: ruleset.capture(), scatters: (0..width).map(from_lane).collect() }
    }

    #[inline]
    pub(crate) fn scatter(&self, row: R, lane: usize) -> &Scatter<R> {
        &self.scatters[lane][usize::from(row.get(lane))]
    }

    /// `lane` must have stones.
    #[inline]
    pub(crate) fn play(&self, board: Board<R>, lane: usize) -> Sown<R> {
        use std::hint::select_unpredictable as select;

        let scatter = self.scatter(board.mover, lane);
        let home = board.mover.emptied(lane) + scatter.home;
        let away = board.waiter + scatter.away;

        let (last, nothing) = (scatter.last_stone, R::default());
        let lands_alone = (last != nothing) & (home & ((last << 7) - last + (last << 7)) == last);
        let facing = usize::from(scatter.facing);
        let taken = select(lands_alone, away.get(facing), 0);
        let banks_stone = lands_alone & self.capture.takes_landing_stone(taken > 0);
        let home = home - select(banks_stone, last, nothing);
        let away = away - R::single(facing, taken);

        let again = scatter.landing == Landing::Store;
        let board = Board { mover: select(again, home, away), waiter: select(again, away, home) };
        Sown { board, gain: scatter.banked + taken + u8::from(banks_stone), again }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::arbitrary;

    use super::*;

    fn agrees<R: Row>(position: &Position) {
        let sowings = Sowings::<R>::new(Ruleset::of(position).unwrap());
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
        #![proptest_config(arbitrary::seeded(600))]

        #[test]
        fn packed_sowing_agrees_with_the_plain_rules(
            position in prop_oneof![
                arbitrary::position(arbitrary::kalah(), 1..=16, 40),
                arbitrary::position(arbitrary::kalah(), 1..=16, 255),
            ]
        ) {
            agrees::<u128>(&position);
            if position.width() <= 8 {
                agrees::<u64>(&position);
            }
        }
    }
}
