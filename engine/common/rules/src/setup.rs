use std::array;
use std::ops::Deref;

use crate::{BoardError, BoardSize, Hole, MAX_PITS, MAX_STONES, Pit, Rules, Side};

/// All that a position is, apart from its rules.
///
/// Code that makes a key, a text or another kind of board from it names every field, so that a new field fails to
/// compile until each has dealt with it. Code that changes one part takes the rest with `..`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// South's row, then North's. They are as long as each other.
    pub rows: [Row; 2],
    pub stores: [u16; 2],
    /// The pit that South owns in North's row, and then North's in South's. Such a pit is always empty.
    pub tuzdyks: [Option<Pit>; 2],
    /// The side to move.
    pub side: Side,
    pub pie_stage: PieStage,
}

/// The stones in each of one side's pits, in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// The counts beyond `width` are zero.
    pub(crate) counts: [u16; MAX_PITS],
    pub(crate) width: u8,
}

/// How far the pie rule has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieStage {
    /// The next sowing is the first, and earns no free turn.
    Cutting,
    /// The side to move may swap.
    Choosing,
    /// The rule is not in force, or has had its effect.
    Over,
}

impl Setup {
    /// Checks counts that come from outside: a text, a form or a deal. `rows` and `stores` are South's, then North's.
    pub fn new(rows: [&[u16]; 2], stores: [u16; 2], side: Side) -> Result<Self, BoardError> {
        let [south, north] = rows.map(<[u16]>::len);
        if south != north {
            return Err(BoardError::UnevenRows { south, north });
        }
        if !(1..=MAX_PITS).contains(&south) {
            return Err(BoardError::Pits(south));
        }
        let total = rows.into_iter().flatten().chain(&stores).map(|&stones| usize::from(stones)).sum();
        if total > MAX_STONES {
            return Err(BoardError::TooManyStones(total));
        }
        let rows = rows.map(|row| Row::from_fn(south, |index| row[index]));
        Ok(Self { rows, stores, tuzdyks: [None; 2], side, pie_stage: PieStage::Over }.with_implied_pie())
    }

    /// The same board, on which `owner` has also made the opponent's `pit` a tuzdyk, if the rules for that allow it.
    /// The pit's stones are the caller's to take.
    pub fn with_tuzdyk(mut self, owner: Side, pit: Pit) -> Result<Self, BoardError> {
        if self.tuzdyks[owner.index()].is_some() {
            return Err(BoardError::SecondTuzdyk);
        } else if pit.number() >= self.rows[0].len() {
            return Err(BoardError::TuzdykInLastPit);
        } else if self.tuzdyks[owner.opponent().index()] == Some(pit) {
            return Err(BoardError::MatchingTuzdyks);
        }
        self.tuzdyks[owner.index()] = Some(pit);
        Ok(self)
    }

    pub fn is_tuzdyk(&self, hole: Hole) -> bool {
        matches!(hole, Hole::Pit(side, pit) if self.tuzdyks[side.opponent().index()] == Some(pit))
    }

    /// A pit that this board lacks holds no stones.
    pub const fn stones_in(&self, hole: Hole) -> u16 {
        match hole {
            Hole::Pit(side, pit) => self.rows[side.index()].counts[pit.index()],
            Hole::Store(side) => self.stores[side.index()],
        }
    }

    /// Says why this is no board of a game under `rules`, if it is not.
    pub(crate) fn check(&self, rules: Rules) -> Result<(), BoardError> {
        let (variant, pits) = (rules.variant, self.rows[0].len());
        if !variant.widths().contains(&pits) {
            Err(BoardError::OtherWidth { variant, pits })
        } else if self.tuzdyks != [None; 2] && !rules.has_tuzdyks() {
            Err(BoardError::NoTuzdyks(variant))
        } else {
            Ok(())
        }
    }

    pub(crate) fn start(size: BoardSize, first: Side) -> Self {
        let row = Row::from_fn(size.pits(), |_| size.stones() as u16);
        Self { rows: [row; 2], stores: [0; 2], tuzdyks: [None; 2], side: first, pie_stage: PieStage::Cutting }
    }

    /// Counts alone can't show that a swap is on offer. They can only show a start, where the stores are empty and
    /// every pit is the same.
    pub(crate) fn with_implied_pie(self) -> Self {
        let is_even =
            self.rows.iter().flat_map(|row| row.iter()).all(|&stones| stones == self.rows[0][0] && stones > 0);
        Self { pie_stage: if is_even && self.stores == [0; 2] { PieStage::Cutting } else { PieStage::Over }, ..self }
    }

    /// The same board, with all that each side owns given to the other.
    pub const fn swapped(self) -> Self {
        const fn turned<T: Copy>([south, north]: [T; 2]) -> [T; 2] {
            [north, south]
        }
        let Self { rows, stores, tuzdyks, side, pie_stage } = self;
        Self { rows: turned(rows), stores: turned(stores), tuzdyks: turned(tuzdyks), side: side.opponent(), pie_stage }
    }
}

impl Row {
    /// `stones` is given each pit's index. A row has at most [`MAX_PITS`] pits.
    pub fn from_fn(width: usize, stones: impl Fn(usize) -> u16) -> Self {
        let counts = array::from_fn(|index| if index < width { stones(index) } else { 0 });
        Self { counts, width: width.min(MAX_PITS) as u8 }
    }
}

impl Deref for Row {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.counts[..self.width.into()]
    }
}
