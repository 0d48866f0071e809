//! The tools that help the player: analysis, review, Show Me and the position editor.

pub(crate) mod analysis;
pub(crate) mod demonstration;
pub(crate) mod editor;
pub(crate) mod review;

use sower_coach::{Sight, Verdict};
use sower_protocol::{Answer, RankedLine, Request, Score};
use sower_record::{Effort, Review};
use sower_rules::{Game, Move};

use self::analysis::{Analysis, Scope};
use self::review::RunningReview;
use super::outbox::Outbox;
use super::{Effect, Role, Ticket};

/// The work of the engine that serves hints, analysis and review, one search at a time.
#[derive(Debug, Default)]
pub(super) struct Analyst {
    /// Whether every position shown is analysed.
    pub is_live: bool,
    /// Once its process is started it is kept, for what it has learned.
    pub is_started: bool,
    /// The search under way.
    pub asked: Option<(Ticket, Request)>,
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
    pub(super) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    pub(super) fn review(&self) -> Option<&RunningReview> {
        self.review.as_ref()
    }

    /// Keeps what is known if the subject is the same as before.
    pub(super) fn analyse(&mut self, subject: Option<(Game, Scope)>) {
        if self.analysis.as_ref().map(|old| (&old.game, old.scope)) != subject.as_ref().map(|new| (&new.0, new.1)) {
            self.analysis = subject.map(|(game, scope)| Analysis::new(game, scope));
        }
    }

    pub(super) fn look_deeper(&mut self) {
        self.analysis.iter_mut().for_each(Analysis::look_deeper);
    }

    /// Keeps the rest of the best turn if it began with `played`, and says whether there is any.
    pub(super) fn follow_best_turn(&mut self, played: Move) -> bool {
        self.analysis = self.analysis.take().and_then(|analysis| analysis.after(played));
        self.analysis.is_some()
    }

    /// Starts the review, or carries on with one that was stopped.
    pub(super) fn start_review(&mut self, game: &Game, first_turn: usize, sights: [Sight; 2]) {
        if let Some(review) = &mut self.review {
            return review.resume(sights);
        }
        let review = Review::new(game.clone(), Effort::Full).numbered_from(first_turn);
        self.review = Some(RunningReview::new(review, sights));
    }

    pub(super) fn stop_review(&mut self) {
        self.review.iter_mut().for_each(|review| review.is_stopped = true);
    }

    pub(super) fn forget_review_unless_of(&mut self, game: &Game) {
        self.review.take_if(|review| review.game() != game);
    }

    /// Sets the move that is being tried at `ply` of the review, if any.
    pub(super) fn check(&mut self, ply: usize, tried: Option<Move>) {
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
    pub(super) fn verdict_on_attempt(&self) -> Option<(&Verdict, &Review)> {
        let (_, retry) = self.retry.as_ref()?;
        let verdict = retry.verdicts().last()?;
        (verdict.reviewed.cost?.is_proven() || !retry.is_running()).then(|| (verdict, retry.findings()))
    }

    /// The search that the analysis or the retry needs, which comes before any that the review does.
    pub(super) fn urgent_request(&self) -> Option<Request> {
        self.analysis.as_ref().and_then(Analysis::request).or_else(|| self.retry.as_ref()?.1.request())
    }

    /// Replaces the search under way, unless it is the one that is `wanted`.
    pub(super) fn ask(&mut self, wanted: Option<Request>, out: &mut Outbox) {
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

    pub(super) fn awaits(&self, ticket: Ticket) -> bool {
        self.asked.as_ref().is_some_and(|(asked, _)| *asked == ticket)
    }

    pub(super) fn hear(&mut self, lines: Vec<RankedLine>) {
        if let Some(analysis) = &mut self.analysis {
            analysis.hear(lines);
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        self.asked = None;
        let retry = self.retry.as_mut().map(|(_, retry)| retry).filter(|retry| retry.is_running());
        match (&mut self.analysis, retry.or(self.review.as_mut())) {
            (Some(analysis), _) if analysis.is_busy() => analysis.answer(answer.best, answer.lines),
            (_, Some(review)) => review.answer(&answer),
            _ => {}
        }
    }
}
