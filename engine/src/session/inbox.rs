//! The queue between the reader and the session, and the rules for the commands that overtake it.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use sower_protocol::{Command, Limits};
use sower_search::Control;

use crate::Failure;

/// The most commands that may wait.
const CAPACITY: usize = 8192;
/// The most moves that they may list in all. A queue of the longest lines would otherwise take gigabytes.
const MOVE_CAPACITY: usize = 1 << 24;

pub(super) struct Job {
    /// Its line of the input, from 1.
    pub(super) line: u64,
    pub(super) task: Task,
}

/// Long work gets its control when it is read, so that a `stop` reaches exactly the work that came before it.
pub(super) enum Task {
    Quick(Command),
    Go(Limits, Arc<Control>),
    Perft(u32, Arc<Control>),
    /// A bad line, whose error keeps its place in the order.
    Refuse(Failure),
}

impl Task {
    const fn is_isready(&self) -> bool {
        matches!(self, Self::Quick(Command::IsReady))
    }

    const fn moves(&self) -> usize {
        match self {
            Self::Quick(Command::Moves(moves) | Command::Position { moves, .. }) => moves.len(),
            Self::Go(limits, _) => limits.searchmoves.len(),
            _ => 0,
        }
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum Posted {
    Queued,
    /// It is an `isready` with only a running search ahead of it, and the reader is to answer it.
    ReadyAtOnce,
}

/// Long work that has been read and has not finished.
struct Errand {
    control: Arc<Control>,
    is_infinite: bool,
    ponders: bool,
}

impl Errand {
    /// Whether its `bestmove` must wait until it is told.
    fn is_held(&self) -> bool {
        !self.control.is_stopped() && (self.is_infinite || self.ponders && self.control.ponder_hit().is_none())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Input {
    #[default]
    Open,
    /// The reader has a command, and no room for it.
    Blocked,
    Ended,
    /// The time that `quit` allows has run out.
    Overdue,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Job>,
    /// How many moves the jobs list.
    moves: usize,
    /// In order, so the first is the one that is running, if any is.
    errands: VecDeque<Errand>,
    /// How many of the last errands no `stop` has reached, so that a stream of them takes constant time each.
    unstopped: usize,
    is_searching: bool,
    input: Input,
}

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    /// The session waits on this for a job, or for leave to give its move.
    news: Condvar,
    /// The reader waits on this.
    room: Condvar,
}

/// The reader's side.
impl Inbox {
    /// Queues a job, waiting for room if need be.
    pub(super) fn post(&self, job: Job) -> Posted {
        let mut state = self.lock();
        while state.jobs.len() >= CAPACITY || state.moves >= MOVE_CAPACITY {
            // The `stop` that would end a held search can no longer be read.
            if let Some(running) = state.errands.front().filter(|errand| state.is_searching && errand.is_held()) {
                running.control.stop();
                self.news.notify_one();
            }
            state.input = Input::Blocked;
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.input = Input::Open;
        // Decided under the lock that queues it, or a search that began in between would leave it unanswered.
        if job.task.is_isready() && state.jobs.is_empty() && state.lets_isready_pass() {
            return Posted::ReadyAtOnce;
        }
        let errand = match &job.task {
            Task::Go(limits, control) => Some((control, limits.infinite, limits.ponder)),
            Task::Perft(_, control) => Some((control, false, false)),
            Task::Quick(_) | Task::Refuse(_) => None,
        };
        if let Some((control, is_infinite, ponders)) = errand {
            state.errands.push_back(Errand { control: Arc::clone(control), is_infinite, ponders });
            state.unstopped += 1;
        }
        state.moves += job.task.moves();
        state.jobs.push_back(job);
        if state.jobs.len() == 1 {
            self.news.notify_one();
        }
        Posted::Queued
    }

    pub(super) fn stop(&self) {
        self.tell(|errand| errand.control.stop()).unstopped = 0;
    }

    pub(super) fn hit_ponder(&self) {
        drop(self.tell(|errand| errand.control.hit_ponder()));
    }

    /// No more commands will come, so nothing may wait for one.
    pub(super) fn close(&self) {
        let release = |errand: &Errand| {
            if errand.is_held() {
                errand.control.stop();
            }
        };
        self.tell(release).input = Input::Ended;
    }

    /// Ends all the work that is left.
    pub(super) fn cut_short(&self) {
        self.tell(|errand| errand.control.stop()).input = Input::Overdue;
    }

    fn tell(&self, news: impl Fn(&Errand)) -> MutexGuard<'_, State> {
        let state = self.lock();
        state.errands.iter().rev().take(state.unstopped).for_each(news);
        self.news.notify_one();
        state
    }
}

/// The session's side.
impl Inbox {
    /// The next job, or none when the input has ended and all are done.
    pub(super) fn take(&self) -> Option<Job> {
        let is_idle = |state: &mut State| state.jobs.is_empty() && matches!(state.input, Input::Open | Input::Blocked);
        let mut state = self.news.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        let job = state.jobs.pop_front()?;
        state.moves -= job.task.moves();
        // Waking the reader for every job would cost more than most jobs do.
        if state.input == Input::Blocked && state.jobs.len() <= CAPACITY / 2 && state.moves <= MOVE_CAPACITY / 2 {
            state.input = Input::Open;
            self.room.notify_one();
        }
        Some(job)
    }

    /// Notes that the first errand is now searching, and gives the number of `isready`s that have become due.
    pub(super) fn begin_search(&self) -> usize {
        let mut state = self.lock();
        state.is_searching = true;
        if state.input == Input::Blocked {
            self.room.notify_one();
        }
        let is_due = |job: &&Job| job.task.is_isready() && state.lets_isready_pass();
        let due = state.jobs.iter().take_while(is_due).count();
        state.jobs.drain(..due);
        due
    }

    /// Waits until the running search may give its move.
    pub(super) fn wait_for_release(&self) {
        drop(self.news.wait_while(self.lock(), |state| state.errands.front().is_some_and(Errand::is_held)));
    }

    /// The first errand is done, or has been refused. Says whether `quit` has run out of time.
    pub(super) fn finish_errand(&self) -> bool {
        let mut state = self.lock();
        state.is_searching = false;
        state.errands.pop_front();
        state.unstopped = state.unstopped.min(state.errands.len());
        state.input == Input::Overdue
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// A search that has been stopped is about to end, and hosts expect its `bestmove` before `readyok`.
    fn lets_isready_pass(&self) -> bool {
        self.is_searching && self.errands.front().is_some_and(|running| !running.control.is_stopped())
    }
}
