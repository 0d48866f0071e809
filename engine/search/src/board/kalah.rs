use sower_rules::{Capture, Ending, Leftovers, Rules, SowingRule, Variant};

use super::trail::{Landing, Trail, Trails};
use super::{Board, Child, PackedRules, Pits, Row};

/// Kalah and Avalanche, under any house rules.
#[derive(Clone, Copy)]
pub(crate) struct Kalah<R: Row> {
    trails: Trails<R>,
    width: usize,
    rules: Rules,
}

impl<R: Row> Kalah<R> {
    pub(crate) fn new(width: usize, rules: Rules) -> Self {
        Self { trails: Trails::new(Variant::Kalah, width), width, rules }
    }

    /// Sows on from `landing` for as long as the last stone falls on others.
    fn relay(&self, own: &mut R, other: &mut R, gain: &mut i32, mut landing: Landing) -> Landing {
        loop {
            let trail = match landing {
                Landing::Own(pit) if own.get(pit.into()) > 1 => {
                    let trail = *self.trails.get(pit.into(), own.get(pit.into()));
                    *own = own.emptied(pit.into());
                    trail
                }
                // The stones go one by one as far as the mover's first pit, and from there as that pit's would.
                Landing::Other(pit) if other.get(pit.into()) > 1 => {
                    let (pit, stones) = (usize::from(pit), other.get(pit.into()));
                    *other = other.emptied(pit);
                    let at_once = stones.min(self.width - 1 - pit);
                    *other = other.plus(self.trails.get(pit, at_once).own);
                    let first = Trail { own: R::pack(&[1]), other: R::EMPTY, stored: 0, landing: Landing::Own(0) };
                    match stones - at_once {
                        0 => Trail { own: R::EMPTY, landing: Landing::Other((pit + stones) as u8), ..first },
                        1 => first,
                        rest => Trail {
                            own: self.trails.get(0, rest - 1).own.plus(first.own),
                            ..*self.trails.get(0, rest - 1)
                        },
                    }
                }
                _ => return landing,
            };
            (*own, *other, landing) = (own.plus(trail.own), other.plus(trail.other), trail.landing);
            *gain += i32::from(trail.stored);
        }
    }

    /// `board` has an empty row. It is swept if that ends the game.
    #[cold]
    fn settled(&self, board: Board<R>) -> Board<R> {
        let over = Board { own: R::EMPTY, other: R::EMPTY, in_play: 0, ..board };
        match self.rules.leftovers {
            _ if self.rules.ending == Ending::Mover && !board.own.is_empty() => board,
            Leftovers::Owner => board.swept(),
            Leftovers::Finisher => Board { lead: 2 * board.lead - board.swept().lead, ..over },
            Leftovers::Nobody => over,
        }
    }
}

impl<R: Row> PackedRules for Kalah<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Kalah;

    #[inline]
    fn is_over(&self, board: &Board<R>) -> bool {
        board.in_play == 0
    }

    #[inline]
    fn moves(&self, board: &Board<R>) -> Pits {
        board.own.filled()
    }

    #[expect(clippy::inline_always, reason = "a call would pass the boards through memory")]
    #[inline(always)]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let trail = self.trails.get(pit, board.own.get(pit));
        let mut own = board.own.emptied(pit).plus(trail.own);
        let mut other = board.other.plus(trail.other);
        let (mut gain, mut landing) = (i32::from(trail.stored), trail.landing);
        if self.rules.sowing == SowingRule::Relay {
            landing = self.relay(&mut own, &mut other, &mut gain, landing);
        } else if let Landing::Own(landing) = landing
            && own.get(landing.into()) == 1
            && self.rules.capture != Capture::None
        {
            let facing = self.width - 1 - usize::from(landing);
            let prey = other.get(facing);
            other = other.emptied(facing);
            gain += prey as i32;
            if self.rules.capture.takes_landing_stone(prey > 0) {
                own = own.emptied(landing.into());
                gain += 1;
            }
        }
        let board = Board { own, other, lead: board.lead + gain, in_play: board.in_play - gain };
        let again = landing == Landing::Store;
        let board = if again { board } else { board.turned() };
        Child { board: if own.is_empty() || other.is_empty() { self.settled(board) } else { board }, again }
    }
}
