//! Walks a finished proof and writes it down. What the hash has forgotten is proven again on the way.

use sower_rules::{Margin, Side};

use super::Prover;
use super::context::Node;
use super::moves::{Branch, Edge};
use crate::certificate::{ALL, CertificateError, CertificateWriter, STOP};
use crate::transposition::Key;
use sower_board::{ByteRow, PackedBoard, lanes};

/// A longer script becomes a lemma, so that it is written once however many lines lead to it.
const LONGEST_INLINE_BYTES: usize = 24;
/// The scripts of the first two moves under the pie rule must fit one claim, so there each is as short as a citation.
const LONGEST_ROOT_BYTES: usize = 5;

/// The mover can take `need` of the pot if `holds`, and otherwise can't.
#[derive(Clone, Copy)]
pub(crate) struct Assertion {
    pub(crate) need: i32,
    pub(crate) holds: bool,
}

impl Assertion {
    fn follows_from(self, bound: i32) -> bool {
        (bound >= self.need) == self.holds
    }

    fn after(self, edge: Edge) -> Self {
        Self { need: edge.need_after(self.need), holds: self.holds == edge.again }
    }

    /// Whose claim it is, in a lemma. There South is to move.
    fn side(self) -> Side {
        if self.holds { Side::South } else { Side::North }
    }
}

impl<R: ByteRow, const LANES: usize> Prover<'_, R, LANES> {
    /// Adds the script for `assertion` to `script`, and the lemmas that it cites to `writer`.
    pub(crate) fn write_script(
        &mut self,
        board: PackedBoard<R>,
        assertion: Assertion,
        script: &mut Vec<u8>,
        writer: &mut CertificateWriter,
    ) -> Result<(), CertificateError> {
        self.write(board, assertion, LONGEST_ROOT_BYTES, script, writer).map(drop)
    }

    /// Gives the bound on the mover's share that the script proves, which may be tighter than `assertion` asks.
    fn write(
        &mut self,
        board: PackedBoard<R>,
        assertion: Assertion,
        longest: usize,
        script: &mut Vec<u8>,
        writer: &mut CertificateWriter,
    ) -> Result<i32, CertificateError> {
        let (ruleset, node) = (self.ruleset(), Node::new(board, self.ruleset()));
        let exact = self.context.exact_share::<LANES>(&node);
        let plain = exact.unwrap_or(if assertion.holds { 0 } else { node.pot.into() });
        if assertion.follows_from(plain) {
            script.push(STOP);
            return Ok(plain);
        } else if exact.is_some() {
            return Err(CertificateError::Unproven);
        }
        let key = self.context.key::<LANES>(&node);
        if let Some(lemma) =
            writer.lemma(key, assertion.side()).filter(|lemma| assertion.follows_from(lemma.share.into()))
        {
            lemma.cite(script);
            return Ok(lemma.share.into());
        }
        self.count_node()?;

        let (start, first_below) = (script.len(), writer.count());
        let mut chosen = board.mover.filled();
        if assertion.holds {
            let lane = self.sufficient_lane(&node, key, assertion.need)?;
            chosen = 1 << lane;
            script.push((ruleset.width() - lane) as u8);
        } else {
            script.push(ALL);
        }
        for lane in lanes(chosen) {
            self.context.prefetch::<LANES>(&self.play(&node, lane).node);
        }
        let mut share = 0;
        for lane in (0..ruleset.width()).rev().filter(|lane| chosen >> lane & 1 == 1) {
            let Branch { node: after, edge, .. } = self.play(&node, lane);
            let bound = self.write(after.board, assertion.after(edge), LONGEST_INLINE_BYTES, script, writer)?;
            share = share.max(edge.worth(bound));
        }

        if script.len() - start > longest {
            let rows = [board.mover, board.opponent].into_iter();
            let pits = rows.flat_map(|row| (0..ruleset.width()).rev().map(move |lane| row.get(lane)));
            let margin = Margin(ruleset.step().0 * share - i32::from(node.stones));
            let claim = (assertion.side(), if assertion.holds { margin } else { -margin }, share as u8);
            let lemma = writer.add_lemma(key, pits, claim, &script[start..], first_below)?;
            script.truncate(start);
            lemma.cite(script);
        }
        Ok(share)
    }

    fn play(&self, node: &Node<R>, lane: usize) -> Branch<R> {
        self.context.branch(node, self.context.sowings.play(node.board, lane))
    }

    /// A move that takes `need`. The one in the hash is only a hint, since it may be the start of an unfinished search.
    fn sufficient_lane(&mut self, node: &Node<R>, key: Key, need: i32) -> Result<usize, CertificateError> {
        let known = self.context.hash.get(key);
        if let Some(lane) = known.lane().filter(|_| known.bounds(node.pot).0 >= need) {
            let Branch { node: after, edge, .. } = self.play(node, lane);
            if edge.worth(self.test(after.board, edge.need_after(need))?) >= need {
                return Ok(lane);
            }
        }
        let best = self.search_afresh(node, key, need, known)?;
        if best.value() >= need { Ok(best.lane()) } else { Err(CertificateError::Unproven) }
    }
}
