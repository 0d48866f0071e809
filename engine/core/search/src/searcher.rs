use fastrand::Rng;
use sower_platform::DataFile;
use sower_rules::{Goal, Move, MoveSet, Position};
use sower_solver::Solver;
use sower_tablebase::{DEFAULT_TABLEBASE_BYTES, Folder};

use crate::evaluation::{NetworkId, weights_file};
use crate::transposition::{FullWidthTable, ProvenMoves, SelectiveTable};
use crate::{OutOfMemory, SearchParams, book};

/// Runs searches one after another, and keeps what they learn.
pub struct Searcher {
    pub(crate) selective_table: SelectiveTable,
    pub(crate) full_width_table: FullWidthTable,
    pub(crate) proven_moves: ProvenMoves,
    pub(crate) solver: Solver,
    pub(crate) hash_bytes: usize,
    /// What its searches of Oware have earned towards that game's tablebase.
    pub(crate) oware_nodes: u64,
    dice: Rng,
    pub(crate) shuffles_ties: bool,
}

impl Searcher {
    /// Reserves `hash_mebibytes`, at least 1, of which only the part that searches come to need is ever touched.
    pub fn new(hash_mebibytes: usize) -> Result<Self, OutOfMemory> {
        let ((selective_table, full_width_table), hash_bytes) = (tables(hash_mebibytes)?, hash_mebibytes << 20);
        let (solver, dice) = (Solver::new(hash_bytes, DEFAULT_TABLEBASE_BYTES), Rng::with_seed(0));
        Ok(Self {
            selective_table,
            full_width_table,
            proven_moves: ProvenMoves::default(),
            solver,
            hash_bytes,
            oware_nodes: 0,
            dice,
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

    /// Makes a searcher for another thread, with as much hash again. The two share their endgame tables and proofs.
    pub fn sibling(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { solver: self.solver.sibling(), ..Self::new(self.hash_bytes >> 20)? })
    }

    /// Lends the solver for the work that only it does, such as writing down its proof.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Restarts the random choices. With 0, ties go to the pit nearest the store.
    pub fn set_seed(&mut self, seed: u64) {
        self.dice = Rng::with_seed(seed);
        self.shuffles_ties = seed != 0;
    }

    /// The files that a search of `position` at full strength may read.
    pub fn data_files(position: &Position) -> impl Iterator<Item = DataFile> + use<> {
        Solver::data_files(position).chain([weights_file(NetworkId::of(position))]).chain(book::file(position))
    }

    /// Drops what earlier searches learned.
    pub fn forget(&mut self) {
        self.selective_table.forget();
        self.full_width_table.forget();
        self.proven_moves = ProvenMoves::default();
        self.solver.forget();
    }

    /// The moves to choose among, in the order that breaks ties, and the one that chance chooses, if it does.
    pub(crate) fn candidates(&mut self, params: &SearchParams) -> (Vec<Move>, Option<Move>) {
        let legal = params.game.position().legal_moves();
        let moves: Vec<_> = in_order(params.moves).filter(|&wanted| legal.contains(wanted)).collect();
        // How many searches a turn needs to keep a bound depends on the cache, so such searches must not move the dice.
        let dice = if params.goal == Goal::Value { &mut self.dice } else { &mut self.dice.clone() };
        let is_random = !params.solve && params.randomness > 0 && dice.u32(..100) < params.randomness;
        let mut shuffled = moves.clone();
        if is_random || self.shuffles_ties {
            dice.shuffle(&mut shuffled);
        }
        let random_move = shuffled.first().copied().filter(|_| is_random);
        (if self.shuffles_ties { shuffled } else { moves }, random_move)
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

/// The pit nearest the store comes first, and the swap last.
pub(crate) fn in_order(moves: MoveSet) -> impl Iterator<Item = Move> {
    moves.pits.iter().rev().map(Move::Sow).chain(moves.has_swap.then_some(Move::Swap))
}
