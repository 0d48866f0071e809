use std::collections::HashMap;

use sower_rules::{Game, Move, Pit};

use crate::board::{PackedRules, Path, with_packed_rules};

/// So many take about 4 MB.
const MOST_KEPT: usize = 200_000;
/// A shallower proof is found again at once.
const LEAST_DEPTH: i32 = 4;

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

    /// The move at the end of `game`, and whether it wins.
    pub(crate) fn of(&self, game: &Game) -> Option<(Move, bool)> {
        fn digest<G: PackedRules>(_: G, game: &Game) -> u64 {
            Path::<G>::new(game, 0).digest(0)
        }
        let game = Some(game).filter(|game| game.position().can_repeat() && !self.moves.is_empty())?;
        let proven = self.moves.get(&with_packed_rules!(game.position(), |rules| digest(rules, game)))?;
        Some((Pit::from_index(proven.pit.into())?.into(), proven.wins))
    }
}
