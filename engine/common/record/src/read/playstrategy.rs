//! `PlayStrategy`'s notation. It draws the board as South sees it: row 1 is South's, and file `a` is at South's left.

use sower_protocol::WrittenMove;
use sower_rules::{Hole, MAX_PITS, MoveStyle, Pit, Position, Side};
use sower_text::tr;

/// Reads a sowing that is written as its first and last square: `b1f1`.
pub(super) fn squares(word: &str, width: usize) -> Option<[(Side, Pit); 2]> {
    let square = |file: u8, row| {
        let file = usize::from(file.checked_sub(b'a')?);
        match row {
            b'1' => Some((Side::South, Pit::row(width).nth(file)?)),
            b'2' => Some((Side::North, Pit::row(width).nth(width.checked_sub(file + 1)?)?)),
            _ => None,
        }
    };
    let &[file, row, last_file, last_row] = word.as_bytes() else { return None };
    Some([square(file, row)?, square(last_file, last_row)?])
}

/// The move that such a word stands for in `position`. Where players write the landing, the last square is held to it.
pub(super) fn sowing(word: &str, position: &Position) -> Option<Result<WrittenMove, String>> {
    let [(side, pit), (last_side, landing)] = squares(word, position.width())?;
    if position.rules().variant.spec().move_style != MoveStyle::PitAndLanding {
        return Some(Ok(WrittenMove::Letter(side, pit)));
    }
    let written = Hole::Pit(last_side, landing);
    Some(match position.sowing(pit).map(|sowing| sowing.landing()) {
        Ok(real) if side == position.side() && real != written => {
            Err(tr!("the last stone falls in {real}, not in {written}", real, written))
        }
        _ => Ok(WrittenMove::Letter(side, pit)),
    })
}

/// Sower's FEN for one such as `2S,4,1S/1S,1S,3,1S 21 21 N 50`: North's row and South's, the two stores, the side to
/// move and the move's number. `2S` is a pit of two stones, `4` is four empty pits, and `t` is a tuzdyk.
pub(super) fn fen(text: &str) -> Option<String> {
    let row = |text: &str| {
        let pits = |word: &str| match word.strip_suffix('S') {
            Some(stones) => Some(vec![stones.to_owned()]),
            None if word.eq_ignore_ascii_case("t") => Some(vec!["x".to_owned()]),
            None => word.parse().ok().filter(|&empty| empty <= MAX_PITS).map(|empty| vec!["0".to_owned(); empty]),
        };
        Some(text.split(',').map(pits).collect::<Option<Vec<_>>>()?.concat())
    };
    let [board, south_store, north_store, side, ..] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (north, south) = board.split_once('/')?;
    let (mut north, south) = (row(north)?, row(south)?);
    north.reverse();
    (north.len() == south.len())
        .then(|| format!("{}-{}-{south_store}-{north_store}-{side}", south.join("-"), north.join("-")))
}
