//! The two rows as the mover sees them.

use std::hint::select_unpredictable as select;

use sower_rules::Position;

use crate::row::Row;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board<R> {
    pub(crate) mover: R,
    pub(crate) waiter: R,
}

impl<R: Row> Board<R> {
    /// `position` must have a [`crate::Ruleset`] whose width fits `R`.
    pub(crate) fn of(position: &Position) -> Self {
        let side = position.side();
        Self { mover: R::pack(position.row(side)), waiter: R::pack(position.row(side.opponent())) }
    }
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sown<R> {
    /// As the next mover sees it. A finished game is not swept.
    pub(crate) board: Board<R>,
    /// In stones.
    pub(crate) gain: u8,
    pub(crate) again: bool,
}

impl<R: Row> Sown<R> {
    /// `home` is the row of the side that moved.
    #[inline(always)]
    pub(crate) fn new(home: R, away: R, gain: u8, again: bool) -> Self {
        Self { board: Board { mover: select(again, home, away), waiter: select(again, away, home) }, gain, again }
    }
}
