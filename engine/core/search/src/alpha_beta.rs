//! The terms of an alpha-beta search, which the trees and their tables share.

use crate::board::Child;

/// Beyond every score.
pub(crate) const INFINITY: i32 = 1_000_000;
/// The selective search counts depth in fractions: this is one ordinary sowing.
pub(crate) const PLY: i32 = 64;

/// What a full-width search is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Exactly the score of plain minimax at each depth.
    LookAhead,
    /// The value of the game, by whatever depth it takes.
    Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) score: i32,
    /// What the score says, as a bound or a value, holds for the real end of the game.
    pub(crate) proven: bool,
}

/// Only scores strictly between `alpha` and `beta` need be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// Asks only whether the value is above `score`.
    #[inline]
    pub(crate) fn above(score: i32) -> Self {
        Self { alpha: score, beta: score + 1 }
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// This window as the side to move in `child` sees it.
    #[inline]
    pub(crate) fn for_child<R>(self, child: &Child<R>) -> Self {
        if child.again { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}
