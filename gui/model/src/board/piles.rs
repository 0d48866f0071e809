//! Which pebble lies where. The rules count stones; the eye follows each one.

use sower_rules::{Game, Hole, Move, Pit, Setup, Side, Step};

/// One stone, known by where it began. Its colour and shape follow from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pebble {
    pub first_hole: u8,
    pub first_place: u16,
}

/// The pebbles of every hole, bottom first. A pile only grows or is emptied whole, so a pebble keeps its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piles {
    width: usize,
    holes: Vec<Vec<Pebble>>,
    hand: Vec<Pebble>,
    tuzdyks: Vec<Hole>,
}

/// Every hole of a board, counter-clockwise from South's first pit.
pub fn holes(width: usize) -> impl Iterator<Item = Hole> + Clone {
    let half = move |side| Pit::row(width).map(move |pit| Hole::Pit(side, pit)).chain([Hole::Store(side)]);
    Side::BOTH.into_iter().flat_map(half)
}

/// Where `hole` comes in [`holes`].
pub fn hole_index(hole: Hole, width: usize) -> usize {
    match hole {
        Hole::Pit(side, pit) => side.index() * (width + 1) + pit.index(),
        Hole::Store(side) => side.index() * (width + 1) + width,
    }
}

impl Default for Piles {
    fn default() -> Self {
        Self::after(&Game::default(), 0)
    }
}

impl Piles {
    pub fn new(width: usize, stones_in: impl Fn(Hole) -> u16, is_tuzdyk: impl Fn(Hole) -> bool) -> Self {
        let pile = |(index, hole)| {
            (0..stones_in(hole)).map(|first_place| Pebble { first_hole: index as u8, first_place }).collect()
        };
        let tuzdyks = holes(width).filter(|&hole| is_tuzdyk(hole)).collect();
        Self { width, holes: holes(width).enumerate().map(pile).collect(), hand: Vec::new(), tuzdyks }
    }

    pub fn of(setup: &Setup) -> Self {
        Self::new(setup.rows[0].len(), |hole| setup.stones_in(hole), |hole| setup.is_tuzdyk(hole))
    }

    /// Replays the first `plies` moves, so that a take-back puts each pebble where it was.
    pub fn after(game: &Game, plies: usize) -> Self {
        let start = game.start();
        let mut piles = Self::of(start.setup());
        let mut replay = Game::new(*start);
        for &played in game.moves().iter().take(plies) {
            match played {
                Move::Sow(pit) => {
                    replay.sowing(pit).into_iter().flat_map(|sowing| sowing.steps).for_each(|step| piles.apply(step));
                }
                // Each row and store goes to the other side.
                Move::Swap => piles.holes.rotate_left(piles.width + 1),
            }
            if replay.play(played).is_err() {
                break;
            }
        }
        piles
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn total(&self) -> usize {
        self.holes.iter().map(Vec::len).sum::<usize>() + self.hand.len()
    }

    pub fn pile(&self, hole: Hole) -> &[Pebble] {
        &self.holes[hole_index(hole, self.width)]
    }

    pub fn is_tuzdyk(&self, hole: Hole) -> bool {
        self.tuzdyks.contains(&hole)
    }

    /// The pebbles lifted and not yet sown. The last is the next to fall.
    pub fn hand(&self) -> &[Pebble] {
        &self.hand
    }

    pub fn apply(&mut self, step: Step) {
        match step {
            Step::Lift { side, pit, .. } => self.hand = self.take(Hole::Pit(side, pit)),
            Step::Drop(hole) => self.holes[hole_index(hole, self.width)].extend(self.hand.pop()),
            Step::Tuzdyk { side, pit } => self.tuzdyks.push(Hole::Pit(side, pit)),
            Step::Capture { side, pit, by, .. } | Step::Sweep { side, pit, by, .. } => {
                let pebbles = self.take(Hole::Pit(side, pit));
                self.holes[hole_index(Hole::Store(by), self.width)].extend(pebbles);
            }
        }
    }

    pub fn take(&mut self, hole: Hole) -> Vec<Pebble> {
        std::mem::take(&mut self.holes[hole_index(hole, self.width)])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sower_rules::arbitrary;

    use super::*;

    proptest! {
        #![proptest_config(arbitrary::seeded(64))]

        #[test]
        fn piles_agree_with_the_rules_and_untouched_pebbles_stay_put(game in arbitrary::game(arbitrary::rules(), 30)) {
            let plies = game.moves().len();
            let (before, after) = (Piles::after(&game, plies.saturating_sub(1)), Piles::after(&game, plies));
            for hole in holes(after.width()) {
                prop_assert_eq!(after.pile(hole).len(), usize::from(game.position().stones_in(hole)));
                prop_assert_eq!(after.is_tuzdyk(hole), game.position().is_tuzdyk(hole));
            }
            for store in Side::BOTH.map(Hole::Store).into_iter().filter(|_| game.moves().last() != Some(&Move::Swap)) {
                prop_assert!(after.pile(store).starts_with(before.pile(store)));
            }
        }
    }
}
