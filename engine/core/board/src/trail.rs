//! What a sowing adds to each row. Every table of sowings is made from this, whatever its rows are packed in.

use std::iter::repeat_n;

use sower_rules::{Hole, Pit, Side, SowingRule};

/// Its holes are named as if South were the mover.
#[derive(Clone, Copy, Debug)]
pub struct Trail<R> {
    /// The mover's and the opponent's. The pit that was lifted has a negative count, as a borrow that wraps.
    pub rows: [R; 2],
    /// The stones that fall into the mover's store.
    pub banked: u16,
    /// Where the last stone falls.
    pub landing: Hole,
}

/// The trail of `side`'s `pit` when it holds one stone, then when it holds two, and so on. `add` changes the count of
/// one pit of a row, and wraps.
pub fn trails<R: Copy + Default>(
    sowing: SowingRule,
    width: usize,
    (side, pit): (Side, Pit),
    add: impl Fn(R, Pit, i8) -> R,
) -> impl Iterator<Item = Trail<R>> {
    let (mut rows, mut banked) = ([R::default(); 2], 0);
    let carried = sowing.holes(width, Side::South, Hole::Pit(side, pit)).map(move |landing| {
        rows[side.index()] = add(rows[side.index()], pit, -1);
        match landing {
            Hole::Pit(side, pit) => rows[side.index()] = add(rows[side.index()], pit, 1),
            Hole::Store(_) => banked += 1,
        }
        Trail { rows, banked, landing }
    });
    // Where one stone is left behind, a pit of two is sown just as a pit of one is.
    carried.enumerate().flat_map(move |(nth, trail)| repeat_n(trail, 1 + usize::from(nth == 0 && sowing.leaves_one())))
}
