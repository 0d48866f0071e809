use std::sync::OnceLock;

use sower_rules::{Hole, MAX_PITS, Pit, Side, SowingRule, Variant};

use super::PackedRow;

/// What one sowing adds to each row and to the mover's store. The pit that was lifted gets a negative count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedTrail<R> {
    pub(super) mover: R,
    pub(super) opponent: R,
    pub(super) banked: u16,
    /// The hole where the last stone falls. The mover's pits are numbered from 0, the other side's from
    /// [`PackedRow::PITS`], and the store is [`PackedRow::STORE`].
    pub(super) landing: u8,
}

impl<R: PackedRow> PackedTrail<R> {
    /// The rows before any sowing.
    #[inline]
    pub(super) fn on(mover: R, opponent: R) -> Self {
        Self { mover, opponent, banked: 0, landing: 0 }
    }

    #[inline]
    fn then(self, next: &Self) -> Self {
        let (mover, opponent) = (self.mover.plus(next.mover), self.opponent.plus(next.opponent));
        Self { mover, opponent, banked: self.banked + next.banked, landing: next.landing }
    }
}

/// The trail of every handful from every pit, for one variant and one width. With `ROWS` of 2, the other side's pits
/// can be lifted too.
#[derive(Clone, Copy)]
pub(super) struct Trails<R: PackedRow, const ROWS: usize> {
    listed: &'static [PackedTrail<R>],
    /// The stones that take a sowing once round the board, and the handful that carries so many away.
    lap: usize,
    lapping_handful: usize,
}

impl<R: PackedRow, const ROWS: usize> Trails<R, ROWS> {
    pub(super) fn new(variant: Variant, width: usize) -> Self {
        let sowing = variant.rules().sowing;
        let listed = R::trail_cache().0[variant as usize][width - 1].get_or_init(|| Self::list(sowing, width));
        let lap = sowing.lap(width);
        Self { listed, lap, lapping_handful: lap + usize::from(sowing.leaves_one()) }
    }

    /// Lifts the `stones` that are in `hole`, and sows them.
    #[expect(clippy::inline_always, reason = "a call would pass the rows through memory")]
    #[inline(always)]
    pub(super) fn sow(self, mut sown: PackedTrail<R>, hole: usize, mut stones: usize) -> PackedTrail<R> {
        while R::LISTED < R::STONES && stones > R::LISTED {
            sown = sown.then(&self.listed[Self::index(hole, self.lapping_handful)]);
            stones -= self.lap;
        }
        sown.then(&self.listed[Self::index(hole, stones)])
    }

    #[inline]
    const fn index(hole: usize, stones: usize) -> usize {
        stones * ROWS * R::PITS + hole
    }

    fn list(sowing: SowingRule, width: usize) -> Vec<PackedTrail<R>> {
        let number =
            |hole| if let Hole::Pit(side, pit) = hole { side.index() * R::PITS + pit.index() } else { R::STORE };
        let mut listed = vec![PackedTrail::on(R::EMPTY, R::EMPTY); Self::index(0, R::LISTED + 1)];
        for (side, pit) in Side::BOTH[..ROWS].iter().flat_map(|&side| Pit::row(width).map(move |pit| (side, pit))) {
            for (stones, trail) in (1..=R::LISTED).zip(sower_board::trails(sowing, width, (side, pit), R::adjusted)) {
                let ([mover, opponent], landing) = (trail.rows, number(trail.landing) as u8);
                listed[Self::index(number(Hole::Pit(side, pit)), stones)] =
                    PackedTrail { mover, opponent, banked: trail.banked, landing };
            }
        }
        listed
    }
}

/// Each list is made when a board first needs it.
pub(crate) struct TrailCache<R>([[OnceLock<Vec<PackedTrail<R>>>; MAX_PITS]; Variant::ALL.len()]);

impl<R> TrailCache<R> {
    pub(super) const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; MAX_PITS] }; Variant::ALL.len()])
    }
}
