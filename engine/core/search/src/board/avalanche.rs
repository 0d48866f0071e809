use std::hint::select_unpredictable;

use sower_rules::{Rules, Variant};

use super::finish::Finish;
use super::trail::{Trail, Trails};
use super::{Board, Child, PackedRules, Row};

#[derive(Clone, Copy)]
pub(crate) struct Avalanche<R: Row> {
    trails: Trails<R, 2>,
    finish: Finish,
    rules: Rules,
}

impl<R: Row> PackedRules for Avalanche<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Avalanche;

    fn new(rules: Rules, width: usize) -> Self {
        Self { trails: Trails::new(Self::VARIANT, width), finish: Finish::new(rules), rules }
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let (mut sown, mut hole, mut stones) = (Trail::on(board.own, board.other), pit, board.own.get(pit));
        loop {
            sown = self.trails.sow(sown, hole, stones);
            hole = sown.landing.into();
            stones = select_unpredictable(hole < R::PITS, sown.own.get(hole % R::PITS), sown.other.get(hole % R::PITS));
            if hole == R::STORE || stones == 1 {
                return self.finish.child(board, sown);
            }
        }
    }
}
