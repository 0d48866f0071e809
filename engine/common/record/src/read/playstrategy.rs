//! `PlayStrategy`'s notation. It draws the board as South sees it: row 1 is South's, and file `a` is at South's left.

use sower_protocol::WrittenMove;
use sower_rules::{MAX_PITS, Pit, Side};

/// Reads a sowing that is written as its first and last square: `b1f1`.
pub(super) fn sowing(word: &str, width: usize) -> Option<WrittenMove> {
    let square = |file: u8, row| {
        let file = usize::from(file.checked_sub(b'a')?);
        match row {
            b'1' => Some((Side::South, Pit::row(width).nth(file)?)),
            b'2' => Some((Side::North, Pit::row(width).nth(width.checked_sub(file + 1)?)?)),
            _ => None,
        }
    };
    let &[file, row, last_file, last_row] = word.as_bytes() else { return None };
    square(last_file, last_row).and(square(file, row)).map(|(side, pit)| WrittenMove::Letter(side, pit))
}

/// Sower's FEN for one such as `2S,4,1S/1S,1S,3,1S 21 21 N 50`: North's row and South's, the two stores, the side to
/// move and the move's number. `2S` is a pit of two stones, and `4` is four empty pits.
pub(super) fn fen(text: &str) -> Option<String> {
    let row = |text: &str| {
        let pits = |word: &str| match word.strip_suffix('S') {
            Some(stones) => Some(vec![stones.to_owned()]),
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
