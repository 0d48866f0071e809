//! `solve --checkpoint`: the units are solved here, one at a time, and the plan is made afresh after each.

use std::path::Path;
use std::time::{Duration, Instant};

use sower_search::Report;
use sower_solver::Solver;

use super::{Fact, Job, Work};
use crate::Failure;
use crate::commands::common::numbers;
use crate::commands::solve::answer::SolveReport;
use crate::commands::solve::meter::Meter;
use crate::commands::solve::question::Question;
use crate::commands::solve::worker::Worker;

/// The nodes that a unit is meant to take: some tens of seconds.
const UNIT_NODES: f64 = 5e7;
const MOST_UNITS: f64 = 256.0;
/// A unit is split once it has taken both this long and a tenth of the run so far, so a kill loses no more than that.
/// Splitting wastes little, because the hash still holds what was found.
const LEAST_PATIENCE: Duration = Duration::from_secs(120);

pub(in crate::commands::solve) fn solve(
    path: &Path,
    question: Question,
    multipv: usize,
    movetime: Option<Duration>,
    worker: &mut Worker,
    meter: &mut Meter,
) -> Result<SolveReport, Failure> {
    let started = Instant::now();
    let effort = Solver::effort(question.game.position()).unwrap_or_default();
    let units = (effort / UNIT_NODES).clamp(1.0, MOST_UNITS) as u32;
    let mut work = Work::open(path, Some(Job { question: Question { id: None, ..question.clone() }, multipv, units }))?;
    let earlier_nodes = work.nodes;
    let time_left = || movetime.map_or(Duration::MAX, |most| most.saturating_sub(started.elapsed()));
    let must_end = |worker: &Worker| worker.is_interrupted() || time_left().is_zero();
    while let Some(unit) = work.next_round(|| must_end(worker))?.first().filter(|_| !must_end(worker)) {
        let (patience, mut whole) = (LEAST_PATIENCE.max(started.elapsed() / 10), work.report());
        let answer = worker.solve(work.question(unit), 1, Some(patience.min(time_left())), &mut |report| {
            (whole.nodes, whole.elapsed) = (work.nodes + report.nodes, started.elapsed());
            whole.footprint = report.footprint.or(whole.footprint);
            meter.show(&whole, earlier_nodes);
        });
        let (bounds, Report { nodes, elapsed, .. }) = (answer.bounds(), answer.report);
        let (path, bounds) = (numbers(&unit.path), [bounds.lower.0 as i16, bounds.upper.0 as i16]);
        work.add(&Fact::Proven { path, bounds, too_big: elapsed >= patience, nodes })?;
    }
    Ok(SolveReport { question, report: Report { elapsed: started.elapsed(), ..work.report() } })
}
