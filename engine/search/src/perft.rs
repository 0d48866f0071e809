use std::hint::black_box;

use sower_rules::{Game, Move};

use crate::board::{Board, PackedRules, Path, with_packed_rules};

/// A subtree this shallow is counted within a millisecond or so.
const UNINTERRUPTED_DEPTH: u32 = 5;

/// Counts the sequences of exactly `depth` sowings that begin with the legal move `first`. Every sowing is made,
/// the last ones too. Gives nothing if `carry_on` says no.
pub fn perft(game: &Game, first: Move, depth: u32, carry_on: &dyn Fn() -> bool) -> Option<u64> {
    let first = first.pit()?;
    with_packed_rules!(game.position(), |rules| {
        let child = rules.play(&Board::new(game.position()), first.index());
        let mut counter = Counter { rules, path: Path::new(game, depth as usize), carry_on };
        counter.count(&child.board, depth.saturating_sub(1), 1)
    })
}

struct Counter<'a, G: PackedRules> {
    rules: G,
    path: Path<G>,
    carry_on: &'a dyn Fn() -> bool,
}

impl<G: PackedRules> Counter<'_, G> {
    /// Most positions are one sowing from the end, and are counted with no call.
    #[inline]
    fn count(&mut self, board: &Board<G::Row>, depth: u32, ply: usize) -> Option<u64> {
        if depth == 0 {
            Some(1)
        } else if self.rules.is_over(board) || self.path.enter(board, ply).is_some() {
            Some(0)
        } else if depth == 1 {
            let rules = self.rules;
            Some(rules.moves(board).map(|pit| black_box(rules.play(board, pit))).fold(0, |total, _| total + 1))
        } else {
            self.count_children(board, depth, ply)
        }
    }

    #[inline(never)]
    fn count_children(&mut self, board: &Board<G::Row>, depth: u32, ply: usize) -> Option<u64> {
        if depth >= UNINTERRUPTED_DEPTH && !(self.carry_on)() {
            return None;
        }
        let mut total = 0;
        for pit in self.rules.moves(board) {
            total += self.count(&self.rules.play(board, pit).board, depth - 1, ply + 1)?;
        }
        Some(total)
    }
}
