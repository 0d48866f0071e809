//! Avalanche's move, as a chain of stages that are each two additions.

use std::hint::select_unpredictable as select;

use crate::Cpu;
use crate::board::{Board, Sown};
use crate::row::{Row, lanes};

/// The positions that a probe may search, if it wants no more stones than that. One that wants more would hardly find
/// them, so it only takes a glance.
pub(crate) const PROBE_POSITIONS: u8 = 12;
const GLANCE_POSITIONS: u8 = 3;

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
pub(crate) struct Relay<R> {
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
    pub(crate) fn against(self, waiter: R, width: usize) -> Self {
        let lane = usize::from(self.hole).wrapping_sub(width);
        Self { away: self.away + waiter, stones: self.stones + if lane < width { waiter.get(lane) } else { 0 }, ..self }
    }
}

/// What a short search of the mover's free turns has found. Counts alone say little of how a turn of Avalanche will go.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TurnProbe {
    /// Stones that the mover can bank before the turn passes.
    pub(crate) gain: u8,
    /// The positions searched, which tell a turn with many choices from one with few.
    pub(crate) size: u8,
}

/// Every stage on one width, worked out in advance.
pub(crate) struct Relays<R> {
    width: u8,
    /// By stones and then by hole, so that those in use lie together.
    stages: Vec<Stage<R>>,
}

impl<R: Row> Relays<R> {
    pub(crate) fn new(width: usize) -> Self {
        let store = 2 * width;
        let ring: Vec<_> = (0..width).rev().chain([store]).chain((width..store).rev()).collect();
        let mut stages = vec![Stage::<R>::default(); 256 * store];
        for (place, &origin) in ring.iter().enumerate().filter(|&(_, &hole)| hole != store) {
            let mut stage = Stage::<R>::default();
            for (stones, &hole) in (1..256).zip(ring.iter().cycle().skip(place + 1)) {
                let lifted = if origin < width { &mut stage.home } else { &mut stage.away };
                *lifted = lifted.wrapping_sub(R::single(origin % width, 1));
                if hole == store {
                    stage.banked += 1;
                } else {
                    let sown = if hole < width { &mut stage.home } else { &mut stage.away };
                    *sown = sown.wrapping_add(R::single(hole % width, 1));
                }
                (stage.hole, stage.lane) = (hole as u8, (hole % width) as u8);
                stages[stones * store + origin] = stage;
            }
        }
        Self { width: width as u8, stages }
    }

    /// `lane` must have stones.
    #[inline(always)]
    pub(crate) fn play(&self, board: Board<R>, lane: usize) -> Sown<R> {
        self.finish(self.begin(board, lane))
    }

    /// Searches only until it has banked `enough`.
    #[inline(always)]
    pub(crate) fn probe_turn<const LANES: usize>(&self, cpu: Cpu, board: Board<R>, enough: i32) -> TurnProbe {
        let most = if enough <= PROBE_POSITIONS.into() { PROBE_POSITIONS } else { GLANCE_POSITIONS };
        let mut left = most;
        TurnProbe { gain: self.bank::<LANES>(cpu, board, enough, &mut left), size: most - left }
    }

    fn bank<const LANES: usize>(&self, cpu: Cpu, board: Board<R>, enough: i32, left: &mut u8) -> u8 {
        cpu.run(
            #[inline(always)]
            |cpu| {
                *left -= 1;
                let (mut best, mut free_turns, mut count) = (0, [Sown::default(); LANES], 0);
                for lane in lanes(board.mover.filled()) {
                    let sown = self.play(board, lane);
                    best = sown.gain.max(best);
                    if i32::from(best) >= enough {
                        return best;
                    }
                    free_turns[count] = sown;
                    // An empty row may end the game.
                    count += usize::from(sown.again & (sown.board.waiter != R::default()));
                }
                for sown in &free_turns[..count] {
                    if *left == 0 || i32::from(best) >= enough {
                        break;
                    }
                    best =
                        best.max(sown.gain + self.bank::<LANES>(cpu, sown.board, enough - i32::from(sown.gain), left));
                }
                best
            },
        )
    }

    /// The move up to its first stone in the store, which is the same whatever the other row holds. `None` if it ends
    /// short of the store.
    pub(crate) fn as_far_as_store(&self, mover: R, lane: usize) -> Option<Relay<R>> {
        let mut relay = self.begin(Board { mover, waiter: R::default() }, lane);
        while relay.gain == 0 && relay.stones > 1 {
            relay = self.advance(relay);
        }
        (relay.gain > 0).then_some(relay)
    }

    #[inline(always)]
    pub(crate) fn finish(&self, mut relay: Relay<R>) -> Sown<R> {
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
