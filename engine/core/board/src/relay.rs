//! Avalanche's move, as a chain of legs that are each two additions.

use std::hint::select_unpredictable as select;

use crate::board::{PackedBoard, Sown};
use crate::row::ByteRow;
use crate::trail::trails;
use sower_rules::{Hole, Pit, Side, SowingRule};

/// Lifting some stones from one pit of either row, and sowing them.
#[derive(Clone, Copy, Default)]
struct Leg<R> {
    /// What it adds to each row. The lift is in it, as a borrow that wraps.
    mover: R,
    opponent: R,
    banked: u8,
    /// Where the last stone falls: the mover's lanes, then the other side's, and then the store.
    hole: u8,
    /// The lane of that hole, if it is a pit.
    lane: u8,
}

/// A relay that is under way.
#[derive(Clone, Copy)]
struct Relay<R> {
    mover: R,
    opponent: R,
    gain: u8,
    hole: u8,
    /// What that hole holds.
    stones: u8,
}

/// Every leg on one width, worked out in advance.
pub struct Relays<R> {
    width: u8,
    /// By stones and then by hole, so that those in use lie together.
    legs: Vec<Leg<R>>,
}

impl<R: ByteRow> Relays<R> {
    pub fn new(width: usize) -> Self {
        let store = 2 * width;
        let number =
            |hole| if let Hole::Pit(side, pit) = hole { (side.index() + 1) * width - pit.number() } else { store };
        let mut legs = vec![Leg::<R>::default(); 256 * store];
        for origin in Side::BOTH.into_iter().flat_map(|side| Pit::row(width).map(move |pit| (side, pit))) {
            let add = |row: R, pit: Pit, change| row.adjusted(width - pit.number(), change);
            for (stones, trail) in (1..256).zip(trails(SowingRule::Relay, width, origin, add)) {
                let ([mover, opponent], hole) = (trail.rows, number(trail.landing));
                legs[stones * store + number(Hole::Pit(origin.0, origin.1))] =
                    Leg { mover, opponent, banked: trail.banked as u8, hole: hole as u8, lane: (hole % width) as u8 };
            }
        }
        Self { width: width as u8, legs }
    }

    /// `lane` must have stones.
    #[inline(always)]
    pub fn play(&self, PackedBoard { mover, opponent }: PackedBoard<R>, lane: usize) -> Sown<R> {
        let store = 2 * self.width;
        let mut relay = self.advance(Relay { mover, opponent, gain: 0, hole: lane as u8, stones: mover.get(lane) });
        while (relay.stones > 1) & (relay.hole != store) {
            relay = self.advance(relay);
        }
        Sown::new(relay.mover, relay.opponent, relay.gain, relay.hole == store)
    }

    #[inline(always)]
    fn advance(&self, relay: Relay<R>) -> Relay<R> {
        let leg = &self.legs[usize::from(relay.stones) * 2 * usize::from(self.width) + usize::from(relay.hole)];
        let (mover, opponent) = (relay.mover.wrapping_add(leg.mover), relay.opponent.wrapping_add(leg.opponent));
        let stones = select(leg.hole < self.width, mover, opponent).get(leg.lane.into());
        Relay { mover, opponent, gain: relay.gain + leg.banked, hole: leg.hole, stones }
    }
}
