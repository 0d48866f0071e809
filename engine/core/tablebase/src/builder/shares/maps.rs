//! What a move does to one row doesn't depend on most of the other. So each kind of change is worked out once for all
//! the rows with some number of stones, as a shuffle from the ranks after it to the ranks before.

use std::sync::OnceLock;

use super::relays::{BATCH, Column};
use crate::builder::Lazy;
use crate::rank::{Ranking, arrangements};
use crate::vector::Shuffle;
use sower_board::{ByteRow, MAX_IN_PLAY, PackedBoard, Ruleset, Scatter, Sowings, lanes};
use sower_platform::Cpu;

pub(super) struct Maps {
    pub(super) cpu: Cpu,
    pub(super) ruleset: Ruleset,
    pub(super) ranking: Ranking,
    pub(super) sowings: Sowings<u128>,
    row_sets: Lazy<RowSet>,
}

/// The rows with one number of stones.
struct RowSet {
    rows: Vec<u128>,
    columns: OnceLock<Vec<Column>>,
    sowings_across: Lazy<Shuffle>,
    even_captures: Lazy<Shuffle>,
    captures: Lazy<Shuffle>,
    empty_lanes: Lazy<Shuffle>,
    free_turns: Lazy<Shuffle>,
    quiet_moves: Lazy<Shuffle>,
}

/// The row after a move that stops short of the store, and the lane of its last stone if it could capture there.
pub(super) struct ShortMove {
    pub(super) after: u128,
    pub(super) lone_lane: Option<usize>,
}

impl Maps {
    pub(super) fn new(ruleset: Ruleset, cpu: Cpu) -> Self {
        let row_sets = Lazy::new(MAX_IN_PLAY + 1);
        Self { cpu, ruleset, ranking: Ranking::new(ruleset.width()), sowings: Sowings::new(ruleset), row_sets }
    }

    pub(super) fn rows(&self, stones: usize) -> &[u128] {
        &self.row_set(stones).rows
    }

    /// The same rows in batches, each with a column for every lane.
    pub(super) fn columns(&self, stones: usize) -> &[Column] {
        self.row_set(stones).columns.get_or_init(|| {
            let column = |rows: &[u128], lane| std::array::from_fn(|nth| rows.get(nth).map_or(0, |row| row.get(lane)));
            let batches = self.rows(stones).chunks(BATCH);
            batches.flat_map(|rows| (0..self.ruleset.width()).map(move |lane| column(rows, lane))).collect()
        })
    }

    /// Whether a relay goes on beyond the store. Until then the other row has no part in it.
    pub(super) fn passes_store(&self, row: u128, lane: usize) -> bool {
        let sown = self.sowings.play(PackedBoard { mover: row, opponent: 0 }, lane);
        sown.gain > u8::from(sown.again)
    }

    pub(super) fn facing(&self, lane: usize) -> usize {
        self.ruleset.width() - 1 - lane
    }

    /// One stone in every pit.
    pub(super) fn lap(&self) -> u128 {
        (u128::MAX / 0xFF) >> (128 - 8 * self.ruleset.width())
    }

    /// Whether a last stone that lands alone, opposite an empty pit, scores nothing.
    pub(super) fn misses_are_quiet(&self) -> bool {
        !self.ruleset.rules().capture.takes_landing_stone(false)
    }

    /// The moves of `row` that stop short of the store.
    pub(super) fn short_moves(&self, row: u128) -> impl Iterator<Item = ShortMove> {
        lanes(row.filled()).filter_map(move |lane| {
            let landing = lane.checked_sub(self.ruleset.rules().sowing.carried(row.get(lane).into()))?;
            if self.ruleset.relays() {
                let sown = self.sowings.play(PackedBoard { mover: row, opponent: 0 }, lane);
                return (sown.gain == 0).then_some(ShortMove { after: sown.board.opponent, lone_lane: None });
            }
            let after = self.sowings.scatter(row, lane).sown(row);
            Some(ShortMove { after, lone_lane: (self.ruleset.captures() && row.get(landing) == 0).then_some(landing) })
        })
    }

    /// The opponent sows `opponent`, which has `sown_across` stones, into the row.
    pub(super) fn sow_across(&self, stones: usize, sown_across: usize, opponent: u128) -> &Shuffle {
        self.row_set(stones)
            .sowings_across
            .get(sown_across, || self.shuffle(stones, |row| [self.index(row + opponent)]))
    }

    /// How many stones a last stone can take from a row of `stones` by making a pit even. A miss takes none.
    pub(super) fn even_capture_sizes(stones: usize) -> impl Iterator<Item = usize> {
        (0..=stones).step_by(2)
    }

    /// The opponent sows `scatter` into the row, and captures the last pit if that is even. The source is a line for each of
    /// [`Self::even_capture_sizes`], end to end.
    pub(super) fn even_capture(&self, stones: usize, scatter: &Scatter<u128>) -> &Shuffle {
        let (sown_across, lane) = (usize::from(scatter.sown_across), usize::from(scatter.target));
        self.row_set(stones).even_captures.get(sown_across, || {
            let starts = self.line_starts(stones + sown_across, Self::even_capture_sizes(stones + sown_across));
            self.shuffle(stones, |row| {
                let sown = row + scatter.opponent;
                let captured = if sown.get(lane).is_multiple_of(2) { sown.get(lane) } else { 0 };
                starts[usize::from(captured)].map(|start| start + self.index(sown - u128::single(lane, captured)))
            })
        })
    }

    /// Where the line for each size of capture from a row of `stones` begins, when they lie end to end.
    fn line_starts(&self, stones: usize, sizes: impl Iterator<Item = usize>) -> [Option<u32>; MAX_IN_PLAY + 1] {
        let (mut starts, mut end) = ([None; _], 0);
        for captured in sizes {
            starts[captured] = Some(end);
            end += arrangements(self.ruleset.width(), stones - captured) as u32;
        }
        starts
    }

    /// How many stones a capture that scores can take from a row of `stones`.
    pub(super) fn capture_sizes(&self, stones: usize, lapped: bool) -> std::ops::RangeInclusive<usize> {
        usize::from(lapped || self.misses_are_quiet())..=stones + usize::from(lapped)
    }

    /// The opponent captures `lane`, perhaps after a lap. The source is a line for each of [`Self::capture_sizes`], end to end.
    pub(super) fn capture(&self, stones: usize, lane: usize, lapped: bool) -> &Shuffle {
        self.row_set(stones).captures.get(2 * lane + usize::from(lapped), || {
            let width = self.ruleset.width();
            let (lap, sown) = if lapped { (self.lap(), stones + width) } else { (0, stones) };
            let starts = self.line_starts(sown, self.capture_sizes(stones, lapped));
            self.shuffle(stones, |row| {
                starts[usize::from((row + lap).get(lane))].map(|start| start + self.index((row + lap).emptied(lane)))
            })
        })
    }

    /// Leaves alone the rows in which `lane` is empty, and drops the others.
    pub(super) fn empty_lane(&self, stones: usize, lane: usize) -> &Shuffle {
        let keep = |row: u128| (row.get(lane) == 0).then(|| self.index(row));
        self.row_set(stones).empty_lanes.get(lane, || self.shuffle(stones, keep))
    }

    /// The row's own moves that end in the store after `laps` whole laps.
    pub(super) fn free_turns(&self, stones: usize, laps: usize) -> &Shuffle {
        let moves = |row: u128| {
            lanes(row.filled()).filter_map(move |lane| {
                let sown = self.sowings.play(PackedBoard { mover: row, opponent: 0 }, lane);
                (sown.again && usize::from(sown.gain) == laps + 1).then(|| self.index(sown.board.mover))
            })
        };
        self.row_set(stones).free_turns.get(laps, || self.shuffle(stones, moves))
    }

    /// The row's own moves that stop short of the store and land alone in `lone_lane`, or with `None` land among other stones.
    pub(super) fn quiet_moves(&self, stones: usize, lone_lane: Option<usize>) -> &Shuffle {
        let moves =
            |row| self.short_moves(row).filter(|step| step.lone_lane == lone_lane).map(|step| self.index(step.after));
        self.row_set(stones).quiet_moves.get(lone_lane.map_or(0, |lane| lane + 1), || self.shuffle(stones, moves))
    }

    fn row_set(&self, stones: usize) -> &RowSet {
        let width = self.ruleset.width();
        self.row_sets.get(stones, || RowSet {
            rows: self.ranking.rows(stones),
            columns: OnceLock::new(),
            sowings_across: Lazy::new(MAX_IN_PLAY),
            even_captures: Lazy::new(MAX_IN_PLAY),
            captures: Lazy::new(2 * width),
            empty_lanes: Lazy::new(width),
            free_turns: Lazy::new(stones),
            quiet_moves: Lazy::new(width + 1),
        })
    }

    fn index(&self, row: u128) -> u32 {
        self.ranking.rank_any(row).index
    }

    fn shuffle<I: IntoIterator<Item = u32>>(&self, stones: usize, sources: impl Fn(u128) -> I) -> Shuffle {
        let pairs = |(target, &row)| sources(row).into_iter().map(move |source| (target, source));
        Shuffle::new(self.cpu, (0..).zip(self.rows(stones)).flat_map(pairs))
    }
}
