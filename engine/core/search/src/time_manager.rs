use std::time::Duration;

use sower_platform::Instant;
use sower_solver::Stopped;

use crate::budget::Budget;
use crate::known::{COSTLY_EFFORT, Known};
use crate::params::Request;
use crate::{Control, Line, Report, SearchParams};

/// About a tenth of a millisecond of searching.
const NODES_PER_POLL: u64 = 1024;
const HEARTBEAT: Duration = Duration::from_secs(1);

/// Counts the nodes of one search, ends it at its limits, and keeps its caller informed.
pub(crate) struct TimeManager<'a> {
    pub(crate) control: &'a Control,
    observer: &'a mut dyn FnMut(&Report),
    pub(crate) budget: Budget,
    ponders: bool,
    started: Instant,
    nodes: u64,
    next_poll: u64,
    /// The latest report as it was recorded, before the bounds in `known` are added.
    pub(crate) latest: Report,
    pub(crate) known: Option<Known>,
    reported: Instant,
}

impl<'a> TimeManager<'a> {
    pub(crate) fn new(params: &SearchParams, control: &'a Control, observer: &'a mut dyn FnMut(&Report)) -> Self {
        let started = Instant::now();
        Self {
            control,
            observer,
            budget: Budget::new(params),
            ponders: params.limits.ponder,
            started,
            nodes: 0,
            next_poll: 0,
            latest: Report::default(),
            known: None,
            reported: started,
        }
    }

    /// Runs one stage of the search within a smaller `budget`, which counts from the start of the whole search.
    pub(crate) fn within<T>(&mut self, budget: Budget, stage: impl FnOnce(&mut Self) -> T) -> T {
        let whole = std::mem::replace(&mut self.budget, budget);
        self.next_poll = 0;
        let result = stage(self);
        self.budget = whole;
        result
    }

    /// What has been spent, and `percent` of what is left.
    pub(crate) fn part_of_rest(&self, percent: u32) -> Budget {
        let elapsed = self.origin().map_or(Duration::ZERO, |origin| Instant::now().saturating_duration_since(origin));
        self.budget.part_after(elapsed, self.nodes, percent)
    }

    /// When the time runs out, if its clock has started.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.origin()?.checked_add(self.budget.time?.most)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts nodes, and says whether it is time to [`TimeManager::poll`].
    #[inline]
    pub(crate) fn count(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        self.nodes >= self.next_poll
    }

    /// Checks the limits, and repeats the latest report if a second has passed. Until there is a move to play,
    /// nothing ends the search.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Stopped> {
        if self.latest.lines.is_empty() {
            return Ok(());
        }
        if self.is_spent() {
            return Err(Stopped);
        }
        self.next_poll = self.budget.nodes.unwrap_or(u64::MAX).min(self.nodes + NODES_PER_POLL);
        if self.reported.elapsed() >= HEARTBEAT {
            self.announce();
        }
        Ok(())
    }

    /// Whether a limit has been met, or the search has been stopped.
    pub(crate) fn is_spent(&self) -> bool {
        self.control.is_stopped()
            || self.budget.nodes.is_some_and(|nodes| self.nodes >= nodes)
            || self.budget.time.is_some_and(|time| self.has_spent(time.most))
    }

    /// Whether the time is better saved than spent on another iteration. `difficulty` is in percent of the usual.
    pub(crate) fn has_had_enough(&self, difficulty: u32) -> bool {
        // The next iteration takes about as long as all before it.
        self.budget.time.and_then(|time| time.aim).is_some_and(|aim| self.has_spent(aim * difficulty / 160))
    }

    /// Makes `lines` the answer, unless better ones follow.
    pub(crate) fn record(&mut self, depth: u32, lines: Vec<Line>) {
        self.latest.depth = depth;
        self.latest.lines = lines;
    }

    /// From now on every report says what is proven.
    pub(crate) fn begin_proof(&mut self, Request { params, moves, .. }: Request) -> &mut Known {
        self.known.get_or_insert_with(|| Known::new(params.game.position(), moves, params.solve.then_some(params.goal)))
    }

    /// Whether the bounds that have been gathered give every rank its value, though no one iteration has. A short
    /// search goes on all the same, to break its ties.
    pub(crate) fn have_bounds_met(&self) -> bool {
        self.nodes as f64 > COSTLY_EFFORT && self.known.is_some() && self.report().is_exact()
    }

    /// Shows the caller the answer so far.
    pub(crate) fn announce(&mut self) {
        let report = self.report();
        (self.observer)(&report);
        self.reported = Instant::now();
    }

    /// The answer so far, with all that is proven of it.
    pub(crate) fn report(&self) -> Report {
        let mut report = self.latest.clone();
        if let Some(known) = &self.known {
            known.annotate(&mut report);
        }
        Report { nodes: self.nodes, elapsed: self.started.elapsed(), ..report }
    }

    fn has_spent(&self, time: Duration) -> bool {
        self.origin().is_some_and(|origin| origin.elapsed() >= time)
    }

    fn origin(&self) -> Option<Instant> {
        if self.ponders { self.control.ponder_hit().map(|hit| hit.max(self.started)) } else { Some(self.started) }
    }
}
