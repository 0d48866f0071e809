//! The two rows as the mover sees them.

use std::hint::select_unpredictable as select;

use sower_rules::{PieStage, Position, Row, Setup, Side};

use crate::Ruleset;
use crate::row::ByteRow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedBoard<R> {
    pub mover: R,
    pub opponent: R,
}

impl<R: ByteRow> PackedBoard<R> {
    /// `position` must have a [`crate::Ruleset`] whose width fits `R`.
    pub fn of(position: &Position) -> Self {
        // The stores can't change the best play, a swap is dealt with before any board is made, and no ruleset has tuzdyks.
        let &Setup { ref rows, stores: _, tuzdyks: _, side, pie_stage: _ } = position.setup();
        Self { mover: R::pack(&rows[side.index()]), opponent: R::pack(&rows[side.opponent().index()]) }
    }

    /// The inverse of [`PackedBoard::of`], given what that leaves out.
    #[expect(clippy::missing_panics_doc, reason = "a ruleset's width suits its rules")]
    pub fn position(self, ruleset: Ruleset, stores: [u16; 2], side: Side) -> Position {
        let width = ruleset.width();
        let Self { mover, opponent } = self;
        let mut rows = [mover, opponent].map(|row| Row::from_fn(width, |index| row.get(width - 1 - index).into()));
        rows.rotate_left(side.index());
        let setup = Setup { rows, stores, tuzdyks: [None; 2], side, pie_stage: PieStage::Over };
        setup.position(ruleset.rules()).expect("a ruleset's width suits its rules")
    }
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sown<R> {
    /// As the next mover sees it. A finished game is not swept.
    pub board: PackedBoard<R>,
    /// The stones that the move put in the store.
    pub gain: u8,
    /// The move earned a free turn.
    pub again: bool,
}

impl<R: ByteRow> Sown<R> {
    /// `mover` is the row of the side that has just moved.
    #[inline(always)]
    pub fn new(mover: R, opponent: R, gain: u8, again: bool) -> Self {
        Self {
            board: PackedBoard { mover: select(again, mover, opponent), opponent: select(again, opponent, mover) },
            gain,
            again,
        }
    }
}
