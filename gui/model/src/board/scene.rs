//! All that a board shows, as plain data.

use sower_rules::{Hole, Move, Pit, Side, Sowing, Variant};

use crate::Ticket;
use crate::board::geometry::{Geometry, Wanted};
use crate::board::piles::Piles;
use crate::board::shape::{Shape, point};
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
    /// The player's side against a friend who is somewhere else.
    pub own_side: Option<Side>,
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
    /// The row that gets the focus when the board does.
    pub fn side_to_focus(&self) -> Side {
        self.own_side.or(self.mover).filter(|_| !self.is_editable).unwrap_or(Side::South)
    }

    /// A board with nothing on it but stones.
    pub fn of(piles: Piles) -> Self {
        Self { piles, ..Self::default() }
    }

    /// `text_scale` is the system's text size, where 1 is the usual.
    pub fn wanted(&self, text_scale: f64) -> Wanted {
        Wanted {
            width: self.piles.width(),
            orientation: self.orientation,
            has_names: self.names.is_some(),
            has_keys: self.names.is_some() || !self.choices.is_empty(),
            text_scale: text_scale.clamp(0.75, 3.0),
        }
    }

    /// Where the button or the field of `hole` goes.
    pub fn control(&self, geometry: &Geometry, hole: Hole) -> Shape {
        if !self.is_editable {
            return geometry.hole(hole).grown(0.04 * geometry.unit);
        }
        let (size, centre) =
            (geometry.type_size(), if self.is_simple { geometry.hole(hole).centre } else { geometry.numeral(hole) });
        let across = if geometry.orientation.is_upright() { 0.85 * size } else { 0.47 * geometry.unit };
        Shape::capsule(centre, point(across.min(1.3 * size).min(28.0), (0.6 * size).min(17.0)))
    }

    pub fn threat(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.threats.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }

    pub fn choice(&self, side: Side, pit: Pit) -> Option<&Sowing> {
        self.choices.iter().find(|sowing| sowing.mover() == side && sowing.pit == pit)
    }
}
