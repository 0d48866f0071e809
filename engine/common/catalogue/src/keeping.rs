//! How a game is kept so that no writer destroys another's work.
//!
//! A writer may replace only a text that its own copy grew from. If the file holds any other, the writer's text goes
//! under the next free name of [`GameName::versions`], so both are kept.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{GameName, Relink};

/// A checksum that tells one text from another. It is stored, so its algorithm must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Revision(pub u64);

impl Revision {
    pub fn of(text: &str) -> Self {
        Self(xxh3_64(text.trim().as_bytes()))
    }
}

/// What ties an open game to its file in the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    name: GameName,
    /// The text that the file is known to have held, and then each that has been sent to replace it.
    revisions: Vec<Revision>,
}

/// A text to be written to the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keep {
    /// Its last revision is that of `text`.
    pub kept: Kept,
    pub text: String,
}

/// Says that a [`Keep`] for the name `asked` has been written, and under which name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub asked: GameName,
    pub name: GameName,
    pub revision: Revision,
}

/// Something to be written to the library. Writing it twice does no harm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Keep(Keep),
    Relink(Relink),
}

impl Kept {
    /// `read` is the file's text, if there is a file yet.
    pub fn new(name: GameName, read: Option<&str>) -> Self {
        Self { name, revisions: read.map(Revision::of).into_iter().collect() }
    }

    pub fn name(&self) -> &GameName {
        &self.name
    }

    pub fn latest(&self) -> Option<Revision> {
        self.revisions.last().copied()
    }

    /// Whether the open game is `revision`, or grew from it.
    pub fn may_replace(&self, revision: Revision) -> bool {
        self.revisions.contains(&revision)
    }

    /// Notes that the game now reads `text`, and gives what is to be written.
    pub fn next(&mut self, text: String) -> Keep {
        self.revisions.push(Revision::of(&text));
        Keep { kept: self.clone(), text }
    }

    /// Says whether the receipt was for this game, and gave it another name.
    pub fn confirm(&mut self, receipt: &Receipt) -> bool {
        let is_ours = [&receipt.asked, &receipt.name].contains(&&self.name);
        let Some(index) = self.revisions.iter().position(|&sent| sent == receipt.revision).filter(|_| is_ours) else {
            return false;
        };
        self.revisions.drain(..index);
        std::mem::replace(&mut self.name, receipt.name.clone()) != self.name
    }
}

impl Keep {
    /// Whether `earlier` need not be written any more, since this grew from it.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        self.kept.name.id() == earlier.kept.name.id() && self.kept.may_replace(Revision::of(&earlier.text))
    }
}
