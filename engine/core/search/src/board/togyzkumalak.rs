use sower_rules::{Rules, Variant};

use super::nine::Nine;
use super::trail::{PackedTrail, Trails};
use super::{Board, Child, PackedRow, PackedRules};

#[derive(Clone, Copy)]
pub(crate) struct Togyzkumalak {
    trails: Trails<Nine, 1>,
}

/// Whether the side that has the row `own` may make `pit` of `other` its tuzdyk.
#[inline]
pub(crate) fn may_claim<R: PackedRow>(own: &R, other: &R, pit: usize) -> bool {
    other.tuzdyk().is_none() && pit < Nine::PITS - 1 && own.tuzdyk() != Some(pit)
}

impl PackedRules for Togyzkumalak {
    type Row = Nine;
    const VARIANT: Variant = Variant::Togyzkumalak;

    fn new(_: Rules, width: usize) -> Self {
        const { assert!(!Self::VARIANT.spec().has_house_rules && !Self::VARIANT.spec().has_size_choice) };
        Self { trails: Trails::new(Self::VARIANT, width) }
    }

    #[inline]
    fn rules(&self) -> Rules {
        Self::VARIANT.rules()
    }

    #[expect(clippy::inline_always, reason = "a call would pass the boards through memory")]
    #[inline(always)]
    fn play(&self, board: &Board<Nine>, pit: usize) -> Child<Nine> {
        let sown = self.trails.sow(PackedTrail::on(board.mover, board.opponent), pit, board.mover.get(pit));
        let ((mover, lost), (mut opponent, mut gain)) = (sown.mover.drained(), sown.opponent.drained());
        if let Some(landing) = usize::from(sown.landing).checked_sub(Nine::PITS) {
            let prey = opponent.get(landing);
            let claims = prey == 3 && may_claim(&mover, &opponent, landing);
            if claims {
                opponent = opponent.with_tuzdyk(Some(landing));
            }
            if claims || prey.is_multiple_of(2) {
                (opponent, gain) = (opponent.emptied(landing), gain + prey as i32);
            }
        }
        let (lead, in_play) = (board.lead + gain - lost, board.in_play - gain - lost);
        let board = Board { mover, opponent, lead, in_play }.turned();
        let is_stuck = board.mover.is_empty() && !board.is_decided();
        Child { board: if is_stuck { board.swept(1) } else { board }, again: false }
    }
}
