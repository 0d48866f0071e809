//! The prover as the rest of the crate sees it: null-window tests of positions and margins, whatever the width.

use sower_rules::{Bounds, Margin, PieStage, Position, Side};

use crate::Stopped;
use crate::certificate::{CertificateError, CertificateWriter};
use crate::prover::{Assertion, Prover};
use sower_board::{ByteRow, PackedBoard, Ruleset};

/// No position that it is asked about may be the start of a game under the pie rule.
pub(crate) trait NullWindow {
    /// Bounds on `side`'s final margin that show whether it reaches `target`, which must be a possible margin.
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped>;

    /// What is known of `side`'s final margin with no search.
    fn recall(&self, position: &Position, side: Side) -> Bounds;

    /// Writes how `side` makes sure of `target`. No swap may be still to come.
    fn write_script(
        &mut self,
        position: &Position,
        side: Side,
        target: Margin,
        script: &mut Vec<u8>,
        writer: &mut CertificateWriter,
    ) -> Result<(), CertificateError>;

    /// The nodes that its caller has not been told of.
    fn unreported_nodes(&self) -> u64;
}

impl<R: ByteRow, const LANES: usize> NullWindow for Prover<'_, R, LANES> {
    fn test(&mut self, position: &Position, side: Side, target: Margin) -> Result<Bounds, Stopped> {
        let (ruleset, mover) = (self.ruleset(), position.side());
        if position.pie_stage() == PieStage::Choosing {
            let (board, target) = (position.without_pie(), movers_target(ruleset, position, side, target));
            let mut kept = NullWindow::test(self, &board, mover, target)?;
            if kept.lower < target && -kept.lower >= target {
                kept.narrow(NullWindow::test(self, &board, mover, ruleset.step() - target)?);
            }
            return Ok(kept.with_swap().seen_by(side, mover));
        }
        let need = need(ruleset, position, side, target);
        let bound = Prover::test(self, PackedBoard::of(position), need)?;
        let mut bounds = Bounds::widest(position, mover);
        *(if bound >= need { &mut bounds.lower } else { &mut bounds.upper }) = ruleset.margin(position, bound);
        Ok(bounds.seen_by(side, mover))
    }

    fn recall(&self, position: &Position, side: Side) -> Bounds {
        let [lower, upper] = self.bounds(PackedBoard::of(position)).map(|share| self.ruleset().margin(position, share));
        let kept = Bounds { lower, upper };
        if position.pie_stage() == PieStage::Choosing { kept.with_swap() } else { kept }.seen_by(side, position.side())
    }

    fn write_script(
        &mut self,
        position: &Position,
        side: Side,
        target: Margin,
        script: &mut Vec<u8>,
        writer: &mut CertificateWriter,
    ) -> Result<(), CertificateError> {
        let assertion =
            Assertion { need: need(self.ruleset(), position, side, target), holds: side == position.side() };
        Prover::write_script(self, PackedBoard::of(position), assertion, script, writer)
    }

    fn unreported_nodes(&self) -> u64 {
        Prover::unreported_nodes(self)
    }
}

/// If `side` is not to move, it reaches `target` exactly if the mover falls short of this.
fn movers_target(ruleset: Ruleset, position: &Position, side: Side, target: Margin) -> Margin {
    if side == position.side() { target } else { ruleset.step() - target }
}

/// The share that the mover must take to reach its target.
pub(crate) fn need(ruleset: Ruleset, position: &Position, side: Side, target: Margin) -> i32 {
    (movers_target(ruleset, position, side, target) - ruleset.margin(position, 0)).0.div_euclid(ruleset.step().0)
}
