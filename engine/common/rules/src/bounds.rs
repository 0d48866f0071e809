use std::ops::Neg;

use crate::{Margin, PieStage, Position, Side};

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

    /// The margins that `side` would get if it lost, or won, all the stones in play. A finished game has none at stake.
    pub fn widest(position: &Position, side: Side) -> Self {
        let in_play = Margin(if position.is_over() { 0 } else { position.stones_in_play().into() });
        let kept = Self { lower: position.lead(side) - in_play, upper: position.lead(side) + in_play };
        let mover = position.side();
        if position.pie_stage() == PieStage::Choosing {
            return kept.seen_by(mover, side).with_swap().seen_by(side, mover);
        }
        kept
    }

    pub fn exact(self) -> Option<Margin> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether these bounds are at least as tight as `other`.
    pub fn are_within(self, other: Self) -> bool {
        other.lower <= self.lower && self.upper <= other.upper
    }

    /// The bounds never cross, even if `other` is wrong because a tablebase file was changed while in use.
    pub fn narrow(&mut self, other: Self) {
        self.lower = other.lower.clamp(self.lower, self.upper);
        self.upper = other.upper.clamp(self.lower, self.upper);
    }

    /// The bounds on the better of two choices.
    pub fn max(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The bounds of a side that may either keep a board with these bounds or swap. A swap is worth the opposite of
    /// keeping it.
    pub fn with_swap(self) -> Self {
        self.max(-self)
    }

    /// Turns the bounds of `owner` into those of `side`.
    pub fn seen_by(self, side: Side, owner: Side) -> Self {
        if side == owner { self } else { -self }
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

/// What is to be proven about a position's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Value,
    /// Whether the value is at least this margin.
    Target(Margin),
    /// Whether the position is a win, a draw or a loss.
    Outcome,
}

impl Goal {
    /// The window of an alpha-beta search: values beyond either end need not be told apart from that end.
    pub fn window(self) -> Bounds {
        const BEYOND_ANY: i32 = i32::MAX / 2;
        let (lower, upper) = match self {
            Self::Value => (-BEYOND_ANY, BEYOND_ANY),
            Self::Target(Margin(target)) => (target.max(-BEYOND_ANY) - 1, target.min(BEYOND_ANY)),
            Self::Outcome => (-1, 1),
        };
        Bounds { lower: Margin(lower), upper: Margin(upper) }
    }

    pub fn is_settled(self, proven: Bounds) -> bool {
        let window = self.window();
        proven.exact().is_some() || proven.lower >= window.upper || proven.upper <= window.lower
    }
}

#[test]
fn a_goal_is_settled_by_just_the_bounds_that_answer_it() {
    let settled = |goal: Goal| {
        [(-4, -2), (-4, 0), (0, 0), (0, 4), (2, 4), (3, 9)]
            .map(|(lower, upper)| u8::from(goal.is_settled(Bounds { lower: Margin(lower), upper: Margin(upper) })))
    };
    assert_eq!(settled(Goal::Value), [0, 0, 1, 0, 0, 0]);
    assert_eq!(settled(Goal::Outcome), [1, 0, 1, 0, 1, 1]);
    assert_eq!(settled(Goal::Target(Margin(3))), [1, 1, 1, 0, 0, 1]);
    assert_eq!(settled(Goal::Target(Margin(i32::MIN))), [1; 6]);
}
