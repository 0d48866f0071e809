//! The value of every position with few stones, by plain minimax that remembers its results.

use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

use crate::game::{MAX_PITS, Position, Rules, Side};
use crate::in_parallel;

/// With no more stones than this, any value fits a cell.
pub(crate) const MAX_REACH: usize = 127;
const UNKNOWN: i8 = i8::MIN;

pub(crate) struct Endgames {
    rules: Rules,
    /// `fewer[k][n]` is the number of ways to lay fewer than `n` stones in `k + 1` pits.
    fewer: Box<[[usize; 256]; 2 * MAX_PITS]>,
    /// For each position, what the stones in its rows add to the mover's margin.
    cells: Vec<AtomicI8>,
}

/// The number of ways to lay up to `stones` in `pits`, or `usize::MAX` if there are more.
pub(crate) fn arrangements(pits: usize, stones: usize) -> usize {
    (1..=pits).try_fold(1, |ways: usize, k| Some(ways.checked_mul(stones + k)? / k)).unwrap_or(usize::MAX)
}

impl Endgames {
    /// Builds the table for up to `reach` stones in the rows.
    pub(crate) fn build(rules: Rules, reach: usize, threads: usize) -> Result<Self, String> {
        let (pits, mut cells) = (2 * rules.width, Vec::new());
        let count = arrangements(pits, reach);
        cells.try_reserve_exact(count).map_err(|_| format!("there is no memory for a table of {count} bytes"))?;
        cells.resize_with(count, || AtomicI8::new(UNKNOWN));
        let fewer = |k: usize| std::array::from_fn(|n| n.checked_sub(1).map_or(0, |most| arrangements(k + 1, most)));
        let endgames = Self { rules, fewer: Box::new(std::array::from_fn(fewer)), cells };

        // `margin` works out whatever it lacks, so this pass changes no value. It is only far quicker in this order.
        for stones in 0..=reach as u8 {
            in_parallel(usize::from(stones) + 1, threads, |in_last_pit| {
                let mut position = Position::default();
                position.rows[1][rules.width - 1] = in_last_pit as u8;
                endgames.fill(&mut position, pits - 2, stones - in_last_pit as u8);
            });
        }
        Ok(endgames)
    }

    /// `side`'s final margin with perfect play. No swap may be still to come.
    #[inline]
    pub(crate) fn margin(&self, position: &Position, side: Side) -> i32 {
        let cell = &self.cells[self.index(position)];
        let mut gain = cell.load(Relaxed);
        if gain == UNKNOWN {
            gain = self.minimax(position);
            cell.store(gain, Relaxed);
        }
        position.lead(side) + i32::from(if side == position.mover { gain } else { -gain })
    }

    /// The recursion ends, because every move either banks a stone or brings stones nearer to the mover's store.
    #[inline(never)]
    fn minimax(&self, position: &Position) -> i8 {
        let (rules, mover) = (self.rules, position.mover);
        let margin = position.final_margin(rules, mover).unwrap_or_else(|| {
            let mut best = i32::MIN;
            for played in position.moves(rules) {
                let mut after = *position;
                if after.play(rules, played) {
                    best = best.max(self.margin(&after, mover));
                }
            }
            best
        });
        (margin - position.lead(mover)) as i8
    }

    /// The combinatorial number system over running sums, which gives each pair of rows a number of its own. The rows
    /// are taken in turn, a pit from each, so that positions stay near each other when the turn passes.
    #[inline]
    fn index(&self, position: &Position) -> usize {
        let [mover, opponent] = position.rows_from(position.mover);
        let (mut sum, mut index) = (0u8, 0);
        for pit in 0..self.rules.width.min(MAX_PITS) {
            sum += mover[pit];
            index += self.fewer[2 * pit][usize::from(sum)];
            sum += opponent[pit];
            index += self.fewer[2 * pit + 1][usize::from(sum)];
        }
        index
    }

    /// Lays `stones` in every way in the pits up to `place`, which counts them in the order of [`Self::index`].
    fn fill(&self, position: &mut Position, place: usize, stones: u8) {
        if place == 0 {
            position.rows[0][0] = stones;
            self.margin(position, 0);
            return;
        }
        for here in (0..=stones).rev() {
            position.rows[place % 2][place / 2] = here;
            self.fill(position, place - 1, stones - here);
        }
    }
}
