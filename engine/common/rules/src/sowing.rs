use std::iter::successors;

use crate::{Pit, Position, Side, SowingRule};

/// Somewhere that a stone can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    Pit(Side, Pit),
    Store(Side),
}

impl Hole {
    /// The next hole counter-clockwise.
    fn next(self, width: usize) -> Self {
        let (side, index) = match self {
            Self::Pit(side, pit) => (side, pit.index() + 1),
            Self::Store(side) => (side.opponent(), 0),
        };
        Pit::row(width).nth(index).map_or(Self::Store(side), |pit| Self::Pit(side, pit))
    }
}

impl SowingRule {
    /// The holes in which `mover` drops the first stone that is carried away from `origin`, the second, and so on for ever.
    pub fn holes(self, width: usize, mover: Side, origin: Hole) -> impl Iterator<Item = Hole> {
        let is_sown = move |&hole: &Hole| match self {
            Self::IntoStore | Self::Relay | Self::LeaveOneIntoStore => hole != Hole::Store(mover.opponent()),
            Self::PitsOnly => matches!(hole, Hole::Pit(..)) && hole != origin,
            Self::LeaveOnePitsOnly => matches!(hole, Hole::Pit(..)),
        };
        successors(Some(origin.next(width)), move |hole| Some(hole.next(width))).filter(is_sown)
    }

    /// Whether the first of two or more stones falls back into the pit that it came from.
    #[inline]
    pub const fn leaves_one(self) -> bool {
        match self {
            Self::LeaveOneIntoStore | Self::LeaveOnePitsOnly => true,
            Self::IntoStore | Self::Relay | Self::PitsOnly => false,
        }
    }

    /// How many of a pit's `stones` are carried away from it.
    #[inline]
    pub const fn carried(self, stones: usize) -> usize {
        stones - (self.leaves_one() && stones > 1) as usize
    }

    /// How many stones take a sowing once round the board.
    pub const fn lap(self, width: usize) -> usize {
        match self {
            Self::IntoStore | Self::Relay | Self::LeaveOneIntoStore => 2 * width + 1,
            Self::LeaveOnePitsOnly => 2 * width,
            Self::PitsOnly => 2 * width - 1,
        }
    }

    /// Whether stones fall into the mover's store, where a last one earns a free turn.
    pub const fn enters_store(self) -> bool {
        match self {
            Self::IntoStore | Self::Relay | Self::LeaveOneIntoStore => true,
            Self::PitsOnly | Self::LeaveOnePitsOnly => false,
        }
    }
}

/// One thing that a hand does during a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// All the stones in `side`'s pit are picked up: at the start of a move, and again at each stage of a relay.
    Lift { side: Side, pit: Pit, stones: u16 },
    /// One stone falls from the hand.
    Drop(Hole),
    /// All the stones in `side`'s pit go to the store of `by`. It also follows each stone that falls into a tuzdyk.
    Capture { side: Side, pit: Pit, stones: u16, by: Side },
    /// `side`'s pit, which has just been captured, becomes the other side's tuzdyk.
    Tuzdyk { side: Side, pit: Pit },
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

    /// The stones that the last stone captures for the mover. One that falls into a tuzdyk captures none.
    pub fn captured(&self) -> u16 {
        if self.before.is_tuzdyk(self.landing()) {
            return 0;
        }
        let captured = |step: &Step| match *step {
            Step::Capture { stones, by, .. } if by == self.mover() => Some(stones),
            Step::Capture { .. } | Step::Sweep { .. } | Step::Tuzdyk { .. } => Some(0),
            Step::Lift { .. } | Step::Drop(_) => None,
        };
        self.steps.iter().rev().map_while(captured).sum()
    }

    /// The opponent's pit that it makes a tuzdyk, if it makes one.
    pub fn new_tuzdyk(&self) -> Option<Pit> {
        self.after.tuzdyk(self.mover()).filter(|_| self.before.tuzdyk(self.mover()).is_none())
    }

    /// Whether it captures nothing only because it would have taken the whole row.
    pub fn spares_row(&self) -> bool {
        let landing = self.landing();
        let dropped = self.steps.iter().filter(|&&step| step == Step::Drop(landing)).count();
        self.before.rules().capture == crate::Capture::TwosAndThrees
            && matches!(landing, Hole::Pit(side, _) if side != self.mover())
            && matches!(usize::from(self.before.stones_in(landing)) + dropped, 2 | 3)
            && self.captured() == 0
    }

    /// Whether the mover moves again. A move that ends the game earns no turn.
    pub fn is_free_turn(&self) -> bool {
        self.after.side() == self.mover() && !self.after.is_over()
    }
}
