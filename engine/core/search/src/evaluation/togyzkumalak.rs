//! What a player of Togyzkumalak counts before each move, and a small network would be slow to learn.

use std::hint::select_unpredictable as select;

use crate::board::{PackedRow, may_claim};

pub(super) const PITS: usize = 9;
/// A sowing ends in its own row or a tuzdyk, makes an opponent's pit odd, makes a tuzdyk, or captures so much.
pub(super) const OUTCOMES: usize = FIRST_CAPTURE + CAPTURE_SIZES;
const FIRST_CAPTURE: usize = 3;
const CAPTURE_SIZES: usize = 13;
pub(super) const SPARE_STEPS: usize = 32;

/// What each of a side's sowings would do, and how long the side can wait.
pub(super) struct Prospects {
    pub(super) outcomes: [u8; PITS],
    /// About how many moves it can make before one must sow into the other row. The side that runs out first must feed the
    /// other, or lose the stones that are left.
    pub(super) spare_moves: usize,
}

/// The moves that a pit of `stones` can make, and then its stones singly, with `room` pits ahead of it.
const SPARE: [[u8; 16]; PITS] = {
    let (mut spare, mut cell) = ([[0; 16]; PITS], 0);
    while cell < 16 * PITS {
        let (room, stones) = (cell / 16, cell % 16);
        let spread = if stones < room { stones } else { room };
        spare[room][stones] = ((stones > 1) as usize + spread * room - spread * spread.saturating_sub(1) / 2) as u8;
        cell += 1;
    }
    spare
};

/// The outcome of a last stone that brings an opponent's pit to so many, where no tuzdyk can arise.
const BY_COUNT: [u8; 64] = {
    let (mut outcomes, mut stones) = ([0; 64], 1);
    while stones < 64 {
        let size = if stones <= 16 { stones / 2 } else { 8 + (stones - 14) / 4 };
        outcomes[stones] = match stones % 2 {
            0 if size < CAPTURE_SIZES => FIRST_CAPTURE + size - 1,
            0 => OUTCOMES - 1,
            _ => 1,
        } as u8;
        stones += 1;
    }
    outcomes
};

#[expect(clippy::inline_always, reason = "it takes on the vector instructions of its caller")]
#[inline(always)]
pub(super) fn prospects<R: PackedRow>(own: &R, other: &R) -> Prospects {
    let (facing, mut outcomes) = (other.lanes(), [0; PITS]);
    // Stones that are moved along stop for good at a tuzdyk, or at a pit that is too big to sow within the row.
    let (mut wall, mut spare_moves) = (PITS - 1, 0);
    for pit in (0..PITS).rev() {
        let stones = own.get(pit);
        let end = pit + stones - usize::from(stones > 1);
        let is_wall = (end >= PITS) | (own.tuzdyk() == Some(pit));
        wall = select(is_wall, pit, wall);
        spare_moves += usize::from(SPARE[(wall - pit) % PITS][select(is_wall, 0, stones % 16)]);

        let (laps, landing) = (end / (2 * PITS), (end % (2 * PITS)).wrapping_sub(PITS));
        let count = usize::from(facing[landing % 16]) + laps + 1;
        let plain = BY_COUNT[count.min(62 + count % 2)];
        let outcome = select((count == 3) & may_claim(own, other, landing), 2, plain);
        outcomes[pit] = select((landing < PITS) & (other.tuzdyk() != Some(landing)), outcome, 0);
    }
    Prospects { outcomes, spare_moves }
}

/// Exact to 20 moves, and then in threes.
#[inline]
pub(super) fn spare_step(moves: usize) -> usize {
    moves.min(14 + moves / 3).min(SPARE_STEPS - 1)
}
