use fastrand::Rng;
use sower_platform::DataFile;
use sower_rules::{Goal, Move, MoveSet, Position};
use sower_solver::Solver;
use sower_tablebase::{DEFAULT_TABLEBASE_BYTES, Folder};

use crate::board::with_packed_rules;
use crate::evaluation::{Network, NetworkId, weights_file};
use crate::iterative_deepening::{Choice, Termination, deepen};
use crate::time_manager::TimeManager;
use crate::transposition::{FullWidthTable, SelectiveTable, Shares};
use crate::tree::{Best, FullWidth, Purpose, Selective, Style};
use crate::{Control, OutOfMemory, Report, SearchParams, lazy_smp, plan};

/// Runs searches one after another, and keeps what they learn.
pub struct Searcher {
    pub(crate) selective_table: SelectiveTable,
    full_width_table: FullWidthTable,
    pub(crate) solver: Solver,
    hash_bytes: usize,
    dice: Rng,
    pub(crate) shuffles_ties: bool,
}

impl Searcher {
    /// Enough stack for the deepest search. A thread that calls [`Searcher::search`] needs this much.
    pub const STACK_BYTES: usize = 16 << 20;

    /// Reserves `hash_mebibytes`, at least 1, of which only the part that searches come to need is ever touched.
    pub fn new(hash_mebibytes: usize) -> Result<Self, OutOfMemory> {
        let (selective_table, full_width_table) = tables(hash_mebibytes)?;
        let hash_bytes = hash_mebibytes << 20;
        let solver = Solver::new(hash_bytes, DEFAULT_TABLEBASE_BYTES);
        Ok(Self {
            selective_table,
            full_width_table,
            solver,
            hash_bytes,
            dice: Rng::with_seed(0),
            shuffles_ties: false,
        })
    }

    /// Replaces the tables with empty ones. On failure the old ones stay.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), OutOfMemory> {
        (self.selective_table, self.full_width_table) = tables(mebibytes)?;
        self.hash_bytes = mebibytes << 20;
        self.solver.forget();
        Ok(())
    }

    /// Lets the solver build up to `bytes` of endgame tables, and keep them in `folder`.
    pub fn set_table_cache(&mut self, folder: Option<Folder>, bytes: u64) {
        self.solver.set_table_cache(folder, bytes);
    }

    /// Keeps even the tables that are already in the folder within the limit of [`Searcher::set_table_cache`].
    pub fn bound_tables(&mut self) {
        self.solver.bound_tables();
    }

    /// Another with as much hash again, for another thread. The two share their endgame tables and their proofs.
    pub fn sibling(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { solver: self.solver.sibling(), ..Self::new(self.hash_bytes >> 20)? })
    }

    /// For what only the solver does, such as writing down its proof.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Restarts the random choices. With 0, ties go to the pit nearest the store.
    pub fn set_seed(&mut self, seed: u64) {
        self.dice = Rng::with_seed(seed);
        self.shuffles_ties = seed != 0;
    }

    /// Those that a search of `position` at full strength may read.
    pub fn data_files(position: &Position) -> impl Iterator<Item = DataFile> + use<> {
        Solver::data_files(position).chain([weights_file(NetworkId::of(position))])
    }

    /// Drops what earlier searches learned.
    pub fn forget(&mut self) {
        self.selective_table.forget();
        self.full_width_table.forget();
        self.solver.forget();
    }

    /// Searches until a limit, a proof or `control` ends it, and always finds a move if there is one. `observer` sees
    /// the progress, at least about once a second; the final report is returned instead.
    pub fn search(&mut self, params: &SearchParams, control: &Control, observer: &mut dyn FnMut(&Report)) -> Report {
        let params = &SearchParams { threads: lazy_smp::usable_threads(params.threads), ..*params };
        let mut timer = TimeManager::new(params, control, observer);
        let (moves, random_move) = self.candidates(params);
        if !moves.is_empty() {
            plan::answer(self, params, &moves, &mut timer);
        }
        Report { random_move, ..timer.finish() }
    }

    pub(crate) fn share_hash(&mut self, shares: Shares) {
        let bytes = |sixteenths| self.hash_bytes / 16 * sixteenths;
        self.selective_table.buckets.set_limit(bytes(shares.selective));
        self.full_width_table.buckets.set_limit(bytes(shares.full_width));
        self.solver.set_hash_limit(bytes(shares.solver));
    }

    /// The memory that each transposition table has written to.
    #[cfg(test)]
    pub(crate) fn hash_bytes_touched(&self) -> [usize; 3] {
        let own = [self.selective_table.buckets.bytes_touched(), self.full_width_table.buckets.bytes_touched()];
        [own[0], own[1], self.solver.hash_bytes_in_use()]
    }

    /// The moves to choose among, in the order that breaks ties, and the one that chance chooses, if it does.
    fn candidates(&mut self, params: &SearchParams) -> (Vec<Move>, Option<Move>) {
        let legal = params.game.position().legal_moves();
        let moves: Vec<_> = in_order(params.moves).filter(|&wanted| legal.contains(wanted)).collect();
        // The cache decides how many searches a turn takes to keep a bound, so those leave the dice as they were.
        let dice = if params.goal == Goal::Value { &mut self.dice } else { &mut self.dice.clone() };
        let is_random = !params.solve && params.randomness > 0 && dice.u32(..100) < params.randomness;
        let mut shuffled = moves.clone();
        if is_random || self.shuffles_ties {
            dice.shuffle(&mut shuffled);
        }
        let random_move = shuffled.first().copied().filter(|_| is_random);
        (if self.shuffles_ties { shuffled } else { moves }, random_move)
    }

    pub(crate) fn full_width(
        &mut self,
        purpose: Purpose,
        params: &SearchParams,
        choice: Choice,
        timer: &mut TimeManager,
    ) -> Termination {
        self.share_hash(Shares::FULL_WIDTH);
        if purpose == Purpose::Proof {
            timer.begin_proof(params, choice.moves);
        }
        let (game, table) = (params.game, &mut self.full_width_table);
        with_packed_rules!(game.position(), |rules| {
            deepen(&mut FullWidth::new(rules, purpose, game, table, timer), game.position(), choice)
        })
    }

    pub(crate) fn selective(&mut self, params: &SearchParams, choice: Choice, timer: &mut TimeManager) {
        let position = params.game.position();
        self.selective_table.prepare(position);
        // With several ranks, the bonus for a sure win would put them out of the order of their margins.
        let style = Style { network: Network::built_in(position), tuning: Best, prefers_sure_win: choice.multipv == 1 };
        let table = &self.selective_table;
        lazy_smp::run(params, timer, |role, timer| {
            with_packed_rules!(position, |rules| {
                deepen(&mut Selective::new(rules, style, params.game, table, role, timer), position, choice);
            });
        });
    }
}

/// The pit nearest the store comes first, and the swap last.
pub(crate) fn in_order(moves: MoveSet) -> impl Iterator<Item = Move> {
    moves.pits.iter().rev().map(Move::Sow).chain(moves.has_swap.then_some(Move::Swap))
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
