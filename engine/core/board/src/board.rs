//! The two rows as the mover sees them.

use std::hint::select_unpredictable as select;

use sower_rules::{PieStage, Position, Setup, Side};

use crate::row::Row;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board<R> {
    pub mover: R,
    pub waiter: R,
}

impl<R: Row> Board<R> {
    /// `position` must have a [`crate::Ruleset`] whose width fits `R`.
    pub fn of(position: &Position) -> Self {
        // The stores can't change the best play, and a swap is dealt with before any board is made.
        let &Setup { ref rows, stores: _, side, pie_stage: _ } = position.setup();
        Self { mover: R::pack(&rows[side.index()]), waiter: R::pack(&rows[side.opponent().index()]) }
    }

    /// The inverse of [`Board::of`], given what that leaves out.
    pub fn setup(self, width: usize, stores: [u16; 2], side: Side) -> Setup {
        let Self { mover, waiter } = self;
        let mut rows =
            [mover, waiter].map(|row| sower_rules::Row::from_fn(width, |index| row.get(width - 1 - index).into()));
        rows.rotate_left(side.index());
        Setup { rows, stores, side, pie_stage: PieStage::Over }
    }
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sown<R> {
    /// As the next mover sees it. A finished game is not swept.
    pub board: Board<R>,
    /// In stones.
    pub gain: u8,
    pub again: bool,
}

impl<R: Row> Sown<R> {
    /// `home` is the row of the side that moved.
    #[inline(always)]
    pub fn new(home: R, away: R, gain: u8, again: bool) -> Self {
        Self { board: Board { mover: select(again, home, away), waiter: select(again, away, home) }, gain, again }
    }
}
