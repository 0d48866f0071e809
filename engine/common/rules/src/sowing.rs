use crate::{Pit, Position, Side};

/// Somewhere that a stone can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    Pit(Side, Pit),
    Store(Side),
}

impl Hole {
    /// The next hole counter-clockwise.
    pub(crate) fn next(self, width: usize) -> Self {
        let (side, index) = match self {
            Self::Pit(side, pit) => (side, pit.index() + 1),
            Self::Store(side) => (side.opponent(), 0),
        };
        Pit::row(width).nth(index).map_or(Self::Store(side), |pit| Self::Pit(side, pit))
    }
}

/// One thing that a hand does during a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// All the stones in `side`'s pit are picked up: at the start of a move, and again at each stage of a relay.
    Lift { side: Side, pit: Pit, stones: u16 },
    /// One stone falls from the hand.
    Drop(Hole),
    /// All the stones in `side`'s pit go to the store of `by`.
    Capture { side: Side, pit: Pit, stones: u16, by: Side },
    /// At the end of the game, all the stones in `side`'s pit go to the store of `by`.
    Sweep { side: Side, pit: Pit, stones: u16, by: Side },
}

/// A sowing as it is seen: its steps lead from `before` to `after`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sowing {
    pub pit: Pit,
    pub before: Position,
    pub after: Position,
    pub steps: Vec<Step>,
}

impl Sowing {
    pub fn mover(&self) -> Side {
        self.before.side()
    }

    /// Where the last stone falls.
    pub fn landing(&self) -> Hole {
        let last_drop = self.steps.iter().rev().find_map(|step| match step {
            Step::Drop(hole) => Some(*hole),
            _ => None,
        });
        last_drop.unwrap_or(Hole::Pit(self.mover(), self.pit))
    }

    /// The stones that a capture brings to the store.
    pub fn captured(&self) -> u16 {
        self.steps.iter().map(|step| if let Step::Capture { stones, .. } = step { *stones } else { 0 }).sum()
    }

    /// Whether the mover moves again. A move that ends the game earns no turn.
    pub fn is_free_turn(&self) -> bool {
        self.after.side() == self.mover() && !self.after.is_over()
    }
}
