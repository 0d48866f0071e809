//! The work of the engine that serves hints, analysis and review, one search at a time.

use sower_coach::{Sight, Verdict};
use sower_protocol::{Answer, RankedLine, Request, Score};
use sower_record::{Effort, Review};
use sower_rules::{Game, Move};

use super::analysis::{Analysis, Scope};
use super::review::RunningReview;
use crate::outbox::Outbox;
use crate::{Effect, Role, Ticket};

#[derive(Debug, Default)]
pub(crate) struct Analyst {
    /// Once its process is started it is kept running, so that what it has learned is not lost.
    is_started: bool,
    /// The search under way.
    asked: Option<(Ticket, Request)>,
    analysis: Option<Analysis>,
    /// Kept when it is closed, until the game changes.
    review: Option<RunningReview>,
    retry: Option<(Attempt, RunningReview)>,
}

/// A move tried in a review. It is checked again whenever the review's value for its position changes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Attempt {
    ply: usize,
    tried: Move,
    value_before: Option<Score>,
}

impl Analyst {
    pub(crate) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    pub(crate) fn review(&self) -> Option<&RunningReview> {
        self.review.as_ref()
    }

    /// Keeps what is known if the subject is the same as before.
    pub(crate) fn analyse(&mut self, subject: Option<(Game, Scope)>) {
        if self.analysis.as_ref().map(|old| (&old.game, old.scope)) != subject.as_ref().map(|new| (&new.0, new.1)) {
            self.analysis = subject.map(|(game, scope)| Analysis::new(game, scope));
        }
    }

    pub(crate) fn look_deeper(&mut self) {
        self.analysis.iter_mut().for_each(Analysis::look_deeper);
    }

    /// Keeps the rest of the best turn if it began with `played`, and says whether there is any.
    pub(crate) fn follow_best_turn(&mut self, played: Move) -> bool {
        self.analysis = self.analysis.take().and_then(|analysis| analysis.after(played));
        self.analysis.is_some()
    }

    /// Starts the review, or carries on with one that was stopped.
    pub(crate) fn start_review(&mut self, game: &Game, first_turn: usize, sights: [Sight; 2]) {
        if let Some(review) = &mut self.review {
            return review.resume(sights);
        }
        let review = Review::new(game.clone(), Effort::Full).numbered_from(first_turn);
        self.review = Some(RunningReview::new(review, sights));
    }

    pub(crate) fn stop_review(&mut self) {
        self.review.iter_mut().for_each(RunningReview::stop);
    }

    pub(crate) fn forget_review_unless_of(&mut self, game: &Game) {
        self.review.take_if(|review| review.game() != game);
    }

    /// Sets the move that is being tried at `ply` of the review, if any.
    pub(crate) fn check(&mut self, ply: usize, tried: Option<Move>) {
        let Some((running, tried)) = self.review.as_ref().zip(tried) else {
            return self.retry = None;
        };
        let review = running.findings();
        let attempt = Attempt { ply, tried, value_before: review.margin(ply) };
        if self.retry.as_ref().is_none_or(|(checked, _)| *checked != attempt) {
            self.retry =
                review.retry(ply, tried).ok().map(|retry| (attempt, RunningReview::new(retry, running.sights())));
        }
    }

    /// The verdict on the move being tried and the review that gave it, once its cost is known as well as it will be.
    pub(crate) fn verdict_on_attempt(&self) -> Option<(&Verdict, &Review)> {
        let (_, retry) = self.retry.as_ref()?;
        let verdict = retry.verdicts().last()?;
        (verdict.reviewed.cost?.is_proven() || !retry.is_running()).then(|| (verdict, retry.findings()))
    }

    /// Replaces the search under way, unless it is the one that is wanted now. The analysis and a retry come before the
    /// review, which goes on only while it is open.
    pub(crate) fn ask(&mut self, is_review_open: bool, is_faulty: bool, out: &mut Outbox) {
        let urgent = self.analysis.as_ref().and_then(Analysis::request).or_else(|| self.retry.as_ref()?.1.request());
        let wanted = urgent.or_else(|| self.review.as_ref().filter(|_| is_review_open)?.request());
        self.is_started = wanted.is_some() || (self.is_started && !is_faulty);
        let wanted = wanted.filter(|_| !is_faulty);
        if wanted.as_ref() != self.asked.as_ref().map(|(_, request)| request) {
            self.asked = wanted.map(|request| (out.ticket(), request));
            out.push(self.asked.clone().map_or(Effect::Cancel(Role::Analyst), |(ticket, request)| Effect::Ask {
                role: Role::Analyst,
                ticket,
                request: Box::new(request),
                is_new_game: false,
            }));
        }
    }

    pub(crate) fn is_started(&self) -> bool {
        self.is_started
    }

    /// Its process has gone, so the search will be asked for again.
    pub(crate) fn forget_search(&mut self) {
        self.asked = None;
    }

    pub(crate) fn awaits(&self, ticket: Ticket) -> bool {
        self.asked.as_ref().is_some_and(|(asked, _)| *asked == ticket)
    }

    pub(crate) fn hear(&mut self, lines: Vec<RankedLine>) {
        if let Some(analysis) = &mut self.analysis {
            analysis.hear(lines);
        }
    }

    pub(crate) fn answer(&mut self, answer: Answer) {
        self.asked = None;
        let retry = self.retry.as_mut().map(|(_, retry)| retry).filter(|retry| retry.is_running());
        match (&mut self.analysis, retry.or(self.review.as_mut())) {
            (Some(analysis), _) if analysis.is_busy() => analysis.answer(answer.best, answer.lines),
            (_, Some(review)) => review.answer(&answer),
            _ => {}
        }
    }
}
