use sower_rules::{Move, PieStage, Position};

use crate::board::{Board, Child, PackedRules};

/// The position that is searched. The pie rule concerns only its own moves, so the packed rules know nothing of it.
pub(super) struct Root<G: PackedRules> {
    pub(super) board: Board<G::Row>,
    position: Position,
}

impl<G: PackedRules> Root<G> {
    pub(super) fn new(position: &Position) -> Self {
        Self { board: Board::new(position), position: *position }
    }

    /// What a legal move leads to, with no swap to follow.
    pub(super) fn child(&self, rules: &G, played: Move) -> Child<G::Row> {
        match (played, self.position.pie_stage()) {
            (Move::Sow(pit), PieStage::Choosing | PieStage::Over) => rules.play(&self.board, pit.index()),
            // The turn passes, so the plain rules must judge whether that ends the game.
            (Move::Sow(_), PieStage::Cutting) => {
                Child { board: Board::new(&self.position.play(played).unwrap_or(self.position)), again: false }
            }
            // The other side gets the very board that the mover had.
            (Move::Swap, _) => Child { board: self.board, again: false },
        }
    }
}
