//! Tells the open game how much time has passed. Its clocks are kept by `sower_live`.

use std::time::Duration;

use sower_live::TENTH;
use sower_rules::Side;

use crate::outbox::Outbox;
use crate::{Effect, Games, Ticket};

/// Below this a clock shows tenths of a second.
pub(crate) const LOW_TIME: Duration = Duration::from_secs(10);
/// A window that is killed gives a player back at most this much time.
const BETWEEN_SAVES: Duration = Duration::from_secs(3);

/// Its times are all counted from one fixed moment, which may be any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    now: Duration,
    last_event: Duration,
    last_save: Duration,
    /// Whose clock runs, and the timer for its next tick.
    running: Option<(Side, Ticket)>,
}

impl Stopwatch {
    pub(crate) fn set_now(&mut self, now: Duration) {
        self.now = now;
    }

    pub(crate) fn now(&self) -> Duration {
        self.now
    }

    pub(crate) fn running(&self) -> Option<(Side, Ticket)> {
        self.running
    }

    /// Takes the time since the last event from the running clock. `may_quit` says that there may be no later save.
    pub(crate) fn charge(&mut self, games: &mut Games, may_quit: bool, out: &mut Outbox) {
        let passed = self.now.saturating_sub(std::mem::replace(&mut self.last_event, self.now));
        if self.running.is_some()
            && (games.charge(passed, out) || may_quit || self.now >= self.last_save + BETWEEN_SAVES)
        {
            self.last_save = self.now;
            out.push(Effect::Autosave);
        }
    }

    pub(crate) fn elapse(&mut self, elapsed: Ticket) {
        self.running.take_if(|(_, tick)| *tick == elapsed);
    }

    /// `running` is whose clock runs now, and what it has left.
    pub(crate) fn update(&mut self, running: Option<(Side, Duration)>, out: &mut Outbox) {
        let Some((side, left)) = running else { return self.running = None };
        if self.running.is_none_or(|(running, _)| running != side) {
            let step = if left >= LOW_TIME { Duration::from_secs(1) } else { TENTH };
            let until_next_figure = Duration::from_millis((left.as_millis() % step.as_millis()) as u64 + 1);
            self.running = Some((side, out.wait(until_next_figure)));
        }
    }
}
