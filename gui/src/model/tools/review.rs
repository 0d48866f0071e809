//! The review as the window runs it: fed by the analyst, walked through mistake by mistake, with a board to retry on.

use sower_client::{Answer, Request};
use sower_protocol::Score;
use sower_record::{Effort, MoveReview, Review};
use sower_rules::{Game, Sowing};

use crate::model::{Effect, Model, Page};

/// An estimate of less than this many stones is within the search's own noise.
const LEAST_MISTAKE: f64 = 1.0;

#[derive(Debug)]
pub(crate) struct RunningReview {
    review: Review,
    /// Worked out once for each answer, and not each time that it is shown.
    moves: Vec<MoveReview>,
    is_stopped: bool,
    /// Where the cursor was when the review opened.
    origin: usize,
    pub(crate) retry: Option<Retry>,
}

/// Another go at the move at the cursor. It leaves the game alone unless the player plays on from it.
#[derive(Debug)]
pub(crate) enum Retry {
    Choosing,
    Tried(Box<Sowing>),
}

pub(crate) fn is_mistake(reviewed: &MoveReview) -> bool {
    reviewed.cost.is_some_and(|cost| cost.stones() >= LEAST_MISTAKE)
}

impl RunningReview {
    fn new(game: Game) -> Self {
        let review = Review::new(game, Effort::Full);
        Self { moves: review.moves(), review, is_stopped: false, origin: 0, retry: None }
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
        self.moves = self.review.moves();
    }

    pub(crate) fn is_running(&self) -> bool {
        self.request().is_some()
    }

    /// Whether it was stopped with work still to do.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(crate) fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub(crate) fn attempt(&self) -> Option<&Sowing> {
        match self.retry.as_ref()? {
            Retry::Choosing => None,
            Retry::Tried(sowing) => Some(sowing),
        }
    }
}

impl Model {
    pub(crate) fn open_review(&self) -> Option<&RunningReview> {
        self.review.as_ref().filter(|_| self.panel() == Some(Page::Review) && self.editor.is_none())
    }

    /// The open review, if the game went on from the position shown. A pit chosen there is only tried.
    pub(crate) fn review_of_next_move(&self) -> Option<&RunningReview> {
        self.open_review().filter(|_| !self.state.history.is_at_end())
    }

    /// Opens the review, or carries on with one that was stopped.
    pub(crate) fn start_review(&mut self) {
        let was_open = self.open_review().is_some();
        let review = self.review.get_or_insert_with(|| RunningReview::new(self.state.history.game().clone()));
        review.is_stopped = false;
        if !was_open {
            review.origin = self.state.history.cursor();
        }
        (self.is_panel_open, self.page, self.wants_hint) = (true, Page::Review, false);
    }

    pub(crate) fn end_retry(&mut self) {
        self.review.iter_mut().for_each(|review| review.retry = None);
    }

    /// Goes back to where the game was, so that one in progress carries on.
    pub(crate) fn return_from_review(&mut self) {
        if let Some(origin) = self.open_review().map(|review| review.origin) {
            self.go_to(origin);
        }
    }

    pub(crate) fn retry(&mut self) {
        self.review.iter_mut().for_each(|review| review.retry = Some(Retry::Choosing));
        self.effects.push(Effect::FocusBoard);
    }

    pub(crate) fn attempt(&mut self, sowing: Sowing) {
        self.review.iter_mut().for_each(|review| review.retry = Some(Retry::Tried(Box::new(sowing.clone()))));
        self.animate(sowing);
    }

    /// In a game against the computer, only the player's own.
    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        let players = &self.state.players;
        let moves = self.open_review().map_or(&[][..], RunningReview::moves).iter();
        let counts = |reviewed: &&MoveReview| !players.is_one_player() || players.is_human(reviewed.side);
        moves.filter(counts).filter(|reviewed| is_mistake(reviewed)).map(|reviewed| reviewed.ply)
    }

    /// After the last comes the first again.
    pub(crate) fn next_mistake(&self) -> Option<usize> {
        self.mistakes().find(|&ply| ply > self.state.history.cursor()).or_else(|| self.mistakes().next())
    }

    pub(crate) fn previous_mistake(&self) -> Option<usize> {
        self.mistakes().rfind(|&ply| ply < self.state.history.cursor())
    }
}
