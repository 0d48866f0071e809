//! Togyzkumalak as its players and `PlayOK` write it: `5. 48(38) 36x`. Neither names the game.

use sower_protocol::WrittenMove;
use sower_rules::{Game, MAX_PITS, Step, Variant};
use sower_text::tr;

use super::token::{Lexer, Token};

/// `PlayOK`'s comment on a game that ends because the side to move has no stones.
pub(super) const ATSYRAU: &str = "zero";

/// Whether the moves that `lexer` holds begin as only those of a score sheet do. Unless the record `has_position`, the
/// first must be right, so that a slip in a record of another game is not told in the terms of this one.
pub(super) fn is_one(lexer: Lexer, has_position: bool) -> bool {
    let words = lexer.tokens().filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None });
    // The first column of a table numbers the moves.
    let opening: Vec<_> =
        words.enumerate().filter(|(nth, word)| *nth > 0 || word != "1").map(|(_, word)| word).take(2).collect();
    let Some(moves) = opening.iter().map(|word| WrittenMove::parse_landed(word)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_no_pit = |word: &String| !word.parse().is_ok_and(|number: usize| number <= MAX_PITS);
    opening.iter().any(is_no_pit) && (has_position || moves[0].judge(&Variant::Togyzkumalak.rules().start()).is_ok())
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
