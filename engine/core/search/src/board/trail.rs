use std::sync::OnceLock;

use sower_rules::{MAX_PITS, SowingRule, Variant};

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
        let nothing = Trail::on(R::EMPTY, R::EMPTY);
        let one_stone_in = |hole: usize| {
            let row =
                |first: usize| R::pack(&(first..first + width).map(|pit| u16::from(pit == hole)).collect::<Vec<_>>());
            Trail { own: row(0), other: row(R::PITS), stored: u16::from(hole == R::STORE), landing: hole as u8 }
        };
        let ring: Vec<_> = (0..width).chain([R::STORE]).chain(R::PITS..R::PITS + width).map(one_stone_in).collect();
        let mut trails = vec![nothing; Self::index(0, R::LISTED + 1)];
        for (nth, lifted) in ring.iter().enumerate().filter(|(_, one)| usize::from(one.landing) < ROWS * R::PITS) {
            let is_sown = |dropped: &&Trail<R>| match sowing {
                SowingRule::IntoStore | SowingRule::Relay => true,
                SowingRule::PitsOnly => dropped.stored == 0 && dropped.landing != lifted.landing,
            };
            let mut trail = nothing;
            for (stones, dropped) in (1..=R::LISTED).zip(ring.iter().cycle().skip(nth + 1).filter(is_sown)) {
                trail = Trail { own: trail.own.minus(lifted.own), other: trail.other.minus(lifted.other), ..trail };
                trail = trail.then(dropped);
                trails[Self::index(lifted.landing.into(), stones)] = trail;
            }
        }
        trails
    }
}

/// Each list is made when a board first needs it.
pub(crate) struct TrailCache<R>([[OnceLock<Vec<Trail<R>>>; MAX_PITS]; Variant::ALL.len()]);

impl<R> TrailCache<R> {
    pub(super) const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; MAX_PITS] }; Variant::ALL.len()])
    }
}
