use std::time::{Duration, Instant};

use sower_protocol::Score;
use sower_rules::{Pit, Position, Side};

use crate::message::{Id, Outgoing};

/// The reference server sends a question before it starts to listen for the answer, and loses what comes in between,
/// often without a word. So the move is repeated after this pause, and again after pauses four times as long.
const FIRST_PAUSE: Duration = Duration::from_millis(8);
/// A `yield` that is heard after a move that was lost brings a random move, so none is sent sooner than this.
const EARLIEST_YIELD: Duration = Duration::from_millis(40);
/// How many of the server's complaints about one question are answered.
const MAX_RESENDS: u32 = 10;

/// A move, with what the engine knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Suggestion {
    pub(crate) pit: Pit,
    pub(crate) depth: u32,
    pub(crate) score: Option<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Deliberation {
    Thinking,
    Decided,
    Yielded,
}

/// One position that the server has asked about, and what it must still be told.
#[derive(Debug)]
pub(super) struct AskedPosition {
    pub(super) id: Id,
    pub(super) position: Position,
    /// The time that the engine has spent on it.
    pub(super) spent: Duration,
    /// How many searches of it have ended.
    pub(super) slices: u32,
    pub(super) opened: Instant,
    best: Suggestion,
    phase: Deliberation,
    /// When the move is next to be sent.
    pub(super) due: Option<Instant>,
    pause: Duration,
    resends: u32,
}

impl AskedPosition {
    /// A first move, chosen without a search, is due at once. `None` if the game is over.
    pub(super) fn open(id: Id, position: Position, now: Instant) -> Option<Self> {
        let promise = |after: &Position| (after.lead(Side::South), after.side() == Side::South);
        let pit = position.children().max_by_key(|(_, after)| promise(after))?.0.pit()?;
        Some(Self {
            id,
            position,
            spent: Duration::ZERO,
            slices: 0,
            opened: now,
            best: Suggestion { pit, depth: 0, score: None },
            phase: if position.legal_moves().len() == 1 { Deliberation::Decided } else { Deliberation::Thinking },
            due: Some(now),
            pause: FIRST_PAUSE,
            resends: 0,
        })
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.phase == Deliberation::Thinking
    }

    pub(super) fn has_yielded(&self) -> bool {
        self.phase == Deliberation::Yielded
    }

    /// A new search passes through shallower depths than an earlier one reached, and their moves are ignored.
    pub(super) fn consider(&mut self, candidate: Suggestion, now: Instant) {
        let proven = candidate.score.is_some_and(Score::is_exact);
        if !self.is_thinking() || (candidate.depth < self.best.depth && !proven) {
            return;
        }
        if candidate.pit != self.best.pit {
            self.send_by(now);
        }
        self.best = candidate;
        if proven {
            self.decide(now);
        }
    }

    /// Gives up the rest of the time.
    pub(super) fn decide(&mut self, now: Instant) {
        if self.is_thinking() {
            self.phase = Deliberation::Decided;
            self.send_by(now.max(self.opened + EARLIEST_YIELD));
        }
    }

    /// The server has said that it did not know the question that some move was for.
    pub(super) fn resend(&mut self, now: Instant) {
        if self.resends < MAX_RESENDS {
            if self.has_yielded() {
                self.phase = Deliberation::Decided;
            }
            self.send_by(now + Duration::from_millis(1 << self.resends));
            self.resends += 1;
        }
    }

    pub(super) fn send_if_due(&mut self, now: Instant, outbox: &mut Vec<Outgoing>) {
        if self.due.take_if(|due| *due <= now).is_none() {
            return;
        }
        outbox.extend(self.comment().map(|comment| Outgoing::Set("info:comment", comment)));
        outbox.push(Outgoing::Move(self.id, self.best.pit));
        let earliest_yield = self.opened + EARLIEST_YIELD;
        if self.is_thinking() {
            while self.opened + self.pause <= now {
                self.pause *= 4;
            }
            self.send_by(self.opened + self.pause);
        } else if now < earliest_yield {
            self.send_by(earliest_yield);
        } else {
            outbox.push(Outgoing::Yield(self.id));
            self.phase = Deliberation::Yielded;
        }
    }

    fn send_by(&mut self, time: Instant) {
        self.due = Some(self.due.map_or(time, |due| due.min(time)));
    }

    /// The reference server shows this comment beside the move.
    fn comment(&self) -> Option<String> {
        Some(match self.best.score? {
            Score::Exact(margin) => format!("proven {:+}", margin.0),
            score => format!("depth {}, about {:+.2}", self.best.depth, score.stones()),
        })
    }
}
