//! The review as the window runs it, fed by the analyst.

use sower_coach::{Sight, Summary, Verdict};
use sower_protocol::{Answer, Notation, Request, Score};
use sower_record::Review;
use sower_rules::{Game, Side};

#[derive(Debug)]
pub struct RunningReview {
    review: Review,
    /// South's and North's.
    sights: [Sight; 2],
    /// These two are worked out once for each answer, and not each time that they are shown.
    verdicts: Vec<Verdict>,
    summaries: [Summary; 2],
    /// Whether it was stopped with work still to do.
    is_stopped: bool,
}

impl RunningReview {
    pub(super) fn new(review: Review, sights: [Sight; 2]) -> Self {
        let mut running =
            Self { review, sights, verdicts: Vec::new(), summaries: Default::default(), is_stopped: false };
        running.judge();
        running
    }

    fn judge(&mut self) {
        let (review, sight) = (&self.review, |side: Side| self.sights[side.index()]);
        self.verdicts = review.moves().into_iter().map(|made| Verdict::of(review, made, sight(made.side))).collect();
        self.summaries = Side::BOTH.map(|side| Summary::of(review, side, sight(side), Notation::Auto));
    }

    /// Carries on if it was stopped. The players may have changed meanwhile.
    pub(super) fn resume(&mut self, sights: [Sight; 2]) {
        (self.sights, self.is_stopped) = (sights, false);
        self.judge();
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn findings(&self) -> &Review {
        &self.review
    }

    pub fn game(&self) -> &Game {
        self.review.game()
    }

    pub fn sights(&self) -> [Sight; 2] {
        self.sights
    }

    /// One for each move.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    pub fn summary(&self, side: Side) -> &Summary {
        &self.summaries[side.index()]
    }

    pub fn request(&self) -> Option<Request> {
        self.review.task().filter(|_| !self.is_stopped).map(|task| Request::full_strength(task.game, task.limits))
    }

    pub fn answer(&mut self, answer: &Answer) {
        answer.lines.first().and_then(|line| line.proven).into_iter().for_each(|proven| self.review.narrow(proven));
        match answer.lines.first() {
            Some(line) => self.review.supply(line.score, &line.pv),
            None => self.review.supply(Score::Estimate(0), &[]),
        }
        self.judge();
    }

    pub fn is_running(&self) -> bool {
        self.request().is_some()
    }
}
