//! `solve -`: one thread reads the lines, the workers take them in turn, and this one prints the answers in order.

use std::io::{self, Write};
use std::iter;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::json;
use sower_board::Ruleset;
use sower_search::Report;

use super::Solve;
use super::meter::{Meter, PROGRESS_DELAY};
use super::question::{Defaults, Question, QuestionError};
use super::worker::Worker;
use crate::Failure;
use crate::commands::common::listed_games;
use crate::interrupt::Interrupt;

/// The workers may run this many lines ahead of a slow one. This limits the memory that a batch needs.
const MOST_WAITING: usize = 1024;
/// How long to wait for each of the first lines, to learn whether there are fewer lines than threads.
const GATHERING_TIME: Duration = Duration::from_millis(20);
const INTERRUPT_POLL: Duration = Duration::from_millis(100);

struct BatchLine {
    question: Question,
    updates: Sender<BatchUpdate>,
}

enum BatchUpdate {
    Progress(Report),
    Answer(String),
}

/// A line's place in the output.
enum Slot {
    /// The lines from here on go to new workers, which start once all earlier lines are answered.
    NewTeam(Receiver<BatchLine>),
    Asked(Box<Meter>, Receiver<BatchUpdate>),
    Refused(u64, Failure),
    Unreadable(io::Error),
}

pub(super) fn run(solve: &Solve, interrupt: &Interrupt) -> Result<(), Failure> {
    if solve.checkpoint.is_some() {
        return Err("--checkpoint is for one position; a batch goes on from its first line with no answer".into());
    } else if solve.proof.is_some() {
        return Err("--proof is for one position".into());
    }
    let (to_output, slots) = mpsc::sync_channel(MOST_WAITING);
    let (defaults, bounds_memory) = (solve.defaults.clone(), solve.memory.is_some());
    // The reader is never joined, since nothing can wake it while it waits for a line.
    thread::Builder::new().spawn(move || {
        if let Err(error) = read(&defaults, bounds_memory, &to_output) {
            let _ = to_output.send(Slot::Unreadable(error));
        }
    })?;

    let (mut workers, mut refused) = (Vec::new(), 0u64);
    while let Some(slot) = next(&slots, interrupt) {
        let line = match slot {
            Slot::NewTeam(pending) => {
                await_workers(workers);
                workers = start_workers(solve, pending, interrupt)?;
                continue;
            }
            Slot::Asked(meter, updates) => await_answer(*meter, &updates),
            Slot::Refused(number, cause) => {
                refused += 1;
                Some(error_line(number, &cause, solve.json))
            }
            Slot::Unreadable(error) => return Err(error.into()),
        };
        let Some(line) = line else { break };
        writeln!(io::stdout(), "{line}")?;
    }
    interrupt.obey()?;
    await_workers(workers);
    match refused {
        0 => Ok(()),
        1 => Err("1 line was not a position".into()),
        _ => Err(format!("{refused} lines were not positions").into()),
    }
}

/// `--memory` leaves room for the tablebase of only one ruleset, so under it each change of ruleset begins a new team.
fn read(defaults: &Defaults, bounds_memory: bool, slots: &SyncSender<Slot>) -> io::Result<()> {
    let mut team = None;
    for line in listed_games(io::stdin().lock(), |line| defaults.question(line))? {
        let slot = match line? {
            (_, Ok(question)) => {
                let ruleset = Ruleset::of(question.game.position()).filter(|_| bounds_memory);
                team.take_if(|(served, _)| *served != ruleset);
                let (_, pending) = team.get_or_insert_with(|| {
                    let (to_workers, pending) = mpsc::channel();
                    let _ = slots.send(Slot::NewTeam(pending));
                    (ruleset, to_workers)
                });
                let (updates, receiver) = mpsc::channel();
                let meter = Meter::new(&question, defaults.multipv(question.goal), !bounds_memory);
                let _ = pending.send(BatchLine { question, updates });
                Slot::Asked(Box::new(meter), receiver)
            }
            (number, Err(cause)) => Slot::Refused(number, cause),
        };
        if slots.send(slot).is_err() {
            break;
        }
    }
    Ok(())
}

/// `None` at the end of the input, or once an interrupt has come and no line is waiting.
fn next(slots: &Receiver<Slot>, interrupt: &Interrupt) -> Option<Slot> {
    loop {
        match slots.recv_timeout(INTERRUPT_POLL) {
            Err(RecvTimeoutError::Timeout) if !interrupt.has_come() => {}
            slot => return slot.ok(),
        }
    }
}

/// Starts a worker for each thread. If the whole input has fewer lines than that, each line gets a worker with more
/// threads.
fn start_workers(
    solve: &Solve,
    pending: Receiver<BatchLine>,
    interrupt: &Interrupt,
) -> Result<Vec<JoinHandle<()>>, Failure> {
    let mut count =
        solve.defaults.flags.options().threads.min(thread::available_parallelism().map_or(usize::MAX, usize::from));
    let mut gathered = Vec::new();
    while count > 1 && gathered.len() < count {
        match pending.recv_timeout(GATHERING_TIME) {
            Ok(line) => gathered.push(line),
            Err(RecvTimeoutError::Disconnected) => count = gathered.len().max(1),
            Err(RecvTimeoutError::Timeout) => break,
        }
    }
    let pending = Arc::new(Mutex::new(gathered.into_iter().chain(pending)));
    let start = |worker| {
        let (pending, solve) = (Arc::clone(&pending), solve.clone());
        let pending = iter::from_fn(move || pending.lock().unwrap_or_else(PoisonError::into_inner).next());
        thread::Builder::new().stack_size(sower_search::STACK_BYTES).spawn(move || answer_all(&solve, worker, pending))
    };
    Ok(Worker::team(count, solve, None, None, interrupt)?.into_iter().map(start).collect::<Result<_, _>>()?)
}

fn answer_all(solve: &Solve, mut worker: Worker, pending: impl Iterator<Item = BatchLine>) {
    for BatchLine { question, updates } in pending {
        // After an interrupt the lines that are left are dropped, which tells the output that they have no answer.
        if !worker.is_interrupted() {
            let multipv = solve.defaults.multipv(question.goal);
            let answer = worker.solve(question, multipv, solve.movetime, &mut |report| {
                if report.elapsed >= PROGRESS_DELAY {
                    let _ = updates.send(BatchUpdate::Progress(report.clone()));
                }
            });
            let _ =
                updates.send(BatchUpdate::Answer(if solve.json { answer.json().to_string() } else { answer.row() }));
        }
    }
}

/// After their last answer the workers may still be writing tables to the cache.
fn await_workers(workers: Vec<JoinHandle<()>>) {
    for worker in workers {
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

fn await_answer(mut meter: Meter, updates: &Receiver<BatchUpdate>) -> Option<String> {
    loop {
        // Progress that is out of date is passed over.
        match iter::once(updates.recv().ok()?).chain(updates.try_iter()).last()? {
            BatchUpdate::Progress(report) => meter.show(&report, 0),
            BatchUpdate::Answer(line) => return Some(line),
        }
    }
}

/// A bad line gets its error in its place, so that the answers stay in step with the questions.
fn error_line(number: u64, cause: &Failure, is_json: bool) -> String {
    let id = cause.downcast_ref::<QuestionError>().map(|error| &error.id);
    match (is_json, id) {
        (true, Some(id)) => json!({ "line": number, "error": cause.to_string(), "id": id }).to_string(),
        (true, None) => json!({ "line": number, "error": cause.to_string() }).to_string(),
        (false, Some(id)) => format!("error: line {number}: {cause}\tid={id}"),
        (false, None) => format!("error: line {number}: {cause}"),
    }
}
