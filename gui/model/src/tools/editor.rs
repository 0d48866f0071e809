//! A position being typed in, pit by pit.

use sower_rules::{Hole, MAX_PITS, MAX_STONES_PER_PIT, Pit, Position, Rules, Setup, Side, Variant};
use sower_text::{Phrase, phrase, tr, trn};

use crate::board::piles::{Piles, hole_index, holes};
use crate::game::GameState;
use crate::words;

/// The modes of phone games, under the names that those give them.
pub const PHONE_GAMES: [(Variant, Phrase); 2] =
    [(Variant::Kalah, phrase!("Capture")), (Variant::Avalanche, phrase!("Avalanche"))];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// `None` for text that is not a number.
    Count(Hole, Option<u16>),
    Width(usize),
    Rules(Rules),
    Mover(Side),
    Clear,
    /// The start of a game on the usual board.
    Usual,
    /// North gets the same counts as South, as in a random deal.
    CopyRow,
}

/// What a field's text means. An empty field is an empty hole.
pub fn count(text: &str) -> Option<u16> {
    if text.trim().is_empty() { Some(0) } else { text.trim().parse().ok() }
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
    counts: Vec<Option<u16>>,
}

impl Editor {
    pub fn of(position: &Position) -> Self {
        let Setup { rows, stores, side, pie_stage: _ } = *position.setup();
        let count = |hole| match hole {
            Hole::Pit(side, pit) => rows[side.index()].get(pit.index()).copied().unwrap_or(0),
            Hole::Store(side) => stores[side.index()],
        };
        let counts = holes(MAX_PITS).map(count).map(Some).collect();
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
            Edit::Width(width) => self.width = width.clamp(1, MAX_PITS),
            Edit::Rules(rules) => self.rules = rules,
            Edit::Mover(side) => self.mover = side,
            Edit::Clear => self.counts.fill(Some(0)),
            Edit::Usual => {
                Self { width: self.width, mover: self.mover, counts: self.counts, .. } = Self::of(&self.rules.start());
            }
            Edit::CopyRow => self.counts.copy_within(..MAX_PITS, MAX_PITS + 1),
        }
    }

    fn count(&self, hole: Hole) -> Option<u16> {
        self.counts[hole_index(hole, MAX_PITS)]
    }

    fn stones_in(&self, hole: Hole) -> u16 {
        self.count(hole).unwrap_or(0)
    }

    pub fn piles(&self) -> Piles {
        Piles::new(self.width, |hole| self.stones_in(hole))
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
        if let Some(hole) = holes(self.width).find(|&hole| self.count(hole).is_none()) {
            return Err(tr!("{hole} is not a number", hole = words::hole_name(hole)));
        }
        let row = |side| Pit::row(self.width).map(|pit| self.stones_in(Hole::Pit(side, pit))).collect::<Vec<_>>();
        let stores = Side::BOTH.map(|side| self.stones_in(Hole::Store(side)));
        let position = Setup::new([&row(Side::South), &row(Side::North)], stores, self.mover)
            .map(|setup| setup.position(self.rules))
            .map_err(|error| words::capitalised(&error.to_string()))?;
        if position.is_over() { Err(tr!("With these counts the game is already over")) } else { Ok(position) }
    }
}
