use sower_rules::MAX_PITS;

use crate::board::{Board, Child, Pits};

/// Hands out the moves of one position, likeliest first. The transposition table's move comes before any
/// other is looked at, because it is often the only one needed.
pub(super) struct MovePicker {
    favourite: Option<usize>,
    unranked: Pits,
    /// A merit with its pit in the low bits, so that ties go to the pit nearest the store.
    ranked: [i32; MAX_PITS],
    len: usize,
}

impl MovePicker {
    #[inline]
    pub(super) fn new(moves: Pits, favourite: Option<usize>) -> Self {
        let favourite = favourite.filter(|&pit| moves.contains(pit));
        let unranked = if let Some(pit) = favourite { moves.without(pit) } else { moves };
        Self { favourite, unranked, ranked: [0; MAX_PITS], len: 0 }
    }

    #[inline]
    pub(super) fn next(&mut self, mut merit: impl FnMut(usize) -> i32) -> Option<usize> {
        if let Some(pit) = self.favourite.take() {
            return Some(pit);
        }
        for pit in &mut self.unranked {
            self.ranked[self.len % MAX_PITS] = merit(pit) * MAX_PITS as i32 + pit as i32;
            self.len += 1;
        }
        let (index, &best) = self.ranked[..self.len].iter().enumerate().max_by_key(|&(_, &rank)| rank)?;
        self.len -= 1;
        self.ranked[index] = self.ranked[self.len];
        Some(best as usize % MAX_PITS)
    }
}

/// Free turns first, then by the stones gained.
#[inline]
pub(super) fn plain_merit<R>(board: &Board<R>, child: &Child<R>) -> i32 {
    const FREE_TURN: i32 = 1 << 12;
    if child.again { FREE_TURN } else { -child.board.lead - board.lead }
}
