//! The board as the search sees it: two packed rows, from the mover's side.

mod avalanche;
mod finish;
mod kalah;
mod nine;
mod oware;
mod path;
mod row;
mod togyzkumalak;
mod trail;

pub(crate) use avalanche::Avalanche;
pub(crate) use kalah::{Kalah, Mangala};
pub(crate) use oware::Oware;
pub(crate) use path::Path;
pub(crate) use row::{Narrow, PackedRow, Wide};
use sower_rules::{Pit, Position, Rules, Setup, Side, Variant};
pub(crate) use togyzkumalak::{Togyzkumalak, may_claim};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board<R> {
    pub(crate) mover: R,
    pub(crate) opponent: R,
    /// The mover's store less the other's.
    pub(crate) lead: i32,
    /// The stones in both rows.
    pub(crate) in_play: i32,
}

impl<R: PackedRow> Board<R> {
    pub(crate) const KEY_WORDS: usize = 2 * R::WORDS;

    /// The board of a finished game is empty, even where the rules leave stones in the rows.
    pub(crate) fn new(position: &Position) -> Self {
        // The root of a search deals with the pie rule.
        let &Setup { ref rows, stores: _, tuzdyks, side, pie_stage: _ } = position.setup();
        let row =
            |side: Side| R::pack(&rows[side.index()]).with_tuzdyk(tuzdyks[side.opponent().index()].map(Pit::index));
        let board = Self {
            mover: row(side),
            opponent: row(side.opponent()),
            lead: position.lead(side).0,
            in_play: position.stones_in_play().into(),
        };
        if position.is_over() { board.swept(0) } else { board }
    }

    /// Whether one store holds more than half of all the stones.
    #[inline]
    pub(crate) fn is_decided(&self) -> bool {
        self.lead.abs() > self.in_play
    }

    /// No position with a tuzdyk can come round again.
    #[inline]
    pub(crate) fn has_tuzdyk(&self) -> bool {
        self.mover.tuzdyk().is_some() || self.opponent.tuzdyk().is_some()
    }

    /// With the lead, these tell it from every other board. Each key is made from them.
    #[inline]
    fn key_rows(&self) -> [&R; 2] {
        let Self { mover, opponent, lead: _, in_play: _ } = self;
        [mover, opponent]
    }

    /// All of the board but its lead, in [`Board::KEY_WORDS`] words.
    #[inline]
    pub(crate) fn key(&self) -> impl Iterator<Item = u64> {
        let [mover, opponent] = self.key_rows();
        mover.words().chain(opponent.words())
    }

    /// Mixes the key with `salt`, which stands for whatever else the value depends on.
    #[inline]
    pub(crate) fn digest(&self, salt: i32) -> u64 {
        let [&mover, &opponent] = self.key_rows();
        row::mix(R::digest(mover, opponent) ^ salt as u64, 0x9E37_79B9_7F4A_7C15)
    }

    /// The same board as the other side sees it.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, lead: -self.lead, in_play: self.in_play }
    }

    /// Clears the rows. Each stone adds `worth` to the margin of the side whose row it was in.
    #[inline]
    fn swept(self, worth: i32) -> Self {
        let lead = self.lead + worth * (2 * self.mover.sum() - self.in_play);
        Self { mover: R::EMPTY, opponent: R::EMPTY, lead, in_play: 0 }
    }
}

/// What a sowing leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child<R> {
    pub(crate) board: Board<R>,
    /// The same side moves again, so the board has not been turned.
    pub(crate) again: bool,
}

impl<R> Child<R> {
    /// A value of this board, as the side that made the move sees it.
    #[inline]
    pub(crate) fn for_parent(&self, value: i32) -> i32 {
        if self.again { value } else { -value }
    }
}

/// How moves are made on packed boards, for one variant, one width and one kind of row.
pub(crate) trait PackedRules: Copy + Send + Sync {
    type Row: PackedRow;
    const VARIANT: Variant;
    // No house rule changes these, so the search is compiled with them as constants.
    const CAN_REPEAT: bool = Self::VARIANT.rules().can_repeat();
    const MAJORITY_WINS: bool = Self::VARIANT.rules().majority_wins;

    /// `rules` must be those of [`PackedRules::VARIANT`], under any house rules.
    fn new(rules: Rules, width: usize) -> Self;

    fn rules(&self) -> Rules;

    #[inline]
    fn is_over(&self, board: &Board<Self::Row>) -> bool {
        board.in_play == 0 || Self::MAJORITY_WINS && board.is_decided()
    }

    /// The legal moves of a game that is not over.
    #[inline]
    fn moves(&self, board: &Board<Self::Row>) -> Pits {
        board.mover.filled()
    }

    /// Plays a legal move. Repetition is left to [`Path`].
    fn play(&self, board: &Board<Self::Row>, pit: usize) -> Child<Self::Row>;
}

/// Pit indices as bits. It iterates from the store backwards.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pits(pub(crate) u32);

impl Pits {
    #[inline]
    pub(crate) fn contains(&self, pit: usize) -> bool {
        self.0 >> pit & 1 != 0
    }

    #[inline]
    pub(crate) fn without(self, pit: usize) -> Self {
        Self(self.0 & !(1 << pit))
    }
}

impl Iterator for Pits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let pit = self.0.checked_ilog2()? as usize;
        self.0 ^= 1 << pit;
        Some(pit)
    }
}

/// Evaluates `$body` with `$rules` bound to the fastest [`PackedRules`] that can hold `$position`.
macro_rules! with_packed_rules {
    ($position:expr, |$rules:ident| $body:expr) => {
        if <$crate::board::Narrow as $crate::board::PackedRow>::holds($position) {
            with_packed_rules!($crate::board::Narrow: $position, |$rules| $body)
        } else {
            with_packed_rules!($crate::board::Wide: $position, |$rules| $body)
        }
    };
    ($row:ty: $position:expr, |$rules:ident| $body:expr) => {{
        use $crate::board::{Avalanche, Kalah, Mangala, Oware, PackedRules, Togyzkumalak};
        let (rules, width) = ($position.rules(), $position.width());
        match rules.variant {
            sower_rules::Variant::Kalah => {
                let $rules = <Kalah<$row> as PackedRules>::new(rules, width);
                $body
            }
            sower_rules::Variant::Avalanche => {
                let $rules = <Avalanche<$row> as PackedRules>::new(rules, width);
                $body
            }
            sower_rules::Variant::Oware => {
                let $rules = <Oware<$row> as PackedRules>::new(rules, width);
                $body
            }
            sower_rules::Variant::Togyzkumalak => {
                let $rules = <Togyzkumalak as PackedRules>::new(rules, width);
                $body
            }
            sower_rules::Variant::Mangala => {
                let $rules = <Mangala<$row> as PackedRules>::new(rules, width);
                $body
            }
        }
    }};
}
pub(crate) use with_packed_rules;
