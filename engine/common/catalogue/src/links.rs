//! What ties the games of a file to their working copies in the library, so that changes which are not yet saved are
//! there whenever and wherever the file is opened.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{GameName, Revision};

/// Names a game of a file by its text, so that it is found again wherever an editor has moved it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub text: Revision,
    /// How many games before it have the same text.
    pub twins: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Links {
    /// Each working copy, with the game that it stands for. A game that the player has added is not in the file yet, and has no origin.
    pub copies: Vec<(GameName, Option<Origin>)>,
    /// The games that are to be left out at the next save.
    pub removed: Vec<Origin>,
}

/// A change to the links of one file. It has only what differs, so that it leaves other writers' links alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relink {
    pub path: PathBuf,
    pub gone: Links,
    pub new: Links,
}

impl Links {
    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.copies.retain(|link| !other.copies.contains(link));
        rest.removed.retain(|origin| !other.removed.contains(origin));
        rest
    }

    pub fn apply(&mut self, Relink { gone, new, .. }: &Relink) {
        for links in [gone, new] {
            self.copies.retain(|(name, _)| links.copies.iter().all(|(other, _)| other != name));
            self.removed.retain(|origin| !links.removed.contains(origin));
        }
        self.copies.extend_from_slice(&new.copies);
        self.removed.extend_from_slice(&new.removed);
    }
}
