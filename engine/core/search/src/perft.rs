use std::hint::black_box;

use sower_rules::{Game, Move, PieStage, SowingRule};

use crate::board::{Board, PackedRules, Path, with_packed_rules};

/// A subtree this shallow is counted within a millisecond or so. A relay takes as long as many sowings.
const fn uninterrupted_depth<G: PackedRules>() -> u32 {
    match G::VARIANT.rules().sowing {
        SowingRule::IntoStore | SowingRule::PitsOnly | SowingRule::LeaveOneIntoStore | SowingRule::LeaveOnePitsOnly => {
            5
        }
        SowingRule::Relay => 3,
    }
}

/// Counts the sequences of exactly `depth` moves that begin with the legal move `first`. Every move is made, the last
/// ones too. Gives nothing if `carry_on` says no.
pub fn perft(game: &Game, first: Move, depth: u32, carry_on: &dyn Fn() -> bool) -> Option<u64> {
    let (mut game, depth) = (game.clone(), depth.saturating_sub(1));
    game.play(first).ok()?;
    let position = game.position();
    if depth > 0 && position.pie_stage() == PieStage::Choosing {
        return position.legal_moves().iter().map(|second| perft(&game, second, depth, carry_on)).sum();
    }
    with_packed_rules!(position, |rules| {
        Counter { rules, path: Path::new(&game, depth as usize), carry_on }.count(&Board::new(position), depth, 0)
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
        if depth >= uninterrupted_depth::<G>() && !(self.carry_on)() {
            return None;
        }
        let mut total = 0;
        for pit in self.rules.moves(board) {
            total += self.count(&self.rules.play(board, pit).board, depth - 1, ply + 1)?;
        }
        Some(total)
    }
}
