//! Moves as the window names them, which is as the game's records do: by number, or in Oware by letter.

use sower_protocol::WrittenMove;
use sower_rules::{Move, Position, Rules, Side};
use sower_text::{list, tr, trc, trn};

/// Names the moves of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNames {
    /// The side whose letters are used, if the game has letters.
    letters: Option<Side>,
}

impl MoveNames {
    pub const NUMBERS: Self = Self { letters: None };

    pub fn new(rules: Rules, side: Side) -> Self {
        Self { letters: rules.variant.spec().is_lettered().then_some(side) }
    }

    /// For the side to move.
    pub fn at(position: &Position) -> Self {
        Self::new(position.rules(), position.side())
    }

    /// As in `3`, `C` and `swap`.
    pub fn short(self, played: Move) -> String {
        match (played, self.letters) {
            (Move::Sow(pit), Some(side)) => pit.letter(side).to_string(),
            (Move::Sow(pit), None) => pit.to_string(),
            (Move::Swap, _) => trc!("a move in a list", "swap"),
        }
    }

    /// As in `pit 3` and `the swap`.
    pub fn name(self, played: Move) -> String {
        self.list(&[played])
    }

    /// As in `pit 3` and `pits 3, 6 and 1`.
    pub fn list(self, moves: &[Move]) -> String {
        match moves {
            [] => String::new(),
            [Move::Swap] => tr!("the swap"),
            _ => {
                let pits = list(&moves.iter().map(|&played| self.short(played)).collect::<Vec<_>>());
                // Translators: This and “the swap” stand in sentences as the subject or the direct object.
                trn!("pit {pits}", "pits {pits}", moves.len(), pits)
            }
        }
    }

    pub fn joined(self, moves: &[Move], between: &str) -> String {
        moves.iter().map(|&played| self.short(played)).collect::<Vec<_>>().join(between)
    }
}

/// A move as a record has it. A lettered move carries its capture, as in `F+2`.
pub fn written(before: &Position, played: Move, after: &Position) -> String {
    let (names, mover) = (MoveNames::at(before), before.side());
    match after.store(mover).saturating_sub(before.store(mover)) {
        gain @ 1.. if names.letters.is_some() => format!("{}+{gain}", names.short(played)),
        _ if played == Move::Swap => names.short(played),
        _ => WrittenMove::in_record(before, played).to_string(),
    }
}
