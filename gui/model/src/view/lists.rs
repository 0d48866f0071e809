//! The rows of the side panel's lists. Each prints as a screen reader should say it.

use std::fmt;
use std::ops::Range;

use sower_coach::Verdict;
use sower_record::{Cost, MoveReview, ReviewStage};
use sower_text::{commas, decimal, isolated, tr, trn};

use crate::board::art::graph::Plot;
use crate::tools::review::RunningReview;
use crate::words::notation::MoveNames;
use crate::{Model, words};

/// A record may hold 20,000 moves, so a list shows only about this many rows on each side of the current one.
const REACH: usize = 100;
/// The rows that are shown move on by this many at a time, which are few enough to be made within a frame or two.
const STRIDE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewRow {
    pub reviewed: MoveReview,
    pub names: MoveNames,
    /// A cost that the player was not expected to see is shown quietly.
    pub is_cost_in_sight: bool,
}

pub(super) fn around(current: usize) -> Range<usize> {
    let first = current.saturating_sub(REACH) / STRIDE * STRIDE;
    first..first + 2 * REACH + STRIDE
}

pub fn review_rows(model: &Model) -> Vec<ReviewRow> {
    let Some(review) = model.tools().open_review() else { return Vec::new() };
    let shown = around(model.state().cursor().ply());
    // During a retry the list hides the better move, which is the answer.
    let is_secret = model.tools().is_retrying();
    let row = |verdict @ Verdict { reviewed, .. }: &Verdict| ReviewRow {
        reviewed: MoveReview { better: reviewed.better.filter(|_| !is_secret), ..*reviewed },
        names: MoveNames::new(model.position().rules(), reviewed.side),
        is_cost_in_sight: verdict.is_cost_in_sight(),
    };
    review.verdicts().iter().filter(|made| shown.contains(&made.reviewed.ply)).map(row).collect()
}

pub fn review_progress(review: &RunningReview) -> String {
    let progress = review.findings().progress();
    let proven =
        trn!("{proven} of {n} move proven", "{proven} of {n} moves proven", progress.moves, proven = progress.proven);
    match progress.stage {
        _ if progress.moves == 0 => tr!("No moves to review"),
        ReviewStage::Done if progress.proven == progress.moves => tr!("Every cost is proven"),
        ReviewStage::Done if progress.proven == 0 => tr!("Every cost is an estimate"),
        ReviewStage::Done => tr!("{proven}; ≈ marks an estimate", proven),
        _ if review.is_stopped() => tr!("Stopped: {proven}", proven),
        ReviewStage::Estimating => tr!("Estimating: {proven}", proven),
        ReviewStage::Deepening => tr!("Looking deeper: {proven}", proven),
        ReviewStage::Proving => tr!("Proving: {proven}", proven),
    }
}

/// How much a cost stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostWeight {
    Slight,
    Estimated,
    Proven,
    Decisive,
}

impl ReviewRow {
    pub fn cost(&self) -> (String, CostWeight) {
        let proven = if self.reviewed.result_change.is_some() { CostWeight::Decisive } else { CostWeight::Proven };
        let (text, weight) = match self.reviewed.cost {
            None => ("…".to_owned(), CostWeight::Slight),
            Some(Cost::Proven(0)) => ("0".to_owned(), CostWeight::Slight),
            Some(Cost::Proven(stones)) => (format!("−{stones}"), proven),
            Some(Cost::Estimated(0)) => ("≈0".to_owned(), CostWeight::Slight),
            Some(cost) => (format!("≈−{}", decimal(cost.stones(), 1)), CostWeight::Estimated),
        };
        (isolated(text), if self.is_cost_in_sight { weight } else { CostWeight::Slight })
    }
}

pub fn plot(review: &RunningReview, cursor: usize) -> Plot {
    let reviewed = review.verdicts().iter().map(|verdict| verdict.reviewed);
    let decisive = reviewed.filter(|reviewed| reviewed.result_change.is_some());
    Plot {
        margins: review.findings().margins(),
        turning_points: decisive.map(|reviewed| reviewed.ply + 1).collect(),
        cursor,
    }
}

impl fmt::Display for ReviewRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MoveReview { number, side, played, cost, .. } = self.reviewed;
        let cost = cost.map_or_else(|| tr!("cost unknown"), |cost| tr!("cost {cost}", cost = words::cost(cost)));
        let played = words::side_and_moves(side, &self.names.name(played));
        f.write_str(&commas(&[tr!("Move {number}", number), played, cost]))?;
        let more = words::consequences(&self.reviewed, self.names).join(" ");
        if more.is_empty() { Ok(()) } else { write!(f, ". {more}") }
    }
}
