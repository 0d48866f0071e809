use sower_board::PackedBoard;
use sower_rules::{Bounds, Margin, Variant};
use sower_tablebase::{Sure, Tablebase};

use crate::board::{Board, PackedRow, PackedRules};

/// The layers of Oware's tablebase that one search may read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe<'a> {
    tablebase: Option<&'a Tablebase>,
    layers: i32,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(tablebase: Option<&'a Tablebase>, most_layers: usize) -> Self {
        Self { tablebase, layers: tablebase.map_or(0, |tablebase| tablebase.layers().len()).min(most_layers) as i32 }
    }

    /// Whether it has the positions that are `captured` seeds on from one with `in_play`.
    pub(crate) fn reaches(self, in_play: u16, captured: u16) -> bool {
        i32::from(in_play.saturating_sub(captured)) < self.layers
    }

    /// In every other game it compiles to `None`.
    #[inline]
    pub(crate) fn sure<G: PackedRules>(self, board: &Board<G::Row>) -> Option<Sure> {
        let tablebase = self.tablebase.filter(|_| G::VARIANT == Variant::Oware && board.in_play < self.layers)?;
        let [mover, opponent] = [board.mover, board.opponent].map(|row| row.towards_store(tablebase.ruleset().width()));
        tablebase.sure(PackedBoard { mover, opponent })
    }
}

impl<R: PackedRow> Board<R> {
    /// The fewest seeds in play that give the mover a final margin of at least `margin`, if play went on past a majority.
    #[inline]
    pub(super) fn seeds_for(&self, margin: i32) -> i32 {
        (self.in_play - self.lead + margin + 1).div_euclid(2)
    }

    /// The mover's least final margin, if it is sure of `seeds`. A majority ends the game with seeds left in the rows. So
    /// the winner may get just enough, and the loser none, after the other side has taken all that it can.
    #[inline]
    pub(super) fn least_margin(&self, seeds: i32) -> Margin {
        let (conceded, to_win) = (self.in_play - seeds, self.seeds_for(1));
        let taken = if seeds >= self.seeds_for(0) { seeds.min(to_win) } else { 0 };
        Margin(self.lead + taken - conceded)
    }

    /// The bounds on the mover's final margin, if no earlier position can recur.
    #[inline]
    pub(crate) fn bounds(&self, sure: Sure) -> Bounds {
        Bounds { lower: self.least_margin(sure.mover.into()), upper: -self.turned().least_margin(sure.opponent.into()) }
    }
}
