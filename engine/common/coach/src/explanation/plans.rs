//! What a turn achieves, with no other move to compare it with.

use sower_rules::Position;

use super::Claim;
use crate::turn::{PlayedTurn, biggest_capture, passed, replay};

/// A smaller capture is too common to be worth a warning or a plan.
pub(super) const NOTABLE_CAPTURE: u16 = 3;
/// An ending that takes more sowings than this is too far off to show.
const NEAR_ENDING: usize = 24;
const NOTABLE_SWEEP: u16 = 4;

/// At most two claims: what the first of `turns` gains at once, and its point beyond that.
pub(super) fn achievements(position: &Position, turns: &[PlayedTurn]) -> Vec<Claim> {
    let Some(own) = turns.first() else { return Vec::new() };
    let gain = own.is_tactical().then(|| Claim::Gains { own: own.clone() });
    let finish = own.after.is_over().then(|| Claim::Finishes { own: own.clone() });
    let point = || {
        let prepares = || match turns {
            [_, reply, next, ..] if next.captured >= NOTABLE_CAPTURE => {
                Some(Claim::Prepares { own: own.clone(), reply: reply.clone(), next: next.clone() })
            }
            _ => None,
        };
        let sweeps = || {
            let stones = near_sweep(turns)?[own.side.index()];
            (stones >= NOTABLE_SWEEP).then(|| Claim::Sweeps {
                own: own.clone(),
                side: own.side,
                stones,
                is_less: false,
            })
        };
        let plan = defence(position, turns).or_else(prepares).or_else(|| threat(position, turns));
        plan.or_else(|| gain.is_none().then(|| spoiling(position, turns).or_else(sweeps)).flatten())
    };
    let second = finish.or_else(|| (own.captured < NOTABLE_CAPTURE).then(point).flatten());
    gain.into_iter().chain(second).collect()
}

/// What the final sweep brings each side, if the line soon ends the game.
pub(super) fn near_sweep(turns: &[PlayedTurn]) -> Option<[u16; 2]> {
    let is_near = turns.iter().map(|turn| turn.moves.len()).sum::<usize>() <= NEAR_ENDING;
    turns.last().filter(|last| last.after.is_over() && is_near).map(|last| last.swept)
}

/// The first turn, if the line goes on after it. A lone position can't show that a repetition ended the game.
fn answered(turns: &[PlayedTurn]) -> Option<&PlayedTurn> {
    turns.get(1).and(turns.first())
}

/// The capture that the first turn threatens, if it is bigger than any that could have been made at once.
pub(super) fn threat(position: &Position, turns: &[PlayedTurn]) -> Option<Claim> {
    let own = answered(turns)?;
    let threat = biggest_capture(&passed(&own.after)?).filter(|threat| threat.captured >= NOTABLE_CAPTURE)?;
    (threat.captured > biggest_capture(position)?.captured).then(|| Claim::Threatens { own: own.clone(), threat })
}

/// The opponent's threat, if the first turn leaves no capture of even half its size.
pub(super) fn defence(position: &Position, turns: &[PlayedTurn]) -> Option<Claim> {
    let own = answered(turns)?;
    let threat = biggest_capture(&passed(position)?).filter(|threat| threat.captured >= NOTABLE_CAPTURE)?;
    (2 * biggest_capture(&own.after)?.captured < threat.captured).then(|| Claim::Defends { own: own.clone(), threat })
}

/// A free turn that the opponent had ready, if the first turn leaves none at all.
pub(super) fn spoiling(position: &Position, turns: &[PlayedTurn]) -> Option<Claim> {
    let own = answered(turns)?;
    let free_turn = |position: &Position| {
        let mut tries = position.legal_moves().iter().flat_map(|next| replay(position, &[next]));
        tries.find(|tried| tried.free_turns > 0)
    };
    let threat = free_turn(&passed(position)?)?;
    free_turn(&own.after).is_none().then(|| Claim::Spoils { own: own.clone(), threat })
}
