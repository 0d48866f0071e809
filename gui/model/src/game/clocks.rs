//! The players' clocks. Their times stand in the record, after each move, so a take-back or a relaunch restores them.

use std::time::Duration;

use sower_record::EarlyEnd;
use sower_rules::Side;

use super::history::History;
use crate::model::Ticket;

/// Below this a clock shows tenths of a second.
pub(crate) const LOW_TIME: Duration = Duration::from_secs(10);
pub(crate) const TENTH: Duration = Duration::from_millis(100);

/// Measures the time of the side to move. Its times are from any fixed moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    pub now: Duration,
    pub last_event: Duration,
    pub last_save: Duration,
    /// Whose clock runs, and the timer for its next tick.
    pub running: Option<(Side, Ticket)>,
}

impl History {
    /// What `side`'s clock showed at the cursor, if the game has clocks.
    pub(crate) fn time_left(&self, side: Side) -> Option<Duration> {
        let (record, tree) = (self.record(), self.record().tree());
        let base = record.time_control()?.base;
        let mut own = tree
            .ancestors(self.node())
            .filter(|&node| tree[node].parent().is_some_and(|parent| tree[parent].position.side() == side));
        let after_last_move = own.find_map(|node| tree[node].note.clock).unwrap_or(base);
        Some(match self.time_spent {
            _ if !self.is_at_end_of_game() => after_last_move,
            _ if record.early_end() == Some(EarlyEnd::OutOfTime(side)) => Duration::ZERO,
            Some(spent) if side == self.position().side() => after_last_move.saturating_sub(spent),
            _ => after_last_move,
        })
    }

    /// The mover's time if it moved now, to the tenth of a second.
    pub(crate) fn clock_after_move(&self) -> Option<Duration> {
        let time = self.time_left(self.position().side())? + self.record().time_control()?.increment;
        Some(TENTH.saturating_mul(time.as_millis().div_ceil(TENTH.as_millis()).try_into().unwrap_or(u32::MAX)))
    }
}
