use crate::board::{Board, Row, Ruleset};
use crate::report::STONE;

/// Guesses the net stones that the mover has still to win, in hundredths.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator {
    width: usize,
}

impl Evaluator {
    pub(crate) fn new(width: usize) -> Self {
        Self { width }
    }

    pub(crate) fn evaluate<G: Ruleset>(self, board: &Board<G::Row>) -> i32 {
        let guess = if G::IS_OWARE {
            self.oware_row(&board.own) - self.oware_row(&board.other)
        } else {
            (0..self.width).filter(|&pit| pit + board.own.get(pit) == self.width).count() as i32 * STONE
        };
        guess.clamp(-board.in_play * STONE, board.in_play * STONE)
    }

    /// Stones at home and a pit that laps the board are assets. Pits that are open to capture are not.
    fn oware_row(self, row: &impl Row) -> i32 {
        let worth = |stones| match stones {
            0 => -20,
            1 | 2 => -25,
            _ if stones >= 2 * self.width => 40,
            _ => 0,
        };
        (0..self.width).map(|pit| worth(row.get(pit))).sum::<i32>() + 5 * row.sum()
    }
}
