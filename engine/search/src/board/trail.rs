use std::sync::OnceLock;

use sower_rules::{MAX_PITS, Variant};

use super::Row;

/// Where the stones of one sowing fall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail<R> {
    pub(super) own: R,
    pub(super) other: R,
    pub(super) stored: u16,
    pub(super) landing: Landing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landing {
    Own(u8),
    Store,
    Other(u8),
}

/// The trail of every handful from every pit, for one game and one width.
#[derive(Clone, Copy)]
pub(super) struct Trails<R: Row>(&'static [Trail<R>]);

impl<R: Row> Trails<R> {
    pub(super) fn new(variant: Variant, width: usize) -> Self {
        Self(R::trail_cache().0[variant as usize][width - 1].get_or_init(|| lay(variant, width)))
    }

    #[inline]
    pub(super) fn get(self, pit: usize, stones: usize) -> &'static Trail<R> {
        &self.0[stones * R::PITS + pit]
    }
}

/// Each list is made when a board first needs it.
pub(crate) struct TrailCache<R>([[OnceLock<Vec<Trail<R>>>; MAX_PITS]; Variant::ALL.len()]);

impl<R> TrailCache<R> {
    pub(super) const fn new() -> Self {
        Self([const { [const { OnceLock::new() }; MAX_PITS] }; Variant::ALL.len()])
    }
}

fn lay<R: Row>(variant: Variant, width: usize) -> Vec<Trail<R>> {
    let nothing = Trail { own: R::EMPTY, other: R::EMPTY, stored: 0, landing: Landing::Store };
    let mut trails = vec![nothing; (R::STONES + 1) * R::PITS];
    let one_in: Vec<R> =
        (0..width).map(|pit| R::pack(&(0..width).map(|at| u16::from(at == pit)).collect::<Vec<_>>())).collect();
    for pit in 0..width {
        let row = 0..width as u8;
        let ring = row.clone().map(Landing::Own).chain([Landing::Store]).chain(row.map(Landing::Other));
        let skipped = |hole| variant == Variant::Oware && [Landing::Store, Landing::Own(pit as u8)].contains(&hole);
        let mut trail = nothing;
        for (stones, hole) in (1..=R::STONES).zip(ring.cycle().skip(pit + 1).filter(|&hole| !skipped(hole))) {
            match hole {
                Landing::Own(at) => trail.own = trail.own.plus(one_in[usize::from(at)]),
                Landing::Store => trail.stored += 1,
                Landing::Other(at) => trail.other = trail.other.plus(one_in[usize::from(at)]),
            }
            trail.landing = hole;
            trails[stones * R::PITS + pit] = trail;
        }
    }
    trails
}
