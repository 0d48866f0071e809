use sower_rules::{Rules, Variant};

use super::trail::{Trail, Trails};
use super::{Board, Child, PackedRules, Pits, Row};

#[derive(Clone, Copy)]
pub(crate) struct Oware<R: Row> {
    trails: Trails<R, 1>,
    width: usize,
}

impl<R: Row> Oware<R> {
    fn feeding_moves(&self, own: &R) -> Pits {
        Pits((0..self.width).fold(0, |bits, pit| bits | u32::from(pit + own.get(pit) >= self.width) << pit))
    }
}

impl<R: Row> PackedRules for Oware<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Oware;

    fn new(_: Rules, width: usize) -> Self {
        const { assert!(!Self::VARIANT.spec().has_house_rules && !Self::VARIANT.spec().has_capture_choice) };
        Self { trails: Trails::new(Self::VARIANT, width), width }
    }

    #[inline]
    fn rules(&self) -> Rules {
        Self::VARIANT.rules()
    }

    #[inline]
    fn moves(&self, board: &Board<R>) -> Pits {
        if board.other.is_empty() { self.feeding_moves(&board.own) } else { board.own.filled() }
    }

    #[inline]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let Trail { own, mut other, landing, .. } =
            self.trails.sow(Trail::on(board.own, board.other), pit, board.own.get(pit));
        let mut gain = 0;
        if let Some(landing) = usize::from(landing).checked_sub(R::PITS) {
            let ripe = (0..=landing).rev().take_while(|&pit| matches!(other.get(pit), 2 | 3));
            let (left, harvest) = ripe.fold((other, 0), |(row, sum), pit| (row.emptied(pit), sum + row.get(pit)));
            // Taking the whole row is a grand slam, which captures nothing.
            if !left.is_empty() {
                (other, gain) = (left, harvest as i32);
            }
        }
        let board = Board { own, other, lead: board.lead + gain, in_play: board.in_play - gain }.turned();
        let is_stuck = self.moves(&board) == Pits(0) && !board.is_decided();
        Child { board: if is_stuck { board.swept(1) } else { board }, again: false }
    }
}
