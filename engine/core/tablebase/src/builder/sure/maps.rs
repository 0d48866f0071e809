//! What a sowing of Oware does to its own row doesn't depend on the other, and what it does to the other depends only on
//! the seeds that cross. So each is worked out once for all the rows with some number of seeds, as a shuffle from the
//! ranks after it to the ranks before.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::builder::Lazy;
use crate::rank::{Rank, Ranking};
use crate::vector::Shuffle;
use sower_board::{ByteRow, Landing, Ruleset, Scatter, Sowings, lanes};
use sower_platform::Cpu;

/// The part of a sowing that falls into the other row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    pub(super) seeds: u8,
    /// The lane of the last seed, if that is in the other row.
    last: Option<u8>,
    row: u128,
}

impl Crossing {
    fn of(scatter: &Scatter<u128>) -> Self {
        let last = (scatter.landing == Landing::OpponentRow).then_some(scatter.target);
        Self { seeds: scatter.sown_across, last, row: scatter.opponent }
    }

    /// What it leaves of `row`, and the seeds that it captures.
    pub(super) fn reap(self, row: u128) -> (u128, u8) {
        let sown = row + self.row;
        let from_last = self.last.map_or(0..0, |last| last.into()..size_of::<u128>());
        let left = from_last.take_while(|&lane| matches!(sown.get(lane), 2 | 3)).fold(sown, ByteRow::emptied);
        // Taking the whole row is a grand slam, which captures nothing.
        if left == 0 { (sown, 0) } else { (left, (sown - left).total()) }
    }
}

pub(super) struct Maps {
    pub(super) cpu: Cpu,
    pub(super) ruleset: Ruleset,
    pub(super) ranking: Ranking,
    sowings: Sowings<u128>,
    row_sets: Lazy<RowSet>,
}

/// The rows with one number of seeds.
struct RowSet {
    rows: Vec<u128>,
    moves: OnceLock<Vec<(Crossing, Shuffle)>>,
    harvests: Lazy<Vec<(u8, Shuffle)>>,
}

impl Maps {
    pub(super) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        let row_sets = Lazy::new(ruleset.max_in_play() + 1);
        Self { cpu, ruleset, ranking: Ranking::new(ruleset.width()), sowings: Sowings::new(ruleset), row_sets }
    }

    pub(super) fn rows(&self, seeds: usize) -> &[u128] {
        &self.row_set(seeds).rows
    }

    /// What sowing `lane` leaves of `row`, and what crosses.
    pub(super) fn sow(&self, row: u128, lane: usize) -> (Rank, Crossing) {
        let scatter = self.sowings.scatter(row, lane);
        (self.ranking.rank_any(scatter.sown(row)), Crossing::of(scatter))
    }

    /// All the moves of the rows of `seeds`, grouped by what crosses. Those that stay in their row come first.
    pub(super) fn moves(&self, seeds: usize) -> &[(Crossing, Shuffle)] {
        self.row_set(seeds).moves.get_or_init(|| {
            self.shuffles(seeds, |row| {
                lanes(row.filled()).map(move |lane| self.sow(row, lane)).map(|(after, crossing)| (crossing, after))
            })
        })
    }

    /// What `crossing` does to the rows of `seeds`, grouped by the seeds that it captures, the fewest first.
    pub(super) fn harvests(&self, seeds: usize, crossing: Crossing) -> &[(u8, Shuffle)] {
        let kind = 2 * usize::from(crossing.seeds) + usize::from(crossing.last.is_some());
        self.row_set(seeds).harvests.get(kind, || {
            self.shuffles(seeds, |row| {
                let (after, captured) = crossing.reap(row);
                [(captured, self.ranking.rank_any(after))]
            })
        })
    }

    fn shuffles<K: Ord, I: IntoIterator<Item = (K, Rank)>>(
        &self,
        seeds: usize,
        outcomes: impl Fn(u128) -> I,
    ) -> Vec<(K, Shuffle)> {
        let mut groups = BTreeMap::<K, Vec<_>>::new();
        for (before, &row) in (0..).zip(self.rows(seeds)) {
            for (group, after) in outcomes(row) {
                groups.entry(group).or_default().push((before, after.index));
            }
        }
        groups.into_iter().map(|(group, pairs)| (group, Shuffle::new(self.cpu, pairs.into_iter()))).collect()
    }

    fn row_set(&self, seeds: usize) -> &RowSet {
        let kinds = 2 * (self.ruleset.max_in_play() + 1);
        let make = || RowSet { rows: self.ranking.rows(seeds), moves: OnceLock::new(), harvests: Lazy::new(kinds) };
        self.row_sets.get(seeds, make)
    }
}
