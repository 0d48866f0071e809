//! Shares jobs among threads, of which only the caller's asks whether to go on.

use std::io;
use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// Does `work` on each job, in their order, with a thread for each of `scratches`. `work` is given a function that says
/// whether to go on. Gives `false` if `carry_on` broke it off.
pub(super) fn share<J: Send, S: Send>(
    jobs: Vec<J>,
    scratches: &mut [S],
    carry_on: &mut dyn FnMut() -> bool,
    work: impl Fn(J, &mut S, &mut dyn FnMut() -> bool) -> io::Result<()> + Sync,
) -> io::Result<bool> {
    let helpers_wanted = jobs.len().saturating_sub(1);
    let (jobs, is_cancelled) = (Mutex::new(jobs.into_iter()), AtomicBool::new(false));
    let work_through = |scratch: &mut S, carry_on: &mut dyn FnMut() -> bool| -> io::Result<()> {
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(job) = next_job().filter(|_| !is_cancelled.load(Relaxed)) {
            work(job, scratch, carry_on)?;
        }
        Ok(())
    };
    let mut lead = || {
        if !is_cancelled.load(Relaxed) && !carry_on() {
            is_cancelled.store(true, Relaxed);
        }
        !is_cancelled.load(Relaxed)
    };

    let (own, others) = scratches.split_at_mut(1);
    let (leader, finished) = (thread::current(), AtomicUsize::new(0));
    let help = |scratch| {
        let result = work_through(scratch, &mut || !is_cancelled.load(Relaxed));
        finished.fetch_add(1, Relaxed);
        leader.unpark();
        result
    };
    thread::scope(|scope| {
        // A thread that can't be started leaves its jobs to the rest.
        let start = |scratch| thread::Builder::new().spawn_scoped(scope, || help(scratch)).ok();
        let helpers: Vec<_> = others.iter_mut().take(helpers_wanted).filter_map(start).collect();
        work_through(&mut own[0], &mut lead)?;
        while finished.load(Relaxed) < helpers.len() && helpers.iter().any(|helper| !helper.is_finished()) && lead() {
            thread::park_timeout(Duration::from_micros(100));
        }
        helpers.into_iter().try_for_each(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    Ok(!is_cancelled.into_inner())
}
