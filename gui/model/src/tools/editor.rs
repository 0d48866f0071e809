//! A position being typed in, pit by pit.

use sower_rules::{Hole, MAX_PITS, MAX_STONES_PER_PIT, Pit, Position, Rules, Setup, Side, Variant, is_tuzdyk_mark};
use sower_text::{Phrase, phrase, tr, trn};

use crate::board::piles::{Piles, hole_index, holes};
use crate::game::GameState;
use crate::words::{self, labels};

/// The modes of phone games, under the names that those give them.
pub const PHONE_GAMES: [(Variant, Phrase); 2] =
    [(Variant::Kalah, phrase!("Capture")), (Variant::Avalanche, phrase!("Avalanche"))];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Count(Hole, Count),
    Width(usize),
    Rules(Rules),
    Mover(Side),
    Clear,
    /// The start of a game on the usual board.
    Usual,
    /// North gets the same counts as South, as in a random deal.
    CopyRow,
}

/// What the field of a hole says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Stones(u16),
    Tuzdyk,
    Unreadable,
}

impl Count {
    /// An empty field is an empty hole.
    pub fn read(text: &str) -> Self {
        match text.trim() {
            "" => Self::Stones(0),
            mark if is_tuzdyk_mark(mark) => Self::Tuzdyk,
            number => number.parse().map_or(Self::Unreadable, Self::Stones),
        }
    }

    pub fn shown(piles: &Piles, hole: Hole) -> Self {
        if piles.is_tuzdyk(hole) { Self::Tuzdyk } else { Self::Stones(piles.pile(hole).len() as u16) }
    }

    /// What the board shows for it.
    pub fn on_board(self, hole: Hole) -> Self {
        match (self, hole) {
            (Self::Unreadable, _) | (Self::Tuzdyk, Hole::Store(_)) => Self::Stones(0),
            _ => self,
        }
    }

    pub fn text(self) -> String {
        if let Self::Stones(stones) = self { stones.to_string() } else { "x".to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editor {
    pub width: usize,
    pub rules: Rules,
    pub mover: Side,
    pub is_phone: bool,
    /// For a game on a phone, the name of the other player, which may be empty.
    pub friend: String,
    /// It puts right the counts of a game on a phone that is under way.
    pub is_correction: bool,
    /// The counts are laid out as on the widest board, so that a change of width loses nothing.
    counts: Vec<Count>,
}

impl Editor {
    pub fn of(position: &Position) -> Self {
        let Setup { rows: _, stores: _, tuzdyks: _, side, pie_stage: _ } = *position.setup();
        let count =
            |hole| if position.is_tuzdyk(hole) { Count::Tuzdyk } else { Count::Stones(position.stones_in(hole)) };
        let counts = holes(MAX_PITS).map(count).collect();
        let (width, rules, friend) = (position.width(), position.rules(), String::new());
        Self { width, rules, mover: side, is_phone: false, friend, is_correction: false, counts }
    }

    /// The usual board, for `variant` if phones have it.
    pub fn for_phone(variant: Variant, friend: &str) -> Self {
        let known = PHONE_GAMES.iter().map(|&(known, _)| known).find(|&known| known == variant).unwrap_or_default();
        Self { is_phone: true, friend: friend.to_owned(), ..Self::of(&known.rules().start()) }
    }

    pub(crate) fn correcting(state: &GameState) -> Self {
        let friend = state.record().name(Side::North).unwrap_or_default().to_owned();
        Self { is_phone: true, friend, is_correction: true, ..Self::of(state.position()) }
    }

    pub fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Count(hole, count) => self.counts[hole_index(hole, MAX_PITS)] = count,
            Edit::Width(width) => {
                let widths = self.rules.variant.widths();
                self.width = width.clamp(*widths.start(), *widths.end());
            }
            Edit::Rules(rules) => {
                // The start of one game gives way to the start of the next. Counts that were typed stay.
                let usual = Self::of(&self.rules.start());
                let is_untouched = (self.width, &self.counts) == (usual.width, &usual.counts);
                let has_other_board = rules.variant.spec().size != self.rules.variant.spec().size;
                self.rules = rules;
                self.edit(if is_untouched && has_other_board { Edit::Usual } else { Edit::Width(self.width) });
            }
            Edit::Mover(side) => self.mover = side,
            Edit::Clear => self.counts.fill(Count::Stones(0)),
            Edit::Usual => {
                Self { width: self.width, mover: self.mover, counts: self.counts, .. } = Self::of(&self.rules.start());
            }
            Edit::CopyRow => self.counts.copy_within(..MAX_PITS, MAX_PITS + 1),
        }
    }

    fn count(&self, hole: Hole) -> Count {
        self.counts[hole_index(hole, MAX_PITS)]
    }

    fn stones_in(&self, hole: Hole) -> u16 {
        if let Count::Stones(stones) = self.count(hole) { stones } else { 0 }
    }

    pub fn piles(&self) -> Piles {
        Piles::new(self.width, |hole| self.stones_in(hole), |hole| self.count(hole).on_board(hole) == Count::Tuzdyk)
    }

    pub fn help(&self) -> String {
        let tuzdyks = self.rules.has_tuzdyks().then(labels::tuzdyk_help);
        [labels::set_up_help()].into_iter().chain(tuzdyks).collect::<Vec<_>>().join(" ")
    }

    /// The total, as a check on the counting: a real game has the same number for each pit.
    pub fn tally(&self) -> String {
        let total: usize = holes(self.width).map(|hole| usize::from(self.stones_in(hole))).sum();
        let pits = 2 * self.width;
        match (total / pits, total % pits) {
            (each, _) if !(1..=MAX_STONES_PER_PIT).contains(&each) => {
                trn!("Total: {n} stone", "Total: {n} stones", total)
            }
            (each, 0) => tr!("Total: {stones}, as in a game with {each} a pit", stones = words::stones(total), each),
            (each, over) => {
                let nearest = each + usize::from(over > self.width);
                let (stones, usual) = (words::stones(total), nearest * pits);
                tr!("Total: {stones}; a game with {nearest} a pit has {usual}", stones, nearest, usual)
            }
        }
    }

    /// The position, or why there is none to analyse.
    pub fn position(&self) -> Result<Position, String> {
        if let Some(hole) = holes(self.width).find(|&hole| self.count(hole).on_board(hole) != self.count(hole)) {
            return Err(tr!("{hole} is not a number", hole));
        }
        let row = |side| Pit::row(self.width).map(|pit| self.stones_in(Hole::Pit(side, pit))).collect::<Vec<_>>();
        let stores = Side::BOTH.map(|side| self.stones_in(Hole::Store(side)));
        let with_tuzdyk = |setup: Setup, hole| match (hole, self.count(hole)) {
            (Hole::Pit(side, pit), Count::Tuzdyk) => setup.with_tuzdyk(side.opponent(), pit),
            _ => Ok(setup),
        };
        let position = Setup::new([&row(Side::South), &row(Side::North)], stores, self.mover)
            .and_then(|setup| holes(self.width).try_fold(setup, with_tuzdyk)?.position(self.rules))
            .map_err(|error| words::capitalised(&error.to_string()))?;
        if position.is_over() { Err(tr!("With these counts the game is already over")) } else { Ok(position) }
    }
}
