//! The progress of one solve, on standard error.

use std::time::Duration;

use sower_rules::{Goal, Position};
use sower_search::Report;
use sower_solver::{Footprint, Solver};

use super::answer::{in_words, is_exact, score_text, trivial_bounds};
use super::question::Question;
use crate::commands::common::size;
use crate::commands::progress::ProgressMeter;

/// A quicker answer shows no progress.
pub(super) const PROGRESS_DELAY: Duration = Duration::from_millis(200);
/// The solver's guess at its nodes is mostly right to within this factor.
const GUESS_FACTOR: f64 = 5.0;

pub(super) struct Meter {
    position: Position,
    goal: Goal,
    ranks: usize,
    bar: Option<ProgressMeter>,
}

impl Meter {
    pub(super) fn new(question: &Question, multipv: usize) -> Self {
        let (position, goal) = (*question.game.position(), question.goal);
        let ranks = if goal == Goal::Value { multipv.min(position.legal_moves().len()) } else { 1 };
        Self { position, goal, ranks, bar: None }
    }

    /// `earlier_nodes` is how many of the report's nodes were searched by earlier runs.
    pub(super) fn show(&mut self, report: &Report, earlier_nodes: u64) {
        if let Some(message) = self.describe(report, earlier_nodes) {
            let bar = self.bar.get_or_insert_with(|| ProgressMeter::with_long_message(Some(self.ranks as u64)));
            bar.show(proven_ranks(report) as u64, &message);
        }
    }

    /// `None` while the solve may yet be quick.
    pub(super) fn describe(&self, report: &Report, earlier_nodes: u64) -> Option<String> {
        if report.elapsed < PROGRESS_DELAY {
            return None;
        }
        let mut parts = self.findings(report, proven_ranks(report));
        parts.push(format!("{:.1} million nodes", report.nodes as f64 / 1e6));
        if let Some(Footprint { table_stones, table_bytes, hash_bytes }) = report.footprint {
            parts.push(format!("table of {table_stones} stones, {} of memory", size(table_bytes + hash_bytes)));
            let speed = (report.nodes - earlier_nodes) as f64 / report.elapsed.as_secs_f64();
            let expected = Solver::expected_nodes(&self.position, table_stones).map(|nodes| nodes * self.ranks as f64);
            parts.extend(expected.map(|expected| time_left(report.nodes as f64, expected, speed, self.goal)));
        }
        if self.position.can_repeat() && self.goal == Goal::Value {
            parts.push("the value may be out of reach, and --outcome is quicker".to_owned());
        }
        Some(parts.join(", "))
    }

    /// The ranks that are proven, and what is known of the next.
    fn findings(&self, report: &Report, proven: usize) -> Vec<String> {
        let (ranked, open) = report.lines.split_at(proven);
        let ranked = ranked.iter().map(|line| format!("pit {} {}", line.moves[0], score_text(line.score)));
        let next = open.first().map(|line| {
            let (subject, bounds) = if proven == 0 { ("value", report.bounds()) } else { ("next", line.proven) };
            let bounds = bounds.and_then(|bounds| in_words(bounds, trivial_bounds(&self.position)));
            format!("{subject} {}", bounds.unwrap_or_else(|| score_text(line.score)))
        });
        ranked.chain(next).collect()
    }
}

fn proven_ranks(report: &Report) -> usize {
    report.lines.iter().take_while(|line| is_exact(line.score)).count()
}

/// Gives a range, since the size of a proof can only be guessed. A target or an outcome may take far less than the
/// value, so it gets no lower end.
fn time_left(nodes: f64, expected: f64, speed: f64, goal: Goal) -> String {
    let [least, most] =
        [expected / GUESS_FACTOR, expected * GUESS_FACTOR].map(|total| (total - nodes) / speed.max(1.0));
    if most <= 0.0 {
        "time left unknown: longer than expected".to_owned()
    } else if least < 1.0 || goal != Goal::Value {
        format!("likely under {} left", span(most))
    } else {
        format!("likely {} to {} left", span(least), span(most))
    }
}

pub(super) fn span(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) = UNITS.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    let count = (seconds / length).ceil();
    if count < 1e4 { format!("{count} {unit}") } else { format!("{count:.0e} {unit}") }
}

#[test]
fn the_time_left_is_a_range_until_the_guess_has_failed() {
    let left = |nodes, goal| time_left(nodes, 1e9, 1e6, goal);
    assert_eq!(left(1e7, Goal::Value), "likely 4 min to 84 min left");
    assert_eq!(left(1e7, Goal::Outcome), "likely under 84 min left");
    assert_eq!(left(4.99e9, Goal::Value), "likely under 10 s left");
    assert_eq!(left(6e9, Goal::Value), "time left unknown: longer than expected");
}
