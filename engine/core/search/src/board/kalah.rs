use sower_rules::{Capture, Rules, Variant};

use super::finish::Finish;
use super::trail::{PackedTrail, Trails};
use super::{Board, Child, PackedRow, PackedRules};

#[derive(Clone, Copy)]
pub(crate) struct Kalah<R: PackedRow> {
    trails: Trails<R, 1>,
    width: usize,
    /// A last stone can capture in the holes below this number: the mover's row, or none.
    capturing_holes: usize,
    finish: Finish,
    rules: Rules,
}

impl<R: PackedRow> PackedRules for Kalah<R> {
    type Row = R;
    const VARIANT: Variant = Variant::Kalah;

    fn new(rules: Rules, width: usize) -> Self {
        const { assert!(Self::VARIANT.rules().is_solvable()) };
        let capturing_holes = match rules.capture {
            Capture::Standard | Capture::Opposite | Capture::Empty => width,
            Capture::None => 0,
            Capture::TwosAndThrees => unreachable!("only Oware captures so"),
        };
        Self { trails: Trails::new(Self::VARIANT, width), width, capturing_holes, finish: Finish::new(rules), rules }
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[expect(clippy::inline_always, reason = "a call would pass the boards through memory")]
    #[inline(always)]
    fn play(&self, board: &Board<R>, pit: usize) -> Child<R> {
        let mut sown = self.trails.sow(PackedTrail::on(board.mover, board.opponent), pit, board.mover.get(pit));
        let landing = usize::from(sown.landing);
        if landing < self.capturing_holes && sown.mover.get(landing) == 1 {
            let facing = self.width - 1 - landing;
            let prey = sown.opponent.get(facing);
            sown.opponent = sown.opponent.emptied(facing);
            sown.banked += prey as u16;
            if self.rules.capture.takes_landing_stone(prey > 0) {
                sown.mover = sown.mover.emptied(landing);
                sown.banked += 1;
            }
        }
        self.finish.child(board, sown)
    }
}
