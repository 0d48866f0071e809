use std::collections::HashSet;

use sower_rules::Game;

use super::{Board, PackedRules};

/// A game's last positions are quickest to look through one by one. Any before them go in a set.
const MOST_LISTED: usize = 64;

/// The positions that led to the one being searched, for the repetition rule. Without one it compiles to nothing.
pub(crate) struct Path<G: PackedRules> {
    /// The game's own positions since its last capture, then one for each ply from the root down.
    boards: Vec<Board<G::Row>>,
    root: usize,
    /// The positions too old for `boards`, each with whether its mover is the root's.
    older: HashSet<(Board<G::Row>, bool)>,
    /// The most stones in play with which this search has met a repetition.
    fullest_repeated: i32,
}

impl<G: PackedRules> Path<G> {
    pub(crate) fn new(game: &Game, max_ply: usize) -> Self {
        let (older, listed) = game.repeatable().split_at(game.repeatable().len().saturating_sub(MOST_LISTED));
        let older = older.iter().map(|earlier| (Board::new(earlier), earlier.side() == game.position().side()));
        let mut boards: Vec<_> = listed.iter().map(Board::new).collect();
        if G::CAN_REPEAT {
            boards.resize(listed.len() + max_ply + 1, Board::new(game.position()));
        }
        Self { boards, root: listed.len(), older: older.collect(), fullest_repeated: 0 }
    }

    /// Notes that `board` stands `ply` sowings below the root. If it has occurred before, the game ends, and this
    /// gives the mover's final margin.
    #[inline]
    pub(crate) fn enter(&mut self, board: &Board<G::Row>, ply: usize) -> Option<i32> {
        if !G::CAN_REPEAT || board.has_tuzdyk() {
            return None;
        }
        self.boards[self.root + ply] = *board;
        let same_mover = self.boards[..self.root + ply].iter().rev().skip(1).step_by(2);
        let mut since_capture = same_mover.take_while(|earlier| earlier.in_play == board.in_play);
        let is_repeated =
            since_capture.any(|earlier| earlier == board) || self.older.contains(&(*board, ply.is_multiple_of(2)));
        is_repeated.then(|| {
            self.fullest_repeated = self.fullest_repeated.max(board.in_play);
            board.swept(1).lead
        })
    }

    /// Stands for the board that was last entered at `ply`, together with the earlier ones that could come round again.
    pub(crate) fn digest(&self, ply: usize) -> u64 {
        let (board, earlier) = (&self.boards[self.root + ply], self.boards[..self.root + ply].iter().rev());
        let earlier = earlier.chain(self.older.iter().map(|(older, _)| older));
        let since_capture = earlier.take_while(|earlier| earlier.in_play == board.in_play);
        since_capture.fold(!board.digest(board.lead), |sum, earlier| sum.wrapping_add(earlier.digest(earlier.lead)))
    }

    /// Whether an estimate of `board` that was reached by another path is likely to hold on this one. With many stones
    /// in play positions hardly ever repeat. Once they do, such an estimate can hide a draw behind a win.
    #[inline]
    pub(crate) fn shares_estimates(&self, board: &Board<G::Row>, ply: usize) -> bool {
        self.is_irrelevant(board, ply) || board.in_play > self.fullest_repeated
    }

    /// Whether no earlier position can come round again below `board`, so that its value is the same by any path.
    #[inline]
    pub(crate) fn is_irrelevant(&self, board: &Board<G::Row>, ply: usize) -> bool {
        !G::CAN_REPEAT || board.has_tuzdyk() || self.boards[self.root + ply - 1].in_play != board.in_play
    }
}
