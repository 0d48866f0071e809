//! A stream of jobs on every core, with the results in the order of the jobs.
//!
//! The workers share one tablebase and one hash, so each job gains from those before it. A worker with nothing to do
//! lends its core to the searches of the others.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use sower_board::Ruleset;
use sower_search::{Control, Searcher};

use super::machine::Machine;
use crate::Failure;
use crate::interrupt::Interrupt;

/// The workers may run this many jobs ahead of a slow one. This limits the memory that a long stream needs.
const MOST_WAITING: usize = 1024;

/// What a job is done with.
pub(super) struct Desk<'a, T> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) control: &'a Control,
    /// Takes the job's results, of which there may be any number.
    pub(super) results: &'a Sender<T>,
}

pub(super) struct Team<T> {
    /// For each job that has been taken, in order, where its results come.
    jobs: Receiver<Receiver<T>>,
    current: Option<Receiver<T>>,
    is_dismissed: Arc<AtomicBool>,
    workers: Vec<JoinHandle<()>>,
}

struct Shared<I, T> {
    queue: Mutex<Queue<I, T>>,
    /// Each is locked for as long as its worker has a job.
    searchers: Vec<Mutex<Searcher>>,
    busy: AtomicUsize,
}

struct Queue<I, T> {
    jobs: I,
    taken: SyncSender<Receiver<T>>,
    ruleset: Option<Ruleset>,
}

impl<T: Send + 'static> Team<T> {
    /// Each job comes with the ruleset of its proofs, if it has one. Each thread gets its way of working from `hire`.
    /// No job is begun after an `interrupt`.
    pub(super) fn start<J, W: FnMut(J, Desk<T>) + Send + 'static>(
        machine: Machine,
        interrupt: &Interrupt,
        jobs: impl Iterator<Item = (Option<Ruleset>, J)> + Send + 'static,
        mut hire: impl FnMut() -> Result<W, Failure>,
    ) -> Result<Self, Failure> {
        let (taken, to_come) = mpsc::sync_channel(MOST_WAITING);
        let is_dismissed = Arc::new(AtomicBool::new(false));
        let (is_over, signal) = (Arc::clone(&is_dismissed), interrupt.clone());
        let jobs = jobs.take_while(move |_| !is_over.load(Relaxed) && !signal.has_come()).fuse();
        let shared = Arc::new(Shared {
            queue: Mutex::new(Queue { jobs, taken, ruleset: None }),
            searchers: machine.searchers(machine.threads)?.into_iter().map(Mutex::new).collect(),
            busy: AtomicUsize::new(0),
        });
        let start = |nth| {
            let (shared, lender, work) = (Arc::clone(&shared), Arc::clone(&shared), hire()?);
            let control = interrupt.control().borrowing(move || lender.spare_threads());
            let builder = thread::Builder::new().stack_size(sower_search::STACK_BYTES);
            Ok(builder.spawn(move || shared.serve(nth, &control, work))?)
        };
        let workers = (0..machine.threads).map(start).collect::<Result<_, Failure>>()?;
        Ok(Self { jobs: to_come, current: None, is_dismissed, workers })
    }
}

impl<T> Team<T> {
    /// The next result. It times out only while there is no job to wait for.
    pub(super) fn next_within(&mut self, patience: Duration) -> Result<T, RecvTimeoutError> {
        loop {
            match self.current.as_ref().and_then(|results| results.recv().ok()) {
                Some(result) => return Ok(result),
                None => self.current = Some(self.jobs.recv_timeout(patience)?),
            }
        }
    }

    /// Waits for the jobs in hand, and for the tables that are being written to the cache. Without this, the workers
    /// end with the process.
    pub(super) fn dismiss(self) {
        self.is_dismissed.store(true, Relaxed);
        drop(self.jobs);
        for worker in self.workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}

impl<T> Iterator for Team<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.next_within(Duration::MAX).ok()
    }
}

impl<J, I: Iterator<Item = (Option<Ruleset>, J)>, T> Shared<I, T> {
    fn serve(&self, nth: usize, control: &Control, mut work: impl FnMut(J, Desk<T>)) {
        while let Some((job, mut searcher, results)) = self.take_job(nth) {
            self.busy.fetch_add(1, Relaxed);
            work(job, Desk { searcher: &mut searcher, control, results: &results });
            self.busy.fetch_sub(1, Relaxed);
        }
    }

    fn take_job(&self, nth: usize) -> Option<(J, MutexGuard<'_, Searcher>, Sender<T>)> {
        let mut queue = lock(&self.queue);
        let (ruleset, job) = queue.jobs.next()?;
        // The memory has room for one tablebase, so a change of rules waits for the jobs before it.
        if ruleset.is_some() && std::mem::replace(&mut queue.ruleset, ruleset) != ruleset {
            self.searchers.iter().for_each(|searcher| lock(searcher).solver().release());
        }
        let (results, to_come) = mpsc::channel();
        queue.taken.send(to_come).ok()?;
        Some((job, lock(&self.searchers[nth]), results))
    }

    /// Each busy worker's share of the idle cores.
    fn spare_threads(&self) -> usize {
        self.searchers.len() / self.busy.load(Relaxed).max(1) - 1
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn results_come_in_the_order_of_the_jobs_and_an_endless_stream_can_be_left() {
    let machine = Machine::new(&crate::flags::OptionFlags::default(), None, None);
    let work = |job: u64, desk: Desk<u64>| {
        thread::sleep(Duration::from_micros(job % 3 * 300));
        (0..job % 4).for_each(|_| desk.results.send(job).unwrap_or_default());
    };
    let mut team = Team::start(machine, &Interrupt::default(), (0..).map(|job| (None, job)), || Ok(work)).unwrap();
    let wanted: Vec<_> = (0..200).flat_map(|job| std::iter::repeat_n(job, job as usize % 4)).collect();
    assert_eq!(team.by_ref().take(wanted.len()).collect::<Vec<_>>(), wanted);
    team.dismiss();
}
