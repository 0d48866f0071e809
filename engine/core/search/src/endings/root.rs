//! What the tablebase proves of the root's moves, in the game as it has gone.
//!
//! A side that always plays the tablebase's move gets the seeds that it is sure of, or else a position recurs in which
//! its row holds as many. But a position from before it began to do so may recur as well, and *spoil* that. It can only if
//! all of these hold:
//!
//! - The side's row held too few seeds in it.
//! - The side was sure of no fewer seeds there than it is now, since the tablebase's moves never lower them.
//! - The side has played another move since, or the whole cycle would be one that the tablebase allows.
//! - The tablebase's moves can lead back to it, which a short walk often rules out.
//!
//! Each stays false for as long as the side plays the tablebase's moves, so what is proven once is proven at every later turn.

use std::collections::HashSet;

use sower_rules::{Bounds, Game, Margin, Move, Position, Side};
use sower_tablebase::Tablebase;

use super::Probe;
use crate::board::{Board, Oware, PackedRow, PackedRules, Wide};
use crate::params::Request;
use crate::time_manager::TimeManager;

/// A walk that meets more positions than this proves nothing. It takes about half a millisecond.
const MOST_WALKED: usize = 4096;

/// A board, and whether it is the turn of the side in question.
type Turn = (Board<Wide>, bool);

/// Tells `timer` the bounds of each move that leads into the tablebase.
pub(crate) fn judge_moves(probe: Probe, request: Request, timer: &mut TimeManager) {
    let mut game = request.params.game.clone();
    for &played in request.moves {
        if let Some(bounds) = bounds_of_move(probe, &mut game, played, &|| !timer.is_spent()) {
            timer.begin_proof(request).learn(&[played], bounds);
        }
    }
}

/// What Oware's `tablebase` alone proves of each move in `position`, if it has them all.
pub fn bounds_by_tablebase(tablebase: &Tablebase, position: &Position) -> Option<Vec<(Move, Bounds)>> {
    let (probe, mut game) = (Probe::new(Some(tablebase), usize::MAX), Game::new(*position));
    let bounds = |played| Some((played, bounds_of_move(probe, &mut game, played, &|| true)?));
    position.legal_moves().iter().map(bounds).collect()
}

/// `game` is left as it was.
pub(crate) fn bounds_of_move(
    probe: Probe,
    game: &mut Game,
    played: Move,
    has_time: &dyn Fn() -> bool,
) -> Option<Bounds> {
    let (side, is_advised) = (game.position().side(), advised_move(probe, game.position()) == Some(played));
    game.play(played).ok()?;
    // The walk that a win rests on is made however little time is left.
    let own = least_margin(probe, game, side, is_advised || has_time());
    let other = least_margin(probe, game, side.opponent(), has_time());
    game.undo();
    Some(Bounds { lower: own?, upper: -other? })
}

/// The move by which the side to move gets the seeds that it is sure of.
pub(super) fn advised_move(probe: Probe, position: &Position) -> Option<Move> {
    Some(probe.sure::<Oware<Wide>>(&Board::new(position))?.pit.into())
}

/// The least final margin that `side` can be sure of at the end of `game`, if the tablebase has its position.
fn least_margin(probe: Probe, game: &Game, side: Side, may_walk: bool) -> Option<Margin> {
    let position = game.position();
    if position.is_over() {
        return Some(position.lead(side));
    }
    let turn = |position: &Position| (Board::new(position), position.side() == side);
    let as_own = |(board, is_own): Turn| if is_own { board } else { board.turned() };
    let (now, sure) = (as_own(turn(position)), sure_seeds(probe, turn(position))?);

    let played = game.repeatable().iter().rev().zip(game.moves().iter().rev());
    let has_followed =
        |&(before, &played): &(&Position, &Move)| before.side() != side || advised_move(probe, before) == Some(played);
    let earlier = played.skip_while(has_followed).map(|(before, _)| turn(before));
    let rivals: Vec<_> = earlier.filter(|&earlier| sure_seeds(probe, earlier) >= Some(sure)).collect();
    let row = |&earlier: &Turn| as_own(earlier).mover.sum();
    let unspoilt = rivals.iter().map(row).fold(sure, i32::min);

    let is_kept = |&seeds: &i32| {
        let spoilers = || rivals.iter().copied().filter(|earlier| row(earlier) < seeds).collect();
        let rules = Oware::new(position.rules(), position.width());
        may_walk && unspoilt < seeds && seeds <= sure && !may_recur(probe, rules, turn(position), &spoilers())
    };
    let kept = [now.seeds_for(1), now.seeds_for(0)].into_iter().find(is_kept);
    Some(now.least_margin(kept.unwrap_or(unspoilt)))
}

fn sure_seeds(probe: Probe, (board, is_own): Turn) -> Option<i32> {
    probe.sure::<Oware<Wide>>(&board).map(|sure| if is_own { sure.mover } else { sure.opponent }.into())
}

/// Whether any of `spoilers` may come up after `start`, if the side plays the tablebase's moves.
fn may_recur(probe: Probe, rules: Oware<Wide>, start: Turn, spoilers: &HashSet<Turn>) -> bool {
    let most_sure = spoilers.iter().filter_map(|&spoiler| sure_seeds(probe, spoiler)).max();
    let (mut walked, mut open) = (HashSet::from([start]), vec![start]);
    while let Some((board, is_own)) = open.pop() {
        let advised = probe.sure::<Oware<Wide>>(&board).map(|sure| sure.pit.index());
        for pit in rules.moves(&board).filter(|&pit| !is_own || Some(pit) == advised) {
            let next = (rules.play(&board, pit).board, !is_own);
            if next.0.in_play == board.in_play && sure_seeds(probe, next) <= most_sure && walked.insert(next) {
                if spoilers.contains(&next) || walked.len() > MOST_WALKED {
                    return true;
                }
                open.push(next);
            }
        }
    }
    false
}
