use sower_rules::{Capture, Rules, Variant};

use super::finish::Finish;
use super::trail::{PackedTrail, Trails};
use super::{Board, Child, PackedRow, PackedRules};

/// Kalah, or with `IS_MANGALA` its near relation, which leaves a stone behind and also captures even pits.
#[derive(Clone, Copy)]
pub(crate) struct Kalah<R: PackedRow, const IS_MANGALA: bool = false> {
    trails: Trails<R, 1>,
    width: usize,
    /// A last stone can capture in the holes below this number: the mover's row, or none.
    capturing_holes: usize,
    finish: Finish,
    rules: Rules,
}

pub(crate) type Mangala<R> = Kalah<R, true>;

impl<R: PackedRow, const IS_MANGALA: bool> PackedRules for Kalah<R, IS_MANGALA> {
    type Row = R;
    const VARIANT: Variant = if IS_MANGALA { Variant::Mangala } else { Variant::Kalah };

    fn new(rules: Rules, width: usize) -> Self {
        const { assert!(Self::VARIANT.rules().is_solvable()) };
        let capturing_holes = match rules.capture {
            Capture::Standard | Capture::Opposite | Capture::Empty | Capture::EvenOrFacing => width,
            Capture::None => 0,
            Capture::TwosAndThrees | Capture::EvenOrTuzdyk => unreachable!("only other games capture so"),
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
        } else if IS_MANGALA && (R::PITS..R::STORE).contains(&landing) {
            let prey = sown.opponent.get(landing - R::PITS);
            if prey.is_multiple_of(2) {
                sown.opponent = sown.opponent.emptied(landing - R::PITS);
                sown.banked += prey as u16;
            }
        }
        self.finish.child(board, sown)
    }
}
