//! The list of the player's games, and searches in it.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sower_rules::{Outcome, Side, Variant};

use crate::{Entry, GameName, Words};

/// A game that is deleted only moves to another shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shelf {
    Games,
    Deleted,
}

impl Shelf {
    pub const fn other(self) -> Self {
        match self {
            Self::Games => Self::Deleted,
            Self::Deleted => Self::Games,
        }
    }
}

/// One file of the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filed {
    pub shelf: Shelf,
    pub name: GameName,
    /// When it was last written, in nanoseconds since 1970.
    pub modified: u64,
    /// The game, or why the file can't be read.
    pub entry: Result<Entry, String>,
}

impl Filed {
    /// For an unfinished game with a friend, whether the player is to move.
    pub fn waits_for_player(&self) -> Option<bool> {
        let entry = self.entry.as_ref().ok().filter(|entry| entry.conclusion.is_none())?;
        let afar = entry.afar.as_ref().filter(|afar| afar.id.number() == self.name.id())?;
        Some(afar.seat? == entry.mover)
    }
}

/// Damaged files come first, then games in which a friend waits for the player, then other unfinished games, and then
/// the rest. Within each the latest is first.
#[derive(Debug, Default)]
pub struct Catalogue(Vec<Arc<Filed>>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Unfinished,
    Won,
    Lost,
    Drawn,
    AgainstComputer,
    BetweenPeople,
    Phone,
    Deleted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub words: Words,
    pub variant: Option<Variant>,
    pub filter: Filter,
}

impl Filter {
    pub const ALL: [Self; 9] = [
        Self::All,
        Self::Unfinished,
        Self::Won,
        Self::Lost,
        Self::Drawn,
        Self::AgainstComputer,
        Self::BetweenPeople,
        Self::Phone,
        Self::Deleted,
    ];

    pub fn shelf(self) -> Shelf {
        if self == Self::Deleted { Shelf::Deleted } else { Shelf::Games }
    }

    fn admits(self, entry: &Entry, own_name: &str) -> bool {
        let is_won_by = |side: Option<Side>| side.is_some_and(|side| entry.outcome == Some(Outcome::Win(side)));
        let has_engine = || Side::BOTH.into_iter().any(|side| entry.is_engine(side));
        match self {
            Self::All | Self::Deleted => true,
            Self::Unfinished => entry.conclusion.is_none(),
            Self::Won => is_won_by(entry.own_side(own_name)),
            Self::Lost => is_won_by(entry.own_side(own_name).map(Side::opponent)),
            Self::Drawn => entry.outcome == Some(Outcome::Draw),
            Self::AgainstComputer => has_engine(),
            Self::BetweenPeople => !has_engine(),
            Self::Phone => entry.is_phone,
        }
    }
}

impl Catalogue {
    /// It is quickest if `files` are nearly in order already.
    pub fn new(mut files: Vec<Arc<Filed>>) -> Self {
        fn rank(file: &Filed) -> impl Ord {
            let entry = file.entry.as_ref().ok();
            let date = entry.and_then(|entry| entry.date.as_deref()).filter(|date| date.starts_with(char::is_numeric));
            let stage = entry.map(|entry| (entry.conclusion.is_some(), file.waits_for_player() != Some(true)));
            (stage, Reverse((date, file.modified, &file.name)))
        }
        files.sort_by(|one, other| rank(one).cmp(&rank(other)));
        Self(files)
    }

    pub fn files(&self) -> &[Arc<Filed>] {
        &self.0
    }

    /// `own_name` is the player's, which tells a win from a loss in a game between people.
    pub fn find(&self, query: &Query, own_name: &str) -> Vec<Arc<Filed>> {
        let is_found = |file: &&Arc<Filed>| {
            let is_admitted = match &file.entry {
                Ok(entry) => {
                    query.variant.is_none_or(|variant| variant == entry.variant) && query.filter.admits(entry, own_name)
                }
                Err(_) => query.variant.is_none() && matches!(query.filter, Filter::All | Filter::Deleted),
            };
            let is_in_name = |word: &str| file.entry.is_err() && file.name.0.replace('-', ".").contains(word);
            file.shelf == query.filter.shelf()
                && is_admitted
                && query.words.are_in(file.entry.as_ref().ok(), is_in_name)
        };
        self.0.iter().filter(is_found).cloned().collect()
    }
}
