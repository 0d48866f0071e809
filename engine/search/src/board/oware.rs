use sower_rules::Variant;

use super::trail::{Landing, Trails};
use super::{Board, Child, PackedRules, Pits, Row};

#[derive(Clone, Copy)]
pub(crate) struct Oware<R: Row> {
    trails: Trails<R>,
    width: usize,
}

impl<R: Row> Oware<R> {
    pub(crate) fn new(width: usize) -> Self {
        Self { trails: Trails::new(Variant::Oware, width), width }
    }

    fn feeding_moves(&self, own: &R) -> Pits {
        Pits((0..self.width).fold(0, |bits, pit| bits | u32::from(pit + own.get(pit) >= self.width) << pit))
    }
}

impl<R: Row> PackedRules for Oware<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Oware;

    #[inline]
    fn is_over(&self, board: &Board<R>) -> bool {
        board.in_play == 0 || board.is_decided()
    }

    #[inline]
    fn moves(&self, board: &Board<R>) -> Pits {
        if board.other.is_empty() { self.feeding_moves(&board.own) } else { board.own.filled() }
    }

    #[inline]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let trail = self.trails.get(pit, board.own.get(pit));
        let own = board.own.emptied(pit).plus(trail.own);
        let mut other = board.other.plus(trail.other);
        let mut gain = 0;
        if let Landing::Other(landing) = trail.landing {
            let ripe = (0..=usize::from(landing)).rev().take_while(|&pit| matches!(other.get(pit), 2 | 3));
            let (left, harvest) = ripe.fold((other, 0), |(row, sum), pit| (row.emptied(pit), sum + row.get(pit)));
            // Taking the whole row is a grand slam, which captures nothing.
            if !left.is_empty() {
                (other, gain) = (left, harvest as i32);
            }
        }
        let board = Board { own, other, lead: board.lead + gain, in_play: board.in_play - gain }.turned();
        let is_stuck = self.moves(&board) == Pits(0) && !board.is_decided();
        Child { board: if is_stuck { board.swept() } else { board }, again: false }
    }
}
