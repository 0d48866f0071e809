use std::sync::OnceLock;

use sower_rules::{Hole, MAX_PITS, Pit, Side, SowingRule, Variant};

use super::Row;

/// What one sowing adds to each row and to the mover's store. The pit that was lifted gets a negative count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail<R> {
    pub(super) own: R,
    pub(super) other: R,
    pub(super) stored: u16,
    /// The hole where the last stone falls. The mover's pits are numbered from 0, the other side's from
    /// [`Row::PITS`], and the store is [`Row::STORE`].
    pub(super) landing: u8,
}

impl<R: Row> Trail<R> {
    /// The rows before any sowing.
    #[inline]
    pub(super) fn on(own: R, other: R) -> Self {
        Self { own, other, stored: 0, landing: 0 }
    }

    #[inline]
    fn then(self, next: &Self) -> Self {
        let (own, other) = (self.own.plus(next.own), self.other.plus(next.other));
        Self { own, other, stored: self.stored + next.stored, landing: next.landing }
    }
}

/// The trail of every handful from every pit, for one variant and one width. With `ROWS` of 2, the other side's pits
/// can be lifted too.
#[derive(Clone, Copy)]
pub(super) struct Trails<R: Row, const ROWS: usize> {
    listed: &'static [Trail<R>],
    /// The stones that take a sowing once round the board.
    lap: usize,
}

impl<R: Row, const ROWS: usize> Trails<R, ROWS> {
    pub(super) fn new(variant: Variant, width: usize) -> Self {
        let sowing = variant.rules().sowing;
        let listed = R::trail_cache().0[variant as usize][width - 1].get_or_init(|| Self::list(sowing, width));
        Self { listed, lap: sowing.lap(width) }
    }

    /// Lifts the `stones` that are in `hole`, and sows them.
    #[expect(clippy::inline_always, reason = "a call would pass the rows through memory")]
    #[inline(always)]
    pub(super) fn sow(self, mut sown: Trail<R>, hole: usize, mut stones: usize) -> Trail<R> {
        while R::LISTED < R::STONES && stones > R::LISTED {
            sown = sown.then(&self.listed[Self::index(hole, self.lap)]);
            stones -= self.lap;
        }
        sown.then(&self.listed[Self::index(hole, stones)])
    }

    #[inline]
    const fn index(hole: usize, stones: usize) -> usize {
        stones * ROWS * R::PITS + hole
    }

    fn list(sowing: SowingRule, width: usize) -> Vec<Trail<R>> {
        let number =
            |hole| if let Hole::Pit(side, pit) = hole { side.index() * R::PITS + pit.index() } else { R::STORE };
        let mut listed = vec![Trail::on(R::EMPTY, R::EMPTY); Self::index(0, R::LISTED + 1)];
        for (side, pit) in Side::BOTH[..ROWS].iter().flat_map(|&side| Pit::row(width).map(move |pit| (side, pit))) {
            for (stones, trail) in (1..=R::LISTED).zip(sower_board::trails(sowing, width, (side, pit), R::adjusted)) {
                let ([own, other], landing) = (trail.rows, number(trail.landing) as u8);
                listed[Self::index(number(Hole::Pit(side, pit)), stones)] =
                    Trail { own, other, stored: trail.banked, landing };
            }
        }
        listed
    }
}

/// Each list is made when a board first needs it.
pub(crate) struct TrailCache<R>([[OnceLock<Vec<Trail<R>>>; MAX_PITS]; Variant::ALL.len()]);

impl<R> TrailCache<R> {
    pub(super) const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; MAX_PITS] }; Variant::ALL.len()])
    }
}
