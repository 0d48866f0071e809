use crate::{Hole, Pit, PitSet, Position, Side, Step};

pub(crate) fn legal_moves(position: &Position) -> PitSet {
    let mover = position.side();
    let filled = position.filled_pits(mover);
    if is_decided(position) {
        PitSet::default()
    } else if position.filled_pits(mover.opponent()).is_empty() {
        let feeds = |&pit: &Pit| pit.number() + usize::from(position.stones(mover, pit)) > position.width();
        filled.iter().filter(feeds).collect()
    } else {
        filled
    }
}

/// A game won by a store of more than half the stones leaves the board as it is.
pub(crate) fn must_sweep(position: &Position) -> bool {
    !is_decided(position) && legal_moves(position).is_empty()
}

fn is_decided(position: &Position) -> bool {
    Side::BOTH.into_iter().any(|side| 2 * position.store(side) > position.total_stones())
}

/// Sows and captures, and gives the side that moves next.
pub(crate) fn sow(position: &mut Position, pit: Pit, observe: &mut impl FnMut(Step)) -> Side {
    let mover = position.side();
    let opponent = mover.opponent();
    let skipped = |hole| matches!(hole, Hole::Store(_)) || hole == Hole::Pit(mover, pit);
    if let Hole::Pit(side, landing) = position.scatter(pit, skipped, observe)
        && side == opponent
    {
        let ripe = |&pit: &Pit| matches!(position.stones(opponent, pit), 2 | 3);
        let harvest: PitSet = Pit::row(landing.number()).rev().take_while(ripe).collect();
        // Taking the whole row is a grand slam, which captures nothing.
        if harvest != position.filled_pits(opponent) {
            for pit in harvest.iter().rev() {
                position.capture(opponent, pit, observe);
            }
        }
    }
    opponent
}
