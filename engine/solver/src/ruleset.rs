use std::fmt;

use sower_rules::{Capture, MAX_PITS, Position};

/// The most stones in play that the solver and its tables take, so that any count fits a byte.
pub const MAX_IN_PLAY: usize = 255;

/// A width and a capture rule: all that the value of two rows depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ruleset {
    width: usize,
    capture: Capture,
}

impl Ruleset {
    pub fn new(width: usize, capture: Capture) -> Option<Self> {
        (1..=MAX_PITS).contains(&width).then_some(Self { width, capture })
    }

    /// `None` for Oware, and for a position with more than [`MAX_IN_PLAY`] stones in play.
    pub fn of(position: &Position) -> Option<Self> {
        let capture = position.rules().capture()?;
        (usize::from(position.stones_in_play()) <= MAX_IN_PLAY).then_some(Self { width: position.width(), capture })
    }

    pub const fn width(self) -> usize {
        self.width
    }

    pub const fn capture(self) -> Capture {
        self.capture
    }

    /// As tables, guides and the book store it.
    pub(crate) const fn to_bytes(self) -> [u8; 2] {
        [self.width as u8, self.capture.name().as_bytes()[0]]
    }

    pub(crate) fn from_bytes([width, initial]: [u8; 2]) -> Option<Self> {
        Self::new(width.into(), Capture::ALL.into_iter().find(|capture| capture.name().as_bytes()[0] == initial)?)
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pits, {} capture", self.width, self.capture)
    }
}
