use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::Failure;

/// Does `work` on each of `jobs`, on all cores, and gives the results in order. Put the longest jobs first.
pub(crate) fn run<J: Sync, T: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&nth| nth < jobs.len());
        taken.map(|nth| (nth, work(&jobs[nth]))).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(sower_solver::STACK_BYTES).spawn_scoped(scope, take_jobs);
        let workers: Vec<_> = (0..thread::available_parallelism()?.get()).map(spawn).collect::<Result<_, _>>()?;
        let mut results = Vec::new();
        for worker in workers {
            results.extend(worker.join().map_err(|_| "a job panicked")?);
        }
        results.sort_by_key(|&(nth, _)| nth);
        results.into_iter().map(|(_, result)| result).collect()
    })
}
