//! Togyzkumalak as its players and `PlayOK` write it: `5. 48(38) 36x`. Neither names the game.

use sower_protocol::WrittenMove;
use sower_rules::{Game, MAX_PITS, Step};
use sower_text::tr;

use super::token::{Lexer, Token};

/// So many moves are enough to tell a score sheet from a slip in a record of another game.
const TELLING_MOVES: usize = 3;
/// `PlayOK`'s comment on a game that ends because the side to move has no stones.
pub(super) const ATSYRAU: &str = "zero";

/// Whether the moves that `lexer` holds begin as only those of a score sheet do.
pub(super) fn is_one(lexer: Lexer) -> bool {
    let words = lexer.tokens().filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None });
    let mut opening: Vec<_> = words.take(TELLING_MOVES).collect();
    // The first column of a table numbers the moves.
    opening.drain(..usize::from(opening.first().is_some_and(|first| first == "1")));
    opening.iter().all(|word| WrittenMove::parse_landed(word).is_some())
        && opening.iter().any(|word| !word.parse().is_ok_and(|number: usize| number <= MAX_PITS))
}

/// The number in `(10)`, which `PlayOK` writes after a capture.
pub(super) fn store(bracketed: &str) -> Option<usize> {
    bracketed.strip_prefix('(')?.strip_suffix(')')?.trim().parse().ok()
}

/// Why the last move of `game` can't have left `written` stones in its side's store, if it can't. The stones that are left
/// in the rows at the end may be counted or not.
pub(super) fn store_contradiction(game: &Game, written: usize) -> Option<String> {
    let ply = game.moves().len().checked_sub(1)?;
    let sowing = game.positions()[ply].sowing(game.moves()[ply].pit()?).ok()?;
    let side = sowing.mover();
    let swept = |step: &Step| {
        if let Step::Sweep { stones, by, .. } = *step
            && by == side
        {
            stones
        } else {
            0
        }
    };
    let real = sowing.after.store(side) - sowing.steps.iter().map(swept).sum::<u16>();
    (![real, game.position().store(side)].map(usize::from).contains(&written))
        .then(|| tr!("it leaves {real} in {side}'s kazan, not {written}", real, side, written))
}
