//! The prover as the rest of the crate sees it: null-window tests of positions and margins, whatever the width.

use sower_rules::{Margin, Position, Side};

use crate::Bounds;
use crate::board::{Board, margin};
use crate::prover::{Prover, Stopped};
use crate::row::Row;

pub(crate) trait NullWindow {
    /// Bounds on `side`'s final margin that show whether it reaches `target`, which has the parity of all the stones.
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped>;

    /// What is known of `side`'s final margin with no search.
    fn recall(&self, position: &Position, side: Side) -> Bounds;

    /// The nodes that its caller has not been told of.
    fn unreported_nodes(&self) -> u64;
}

impl<R: Row, W: FnMut(u64) -> bool, const LANES: usize> NullWindow for Prover<'_, R, W, LANES> {
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped> {
        let need = need(position, side, target);
        let bound = Prover::test(self, Board::of(position), need)?;
        let mut bounds = Bounds::widest(position, position.side());
        *(if bound >= need { &mut bounds.lower } else { &mut bounds.upper }) = margin(position, bound);
        Ok(bounds.seen_by(side, position.side()))
    }

    fn recall(&self, position: &Position, side: Side) -> Bounds {
        let (least, most) = self.bounds(Board::of(position));
        Bounds { lower: margin(position, least), upper: margin(position, most) }.seen_by(side, position.side())
    }

    fn unreported_nodes(&self) -> u64 {
        Prover::unreported_nodes(self)
    }
}

/// Turns a `target` margin for `side` into a share for the mover. If `side` is to move, it reaches the target by taking
/// that share. If not, it reaches the target by keeping the mover from it.
pub(crate) fn need(position: &Position, side: Side, target: Margin) -> i32 {
    let movers_target = if side == position.side() { target } else { Margin(2) - target };
    (movers_target - margin(position, 0)).0.div_euclid(2)
}
