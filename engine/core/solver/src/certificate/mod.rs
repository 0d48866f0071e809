//! Writes a proof as a file that a stranger can check. `docs/proofs.md` describes the format.

mod lemmas;
mod stored;
mod writer;

use std::io::{self, Write};

use sower_rules::{Bounds, Margin, Move, PieStage, Position, Side};
pub use stored::StoredProof;
pub(crate) use writer::{ALL, STOP, Writer};

use crate::null_window::NullWindow;
use crate::prover::Stopped;
use crate::state::SolverState;
use crate::{Solver, effort};
use sower_board::Ruleset;
use sower_tablebase::layer_positions;

/// The checker builds its own table, slowly, so it is asked for no more positions than this for each node of the proof.
const POSITIONS_PER_NODE: f64 = 50.0;
/// What the format allows.
const MAX_REACH: usize = 127;
const MAX_POSITIONS: u64 = 8_000_000_000;
/// A script's byte for the swap, after those of the pits.
const SWAP: u8 = 17;

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error("the solver has not proven this position")]
    Unproven,
    #[error("it was stopped before the proof was written")]
    Stopped,
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl From<Stopped> for CertificateError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The most stones in the table that a certificate leans on. A search with a bigger one is partly done again.
pub fn certificate_reach(ruleset: Ruleset, stones: usize) -> usize {
    let mut positions = 0u64;
    let is_worth_it = |&reach: &usize| {
        positions = positions.saturating_add(layer_positions(ruleset, reach));
        positions < MAX_POSITIONS && positions as f64 <= POSITIONS_PER_NODE * effort::nodes(ruleset, stones, reach)
    };
    (0..=MAX_REACH).take_while(is_worth_it).last().unwrap_or(0)
}

impl Solver {
    /// Writes the proof of `bounds`, which the last search found for the side to move, and gives its length in bytes.
    /// It remembers its lemmas in `lemma_bytes`, and with too few the proof is longer. `carry_on` is as for a search.
    pub fn certify(
        &mut self,
        position: &Position,
        bounds: Bounds,
        lemma_bytes: usize,
        out: &mut dyn Write,
        carry_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<u64, CertificateError> {
        let ruleset = Ruleset::of(position).ok_or(CertificateError::Unproven)?;
        let state = SolverState::ready(&mut self.state, ruleset, self.cpu).ok_or(CertificateError::Unproven)?;
        let reach = certificate_reach(ruleset, position.stones_in_play().into());
        let layers = state.tablebase.layers();
        let layers = &layers[..layers.len().min(reach + 1)];
        let prover = &mut *state.precomputed.prover(layers, state.hash.table(), false, carry_on);

        let mut writer = Writer::new(out, position, layers.len().saturating_sub(1), lemma_bytes);
        let mut theorems = Vec::new();
        for side in [position.side(), position.side().opponent()] {
            let (bound, mut script) = (bounds.seen_by(side, position.side()).lower, Vec::new());
            write_opening(prover, position, side, bound, &mut script, &mut writer)?;
            theorems.push((side, bound, script));
        }
        Ok(writer.finish(&theorems)?)
    }
}

/// The script by which `side` makes sure of `bound`. The prover knows nothing of the pie rule, so its moves come first.
fn write_opening(
    prover: &mut dyn NullWindow,
    position: &Position,
    side: Side,
    bound: Margin,
    script: &mut Vec<u8>,
    writer: &mut Writer,
) -> Result<(), CertificateError> {
    if position.pie_stage() == PieStage::Over {
        return prover.write_script(position, side, bound, script, writer);
    }
    if position.side() != side {
        script.push(ALL);
        return position
            .children()
            .try_for_each(|(_, after)| write_opening(prover, &after, side, bound, script, writer));
    }
    for (played, after) in position.children() {
        if prover.test(&after, side, bound)?.lower >= bound {
            script.push(match played {
                Move::Sow(pit) => pit.number() as u8,
                Move::Swap => SWAP,
            });
            return write_opening(prover, &after, side, bound, script, writer);
        }
    }
    Err(CertificateError::Unproven)
}
