use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::thread;

use fastrand::Rng;
use sower_rules::Pit;
use sower_solver::{DEFAULT_TABLEBASE_BYTES, Folder, Solver};

use crate::board::with_ruleset;
use crate::budget::Budget;
use crate::deepening::{Choice, Ending, deepen};
use crate::evaluation::Network;
use crate::table::{Estimates, Facts};
use crate::tree::{Best, FullWidth, Goal, Role, Selective, Style};
use crate::watch::Watch;
use crate::{Control, OutOfMemory, Report, Request, plan};

/// Runs searches one after another, and keeps what they learn.
pub struct Searcher {
    pub(crate) estimates: Estimates,
    facts: Facts,
    pub(crate) solver: Solver,
    pub(crate) hash_bytes: usize,
    dice: Rng,
    pub(crate) shuffles_ties: bool,
}

impl Searcher {
    /// Enough stack for the deepest search. A thread that calls [`Searcher::search`] needs this much.
    pub const STACK_BYTES: usize = 16 << 20;

    /// Reserves `hash_mebibytes`, at least 1, of which only the part that searches come to need is ever touched.
    pub fn new(hash_mebibytes: usize) -> Result<Self, OutOfMemory> {
        let (estimates, facts) = tables(hash_mebibytes)?;
        let hash_bytes = hash_mebibytes << 20;
        let solver = Solver::new(hash_bytes, DEFAULT_TABLEBASE_BYTES);
        Ok(Self { estimates, facts, solver, hash_bytes, dice: Rng::with_seed(0), shuffles_ties: false })
    }

    /// Replaces the tables with empty ones. On failure the old ones stay.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), OutOfMemory> {
        (self.estimates, self.facts) = tables(mebibytes)?;
        self.hash_bytes = mebibytes << 20;
        self.solver.forget();
        Ok(())
    }

    /// Lets the solver build up to `bytes` of endgame tables, and keep them in `folder`.
    pub fn set_table_cache(&mut self, folder: Option<Folder>, bytes: u64) {
        self.solver.set_table_cache(folder, bytes);
    }

    /// Restarts the random choices. With 0, ties go to the pit nearest the store.
    pub fn set_seed(&mut self, seed: u64) {
        self.dice = Rng::with_seed(seed);
        self.shuffles_ties = seed != 0;
    }

    /// Drops what earlier searches learned.
    pub fn forget(&mut self) {
        self.estimates.forget();
        self.facts.forget();
        self.solver.forget();
    }

    /// Searches until a limit, a proof or `control` ends it, and always finds a move if there is one. `observer` sees
    /// the progress, at least about once a second; the final report is returned instead.
    pub fn search(&mut self, request: &Request, control: &Control, observer: &mut dyn FnMut(&Report)) -> Report {
        let request = &Request { threads: usable_threads(request.threads), ..*request };
        let mut watch = Watch::new(request, control, observer);
        let moves = self.candidates(request);
        if !moves.is_empty() {
            plan::answer(self, request, &moves, &mut watch);
        }
        watch.finish()
    }

    /// The moves to choose among, in the order that breaks ties.
    fn candidates(&mut self, request: &Request) -> Vec<Pit> {
        let legal = request.game.position().legal_moves();
        let mut moves: Vec<_> = request.moves.pits.iter().rev().filter(|&pit| legal.contains(pit)).collect();
        let is_random = !request.solve && request.randomness > 0 && self.dice.u32(..100) < request.randomness;
        if is_random || self.shuffles_ties {
            self.dice.shuffle(&mut moves);
        }
        if is_random {
            moves.truncate(1);
        }
        moves
    }

    pub(crate) fn full_width(&mut self, goal: Goal, request: &Request, choice: Choice, watch: &mut Watch) -> Ending {
        with_ruleset!(request.game.position(), |rules| {
            deepen(&mut FullWidth::new(rules, goal, request.game, &mut self.facts, watch), choice)
        })
    }

    /// Every thread searches the same tree, and they share their work through the table.
    pub(crate) fn selective(&mut self, request: &Request, choice: Choice, watch: &mut Watch) -> Ending {
        let position = request.game.position();
        self.estimates.prepare(position);
        // Several ranks are wanted for their margins, which must then be in order.
        let style = Style { network: Network::built_in(position), tuning: Best, covets_sure_win: choice.multipv == 1 };
        let (table, helped, helpers) = (&self.estimates, &AtomicU64::new(0), &Control::default());
        let run = |role, watch: &mut Watch| {
            with_ruleset!(position, |rules| {
                deepen(&mut Selective::new(rules, style, request.game, table, role, watch), choice)
            })
        };
        let help = || {
            let mut unheard = |_: &Report| {};
            let mut watch = Watch::new(request, helpers, &mut unheard);
            watch.budget = Budget::default();
            run(Role::Helper { helped, told: 0 }, &mut watch);
        };
        thread::scope(|scope| {
            for _ in 1..request.threads {
                // Without a helper that the system refuses, or that there is no time for, the search is only slower.
                let builder = thread::Builder::new().stack_size(Self::STACK_BYTES);
                if watch.is_spent() || builder.spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            let ending = run(Role::Leader { helped }, watch);
            helpers.stop();
            ending
        })
    }
}

/// More threads than cores would starve the one that watches the clock.
fn usable_threads(wanted: usize) -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, usize::from));
    if wanted > 1 { wanted.min(*CORES) } else { 1 }
}

fn tables(mebibytes: usize) -> Result<(Estimates, Facts), OutOfMemory> {
    let reserve = || {
        let half = mebibytes.max(1).checked_mul(1 << 19)?;
        // The system judges each mapping alone, so it is first asked for the whole.
        drop(Facts::new(half.checked_mul(2)?)?);
        Some((Estimates::new(half)?, Facts::new(half)?))
    };
    reserve().ok_or(OutOfMemory { mebibytes })
}

#[test]
fn a_search_has_no_more_threads_than_the_machine_has_cores() {
    let cores = thread::available_parallelism().unwrap().get();
    assert_eq!([0, 1, cores, cores + 255].map(usable_threads), [1, 1, cores, cores]);
}
