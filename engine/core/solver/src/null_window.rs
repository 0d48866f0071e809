//! The prover as the rest of the crate sees it: null-window tests of positions and margins, whatever the width.

use sower_board::{ByteRow, PackedBoard, Ruleset};
use sower_rules::{Bounds, Margin, PieStage, Position, Side};

use crate::Stopped;
use crate::certificate::{CertificateError, CertificateWriter};
use crate::prover::{Assertion, Prover};

/// The claim that `side` can make sure of a final margin of `target`.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub(crate) position: &'a Position,
    pub(crate) side: Side,
    pub(crate) target: Margin,
}

impl Claim<'_> {
    /// If `side` is not to move, it reaches `target` exactly if the mover falls short of this.
    fn movers_target(self, ruleset: Ruleset) -> Margin {
        if self.side == self.position.side() { self.target } else { ruleset.step() - self.target }
    }

    /// The share that the mover must take to reach its target.
    pub(crate) fn need(self, ruleset: Ruleset) -> i32 {
        (self.movers_target(ruleset) - ruleset.margin(self.position, 0)).0.div_euclid(ruleset.step().0)
    }
}

/// No position that it is asked about may be the start of a game under the pie rule.
pub(crate) trait NullWindow {
    /// Gives bounds on the side's final margin that settle the claim. The target must be a possible margin.
    fn test(&mut self, claim: Claim) -> Result<Bounds, Stopped>;

    /// What is known of `side`'s final margin with no search.
    fn recall(&self, position: &Position, side: Side) -> Bounds;

    /// Gives the script that proves the claim, and adds the lemmas that it cites to `writer`. No swap may be to come.
    fn script(&mut self, claim: Claim, writer: &mut CertificateWriter) -> Result<Vec<u8>, CertificateError>;

    /// The nodes that its caller has not been told of.
    fn unreported_nodes(&self) -> u64;
}

impl<R: ByteRow, const LANES: usize> NullWindow for Prover<'_, R, LANES> {
    fn test(&mut self, claim @ Claim { position, side, .. }: Claim) -> Result<Bounds, Stopped> {
        let (ruleset, mover) = (self.ruleset(), position.side());
        if position.pie_stage() == PieStage::Choosing {
            let target = claim.movers_target(ruleset);
            let unswapped = Claim { position: &position.without_pie(), side: mover, target };
            let mut kept = NullWindow::test(self, unswapped)?;
            if kept.lower < target && -kept.lower >= target {
                kept.narrow(NullWindow::test(self, Claim { target: ruleset.step() - target, ..unswapped })?);
            }
            return Ok(kept.with_swap().seen_by(side, mover));
        }
        let need = claim.need(ruleset);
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

    fn script(&mut self, claim: Claim, writer: &mut CertificateWriter) -> Result<Vec<u8>, CertificateError> {
        let assertion = Assertion { need: claim.need(self.ruleset()), holds: claim.side == claim.position.side() };
        let mut script = Vec::new();
        self.write_script(PackedBoard::of(claim.position), assertion, &mut script, writer).map(|()| script)
    }

    fn unreported_nodes(&self) -> u64 {
        Prover::unreported_nodes(self)
    }
}
