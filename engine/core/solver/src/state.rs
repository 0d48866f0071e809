//! Runs a search in rounds. Between rounds, when no thread is reading them, the tablebases and the hash grow to suit the
//! work done so far.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use sower_rules::Bounds;
use sower_tablebase::{Allowance, CachePolicy, Tablebase};

use crate::hash::{Hash, HashPolicy};
use crate::mtdf::Mtdf;
use crate::precomputed::Precomputed;
use crate::{Footprint, Monitor, Problem, Stopped, effort};
use sower_board::Ruleset;
use sower_platform::{Cpu, Instant};

/// Enough stack for the longest game. A thread that solves or searches needs this much.
pub const STACK_BYTES: usize = 16 << 20;

/// The first round of a search has one thread, since most searches end in it.
const FIRST_ROUND_NODES: u64 = 1024;
/// The values matter more than the lines of play. Tracing those gets this many nodes, or as many as the values took.
const LEAST_TRACING_NODES: u64 = 1 << 16;
/// Building a tablebase may borrow the part of the hash that is not in use, a quarter of the hash, and this much more.
pub(crate) const SPARE_BYTES: u64 = 8 << 20;

/// The guessed effort is scaled up, since a tablebase that is too small costs more than one that is too big.
const EXPECTED_PER_EFFORT: f64 = 2.0;
/// A search with a deadline is part of a game, whose later moves will use the tablebase too.
const EXPECTED_PER_SECOND: f64 = 2_500_000.0;

/// The nodes that a search with `time` left is credited with.
pub(crate) fn nodes_in(time: Duration) -> f64 {
    EXPECTED_PER_SECOND * time.as_secs_f64().min(2.0)
}

/// How far a solver's hash and its tablebase may grow.
pub(crate) struct MemoryPolicy {
    pub(crate) hash: HashPolicy,
    pub(crate) cache: CachePolicy,
    /// The work to come, as a multiple of the work so far.
    pub(crate) foresight: f64,
}

/// All that a solver has built and learned for one ruleset.
pub(crate) struct SolverState {
    pub(crate) precomputed: Precomputed,
    pub(crate) tablebase: Tablebase,
    pub(crate) hash: Hash,
    /// The nodes that all its searches would have taken with the tablebase that it has now. A long run of easy questions
    /// earns a big tablebase as a hard one does.
    past_nodes: f64,
}

/// The caller's monitor. Once it has said stop, it is taken to go on saying so.
struct Latch<'a> {
    monitor: RefCell<&'a mut dyn Monitor>,
    is_stopped: Cell<bool>,
}

impl Latch<'_> {
    fn threads(&self, problem: &Problem) -> usize {
        problem.threads + self.monitor.borrow().spare_threads()
    }

    fn carry_on(&self, nodes: u64) -> bool {
        self.is_stopped.set(!self.monitor.borrow_mut().carry_on(nodes) || self.is_stopped.get());
        !self.is_stopped.get()
    }
}

impl SolverState {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> io::Result<Self> {
        let (precomputed, tablebase) = (Precomputed::new(ruleset, cpu), Tablebase::new(ruleset, cpu));
        Ok(Self { precomputed, tablebase, hash: Hash::new()?, past_nodes: 0.0 })
    }

    /// Keeps the state in `slot` if it is for `ruleset` and its files are intact, and otherwise makes a new one.
    /// Gives `None` if there is no memory for that.
    pub(crate) fn ready(slot: &mut Option<Self>, ruleset: Ruleset, cpu: Cpu) -> Option<&mut Self> {
        let kept = slot.take().filter(|state| state.precomputed.ruleset == ruleset && state.tablebase.is_intact());
        Some(slot.insert(kept.or_else(|| Self::new(ruleset, cpu).ok())?))
    }

    /// Empties the hash, and keeps the tablebase.
    pub(crate) fn forget(&mut self) -> io::Result<()> {
        self.hash = Hash::new()?;
        Ok(())
    }

    /// Gives `false` if the monitor cut the search short.
    pub(crate) fn solve(&mut self, root: &mut Mtdf, memory: &mut MemoryPolicy, monitor: &mut dyn Monitor) -> bool {
        let problem = root.problem;
        let latch = Latch { monitor: RefCell::new(monitor), is_stopped: Cell::new(false) };
        if self.hash.is_cluttered(&memory.hash) && self.is_unrelated(&problem) {
            self.hash.age(|| !latch.carry_on(0));
        }
        let mut spent = 0;
        loop {
            let threads = if spent == 0 { 1 } else { latch.threads(&problem) };
            let (result, nodes) = self.round(root, threads, FIRST_ROUND_NODES.max(spent / 4), &latch);
            spent += nodes;
            self.past_nodes += nodes as f64;
            self.hash.nodes += nodes;
            if result.is_ok() || latch.is_stopped.get() || !self.tablebase.is_intact() {
                break;
            }
            self.grow_tablebase(&problem, spent, memory, &latch);
            let ruleset = (!self.tablebase.is_mapped()).then_some(self.precomputed.ruleset);
            let make_room = || memory.cache.free_scratch();
            if self.hash.adjust(&memory.hash, ruleset, make_room, || !latch.carry_on(0)).is_err() {
                return false;
            }
            latch.monitor.borrow_mut().grew(self.footprint());
        }
        memory.cache.rest();

        let mut nodes_left = LEAST_TRACING_NODES.max(spent);
        let carry_on = &mut |nodes| {
            nodes_left = nodes_left.saturating_sub(nodes);
            latch.carry_on(nodes) && nodes_left > 0
        };
        if !latch.is_stopped.get() {
            let mut prover = self.precomputed.prover(self.tablebase.layers(), &self.hash.table, false, carry_on);
            let _ = root.trace_lines(&self.precomputed, &mut *prover);
        }
        !latch.is_stopped.get()
    }

    fn footprint(&self) -> Footprint {
        let table_stones = self.tablebase.layers().len().saturating_sub(1);
        Footprint { table_stones, table_bytes: self.tablebase.bytes(), hash_bytes: self.hash.bytes() as u64 }
    }

    /// Whether the hash knows nothing of any move.
    fn is_unrelated(&self, problem: &Problem) -> bool {
        let never_stop = &mut |_| true;
        let (prover, side) =
            (self.precomputed.prover(&[], &self.hash.table, false, never_stop), problem.position.side());
        problem.position.children().all(|(_, after)| prover.recall(&after, side) == Bounds::widest(&after, side))
    }

    /// Every thread works through the same series of tests, and they share the work through the hash.
    fn round(&self, root: &mut Mtdf, threads: usize, most_nodes: u64, latch: &Latch) -> (Result<(), Stopped>, u64) {
        let (precomputed, hash, layers) = (&self.precomputed, &self.hash.table, self.tablebase.layers());
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));
        let help = |mut root: Mtdf| {
            let carry_on = &mut |nodes| {
                helped.fetch_add(nodes, Relaxed);
                !is_over.load(Relaxed)
            };
            let _ = root.mtdf(&mut *precomputed.prover(layers, hash, true, carry_on), &mut |_, _| {});
        };

        let spent = Cell::new(0);
        let count = |own_nodes: u64| {
            let nodes = own_nodes + helped.swap(0, Relaxed);
            spent.set(spent.get() + nodes);
            latch.carry_on(nodes) && spent.get() < most_nodes
        };
        let carry_on = &mut |nodes| count(nodes);
        let mut prover = precomputed.prover(layers, hash, threads > 1, carry_on);
        let result = thread::scope(|scope| {
            for _ in 1..threads {
                let root = root.clone();
                // Without a helper that the system refuses, or that there is no time for, the search is only slower.
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                if !latch.carry_on(0) || builder.spawn_scoped(scope, || help(root)).is_err() {
                    break;
                }
            }
            let mut tell = |root: &Mtdf, bound| {
                if self.tablebase.is_intact() {
                    latch.monitor.borrow_mut().narrowed(&root.solution(), bound);
                }
            };
            let result = root.mtdf(&mut *prover, &mut tell);
            is_over.store(true, Relaxed);
            result
        });
        count(prover.unreported_nodes());
        (result, spent.get())
    }

    fn grow_tablebase(&mut self, problem: &Problem, spent: u64, memory: &mut MemoryPolicy, latch: &Latch) {
        let (hash_limit, cache) = (memory.hash.most_bytes, &mut memory.cache);
        let scratch_bytes = (hash_limit.saturating_sub(self.hash.bytes()) + hash_limit / 4) as u64 + SPARE_BYTES;
        let carry_on = &mut || latch.carry_on(0);
        let by_time =
            problem.deadline.map_or(0.0, |deadline| nodes_in(deadline.saturating_duration_since(Instant::now())));
        let (ruleset, stones) = (self.precomputed.ruleset, problem.position.stones_in_play().into());
        let (node_time, saved) = (effort::node_time(ruleset), effort::saved_by_layer(ruleset));
        let spent = node_time * spent as f64;
        let most_guessed = effort::most_expected(ruleset, spent);
        for reach in self.tablebase.layers().len()..=stones {
            // A layer saves most if it comes early, so the guessed effort counts, as far as the search bears it out.
            let guess = by_time.max(EXPECTED_PER_EFFORT * effort::nodes(ruleset, stones, reach));
            // Siblings have searched about as much, and gain as much from a layer.
            let others = node_time * self.past_nodes * cache.users() as f64 * memory.foresight;
            let saved_nodes = (saved * guess.min(most_guessed).max(spent).max(others)) as u64;
            let (threads, deadline) = (latch.threads(problem), problem.deadline);
            if !self
                .tablebase
                .grow(cache, &mut Allowance { saved_nodes, threads, deadline, scratch_bytes, waits: false, carry_on })
            {
                break;
            }
            self.past_nodes *= 1.0 - saved;
        }
    }
}
