//! The three searches, each with a table of its own, and the memory that they share.

use sower_solver::Solver;
use sower_tablebase::DEFAULT_TABLEBASE_BYTES;

use crate::alpha_beta::Purpose;
use crate::board::with_packed_rules;
use crate::evaluation::Network;
use crate::iterative_deepening::{RootChoice, Termination, deepen};
use crate::time_manager::TimeManager;
use crate::transposition::{FullWidthTable, HashSplit, SelectiveTable};
use crate::tree::{BestTuning, FullWidth, SearchStyle, Selective};
use crate::{OutOfMemory, SearchParams, lazy_smp};

pub(crate) struct Searches {
    pub(crate) selective_table: SelectiveTable,
    full_width_table: FullWidthTable,
    pub(crate) solver: Solver,
    hash_bytes: usize,
}

impl Searches {
    pub(crate) fn new(hash_mebibytes: usize) -> Result<Self, OutOfMemory> {
        let ((selective_table, full_width_table), hash_bytes) = (tables(hash_mebibytes)?, hash_mebibytes << 20);
        Ok(Self {
            selective_table,
            full_width_table,
            solver: Solver::new(hash_bytes, DEFAULT_TABLEBASE_BYTES),
            hash_bytes,
        })
    }

    pub(crate) fn sibling(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { solver: self.solver.sibling(), ..Self::new(self.hash_bytes >> 20)? })
    }

    pub(crate) fn set_hash(&mut self, mebibytes: usize) -> Result<(), OutOfMemory> {
        (self.selective_table, self.full_width_table) = tables(mebibytes)?;
        self.hash_bytes = mebibytes << 20;
        self.solver.forget();
        Ok(())
    }

    pub(crate) fn forget(&mut self) {
        self.selective_table.forget();
        self.full_width_table.forget();
        self.solver.forget();
    }

    pub(crate) fn split_hash(&mut self, split: HashSplit) {
        let bytes = |sixteenths| self.hash_bytes / 16 * sixteenths;
        self.selective_table.buckets.set_limit(bytes(split.selective));
        self.full_width_table.buckets.set_limit(bytes(split.full_width));
        self.solver.set_hash_limit(bytes(split.solver));
    }

    /// The memory that each transposition table has written to.
    #[cfg(test)]
    pub(crate) fn hash_bytes_touched(&self) -> [usize; 3] {
        let own = [self.selective_table.buckets.bytes_touched(), self.full_width_table.buckets.bytes_touched()];
        [own[0], own[1], self.solver.hash_bytes_in_use()]
    }

    pub(crate) fn full_width(
        &mut self,
        purpose: Purpose,
        params: &SearchParams,
        choice: RootChoice,
        timer: &mut TimeManager,
    ) -> Termination {
        self.split_hash(HashSplit::FULL_WIDTH);
        if purpose == Purpose::Proof {
            timer.begin_proof(params, choice.moves);
        }
        let (game, table) = (params.game, &mut self.full_width_table);
        with_packed_rules!(game.position(), |rules| {
            deepen(&mut FullWidth::new(rules, purpose, game, table, timer), game.position(), choice)
        })
    }

    pub(crate) fn selective(&mut self, params: &SearchParams, choice: RootChoice, timer: &mut TimeManager) {
        let position = params.game.position();
        self.selective_table.prepare(position);
        // With several ranks, the bonus for a sure win would put them out of the order of their margins.
        let style = SearchStyle {
            network: Network::built_in(position),
            tuning: BestTuning,
            prefers_sure_win: choice.multipv == 1,
        };
        let table = &self.selective_table;
        lazy_smp::run(params, timer, |role, timer| {
            with_packed_rules!(position, |rules| {
                deepen(&mut Selective::new(rules, style, params.game, table, role, timer), position, choice);
            });
        });
    }
}

fn tables(mebibytes: usize) -> Result<(SelectiveTable, FullWidthTable), OutOfMemory> {
    let reserve = || {
        let half = mebibytes.max(1).checked_mul(1 << 19)?;
        // The system judges each mapping alone, so it is first asked for the whole.
        drop(FullWidthTable::new(half.checked_mul(2)?)?);
        Some((SelectiveTable::new(half)?, FullWidthTable::new(half)?))
    };
    reserve().ok_or(OutOfMemory { mebibytes })
}
