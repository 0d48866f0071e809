//! What can be said of a position with no search.

use std::sync::Arc;

use crate::ordering::OrderingNetwork;
use crate::transposition::{Key, TranspositionTable};
use sower_board::{ByteRow, PackedBoard, Ruleset, Sowings};
use sower_platform::Cpu;
use sower_tablebase::{Cell, Layer, Ranking};

/// All that the threads of a search share.
pub(crate) struct Context<'a, R> {
    pub(crate) ruleset: Ruleset,
    pub(crate) cpu: Cpu,
    pub(crate) sowings: &'a Sowings<R>,
    pub(crate) ranking: &'a Ranking,
    pub(crate) network: &'a OrderingNetwork,
    /// A layer for each number of stones, from none up.
    pub(crate) layers: &'a [Arc<Layer>],
    pub(crate) hash: &'a TranspositionTable,
    /// Whether other threads are at work on the same question.
    pub(crate) shared: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node<R> {
    pub(super) board: PackedBoard<R>,
    pub(super) stones: u8,
    pub(super) pot: u8,
}

impl<R: ByteRow> Node<R> {
    pub(super) fn new(board: PackedBoard<R>, ruleset: Ruleset) -> Self {
        let stones = (board.mover + board.opponent).total();
        Self { board, stones, pot: ruleset.pot(stones) }
    }

    /// The mover's share, if the game is over.
    #[inline(always)]
    pub(super) fn final_share(&self, ruleset: Ruleset) -> Option<i32> {
        ruleset
            .final_share(self.board.mover == R::default(), self.board.opponent == R::default(), self.pot)
            .map(i32::from)
    }
}

impl<'a, R: ByteRow> Context<'a, R> {
    #[inline(always)]
    pub(super) fn is_in_tablebase(&self, node: &Node<R>) -> bool {
        usize::from(node.stones) < self.layers.len()
    }

    /// The place of a position that is in the tablebase.
    #[inline(always)]
    pub(super) fn cell<const LANES: usize>(&self, Node { board, stones, .. }: &Node<R>) -> Cell<'a> {
        let (mover, opponent) =
            (self.ranking.rank::<R, LANES>(board.mover), self.ranking.rank::<R, LANES>(board.opponent));
        self.layers[usize::from(*stones)].cell(mover, opponent)
    }

    #[inline(always)]
    pub(super) fn key<const LANES: usize>(&self, Node { board, .. }: &Node<R>) -> Key {
        let (mover, opponent) =
            (self.ranking.rank::<R, LANES>(board.mover), self.ranking.rank::<R, LANES>(board.opponent));
        Key::new(self.ranking.serial(mover), self.ranking.serial(opponent))
    }

    /// The mover's share, if the game is over or the tablebase has it.
    pub(super) fn exact_share<const LANES: usize>(&self, node: &Node<R>) -> Option<i32> {
        if self.is_in_tablebase(node) {
            Some(self.cell::<LANES>(node).share().into())
        } else {
            node.final_share(self.ruleset)
        }
    }

    /// Starts to fetch what is known about a position.
    pub(super) fn prefetch<const LANES: usize>(&self, node: &Node<R>) {
        if self.is_in_tablebase(node) {
            self.cell::<LANES>(node).prefetch();
        } else {
            self.hash.prefetch(self.key::<LANES>(node));
        }
    }
}
