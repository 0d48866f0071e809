use sower_rules::{Margin, Position, Side};

/// The least and the greatest that a final margin can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: Margin,
    pub upper: Margin,
}

impl Bounds {
    pub const fn exactly(value: Margin) -> Self {
        Self { lower: value, upper: value }
    }

    /// What `side` gets if all the stones in play go one way or the other.
    pub(crate) fn widest(position: &Position, side: Side) -> Self {
        let in_play = Margin(position.stones_in_play().into());
        Self { lower: position.lead(side) - in_play, upper: position.lead(side) + in_play }
    }

    pub fn exact(self) -> Option<Margin> {
        (self.lower == self.upper).then_some(self.lower)
    }

    pub(crate) fn narrow(&mut self, other: Self) {
        *self = Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) };
    }

    /// Turns the bounds of `owner` into those of `side`.
    pub(crate) fn seen_by(self, side: Side, owner: Side) -> Self {
        if side == owner { self } else { Self { lower: -self.upper, upper: -self.lower } }
    }
}
