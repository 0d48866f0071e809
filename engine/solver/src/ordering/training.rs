//! The solver's view of the game, for the command that trains its [`crate::ordering`].

use std::io;
use std::sync::Arc;

use sower_rules::MAX_PITS;

use super::network::{Inputs, Question, SUMMARIES};
use crate::Ruleset;
use crate::board::Sowings;
use crate::cpu::Cpu;
use crate::rank::Ranking;
use crate::row::{Row, lanes};
use crate::tablebase::{Builder, Layer};

/// What a move makes of a question.
#[derive(Clone, Copy, Debug)]
pub enum Child {
    /// With no search, it is known to be enough or not.
    Settled(bool),
    /// It is enough if the answer to `question` equals `again`.
    Open { question: Question, again: bool },
}

pub struct TrainingGame {
    cpu: Cpu,
    inputs: Inputs,
    sowings: Sowings<u128>,
    ranking: Ranking,
    layers: Vec<Arc<Layer>>,
}

impl TrainingGame {
    /// With a tablebase up to `reach`, built in memory. No question may count on a bigger one.
    pub fn new(ruleset: Ruleset, reach: usize) -> io::Result<Self> {
        let (mut builder, mut layers) = (Builder::new(ruleset, Cpu::detect()), Vec::new());
        for _ in 0..=reach {
            layers.extend(builder.next_layer(&layers, 1, &mut |_| true)?.map(Arc::new));
        }
        let inputs = Inputs::new(ruleset);
        Ok(Self {
            cpu: Cpu::detect(),
            inputs,
            sowings: Sowings::new(ruleset),
            ranking: Ranking::new(ruleset.width()),
            layers,
        })
    }

    /// The level of each of the network's inputs.
    #[inline(always)]
    pub fn levels(&self, question: Question) -> [u8; SUMMARIES + 2 * MAX_PITS] {
        let mut levels = [0; _];
        self.inputs.read::<_, MAX_PITS>(self.cpu, question, |input, level| levels[input] = level as u8);
        levels
    }

    pub fn children(&self, before: Question) -> impl Iterator<Item = Child> {
        lanes(before.board.mover.filled()).map(move |lane| {
            let sown = self.sowings.play(before.board, lane);
            let need = if sown.again {
                before.need - i32::from(sown.gain)
            } else {
                i32::from(before.stones) - before.need + 1
            };
            let question = Question { board: sown.board, stones: before.stones - sown.gain, need, ..before };
            match self.answer(question) {
                Some(answer) => Child::Settled(answer == sown.again),
                None => Child::Open { question, again: sown.again },
            }
        })
    }

    fn answer(&self, Question { board, stones, need, reach }: Question) -> Option<bool> {
        if need <= 0 || need > stones.into() || board.mover == 0 || board.waiter == 0 {
            return Some(need <= if board.mover == 0 { 0 } else { stones.into() });
        }
        let layer = self.layers.get(usize::from(stones)).filter(|_| i32::from(stones) <= reach)?;
        Some(need <= layer.cell(self.ranking.rank_any(board.mover), self.ranking.rank_any(board.waiter)).share().into())
    }
}
