//! Numbers the rows of one width without gaps, by the combinatorial number system over their running sums.
//! Shifting a stone toward the store raises a running sum, and so the rank.

use sower_rules::MAX_PITS;

use sower_board::ByteRow;

/// Ranks are exact below this. A row that would pass it gets some number that is no smaller.
pub const RANK_BITS: u32 = 28;

/// The ways to lay `stones` in `pits`, or `u64::MAX` if there are more.
pub(crate) fn arrangements(pits: usize, stones: usize) -> u64 {
    let ways = (1..pits as u128).try_fold(1, |ways: u128, k| Some(ways.checked_mul(stones as u128 + k)? / k));
    ways.and_then(|ways| u64::try_from(ways).ok()).unwrap_or(u64::MAX)
}

/// Where a row stands among those with as many stones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rank {
    pub stones: u8,
    pub index: u32,
}

pub struct Ranking {
    width: usize,
    /// What a running sum adds in each lane. The last lane of a row holds its total, and adds nothing.
    terms: [[u32; 256]; MAX_PITS],
    /// How many rows have fewer stones.
    lighter: [u32; 256],
}

impl Ranking {
    pub fn new(width: usize) -> Self {
        let mut terms = [[0; 256]; MAX_PITS];
        let mut previous = [1; 256];
        for lane in &mut terms[..width] {
            for sum in 1..256 {
                lane[sum] = (lane[sum - 1] + previous[sum]).min(1 << RANK_BITS);
            }
            previous = *lane;
        }
        let lighter = std::mem::replace(&mut terms[width - 1], [0; 256]);
        Self { width, terms, lighter }
    }

    /// `LANES` is any number from the width up. It is a constant so that the loop unrolls.
    #[inline]
    pub fn rank<R: ByteRow, const LANES: usize>(&self, row: R) -> Rank {
        let sums = row.running_sums();
        self.of_sums::<LANES>(|lane| sums.get(lane))
    }

    /// The rank of the row whose running sum in each lane is `sum`.
    #[inline]
    pub(crate) fn of_sums<const LANES: usize>(&self, sum: impl Fn(usize) -> u8) -> Rank {
        let index = (0..LANES - 1).map(|lane| self.terms[lane][usize::from(sum(lane))]).sum();
        Rank { stones: sum(LANES - 1), index }
    }

    /// [`Self::rank`] for code that is not compiled once for each width.
    #[inline]
    pub fn rank_any(&self, row: u128) -> Rank {
        if self.width <= 8 { self.rank::<u64, 8>(row as u64) } else { self.rank::<u128, MAX_PITS>(row) }
    }

    /// Where a row stands among all rows, whatever their stones.
    #[inline]
    pub fn serial(&self, rank: Rank) -> u64 {
        u64::from(self.lighter[usize::from(rank.stones)]) + u64::from(rank.index)
    }

    /// Every row of `stones`, in rank order.
    pub fn rows(&self, stones: usize) -> Vec<u128> {
        fn extend(rows: &mut Vec<u128>, far_lanes: u128, lane: usize, stones: u8) {
            if lane == 0 {
                return rows.push(far_lanes + u128::from(stones));
            }
            for nearer in 0..=stones {
                extend(rows, far_lanes + u128::single(lane, stones - nearer), lane - 1, nearer);
            }
        }
        let mut rows = Vec::with_capacity(arrangements(self.width, stones) as usize);
        extend(&mut rows, 0, self.width - 1, stones as u8);
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_numbered_without_gaps_on_every_width() {
        for width in 1..=MAX_PITS {
            let ranking = Ranking::new(width);
            let rows = (0..=5).flat_map(|stones| ranking.rows(stones));
            let serials: Vec<_> = rows.map(|row| ranking.serial(ranking.rank_any(row))).collect();
            assert_eq!(serials, (0..arrangements(width + 1, 5)).collect::<Vec<_>>(), "{width} pits");
        }
    }

    #[test]
    fn a_row_too_heavy_to_rank_says_so() {
        let ranking = Ranking::new(16);
        assert!(ranking.serial(ranking.rank_any(255)) >= 1 << RANK_BITS);
        assert_eq!(arrangements(33, 255), u64::MAX);
    }
}
