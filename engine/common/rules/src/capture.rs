use crate::{Capture, Pit, PitSet, Position, Side, Step};

/// Makes any capture that the mover earns with a last stone in `side`'s pit `landing`.
pub(crate) fn make(position: &mut Position, side: Side, landing: Pit, observe: &mut impl FnMut(Step)) {
    let (by, rule) = (position.side(), position.rules().capture);
    let opponent = by.opponent();
    let mut take = |position: &mut Position, side, pit| {
        observe(Step::Capture { side, pit, stones: position.bank(side, pit, by), by });
    };
    let stones = position.stones(side, landing);
    match rule {
        Capture::None => {}
        // A tuzdyk is empty again by now.
        Capture::EvenOrFacing | Capture::EvenOrTuzdyk if side == opponent && stones > 0 && stones.is_multiple_of(2) => {
            take(position, opponent, landing);
        }
        Capture::EvenOrTuzdyk => {
            if side == opponent && stones == 3 && position.claim_tuzdyk(landing) {
                take(position, opponent, landing);
                observe(Step::Tuzdyk { side, pit: landing });
            }
        }
        Capture::Standard | Capture::Opposite | Capture::Empty | Capture::EvenOrFacing => {
            if side == by && stones == 1 {
                let facing = landing.facing(position.width());
                let facing_has_stones = position.stones(opponent, facing) > 0;
                if facing_has_stones {
                    take(position, opponent, facing);
                }
                if rule.takes_landing_stone(facing_has_stones) {
                    take(position, by, landing);
                }
            }
        }
        Capture::TwosAndThrees => {
            let is_taken = |&pit: &Pit| side == opponent && matches!(position.stones(opponent, pit), 2 | 3);
            let captured: PitSet = Pit::row(landing.number()).rev().take_while(is_taken).collect();
            // Taking the whole row is a grand slam, which captures nothing.
            if captured != position.filled_pits(opponent) {
                captured.iter().rev().for_each(|pit| take(position, opponent, pit));
            }
        }
    }
}
