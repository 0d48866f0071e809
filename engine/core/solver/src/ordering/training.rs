//! The solver's view of the game, for the command that trains its [`crate::ordering`].

use std::io;

use sower_rules::{MAX_PITS, Position};

use super::network::{OrderingInputs, SUMMARIES, Subproblem};
use sower_board::{ByteRow, PackedBoard, Ruleset, Sowings, lanes};
use sower_platform::Cpu;
use sower_tablebase::Tablebase;

/// What a move makes of a question.
#[derive(Clone, Copy, Debug)]
pub enum MoveResult {
    /// With no search, it is known to be enough or not.
    Settled(bool),
    /// It is enough if the answer to `subproblem` equals `again`.
    Open { subproblem: Subproblem, again: bool },
}

pub struct TrainingGame {
    pub ruleset: Ruleset,
    cpu: Cpu,
    inputs: OrderingInputs,
    sowings: Sowings<u128>,
    tablebase: Tablebase,
}

impl TrainingGame {
    /// With a tablebase up to `reach`, built in memory. No question may count on a bigger one.
    pub fn new(ruleset: Ruleset, reach: usize) -> io::Result<Self> {
        let tablebase = Tablebase::built(ruleset, reach, Cpu::detect(), 1)?;
        let inputs = OrderingInputs::new(ruleset);
        Ok(Self { ruleset, cpu: Cpu::detect(), inputs, sowings: Sowings::new(ruleset), tablebase })
    }

    /// Can the mover take `stones` of those in play?
    pub fn subproblem(&self, position: &Position, stones: u8, reach: usize) -> Subproblem {
        Subproblem::new(&self.sowings, self.cpu, PackedBoard::of(position), self.ruleset.pot(stones).into(), reach)
    }

    /// The same question for another number of `stones`.
    pub fn asked_for(&self, subproblem: Subproblem, stones: u8) -> Subproblem {
        let need = self.ruleset.pot(stones).into();
        Subproblem::new(&self.sowings, self.cpu, subproblem.board, need, subproblem.reach as usize)
    }

    /// The level of each of the network's inputs.
    #[inline(always)]
    pub fn levels(&self, subproblem: Subproblem) -> [u8; SUMMARIES + 2 * MAX_PITS] {
        let mut levels = [0; _];
        self.inputs.read::<_, MAX_PITS>(self.cpu, subproblem, |input, level| levels[input] = level as u8);
        levels
    }

    pub fn children(&self, before: Subproblem) -> impl Iterator<Item = MoveResult> {
        lanes(before.board.mover.filled()).map(move |lane| {
            let sown = self.sowings.play(before.board, lane);
            let need = if sown.again {
                before.need - i32::from(self.ruleset.pot(sown.gain))
            } else {
                i32::from(self.ruleset.pot(before.stones)) - before.need + 1
            };
            if let Some(answer) = self.answer(sown.board, before.stones - sown.gain, need, before.reach) {
                return MoveResult::Settled(answer == sown.again);
            }
            let subproblem = Subproblem::new(&self.sowings, self.cpu, sown.board, need, before.reach as usize);
            let is_banked = need <= self.ruleset.pot(subproblem.turn.gain).into();
            if is_banked { MoveResult::Settled(sown.again) } else { MoveResult::Open { subproblem, again: sown.again } }
        })
    }

    fn answer(&self, board: PackedBoard<u128>, stones: u8, need: i32, reach: i32) -> Option<bool> {
        let pot = self.ruleset.pot(stones);
        let final_share = self.ruleset.final_share(board.mover == 0, board.opponent == 0, pot);
        if final_share.is_some() || need <= 0 || need > pot.into() {
            return Some(need <= final_share.unwrap_or(pot).into());
        }
        self.tablebase.probe(board).filter(|_| i32::from(stones) <= reach).map(|share| need <= share.into())
    }
}
