use sower_rules::{Capture, Variant};

use super::trail::{Landing, Trails};
use super::{Board, Child, Pits, Row, Ruleset};

#[derive(Clone, Copy)]
pub(crate) struct Kalah<R: Row> {
    trails: Trails<R>,
    width: usize,
    capture: Capture,
}

impl<R: Row> Kalah<R> {
    pub(crate) fn new(width: usize, capture: Capture) -> Self {
        Self { trails: Trails::new(Variant::Kalah, width), width, capture }
    }
}

impl<R: Row> Ruleset for Kalah<R> {
    type Row = R;
    const IS_OWARE: bool = false;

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
        let mut gain = i32::from(trail.stored);
        if let Landing::Own(landing) = trail.landing
            && own.get(landing.into()) == 1
        {
            let facing = self.width - 1 - usize::from(landing);
            let prey = other.get(facing);
            other = other.emptied(facing);
            gain += prey as i32;
            if self.capture.takes_landing_stone(prey > 0) {
                own = own.emptied(landing.into());
                gain += 1;
            }
        }
        let mut board = Board { own, other, lead: board.lead + gain, in_play: board.in_play - gain };
        if own.is_empty() || other.is_empty() {
            board = board.swept();
        }
        let again = trail.landing == Landing::Store;
        Child { board: if again { board } else { board.turned() }, again }
    }
}
