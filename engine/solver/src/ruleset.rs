use std::fmt;

use sower_rules::{Capture, Ending, Leftovers, MAX_PITS, Position, Repetition, Rules, SowingRule};

/// The most stones in play that the solver and its tablebases take, so that any count fits a byte.
pub const MAX_IN_PLAY: usize = 255;

/// A width and a capture rule: all that the value of two rows depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ruleset {
    width: usize,
    capture: Capture,
}

impl Ruleset {
    /// The one way from rules to the solver. It names every field, so that a new rule is refused until it is proven.
    pub fn new(width: usize, rules: Rules) -> Option<Self> {
        let Rules {
            sowing: SowingRule::IntoStore,
            capture: capture @ (Capture::Standard | Capture::Opposite | Capture::Empty),
            leftovers: Leftovers::Owner,
            ending: Ending::Either,
            repetition: Repetition::Impossible,
            pie: false,
        } = rules
        else {
            return None;
        };
        (1..=MAX_PITS).contains(&width).then_some(Self { width, capture })
    }

    /// `None` for rules that it can't prove, and for a position with more than [`MAX_IN_PLAY`] stones in play.
    pub fn of(position: &Position) -> Option<Self> {
        Self::new(position.width(), position.rules()).filter(|_| usize::from(position.stones_in_play()) <= MAX_IN_PLAY)
    }

    pub const fn width(self) -> usize {
        self.width
    }

    pub const fn capture(self) -> Capture {
        self.capture
    }

    /// As tablebases, networks and the book store it.
    pub(crate) const fn to_bytes(self) -> [u8; 2] {
        [self.width as u8, self.capture.name().as_bytes()[0]]
    }

    pub(crate) fn from_bytes([width, initial]: [u8; 2]) -> Option<Self> {
        let capture = Capture::ALL.into_iter().find(|capture| capture.name().as_bytes()[0] == initial)?;
        Self::new(width.into(), Rules::kalah(capture))
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pits, {} capture", self.width, self.capture)
    }
}
