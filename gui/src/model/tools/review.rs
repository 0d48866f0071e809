//! The review as the window runs it, fed by the analyst.

use sower_client::{Answer, Request};
use sower_protocol::Score;
use sower_record::{MoveReview, Review};
use sower_rules::Game;

/// An estimate of less than this many stones is within the search's own noise, and names no better move.
pub(crate) const LEAST_MISTAKE: f64 = 1.0;

#[derive(Debug)]
pub(crate) struct RunningReview {
    review: Review,
    /// Worked out once for each answer, and not each time that it is shown.
    moves: Vec<MoveReview>,
    /// Whether it was stopped with work still to do.
    pub is_stopped: bool,
}

pub(crate) fn is_mistake(reviewed: &MoveReview) -> bool {
    reviewed.cost.is_some_and(|cost| cost.stones() >= LEAST_MISTAKE)
}

fn judged(review: &Review) -> Vec<MoveReview> {
    let mut moves = review.moves();
    for reviewed in moves.iter_mut().filter(|reviewed| !is_mistake(reviewed)) {
        (reviewed.better, reviewed.result_change) = (None, None);
    }
    moves
}

impl RunningReview {
    pub(super) fn new(review: Review) -> Self {
        Self { moves: judged(&review), review, is_stopped: false }
    }

    pub(crate) fn findings(&self) -> &Review {
        &self.review
    }

    pub(crate) fn game(&self) -> &Game {
        self.review.game()
    }

    pub(crate) fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    pub(crate) fn request(&self) -> Option<Request> {
        self.review.task().filter(|_| !self.is_stopped).map(|task| Request::full_strength(task.game, task.limits))
    }

    pub(crate) fn answer(&mut self, answer: &Answer) {
        match answer.lines.first() {
            Some(line) => self.review.supply(line.score, &line.pv),
            None => self.review.supply(Score::Estimate(0), &[]),
        }
        self.moves = judged(&self.review);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.request().is_some()
    }
}
