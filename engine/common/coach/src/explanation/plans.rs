//! What a turn achieves, with no other move to compare it with.

use sower_rules::Position;

use super::Statement;
use crate::turn::{NOTABLE_CAPTURE, PlayedTurn, biggest_capture, passed, replay, sowings};

/// An ending that takes more sowings than this is too far off to show.
const NEAR_ENDING: usize = 24;
const NOTABLE_SWEEP: u16 = 4;

/// At most two statements: what the first of `turns` gains at once, and its point beyond that.
pub(super) fn achievements(turns: &[PlayedTurn]) -> Vec<Statement> {
    let Some(first) = turns.first() else { return Vec::new() };
    let point = || {
        let prepares = || turns.get(2).filter(|next| next.captured >= NOTABLE_CAPTURE).map(|_| Statement::Prepares);
        let sweeps = || {
            let stones = near_sweep(turns)?[first.side.index()];
            (stones >= NOTABLE_SWEEP).then_some(Statement::Sweeps { side: first.side, stones, is_less: false })
        };
        let plan = defence(turns).or_else(prepares).or_else(|| threat(turns));
        if first.is_tactical() { plan } else { plan.or_else(|| spoiling(turns)).or_else(sweeps) }
    };
    let finish = first.after.is_over().then_some(Statement::Finishes);
    let second = finish.or_else(|| (first.captured < NOTABLE_CAPTURE).then(point).flatten());
    first.is_tactical().then_some(Statement::Gains).into_iter().chain(second).collect()
}

/// What the final sweep brings each side, if the line soon ends the game.
pub(super) fn near_sweep(turns: &[PlayedTurn]) -> Option<[u16; 2]> {
    turns.last().filter(|last| last.after.is_over() && sowings(turns) <= NEAR_ENDING).map(|last| last.swept)
}

/// The first turn, if the line goes on after it. A lone position can't show that a repetition ended the game.
fn answered(turns: &[PlayedTurn]) -> Option<&PlayedTurn> {
    turns.get(1).and(turns.first())
}

pub(super) fn threat(turns: &[PlayedTurn]) -> Option<Statement> {
    answered(turns)?.threat().map(|threat| Statement::Threatens { threat })
}

/// The opponent's threat, if the first turn leaves no capture of even half its size.
pub(super) fn defence(turns: &[PlayedTurn]) -> Option<Statement> {
    let first = answered(turns)?;
    let threat = biggest_capture(&passed(&first.before)?).filter(|threat| threat.captured >= NOTABLE_CAPTURE)?;
    (2 * biggest_capture(&first.after)?.prize() < threat.prize()).then_some(Statement::Defends { threat })
}

/// A free turn that the opponent had ready, if the first turn leaves none at all.
pub(super) fn spoiling(turns: &[PlayedTurn]) -> Option<Statement> {
    let first = answered(turns)?;
    let free_turn = |position: &Position| {
        let mut tries = position.legal_moves().iter().flat_map(|next| replay(position, &[next]));
        tries.find(|tried| tried.free_turns > 0)
    };
    let threat = free_turn(&passed(&first.before)?)?;
    free_turn(&first.after).is_none().then_some(Statement::Spoils { threat })
}
