//! The relays of Avalanche that pass the store. They depend on both rows, so one is played against many rows at once, a
//! stone at a time. A relay only ever moves on to the next hole, so all of them stay in step until they end.

use std::array::from_fn;
use std::hint::select_unpredictable as select;
use std::mem::replace;
use std::sync::Arc;

use sower_rules::MAX_PITS;

use super::maps::Maps;
use crate::layer::{Cell, Layer};
use crate::rank::Rank;
use sower_board::{ByteRow, lanes};
use sower_platform::Cpu;

pub(super) const BATCH: usize = 64;

/// One number for each position of a batch.
pub(super) type Column = [u8; BATCH];

/// A batch of positions, with a column for each lane of the mover's row and of the opponent's.
struct Boards<const LANES: usize> {
    rows: [[Column; LANES]; 2],
    store: Column,
    /// All ones where the last stone fell in the store.
    again: Column,
}

/// Raises `best`, for each row of `opponent_stones`, to what `mover` gets by a relay that passes the store.
pub(super) fn raise(
    cpu: Cpu,
    maps: &Maps,
    smaller: &[Arc<Layer>],
    mover: u128,
    opponent_stones: usize,
    best: &mut [u8],
) {
    cpu.run(
        #[inline(always)]
        |_| match maps.ruleset.width() {
            ..=6 => raise_rows::<6>(maps, smaller, mover, opponent_stones, best),
            7..=8 => raise_rows::<8>(maps, smaller, mover, opponent_stones, best),
            _ => raise_rows::<MAX_PITS>(maps, smaller, mover, opponent_stones, best),
        },
    );
}

#[inline(always)]
fn raise_rows<const LANES: usize>(
    maps: &Maps,
    smaller: &[Arc<Layer>],
    mover: u128,
    opponent_stones: usize,
    best: &mut [u8],
) {
    let (ruleset, width) = (maps.ruleset, maps.ruleset.width());
    let (pot, best) = (ruleset.pot(smaller.len() as u8), &mut best[..maps.rows(opponent_stones).len()]);
    let mut cells = [Cell::ZERO; BATCH];
    for lane in lanes(mover.filled()).filter(|&lane| maps.passes_store(mover, lane)) {
        for (opponents, best) in maps.columns(opponent_stones).chunks(width).zip(best.chunks_mut(BATCH)) {
            let opponents = from_fn(|lane| opponents.get(lane).copied().unwrap_or([0; BATCH]));
            let rows = [from_fn(|lane| [mover.get(lane); BATCH]), opponents];
            let mut boards = Boards::<LANES> { rows, store: [0; BATCH], again: [0; BATCH] };
            boards.sow(lane, width);
            let sums = boards.running_sums();
            for (nth, cell) in cells.iter_mut().enumerate().take(best.len()) {
                let rank = |row: usize| -> Rank { maps.ranking.of_sums::<LANES>(|lane| sums[row][lane][nth]) };
                *cell = smaller[smaller.len() - usize::from(boards.store[nth])].cell(rank(0), rank(1));
                cell.prefetch();
            }
            let shares: Column = from_fn(|nth| cells[nth].share());
            let worth: Column = from_fn(|nth| {
                let (gain, again) = (ruleset.pot(boards.store[nth]), boards.again[nth]);
                gain.wrapping_add(shares[nth]) & again | pot.wrapping_sub(shares[nth]) & !again
            });
            best.iter_mut().zip(worth).for_each(|(best, worth)| *best = worth.max(*best));
        }
    }
}

#[expect(clippy::needless_range_loop, reason = "one index runs through several columns in step")]
impl<const LANES: usize> Boards<LANES> {
    #[inline(always)]
    fn sow(&mut self, lane: usize, width: usize) {
        let mut hand = replace(&mut self.rows[0][lane], [0; BATCH]);
        let mut ahead = lane;
        while hand.iter().fold(0, |any, stones| any | stones) != 0 {
            sow_row(&mut self.rows[0][..ahead], &mut hand);
            for nth in 0..BATCH {
                self.store[nth] += hand[nth].min(1);
                self.again[nth] |= select(hand[nth] == 1, u8::MAX, 0);
                hand[nth] = hand[nth].saturating_sub(1);
            }
            sow_row(&mut self.rows[1][..width], &mut hand);
            ahead = width;
        }
    }

    /// The running sums of the next mover's row, and of the other.
    #[inline(always)]
    fn running_sums(&self) -> [[Column; LANES]; 2] {
        let (mut sums, mut totals) = ([[[0; BATCH]; LANES]; 2], [[0u8; BATCH]; 2]);
        for lane in 0..LANES {
            for nth in 0..BATCH {
                let (mover, opponent, again) = (self.rows[0][lane][nth], self.rows[1][lane][nth], self.again[nth]);
                totals[0][nth] += mover & again | opponent & !again;
                totals[1][nth] += opponent & again | mover & !again;
            }
            [sums[0][lane], sums[1][lane]] = totals;
        }
        sums
    }
}

/// Drops a stone from each hand that has one into each pit, and lifts the pit if that was the last and is not alone.
#[inline(always)]
#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep the loop from becoming vector code")]
fn sow_row(pits: &mut [Column], hand: &mut Column) {
    for pit in pits.iter_mut().rev() {
        for (pit, hand) in pit.iter_mut().zip(hand.iter_mut()) {
            let (sown, lifts) = (*pit + (*hand).min(1), (*hand == 1) & (*pit > 0));
            (*pit, *hand) = (select(lifts, 0, sown), select(lifts, sown, hand.saturating_sub(1)));
        }
    }
}
