use std::time::Duration;

use sower_rules::Position;

use crate::{Clock, Limits, SearchParams};

/// With no limit given, a move comes within a second, with room for a busy machine.
const DEFAULT_TIME: Time = Time { aim: Some(Duration::from_millis(500)), most: Duration::from_millis(900) };
/// Kept back from a clock, for the pipes and the host.
const CLOCK_RESERVE: Duration = Duration::from_millis(40);
/// A forced move is searched only to give it a score.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);
/// Longer times are cut to this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 32);

/// What one search may spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(crate) time: Option<Time>,
    pub(crate) nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Time {
    /// The soft limit, which is checked between iterations. There is none if time saved can't be used later.
    pub(crate) aim: Option<Duration>,
    /// The hard limit, which ends a search even in the middle of an iteration.
    pub(crate) most: Duration,
}

impl Budget {
    pub(crate) fn new(params: &SearchParams) -> Self {
        let Limits { depth, nodes, move_time, clock, infinite, .. } = params.limits;
        let position = params.game.position();
        let is_limited = depth.is_some() || nodes.is_some() || move_time.is_some() || params.iq > 0 || params.solve;
        let mut time = clock.map(|clock| Time::share_of(clock, position)).or((!is_limited).then_some(DEFAULT_TIME));
        if let Some(time) = &mut time {
            // A look-ahead or a proof has a set end, and is worth reaching if the clock allows.
            if params.iq > 0 || params.solve {
                time.aim = None;
            } else if position.legal_moves().len() == 1 {
                time.aim = Some(FORCED_MOVE_TIME);
            }
        }
        if let Some(most) = move_time.map(|most| most.min(LONGEST)) {
            time = Some(time.map_or(Time { aim: None, most }, |time| Time { most: time.most.min(most), ..time }));
        }
        Self { time: time.filter(|_| !infinite), nodes }
    }

    /// The first `percent` of this budget.
    pub(crate) fn part(self, percent: u32) -> Self {
        self.part_after(Duration::ZERO, 0, percent)
    }

    /// The time and nodes that are spent, and `percent` of the rest.
    pub(crate) fn part_after(self, elapsed: Duration, searched: u64, percent: u32) -> Self {
        let time = self.time.map(|time| {
            let usual = time.usual();
            Time { aim: None, most: elapsed.min(usual) + usual.saturating_sub(elapsed) * percent / 100 }
        });
        let nodes = |nodes: u64| searched.min(nodes) + nodes.saturating_sub(searched) / 100 * u64::from(percent);
        Self { time, nodes: self.nodes.map(nodes) }
    }

    pub(crate) fn at_most(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }
}

impl Time {
    /// How long the search is expected to take.
    pub(crate) fn usual(self) -> Duration {
        self.aim.unwrap_or(self.most)
    }

    fn share_of(clock: Clock, position: &Position) -> Self {
        let remaining = clock.remaining.min(LONGEST);
        let usable = remaining.saturating_sub(CLOCK_RESERVE.max(remaining / 50));
        let expected = 8 + u32::from(position.stones_in_play()).min(160) / 4;
        let moves = clock.moves_to_go.map_or(expected, |moves| moves.clamp(1, expected) + 1);
        let aim = usable / moves + clock.increment.min(LONGEST) * 3 / 4;
        let most = (aim * 3).min(usable / 2);
        Self { aim: Some(aim.min(most)), most }
    }
}
