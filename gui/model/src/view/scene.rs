//! All that a board shows, as plain data.

use serde::{Deserialize, Serialize};
use sower_rules::{Game, Move, Pit, Side, Sowing, Variant};

use crate::model::Ticket;
use crate::model::preferences::Speed;
use crate::model::view::piles::Piles;
use crate::model::view::score::ShownScore;

/// How the board lies. Each is a quarter turn clockwise from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    #[default]
    South,
    SouthUpright,
    North,
    NorthUpright,
}

impl Orientation {
    pub(crate) fn turned(self) -> Self {
        match self {
            Self::South => Self::SouthUpright,
            Self::SouthUpright => Self::North,
            Self::North => Self::NorthUpright,
            Self::NorthUpright => Self::South,
        }
    }

    pub(crate) fn is_upright(self) -> bool {
        matches!(self, Self::SouthUpright | Self::NorthUpright)
    }

    /// The side whose row, or on an upright board whose store, is at the bottom.
    pub(crate) fn near_side(self) -> Side {
        match self {
            Self::South | Self::SouthUpright => Side::South,
            Self::North | Self::NorthUpright => Side::North,
        }
    }
}

/// The moves of one turn, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub side: Side,
    pub moves: Vec<Move>,
}

/// A move's value for the side that would play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoveValue {
    pub played: Move,
    pub score: ShownScore,
    pub is_best: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    /// While a move is being sown, these are the piles from before it.
    pub piles: Piles,
    pub sowing: Option<(Ticket, Sowing)>,
    /// South's and North's. A board with none has no room for them either.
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
    pub(crate) fn of(piles: Piles) -> Self {
        Self {
            piles,
            sowing: None,
            names: None,
            mover: None,
            winner: None,
            choices: Vec::new(),
            threats: Vec::new(),
            marked: None,
            played: None,
            last_turn: None,
            best_turn: None,
            values: Vec::new(),
            variant: Variant::default(),
            orientation: Orientation::default(),
            is_simple: false,
            speed: Speed::default(),
            shows_direction: false,
            is_editable: false,
        }
    }

    pub(crate) fn threat(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.threats.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }

    pub(crate) fn choice(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.choices.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::of(Piles::after(&Game::default(), 0))
    }
}
