//! One thread's memory of its small proofs. Their transpositions are met soon after each other, so a tiny table catches
//! nearly all. An entry holds its whole position, so there is no false hit.

use super::context::Node;
use sower_board::{ByteRow, PackedBoard};

/// A bigger table saves hardly a node, and pushes the network out of the cache.
const SLOT_BITS: u32 = 10;

#[derive(Clone, Copy, Default)]
struct Entry<R> {
    board: PackedBoard<R>,
    /// The shares that the mover and the opponent are sure to take.
    secured: u8,
    conceded: u8,
}

pub(super) struct RecentProofs<R>(Box<[Entry<R>; 1 << SLOT_BITS]>);

impl<R: ByteRow> RecentProofs<R> {
    pub(super) fn new() -> Self {
        Self(Box::new([Entry::default(); _]))
    }

    #[inline(always)]
    pub(super) fn slot(Node { board, .. }: &Node<R>) -> usize {
        let fold = |row: R| row.into() as u64 ^ ((row.into() >> 64) as u64).rotate_left(2);
        let scrambled = (fold(board.mover) ^ fold(board.opponent).rotate_left(4)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (scrambled >> (u64::BITS - SLOT_BITS)) as usize
    }

    /// The least and the most of the pot that the mover takes.
    #[inline(always)]
    pub(super) fn bounds(&self, slot: usize, node: &Node<R>) -> (i32, i32) {
        let entry = self.0[slot];
        let (secured, conceded) = if entry.board == node.board { (entry.secured, entry.conceded) } else { (0, 0) };
        (secured.into(), (node.pot - conceded).into())
    }

    #[inline(always)]
    pub(super) fn record(&mut self, slot: usize, node: &Node<R>, (least, most): (i32, i32)) {
        self.0[slot] = Entry { board: node.board, secured: least as u8, conceded: node.pot - most as u8 };
    }
}
