//! The rules of Kalah, Avalanche and Mangala, one stone at a time.

use std::mem::take;

pub(crate) const MAX_PITS: usize = 16;
/// The number of the swap. The other moves are the pits, counted from 1 in the direction of sowing.
const SWAP: usize = MAX_PITS + 1;

/// 0 for South and 1 for North.
pub(crate) type Side = usize;

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is one plain question about the rules")]
pub(crate) struct Rules {
    pub(crate) width: usize,
    /// Avalanche: a last stone that lands on others is lifted with them, and sown on.
    pub(crate) relays: bool,
    /// Mangala: a pit of two or more keeps one of its stones, and a last stone that makes an opponent's pit even takes it.
    pub(crate) leaves_one: bool,
    pub(crate) takes_even_pit: bool,
    /// These three say what follows when the last stone lands in an empty pit of the mover's.
    pub(crate) takes_facing_stones: bool,
    pub(crate) takes_last_stone_with_them: bool,
    pub(crate) takes_last_stone_alone: bool,
    /// What each stone left in a side's row at the end is worth to that side: 1, −1 or 0.
    pub(crate) leftover: i32,
    /// Whether an empty row ends the game even when the other side is to move.
    pub(crate) either_row_ends: bool,
}

/// How far the pie rule has got.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Pie {
    /// The next sowing earns no free turn, and may be answered by a swap.
    First,
    MaySwap,
    #[default]
    Over,
}

/// The rows hold at most 255 stones in all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub(crate) rows: [[u8; MAX_PITS]; 2],
    pub(crate) stores: [i32; 2],
    pub(crate) mover: Side,
    pub(crate) pie: Pie,
}

impl Position {
    /// `side`'s row, and then its opponent's.
    pub(crate) fn rows_from(&self, side: Side) -> [&[u8; MAX_PITS]; 2] {
        [&self.rows[side], &self.rows[1 - side]]
    }

    pub(crate) fn stones(&self) -> usize {
        self.rows.as_flattened().iter().map(|&stones| usize::from(stones)).sum()
    }

    pub(crate) fn lead(&self, side: Side) -> i32 {
        self.stores[side] - self.stores[1 - side]
    }

    /// By how much `side` has won, if the game is over.
    pub(crate) fn final_margin(&self, rules: Rules, side: Side) -> Option<i32> {
        let [mover_is_out, opponent_is_out] = self.rows_from(self.mover).map(|row| *row == [0; MAX_PITS]);
        (mover_is_out || opponent_is_out && rules.either_row_ends).then(|| {
            let left = self.rows_from(side).map(|row| row.iter().map(|&stones| i32::from(stones)).sum::<i32>());
            self.lead(side) + rules.leftover * (left[0] - left[1])
        })
    }

    /// The moves that may be legal, in order.
    pub(crate) fn moves(&self, rules: Rules) -> std::ops::Range<usize> {
        1..1 + if self.pie == Pie::MaySwap { SWAP } else { rules.width }
    }

    /// Makes the move if it is legal, and says whether it was. The game must not be over.
    #[inline]
    pub(crate) fn play(&mut self, rules: Rules, played: usize) -> bool {
        let mut earns_free_turn = false;
        if played == SWAP && self.pie == Pie::MaySwap {
            self.rows.reverse();
            self.stores.reverse();
        } else if (1..=rules.width).contains(&played) && self.rows[self.mover][played - 1] > 0 {
            earns_free_turn = self.sow(rules, played - 1) && self.pie != Pie::First;
        } else {
            return false;
        }
        self.pie = if self.pie == Pie::First { Pie::MaySwap } else { Pie::Over };
        self.mover = if earns_free_turn { self.mover } else { 1 - self.mover };
        true
    }

    /// Whether the last stone fell in the store. Here pits count from 0, and the pit `width` is the mover's store.
    #[inline]
    fn sow(&mut self, rules: Rules, mut pit: usize) -> bool {
        let (mover, mut side) = (self.mover, self.mover);
        loop {
            let lifted = take(&mut self.rows[side][pit]);
            let left = u8::from(rules.leaves_one && lifted > 1);
            self.rows[side][pit] = left;
            for _ in left..lifted {
                pit += 1;
                if pit == rules.width && side == mover {
                    self.stores[mover] += 1;
                    continue;
                }
                if pit >= rules.width {
                    (side, pit) = (1 - side, 0);
                }
                self.rows[side][pit] += 1;
            }
            if pit == rules.width {
                return true;
            }
            if !rules.relays || self.rows[side][pit] == 1 {
                break;
            }
        }
        if rules.takes_even_pit && side != mover && self.rows[side][pit].is_multiple_of(2) {
            self.stores[mover] += i32::from(take(&mut self.rows[side][pit]));
        }
        if rules.takes_facing_stones && side == mover && self.rows[side][pit] == 1 {
            let facing = take(&mut self.rows[1 - side][rules.width - 1 - pit]);
            let takes_last = if facing > 0 { rules.takes_last_stone_with_them } else { rules.takes_last_stone_alone };
            self.rows[side][pit] -= u8::from(takes_last);
            self.stores[mover] += i32::from(facing) + i32::from(takes_last);
        }
        false
    }

    pub(crate) fn fen(&self, rules: Rules) -> String {
        let pits = self.rows.iter().flat_map(|row| &row[..rules.width]).map(|&stones| i32::from(stones));
        let counts: Vec<_> = pits.chain(self.stores).map(|count| count.to_string()).collect();
        format!("{}-{}", counts.join("-"), ["S", "N"][self.mover])
    }
}
