use std::fmt;
use std::ops::{Add, Neg, Sub};

use crate::Side;

/// One side's stones less the other's. It prints with its sign: `+8`, `0`, `-2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Margin(pub i32);

impl Neg for Margin {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Margin {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Margin {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { f.pad("0") } else { f.pad(&format!("{:+}", self.0)) }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    Win(Side),
    Draw,
}

impl Outcome {
    /// The outcome of a game that `side` ends with `margin`.
    pub const fn of(side: Side, margin: Margin) -> Self {
        match margin.0 {
            0 => Self::Draw,
            1.. => Self::Win(side),
            _ => Self::Win(side.opponent()),
        }
    }
}
