//! The two clocks, as a value. Nothing here reads the time: the owner of a game says how much has passed.

use std::time::Duration;

use sower_protocol::Clock;
use sower_record::{NodeId, Record};
use sower_rules::Side;

/// Each time is rounded to this before it goes into a record.
pub const TENTH: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// South's time, then North's.
    left: [Duration; 2],
    increment: Duration,
}

impl Clocks {
    /// The clocks as they stood when `node` was reached, if the game has clocks. The record has the mover's time after
    /// each move, so a take-back gives the time back.
    pub fn recorded(record: &Record, node: NodeId) -> Option<Self> {
        let (control, tree) = (record.time_control()?, record.tree());
        let left = Side::BOTH.map(|side| {
            let is_by_side =
                |&node: &NodeId| tree[node].parent().is_some_and(|parent| tree[parent].position.side() == side);
            tree.ancestors(node).filter(is_by_side).find_map(|node| tree[node].note.clock).unwrap_or(control.base)
        });
        Some(Self { left, increment: control.increment })
    }

    pub const fn left(self, side: Side) -> Duration {
        self.left[side.index()]
    }

    /// The clocks after `side` has thought for `time`.
    pub const fn charged(mut self, side: Side, time: Duration) -> Self {
        self.left[side.index()] = self.left(side).saturating_sub(time);
        self
    }

    /// What `side` would have if it moved now, rounded up.
    pub(crate) fn after_move(self, side: Side) -> Duration {
        let tenths = (self.left(side) + self.increment).as_millis().div_ceil(TENTH.as_millis());
        TENTH.saturating_mul(tenths.try_into().unwrap_or(u32::MAX))
    }

    /// The clocks as `go` gives them to an engine.
    pub fn limits(self) -> [Clock; 2] {
        self.left.map(|left| Clock { time: Some(left), increment: Some(self.increment) })
    }
}
