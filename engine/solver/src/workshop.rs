//! Runs a search in rounds. Between rounds, when no thread is reading them, the tables and the hash grow to suit the
//! work done so far.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use crate::cpu::Cpu;
use crate::hash::{self, HashTable};
use crate::oracle::{Bounds, Kit};
use crate::prover::{Stopped, Watcher};
use crate::root::Root;
use crate::table::{Allowance, CachePolicy, GrowingTable};
use crate::{Monitor, Problem, Ruleset, Solver, effort};

/// The first round of a search has one thread, since most searches end in it.
const FIRST_ROUND_NODES: u64 = 1024;
/// Lines are a courtesy. They get this many nodes, or as many as the values took.
const LEAST_TRACING_NODES: u64 = 1 << 16;
/// The hash grows when it has fewer bytes than this for each node searched.
const HASH_BYTES_PER_NODE: u64 = 8;

/// A table that is too small costs more than one that is too big.
const EXPECTED_PER_EFFORT: f64 = 2.0;
/// A search with a deadline is part of a game, whose later moves will use the table too.
const EXPECTED_PER_SECOND: f64 = 1_150_000.0;
/// No guess counts for more than this many times the nodes really spent.
const EXPECTED_PER_SPENT: u64 = 100;

/// The nodes that a search with `time` left is credited with.
pub(crate) fn nodes_in(time: Duration) -> u64 {
    (EXPECTED_PER_SECOND * time.as_secs_f64().min(2.0)) as u64
}

/// All that a solver has built and learned for one ruleset.
pub(crate) struct Workshop {
    pub(crate) kit: Kit,
    pub(crate) table: GrowingTable,
    hash: HashTable,
    /// Over all searches, since a long run of easy questions earns a big table as a hard one does.
    nodes: u64,
    nodes_in_hash: u64,
}

impl<F: FnMut(u64) -> bool> Watcher for F {
    fn carry_on(&mut self, nodes: u64) -> bool {
        self(nodes)
    }
}

/// The caller's monitor, which remembers having said stop.
struct Leash<'a> {
    monitor: RefCell<&'a mut dyn Monitor>,
    is_stopped: Cell<bool>,
}

impl Leash<'_> {
    fn carry_on(&self, nodes: u64) -> bool {
        self.is_stopped.set(!self.monitor.borrow_mut().carry_on(nodes) || self.is_stopped.get());
        !self.is_stopped.get()
    }
}

impl Workshop {
    pub(crate) fn new(ruleset: Ruleset, cpu: Cpu) -> io::Result<Self> {
        let (kit, table) = (Kit::new(ruleset, cpu), GrowingTable::new(ruleset, cpu));
        Ok(Self { kit, table, hash: HashTable::new(hash::MIN_BYTES)?, nodes: 0, nodes_in_hash: 0 })
    }

    /// Empties the hash, and keeps the table.
    pub(crate) fn forget(&mut self) -> io::Result<()> {
        self.hash = HashTable::new(hash::MIN_BYTES)?;
        self.nodes_in_hash = 0;
        Ok(())
    }

    /// `false` if the monitor cut it short.
    pub(crate) fn solve(
        &mut self,
        root: &mut Root,
        problem: &Problem,
        cache: &mut CachePolicy,
        hash_bytes: usize,
        monitor: &mut dyn Monitor,
    ) -> bool {
        let leash = Leash { monitor: RefCell::new(monitor), is_stopped: Cell::new(false) };
        if self.is_cluttered(problem, hash_bytes) {
            let _ = self.forget();
        }
        let mut spent = 0;
        loop {
            let threads = if spent == 0 { 1 } else { problem.threads };
            let (result, nodes) = self.round(root, threads, FIRST_ROUND_NODES.max(spent / 4), &leash);
            spent += nodes;
            self.nodes += nodes;
            self.nodes_in_hash += nodes;
            if result.is_ok() || leash.is_stopped.get() {
                break;
            }
            self.grow_table(problem, spent, cache, &leash);
            self.grow_hash(hash_bytes, &leash);
        }
        self.table.rest();

        let mut nodes_left = LEAST_TRACING_NODES.max(spent);
        let watcher = |nodes| {
            nodes_left = nodes_left.saturating_sub(nodes);
            leash.carry_on(nodes) && nodes_left > 0
        };
        if !leash.is_stopped.get() {
            let _ = root.trace_lines(&self.kit, &mut *self.kit.oracle(self.table.layers(), &self.hash, false, watcher));
        }
        !leash.is_stopped.get()
    }

    /// Costly entries are never replaced, so in the end they would leave no room for an unrelated search.
    fn is_cluttered(&self, problem: &Problem, hash_bytes: usize) -> bool {
        let is_unrelated = || {
            let (oracle, side) = (self.kit.oracle(&[], &self.hash, false, |_| true), problem.position.side());
            problem.position.children().all(|(_, after)| oracle.recall(&after, side) == Bounds::widest(&after, side))
        };
        self.nodes_in_hash * HASH_BYTES_PER_NODE > 4 * hash_bytes as u64 && is_unrelated()
    }

    /// Every thread works through the same series of tests, and they share the work through the hash.
    fn round(&self, root: &mut Root, threads: usize, most_nodes: u64, leash: &Leash) -> (Result<(), Stopped>, u64) {
        let Self { kit, hash, .. } = self;
        let layers = self.table.layers();
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));
        let help = |mut root: Root| {
            let watcher = |nodes| {
                helped.fetch_add(nodes, Relaxed);
                !is_over.load(Relaxed)
            };
            let _ = root.solve(&mut *kit.oracle(layers, hash, true, watcher), &mut |_, _| {});
        };

        let spent = Cell::new(0);
        let count = |own_nodes: u64| {
            let nodes = own_nodes + helped.swap(0, Relaxed);
            spent.set(spent.get() + nodes);
            leash.carry_on(nodes) && spent.get() < most_nodes
        };
        let mut oracle = kit.oracle(layers, hash, threads > 1, &count);
        let result = thread::scope(|scope| {
            for _ in 1..threads {
                let root = root.clone();
                // Without a helper that the system refuses, or that there is no time for, the search is only slower.
                let builder = thread::Builder::new().stack_size(Solver::STACK_BYTES);
                if !leash.carry_on(0) || builder.spawn_scoped(scope, || help(root)).is_err() {
                    break;
                }
            }
            let mut tell = |root: &Root, bound| leash.monitor.borrow_mut().narrowed(&root.solution(), bound);
            let result = root.solve(&mut *oracle, &mut tell);
            is_over.store(true, Relaxed);
            result
        });
        count(oracle.unreported_nodes());
        (result, spent.get())
    }

    fn grow_table(&mut self, problem: &Problem, spent: u64, cache: &mut CachePolicy, leash: &Leash) {
        let carry_on = &mut || leash.carry_on(0);
        let by_time =
            problem.deadline.map_or(0, |deadline| nodes_in(deadline.saturating_duration_since(Instant::now())));
        let stones = problem.position.stones_in_play().into();
        for reach in self.table.layers().len()..=stones {
            // A layer saves most if it comes early, so the guessed effort counts, as far as the search bears it out.
            let expected = by_time.max((EXPECTED_PER_EFFORT * effort::nodes(self.kit.ruleset, stones, reach)) as u64);
            let nodes = self.nodes.max(expected.min(spent * EXPECTED_PER_SPENT));
            let mut allowance = Allowance { nodes, threads: problem.threads, deadline: problem.deadline, carry_on };
            if !self.table.grow(cache, &mut allowance) {
                break;
            }
        }
    }

    /// Fresh memory is slow to touch and a small table stays in the cache, so the hash starts small.
    fn grow_hash(&mut self, most_bytes: usize, leash: &Leash) {
        let wanted = usize::try_from(self.nodes_in_hash * HASH_BYTES_PER_NODE).unwrap_or(usize::MAX / 4);
        let bytes = (2 * wanted).next_power_of_two().min(most_bytes);
        if wanted > self.hash.bytes() && bytes > self.hash.bytes() {
            let grown = HashTable::new(bytes).ok().and_then(|empty| empty.absorb(&self.hash, || !leash.carry_on(0)));
            if let Some(grown) = grown {
                self.hash = grown;
            }
        }
    }
}
