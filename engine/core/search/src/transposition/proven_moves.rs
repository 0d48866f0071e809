use std::collections::HashMap;

use sower_rules::{Game, Margin, Move, Pit};

use crate::board::{PackedRules, Path, with_packed_rules};

/// So many take about 4 MB.
const MOST_KEPT: usize = 200_000;
/// Every search looks one sowing ahead, however little time it has.
const LEAST_DEPTH: i32 = 2;
/// A root outlasts all that is below it.
const ROOT_DEPTH: i32 = 1000;

/// The moves that proofs have found to win or draw, in games that can repeat. A proof there holds for one path alone, so
/// the transposition table can't keep it, and a later move may have too little time to find it again. These only choose
/// the move to play, and no claim rests on them.
#[derive(Default)]
pub(crate) struct ProvenMoves {
    /// By [`Path::digest`].
    moves: HashMap<u64, ProvenMove>,
    /// The shallowest are dropped to make room, and this says how far that has gone.
    dropped_depth: i32,
}

#[derive(Clone, Copy)]
struct ProvenMove {
    pit: u8,
    wins: bool,
    depth: i32,
}

impl ProvenMoves {
    #[inline]
    pub(crate) fn wants(&self, depth: i32) -> bool {
        depth >= LEAST_DEPTH.max(self.dropped_depth + 1)
    }

    pub(crate) fn note(&mut self, path: u64, pit: usize, wins: bool, depth: i32) {
        while self.moves.len() >= MOST_KEPT {
            self.dropped_depth += 1;
            self.moves.retain(|_, kept| kept.depth > self.dropped_depth);
        }
        let proven = ProvenMove { pit: pit as u8, wins, depth };
        let kept = self.moves.entry(path).or_insert(proven);
        if wins >= kept.wins {
            *kept = proven;
        }
    }

    /// Lets the next proof keep its shallow moves again.
    pub(crate) fn begin_search(&mut self) {
        self.dropped_depth = 0;
    }

    /// Notes that `played` gets at least `least` at the end of `game`.
    pub(crate) fn note_root(&mut self, game: &Game, played: Move, least: Margin) {
        if let Some(pit) = played.pit().filter(|_| least.0 >= 0 && game.position().can_repeat()) {
            self.note(digest(game), pit.index(), least.0 > 0, ROOT_DEPTH);
        }
    }

    /// The move at the end of `game`, and whether it wins.
    pub(crate) fn of(&self, game: &Game) -> Option<(Move, bool)> {
        let proven = self.moves.get(&digest(game))?;
        Some((Pit::from_index(proven.pit.into())?.into(), proven.wins))
    }
}

fn digest(game: &Game) -> u64 {
    fn of_root<G: PackedRules>(_: G, game: &Game) -> u64 {
        Path::<G>::new(game, 0).digest(0)
    }
    with_packed_rules!(game.position(), |rules| of_root(rules, game))
}
