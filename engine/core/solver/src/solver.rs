use std::time::Duration;

use sower_rules::{Bounds, Margin, Position};
use sower_tablebase::{CachePolicy, Folder, Tablebase, is_earned, usual_reach};

use crate::hash::HashPolicy;
use crate::mtdf::Mtdf;
use crate::ordering::OrderingNetwork;
use crate::state::{MemoryPolicy, SolverState, nodes_in};
use crate::{Book, Monitor, Problem, Solution, effort, transposition};
use sower_board::Ruleset;
use sower_platform::{Cpu, DataFile};

/// Proves positions one after another, and keeps what it builds and learns for as long as their ruleset is the same.
/// Nothing is allocated before the first.
pub struct Solver {
    pub(crate) cpu: Cpu,
    pub(crate) memory: MemoryPolicy,
    pub(crate) state: Option<SolverState>,
    /// Never kept together with a `state`, so that all tablebases stay within one limit.
    pub(crate) oware: Option<Tablebase>,
}

impl Solver {
    /// Its tablebases stay in memory until it is given a folder.
    pub fn new(hash_bytes: usize, tablebase_bytes: u64) -> Self {
        let memory = MemoryPolicy {
            hash: HashPolicy::new(hash_bytes),
            cache: CachePolicy::new(None, tablebase_bytes),
            foresight: 1.0,
        };
        Self { cpu: Cpu::detect(), memory, state: None, oware: None }
    }

    /// Makes a solver with the same limits that knows nothing and reads no files, so its node counts never vary.
    pub fn isolated(&self) -> Self {
        Self::new(self.memory.hash.most_bytes, self.memory.cache.limit())
    }

    /// `bytes` is the most that it builds by itself. Bigger tablebases that are already in `folder` are still used.
    pub fn set_table_cache(&mut self, folder: Option<Folder>, bytes: u64) {
        (self.memory.cache, self.oware) = (CachePolicy::new(folder, bytes), None);
    }

    /// Gives the tablebase in memory a limit of its own, until the next [`Solver::set_table_cache`]. If it `is_strict`,
    /// not even tablebases that are in the folder may exceed it.
    pub fn set_table_memory(&mut self, bytes: u64, is_strict: bool) {
        self.memory.cache.set_memory(bytes, is_strict);
    }

    /// Says how much work is to come, as a multiple of the work so far. Unless it is told, it expects as much again.
    pub fn foresee(&mut self, multiple: f64) {
        self.memory.foresight = multiple;
    }

    /// Makes a solver with the same limits for another thread. The two share their tablebases, and pool their hash.
    pub fn sibling(&self) -> Self {
        let memory = MemoryPolicy { hash: self.memory.hash.clone(), cache: self.memory.cache.shared(), ..self.memory };
        Self { cpu: self.cpu, memory, state: None, oware: None }
    }

    /// A hash that has already grown past it is emptied.
    pub fn set_hash_limit(&mut self, bytes: usize) {
        self.memory.hash.most_bytes = bytes;
        if self.hash_bytes_in_use() > bytes.max(transposition::MIN_BYTES) {
            self.forget();
        }
    }

    pub fn hash_bytes_in_use(&self) -> usize {
        self.state.as_ref().map_or(0, |state| state.hash.bytes())
    }

    /// Empties the hash, and keeps the tablebases.
    pub fn forget(&mut self) {
        self.state.take_if(|state| state.forget().is_err());
    }

    /// Gives back the memory of the hash and of the tablebase.
    pub fn release(&mut self) {
        (self.state, self.oware) = (None, None);
        self.memory.cache.rest();
        self.memory.cache.finish_saving();
    }

    /// How many layers its tablebase has grown to, and their bytes.
    pub fn tablebase_size(&self) -> (usize, u64) {
        self.state.as_ref().map_or((0, 0), |state| (state.tablebase.layers().len(), state.tablebase.bytes()))
    }

    /// A rough guess at the nodes that a search will count, with a tablebase up to `reach` stones.
    pub fn expected_nodes(position: &Position, reach: usize) -> Option<f64> {
        Some(effort::own_nodes(Ruleset::of(position)?, position.stones_in_play().into(), reach))
    }

    /// A rough guess at the work that a position needs, in nodes of Kalah, with a tablebase of the default size.
    /// `None` if it is out of the solver's range.
    pub fn effort(position: &Position) -> Option<f64> {
        let ruleset = Ruleset::of(position)?;
        Some(effort::nodes(ruleset, position.stones_in_play().into(), usual_reach(ruleset)))
    }

    /// The same for a search that has only `time`, and so only the tablebase that it has or can soon build.
    pub fn effort_within(&self, position: &Position, time: Duration) -> Option<f64> {
        let ruleset = Ruleset::of(position)?;
        let state = self.state.as_ref().filter(|state| state.precomputed.ruleset == ruleset);
        let held = state.map_or(0, |state| state.tablebase.layers().len().saturating_sub(1));
        let stones = usize::from(position.stones_in_play());
        let saved_nodes = (effort::saved_by_layer(ruleset) * nodes_in(time)) as u64;
        let more = (held + 1..=stones).take_while(|&stones| is_earned(ruleset, stones, saved_nodes)).count();
        Some(effort::nodes(ruleset, stones, held + more))
    }

    /// The value that the ordering network expects, if the last search was of the same ruleset.
    pub fn first_guess(&self, position: &Position) -> Option<Margin> {
        let state = self.state.as_ref().filter(|state| Ruleset::of(position) == Some(state.precomputed.ruleset))?;
        Some(state.precomputed.first_guess(position))
    }

    /// The files that are read in solving any position of the same game as `position`.
    pub fn data_files(position: &Position) -> impl Iterator<Item = DataFile> + use<> {
        let files = |ruleset| [Book::file(ruleset), OrderingNetwork::nearest_file(ruleset).map(|(_, file)| file)];
        let ruleset = Ruleset::of_game(position).filter(|ruleset| !ruleset.can_repeat());
        ruleset.into_iter().flat_map(files).flatten()
    }

    /// The book's answer, if it has all that `problem` asks for.
    pub fn probe_book(problem: &Problem) -> Option<Solution> {
        Book::of(Ruleset::of(problem.position).filter(|_| problem.uses_book)?).solution(problem)
    }

    /// Works until the ranks are proven or `monitor` says stop. `None` if the position has no [`Ruleset`], or if there
    /// is no memory for even the smallest hash.
    pub fn solve(&mut self, problem: &Problem, monitor: &mut dyn Monitor) -> Option<Solution> {
        if let Some(solution) = Self::probe_book(problem) {
            return Some(solution);
        }
        let ruleset = Ruleset::of(problem.position)?;
        self.oware = None;
        // Whatever rests on a tablebase file that has changed is thrown away, and proven again.
        loop {
            let state = SolverState::ready(&mut self.state, ruleset, self.cpu)?;
            let mut root = Mtdf::new(&state.precomputed, problem);
            if problem.uses_book {
                let (book, side) = (Book::of(ruleset), problem.position.side());
                root.recall(|after| Some(Bounds::exactly(book.get(after)?.value).seen_by(side, after.side())));
            }
            let is_finished = state.solve(&mut root, &mut self.memory, monitor);
            if state.tablebase.is_intact() {
                return Some(Solution { is_finished, ..root.solution() });
            }
        }
    }
}
