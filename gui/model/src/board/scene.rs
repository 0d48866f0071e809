//! All that a board shows, as plain data.

use sower_rules::{Move, Pit, Side, Sowing, Variant};

use crate::Ticket;
use crate::board::piles::Piles;
use crate::preferences::{Orientation, Speed};
use crate::words::score::ShownScore;

/// The moves of one turn, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub side: Side,
    pub moves: Vec<Move>,
}

impl Chain {
    pub fn pits(&self) -> impl Iterator<Item = Pit> {
        self.moves.iter().copied().filter_map(Move::pit)
    }
}

/// A move's value for the side that would play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValue {
    pub played: Move,
    pub score: ShownScore,
    pub is_best: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// While a move is being sown, these are the piles from before it.
    pub piles: Piles,
    pub sowing: Option<(Ticket, Sowing)>,
    /// South's and North's names. A board without names leaves no room for them.
    pub names: Option<[String; 2]>,
    pub mover: Option<Side>,
    pub winner: Option<Side>,
    /// What each pit that a person may now choose would do.
    pub choices: Vec<Sowing>,
    /// What each of the other side's pits would do, if it were that side's move.
    pub threats: Vec<Sowing>,
    /// The move that is about to be played. If it is among the choices, it is previewed.
    pub marked: Option<Move>,
    /// In a review, the move that the game went on with.
    pub played: Option<Move>,
    pub last_turn: Option<Chain>,
    pub best_turn: Option<Chain>,
    pub values: Vec<MoveValue>,
    /// It decides whether the pits have letters, and whether they hold pebbles or seeds.
    pub variant: Variant,
    pub orientation: Orientation,
    pub is_simple: bool,
    pub speed: Speed,
    /// An arrow shows which way the stones go.
    pub shows_direction: bool,
    /// The counts are being typed in.
    pub is_editable: bool,
}

impl Scene {
    /// A board with nothing on it but stones.
    pub fn of(piles: Piles) -> Self {
        Self { piles, ..Self::default() }
    }

    pub fn threat(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.threats.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }

    pub fn choice(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.choices.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }
}
