//! Turns the proof that a solver has found into a certificate.

use std::io::Write;

use sower_board::Ruleset;
use sower_rules::{Bounds, PieStage, Position};
use sower_tablebase::layer_positions;

use crate::certificate::{ALL, CertificateError, CertificateWriter, MAX_POSITIONS, MAX_REACH, SWAP};
use crate::null_window::{Claim, NullWindow};
use crate::state::SolverState;
use crate::{Solver, effort};

/// The checker builds its own table, slowly, so it is asked for no more positions than this for each node of the proof.
const POSITIONS_PER_NODE: f64 = 8.0;

/// The most stones in the table that a certificate leans on. A search with a bigger one is partly done again.
pub fn certificate_reach(ruleset: Ruleset, stones: usize) -> usize {
    let mut positions = 0u64;
    let is_worth_it = |&reach: &usize| {
        positions = positions.saturating_add(layer_positions(ruleset, reach));
        positions < MAX_POSITIONS && positions as f64 <= POSITIONS_PER_NODE * effort::own_nodes(ruleset, stones, reach)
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
        let prover = &mut *state.precomputed.prover(layers, &state.hash.table, false, carry_on);

        let mut writer = CertificateWriter::new(out, position, layers.len().saturating_sub(1), lemma_bytes);
        let mut theorems = Vec::new();
        for side in [position.side(), position.side().opponent()] {
            let target = bounds.seen_by(side, position.side()).lower;
            theorems.push((side, target, Claim { position, side, target }.prove(prover, &mut writer)?));
        }
        Ok(writer.finish(&theorems)?)
    }
}

impl Claim<'_> {
    /// Gives the claim's script. The prover knows nothing of the pie rule, so the moves under it are written here.
    fn prove(self, prover: &mut dyn NullWindow, writer: &mut CertificateWriter) -> Result<Vec<u8>, CertificateError> {
        if self.position.pie_stage() == PieStage::Over {
            return prover.script(self, writer);
        }
        if self.position.side() != self.side {
            let mut script = vec![ALL];
            for (_, after) in self.position.children() {
                script.extend(Claim { position: &after, ..self }.prove(prover, writer)?);
            }
            return Ok(script);
        }
        for (played, after) in self.position.children() {
            let next = Claim { position: &after, ..self };
            if prover.test(next)?.lower >= self.target {
                let choice = played.pit().map_or(SWAP, |pit| pit.number() as u8);
                return Ok([vec![choice], next.prove(prover, writer)?].concat());
            }
        }
        Err(CertificateError::Unproven)
    }
}
