use sower_rules::{Rules, Variant};

use super::trail::{PackedTrail, Trails};
use super::{Board, Child, PackedRow, PackedRules, Pits};

#[derive(Clone, Copy)]
pub(crate) struct Oware<R: PackedRow> {
    trails: Trails<R, 1>,
    width: usize,
}

impl<R: PackedRow> Oware<R> {
    fn feeding_moves(&self, mover: &R) -> Pits {
        Pits((0..self.width).fold(0, |bits, pit| bits | u32::from(pit + mover.get(pit) >= self.width) << pit))
    }
}

impl<R: PackedRow> PackedRules for Oware<R> {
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
        if board.opponent.is_empty() { self.feeding_moves(&board.mover) } else { board.mover.filled() }
    }

    #[inline]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let PackedTrail { mover, mut opponent, landing, .. } =
            self.trails.sow(PackedTrail::on(board.mover, board.opponent), pit, board.mover.get(pit));
        let mut gain = 0;
        if let Some(landing) = usize::from(landing).checked_sub(R::PITS) {
            let pits = (0..=landing).rev().take_while(|&pit| matches!(opponent.get(pit), 2 | 3));
            let (left, captured) = pits.fold((opponent, 0), |(row, sum), pit| (row.emptied(pit), sum + row.get(pit)));
            // Taking the whole row is a grand slam, which captures nothing.
            if !left.is_empty() {
                (opponent, gain) = (left, captured as i32);
            }
        }
        let board = Board { mover, opponent, lead: board.lead + gain, in_play: board.in_play - gain }.turned();
        let is_stuck = self.moves(&board) == Pits(0) && !board.is_decided();
        Child { board: if is_stuck { board.swept(1) } else { board }, again: false }
    }
}
