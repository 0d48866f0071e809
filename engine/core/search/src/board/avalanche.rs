use std::hint::select_unpredictable;

use sower_rules::{Rules, Variant};

use super::finish::Finish;
use super::trail::{PackedTrail, Trails};
use super::{Board, Child, PackedRow, PackedRules};

#[derive(Clone, Copy)]
pub(crate) struct Avalanche<R: PackedRow> {
    trails: Trails<R, 2>,
    finish: Finish,
    rules: Rules,
}

impl<R: PackedRow> PackedRules for Avalanche<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Avalanche;

    fn new(rules: Rules, width: usize) -> Self {
        const { assert!(Self::VARIANT.rules().is_solvable() && !Self::VARIANT.spec().has_capture_choice) };
        Self { trails: Trails::new(Self::VARIANT, width), finish: Finish::new(rules), rules }
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let (mut sown, mut hole, mut stones) =
            (PackedTrail::on(board.mover, board.opponent), pit, board.mover.get(pit));
        loop {
            sown = self.trails.sow(sown, hole, stones);
            hole = sown.landing.into();
            stones =
                select_unpredictable(hole < R::PITS, sown.mover.get(hole % R::PITS), sown.opponent.get(hole % R::PITS));
            if hole == R::STORE || stones == 1 {
                return self.finish.child(board, sown);
            }
        }
    }
}
