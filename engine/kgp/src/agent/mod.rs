//! Shares one engine among the open questions. It does no I/O and reads no clock.

mod question;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sower_rules::{Pit, Position};

use crate::message::{Id, Outgoing};
use question::AskedPosition;
pub(crate) use question::Suggestion;

/// A question beyond this many gets its first move and no search.
const MAX_OPEN: usize = 256;
const SHORTEST_SLICE: Duration = Duration::from_millis(50);
/// The longest that one question keeps the engine while others wait.
const LONGEST_SHARED_SLICE: Duration = Duration::from_millis(400);

/// What the engine is to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineOrder {
    /// Replaces the running search, if any.
    Search(Position, Duration),
    /// End the search now, and give its move.
    Hurry,
    /// End the search, and ignore whatever it still reports.
    Cancel,
}

/// One search of the engine, for the question at the front of the queue.
#[derive(Debug)]
struct TimeSlice {
    started: Instant,
    length: Duration,
    hurried: bool,
    latest: Option<Suggestion>,
}

#[derive(Debug, Default)]
pub(crate) struct Agent {
    /// The questions are in the order in which they next get the engine.
    questions: VecDeque<AskedPosition>,
    slice: Option<TimeSlice>,
    /// The engine is still searching for a slice that was given up.
    must_cancel: bool,
    /// The most engine time for one question.
    pub(crate) budget: Duration,
    /// How long the server waited before it last stopped a question. The protocol tells no deadline.
    patience: Duration,
    outbox: Vec<Outgoing>,
}

impl Agent {
    pub(crate) fn new(budget: Duration) -> Self {
        Self { budget, ..Self::default() }
    }

    pub(crate) fn open(&mut self, id: Id, position: Position, now: Instant) {
        self.remove(|question| question.id == id);
        // A server need not send `stop` after a `yield`.
        if self.questions.len() >= MAX_OPEN {
            self.remove(AskedPosition::has_yielded);
        }
        let Some(mut question) = AskedPosition::open(id, position, now) else { return };
        question.send_if_due(now, &mut self.outbox);
        if self.questions.len() < MAX_OPEN {
            self.questions.push_back(question);
        }
    }

    pub(crate) fn stop(&mut self, id: Id, now: Instant) {
        if let Some(question) = self.questions.iter().find(|question| question.id == id && question.is_thinking()) {
            self.patience = now - question.opened;
        }
        self.remove(|question| question.id == id);
    }

    fn remove(&mut self, unwanted: impl Fn(&AskedPosition) -> bool) {
        if self.questions.front().is_some_and(&unwanted) {
            self.give_up_slice();
        }
        self.questions.retain(|question| !unwanted(question));
    }

    fn give_up_slice(&mut self) {
        self.must_cancel |= self.slice.take().is_some();
    }

    /// The server did not know the question that some move was for, and doesn't say which.
    pub(crate) fn resend(&mut self, now: Instant) {
        for question in &mut self.questions {
            question.resend(now);
        }
    }

    /// The running search has a new best line.
    pub(crate) fn found(&mut self, candidate: Suggestion, now: Instant) {
        if let Some(slice) = &mut self.slice
            && let Some(question) = self.questions.front_mut()
        {
            slice.latest = Some(candidate);
            question.consider(candidate, now);
        }
    }

    /// The running search has ended, with no move if the engine failed.
    pub(crate) fn finished(&mut self, pit: Option<Pit>, now: Instant) {
        let Some(slice) = self.slice.take() else { return };
        let Some(mut question) = self.questions.pop_front() else { return };
        let elapsed = now - slice.started;
        question.spent += elapsed;
        question.slices += 1;
        if let Some(pit) = pit {
            let depth = slice.latest.map_or(0, |latest| latest.depth);
            let score = slice.latest.filter(|latest| latest.pit == pit).and_then(|latest| latest.score);
            question.consider(Suggestion { pit, depth, score }, now);
            // The first slice is so short that an engine's safety margin may take half of it.
            let engine_is_content = question.slices > 1 && !slice.hurried && elapsed < slice.length / 2;
            let time_is_up = question.spent + SHORTEST_SLICE / 2 >= self.budget;
            if engine_is_content || time_is_up {
                question.decide(now);
            }
        }
        self.questions.push_back(question);
    }

    /// When [`Agent::outgoing`] will next have a line, if nothing else happens.
    pub(crate) fn due(&self) -> Option<Instant> {
        self.questions.iter().filter_map(|question| question.due).min()
    }

    pub(crate) fn outgoing(&mut self, now: Instant) -> Vec<Outgoing> {
        for question in &mut self.questions {
            question.send_if_due(now, &mut self.outbox);
        }
        std::mem::take(&mut self.outbox)
    }

    pub(crate) fn order(&mut self, now: Instant) -> Option<EngineOrder> {
        let shared = self.questions.iter().filter(|question| question.is_thinking()).count() > 1;
        if !self.questions.front().is_some_and(AskedPosition::is_thinking) {
            self.give_up_slice();
        }
        if let Some(slice) = &mut self.slice {
            let unfair = shared && !slice.hurried && slice.length > LONGEST_SHARED_SLICE;
            slice.hurried |= unfair;
            return unfair.then_some(EngineOrder::Hurry);
        }
        let cancel = std::mem::take(&mut self.must_cancel).then_some(EngineOrder::Cancel);
        let Some(next) = self.questions.iter().position(AskedPosition::is_thinking) else { return cancel };
        self.questions.rotate_left(next);
        let question = self.questions.front()?;
        let length = self.next_slice(question, shared, now);
        self.slice = Some(TimeSlice { started: now, length, hurried: false, latest: None });
        Some(EngineOrder::Search(question.position, length))
    }

    /// An engine plans for the time that it is given, and may say nothing until that is up. So a short slice secures a
    /// good move, and the next ends just before the server is expected to stop. With no such guess, the slices double.
    fn next_slice(&self, question: &AskedPosition, shared: bool, now: Instant) -> Duration {
        let doubling = SHORTEST_SLICE.saturating_mul(2_u32.saturating_pow(question.slices));
        let left = (question.opened + self.patience * 7 / 8).saturating_duration_since(now);
        let length = if shared {
            doubling.min(LONGEST_SHARED_SLICE)
        } else if question.slices > 0 && left > SHORTEST_SLICE {
            left
        } else {
            doubling
        };
        length.min(self.budget.saturating_sub(question.spent)).max(Duration::from_millis(1))
    }
}

#[cfg(test)]
mod tests;
