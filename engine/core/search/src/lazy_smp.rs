//! Lazy SMP: every thread searches the same tree, and they share their work through the transposition table.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::thread;

use crate::budget::Budget;
use crate::time_manager::TimeManager;
use crate::tree::ThreadRole;
use crate::{Control, Report, SearchParams};

/// Runs `search` on each of the threads that `params` asks for, until the one on this thread returns.
pub(crate) fn run(
    params: &SearchParams,
    timer: &mut TimeManager,
    search: impl Fn(ThreadRole, &mut TimeManager) + Sync,
) {
    let (helped, helpers) = (&AtomicU64::new(0), &Control::default());
    let help = || {
        let mut unheard = |_: &Report| {};
        let mut timer = TimeManager::new(params, helpers, &mut unheard);
        timer.budget = Budget::default();
        search(ThreadRole::Helper { helped, reported: 0 }, &mut timer);
    };
    thread::scope(|scope| {
        for _ in 1..params.threads {
            // If the system refuses a thread, or the time is up, the search goes on with fewer.
            let builder = thread::Builder::new().stack_size(sower_solver::STACK_BYTES);
            if timer.is_spent() || builder.spawn_scoped(scope, help).is_err() {
                break;
            }
        }
        search(ThreadRole::Main { helped }, timer);
        helpers.stop();
    });
}

/// More threads than cores would starve the one that watches the clock.
pub(crate) fn usable_threads(wanted: usize) -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, usize::from));
    if wanted > 1 && !cfg!(target_arch = "wasm32") { wanted.min(*CORES) } else { 1 }
}

#[test]
fn a_search_has_no_more_threads_than_the_machine_has_cores() {
    let cores = thread::available_parallelism().unwrap().get();
    assert_eq!([0, 1, cores, cores + 255].map(usable_threads), [1, 1, cores, cores]);
}
