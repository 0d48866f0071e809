use crate::{Capture, Hole, Pit, PitSet, Position, Side, Step};

pub(crate) fn legal_moves(position: &Position) -> PitSet {
    position.filled_pits(position.side())
}

pub(crate) fn must_sweep(position: &Position) -> bool {
    Side::BOTH.into_iter().any(|side| position.filled_pits(side).is_empty())
}

/// Sows and captures, and gives the side that moves next.
pub(crate) fn sow(position: &mut Position, pit: Pit, rule: Capture, observe: &mut impl FnMut(Step)) -> Side {
    let mover = position.side();
    let opponent = mover.opponent();
    match position.scatter(pit, |hole| hole == Hole::Store(opponent), observe) {
        Hole::Store(_) => return mover,
        Hole::Pit(side, landing) if side == mover && position.stones(mover, landing) == 1 => {
            let facing = landing.facing(position.width());
            let facing_has_stones = position.stones(opponent, facing) > 0;
            if facing_has_stones {
                position.capture(opponent, facing, observe);
            }
            if rule.takes_landing_stone(facing_has_stones) {
                position.capture(mover, landing, observe);
            }
        }
        Hole::Pit(..) => {}
    }
    opponent
}
