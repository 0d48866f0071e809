//! What a turn achieves, with no other move to compare it with.

use sower_rules::Position;

use super::Claim;
use crate::turn::{NOTABLE_CAPTURE, PlayedTurn, biggest_capture, passed, replay, sowings};

/// An ending that takes more sowings than this is too far off to show.
const NEAR_ENDING: usize = 24;
const NOTABLE_SWEEP: u16 = 4;

/// At most two claims: what the first of `turns` gains at once, and its point beyond that.
pub(super) fn achievements(turns: &[PlayedTurn]) -> Vec<Claim> {
    let Some(own) = turns.first() else { return Vec::new() };
    let point = || {
        let prepares = || turns.get(2).filter(|next| next.captured >= NOTABLE_CAPTURE).map(|_| Claim::Prepares);
        let sweeps = || {
            let stones = near_sweep(turns)?[own.side.index()];
            (stones >= NOTABLE_SWEEP).then_some(Claim::Sweeps { side: own.side, stones, is_less: false })
        };
        let plan = defence(turns).or_else(prepares).or_else(|| threat(turns));
        if own.is_tactical() { plan } else { plan.or_else(|| spoiling(turns)).or_else(sweeps) }
    };
    let finish = own.after.is_over().then_some(Claim::Finishes);
    let second = finish.or_else(|| (own.captured < NOTABLE_CAPTURE).then(point).flatten());
    own.is_tactical().then_some(Claim::Gains).into_iter().chain(second).collect()
}

/// What the final sweep brings each side, if the line soon ends the game.
pub(super) fn near_sweep(turns: &[PlayedTurn]) -> Option<[u16; 2]> {
    turns.last().filter(|last| last.after.is_over() && sowings(turns) <= NEAR_ENDING).map(|last| last.swept)
}

/// The first turn, if the line goes on after it. A lone position can't show that a repetition ended the game.
fn answered(turns: &[PlayedTurn]) -> Option<&PlayedTurn> {
    turns.get(1).and(turns.first())
}

pub(super) fn threat(turns: &[PlayedTurn]) -> Option<Claim> {
    answered(turns)?.threat().map(|threat| Claim::Threatens { threat })
}

/// The opponent's threat, if the first turn leaves no capture of even half its size.
pub(super) fn defence(turns: &[PlayedTurn]) -> Option<Claim> {
    let own = answered(turns)?;
    let threat = biggest_capture(&passed(&own.before)?).filter(|threat| threat.captured >= NOTABLE_CAPTURE)?;
    (2 * biggest_capture(&own.after)?.captured < threat.captured).then_some(Claim::Defends { threat })
}

/// A free turn that the opponent had ready, if the first turn leaves none at all.
pub(super) fn spoiling(turns: &[PlayedTurn]) -> Option<Claim> {
    let own = answered(turns)?;
    let free_turn = |position: &Position| {
        let mut tries = position.legal_moves().iter().flat_map(|next| replay(position, &[next]));
        tries.find(|tried| tried.free_turns > 0)
    };
    let threat = free_turn(&passed(&own.before)?)?;
    free_turn(&own.after).is_none().then_some(Claim::Spoils { threat })
}
