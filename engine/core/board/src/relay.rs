//! Avalanche's move, as a chain of stages that are each two additions.

use std::hint::select_unpredictable as select;

use crate::board::{Board, Sown};
use crate::row::Row;
use crate::trail::trails;
use sower_rules::{Hole, Pit, Side, SowingRule};

/// Lifting some stones from one pit of either row, and sowing them.
#[derive(Clone, Copy, Default)]
struct Stage<R> {
    /// What it adds to each row. The lift is in it, as a borrow that wraps.
    home: R,
    away: R,
    banked: u8,
    /// Where the last stone falls: the mover's lanes, then the other side's, and then the store.
    hole: u8,
    /// The lane of that hole, if it is a pit.
    lane: u8,
}

/// A relay that is under way.
#[derive(Clone, Copy)]
pub struct Relay<R> {
    home: R,
    away: R,
    gain: u8,
    hole: u8,
    /// What that hole holds.
    stones: u8,
}

impl<R: Row> Relay<R> {
    /// The same relay with `waiter` added to the other row, from which nothing may have been lifted yet.
    #[inline]
    pub fn against(self, waiter: R, width: usize) -> Self {
        let lane = usize::from(self.hole).wrapping_sub(width);
        Self { away: self.away + waiter, stones: self.stones + if lane < width { waiter.get(lane) } else { 0 }, ..self }
    }
}

/// Every stage on one width, worked out in advance.
pub struct Relays<R> {
    width: u8,
    /// By stones and then by hole, so that those in use lie together.
    stages: Vec<Stage<R>>,
}

impl<R: Row> Relays<R> {
    pub fn new(width: usize) -> Self {
        let store = 2 * width;
        let number =
            |hole| if let Hole::Pit(side, pit) = hole { (side.index() + 1) * width - pit.number() } else { store };
        let mut stages = vec![Stage::<R>::default(); 256 * store];
        for origin in Side::BOTH.into_iter().flat_map(|side| Pit::row(width).map(move |pit| (side, pit))) {
            let add = |row: R, pit: Pit, change| row.adjusted(width - pit.number(), change);
            for (stones, trail) in (1..256).zip(trails(SowingRule::Relay, width, origin, add)) {
                let ([home, away], hole) = (trail.rows, number(trail.landing));
                stages[stones * store + number(Hole::Pit(origin.0, origin.1))] =
                    Stage { home, away, banked: trail.banked as u8, hole: hole as u8, lane: (hole % width) as u8 };
            }
        }
        Self { width: width as u8, stages }
    }

    /// `lane` must have stones.
    #[inline(always)]
    pub fn play(&self, board: Board<R>, lane: usize) -> Sown<R> {
        self.finish(self.begin(board, lane))
    }

    /// The move up to its first stone in the store, which is the same whatever the other row holds. `None` if it ends
    /// short of the store.
    pub fn as_far_as_store(&self, mover: R, lane: usize) -> Option<Relay<R>> {
        let mut relay = self.begin(Board { mover, waiter: R::default() }, lane);
        while relay.gain == 0 && relay.stones > 1 {
            relay = self.advance(relay);
        }
        (relay.gain > 0).then_some(relay)
    }

    #[inline(always)]
    pub fn finish(&self, mut relay: Relay<R>) -> Sown<R> {
        let store = 2 * self.width;
        while (relay.stones > 1) & (relay.hole != store) {
            relay = self.advance(relay);
        }
        Sown::new(relay.home, relay.away, relay.gain, relay.hole == store)
    }

    #[inline(always)]
    fn begin(&self, Board { mover, waiter }: Board<R>, lane: usize) -> Relay<R> {
        self.advance(Relay { home: mover, away: waiter, gain: 0, hole: lane as u8, stones: mover.get(lane) })
    }

    #[inline(always)]
    fn advance(&self, relay: Relay<R>) -> Relay<R> {
        let stage = &self.stages[usize::from(relay.stones) * 2 * usize::from(self.width) + usize::from(relay.hole)];
        let (home, away) = (relay.home.wrapping_add(stage.home), relay.away.wrapping_add(stage.away));
        let stones = select(stage.hole < self.width, home, away).get(stage.lane.into());
        Relay { home, away, gain: relay.gain + stage.banked, hole: stage.hole, stones }
    }
}
