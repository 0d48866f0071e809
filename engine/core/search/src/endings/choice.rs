//! Where positions can repeat, a move that looks as good as any may let a won game go round for ever.

use sower_rules::Move;

use super::root::advised_move;
use crate::Searcher;
use crate::params::Request;
use crate::time_manager::TimeManager;

/// The moves that play may choose among, so that a proven win is won, and a draw within the tablebase is held. Outside it
/// a draw by one move says nothing against the others, which may be far better.
pub(crate) fn keeping_moves(searcher: &Searcher, request: Request, timer: &TimeManager) -> Vec<Move> {
    const WIN: i32 = 1;
    const DRAW: i32 = 0;
    let (game, limits, mut moves) = (request.params.game, request.params.limits, request.moves.to_vec());
    let position = game.position();
    if !position.can_repeat() || request.params.multipv > 1 {
        return moves;
    }
    // A search by depth or nodes must not depend on what a proof happened to need with the tables of the day.
    let remembered = searcher.proven_moves.of(game).filter(|_| !limits.is_measured());
    let result = |played: Move| {
        let by_memory =
            remembered.filter(|&(proven, _)| proven == played).map(|(_, wins)| if wins { WIN } else { DRAW });
        timer.known.as_ref().and_then(|known| known.of(played)).map(|bounds| bounds.lower.0.min(WIN)).max(by_memory)
    };
    let (best, advised) =
        (moves.iter().filter_map(|&played| result(played)).max(), advised_move(searcher.probe(request), position));
    if best == Some(WIN) || best == Some(DRAW) && advised.is_some() {
        moves.retain(|&played| result(played) == best);
    }
    if best == Some(WIN) && advised.is_some_and(|advised| moves.contains(&advised)) {
        // Another quiet move may keep the win too, but could put it off for hundreds of moves.
        let captures =
            |played| position.play(played).is_ok_and(|after| after.stones_in_play() < position.stones_in_play());
        moves.retain(|&played| Some(played) == advised || captures(played));
    }
    moves
}
