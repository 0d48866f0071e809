use sower_rules::Game;

use super::{Board, Ruleset};

/// The positions that led to the one being searched, for Oware's repetition rule. In Kalah it compiles to nothing.
pub(crate) struct Path<G: Ruleset> {
    /// The game's own positions since its last capture, then one for each ply from the root down.
    boards: Vec<Board<G::Row>>,
    root: usize,
}

impl<G: Ruleset> Path<G> {
    pub(crate) fn new(game: &Game, max_ply: usize) -> Self {
        let mut boards: Vec<_> = game.repeatable().iter().map(Board::new).collect();
        let root = boards.len();
        if G::IS_OWARE {
            boards.resize(root + max_ply + 1, Board::new(game.position()));
        }
        Self { boards, root }
    }

    /// Notes that `board` stands `ply` sowings below the root. If it has occurred before, the game ends, and this
    /// gives the mover's final margin.
    #[inline]
    pub(crate) fn enter(&mut self, board: &Board<G::Row>, ply: usize) -> Option<i32> {
        if !G::IS_OWARE {
            return None;
        }
        self.boards[self.root + ply] = *board;
        let same_mover = self.boards[..self.root + ply].iter().rev().skip(1).step_by(2);
        let mut since_capture = same_mover.take_while(|earlier| earlier.in_play == board.in_play);
        since_capture.any(|earlier| earlier == board).then(|| board.swept().lead)
    }

    /// Whether no earlier position can come round again below `board`, so that its value is the same by any path.
    #[inline]
    pub(crate) fn is_irrelevant(&self, board: &Board<G::Row>, ply: usize) -> bool {
        !G::IS_OWARE || self.boards[self.root + ply - 1].in_play != board.in_play
    }
}
