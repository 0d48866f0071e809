//! What the model asks of whatever keeps its games, and what it is told. Requests are carried out in order.

use std::path::PathBuf;
use std::sync::Arc;

use sower_catalogue::{Catalogue, Change, GameName, Kept, OnOthers, Receipt, Revision, Shelf, Study};
use sower_record::Record;

#[derive(Clone, Debug)]
pub enum Request {
    /// It is tried again until it has been written. Each game that is written gets a [`Reply::Kept`].
    Write(Change),
    /// Gives a [`Reply::Game`].
    Read(GameName),
    /// The same, for the game with this id.
    ReadPlayed(u64),
    /// Gives a [`Reply::Found`].
    Find(u64),
    /// Gives a [`Reply::Changed`] if the library has another text than this.
    Check(Kept),
    /// Gives a [`Reply::Catalogue`] now, and another whenever the library changes.
    List,
    /// Moves games to this shelf from the other, and gives a [`Reply::Shelved`].
    Shelve(Vec<GameName>, Shelf),
    /// Gives a [`Reply::Opened`]. With `is_reopening`, the game on the board came from this file, and stays there.
    Open { path: PathBuf, is_reopening: bool },
    /// Gives a [`Reply::Saved`], a [`Reply::Taken`] or a [`Reply::NotSaved`].
    Save(Arc<Study>, Target),
    /// Gives a [`Reply::Exported`], a [`Reply::Taken`] or a [`Reply::NotSaved`].
    Export(Vec<GameName>, Target),
}

#[derive(Clone, Debug)]
pub enum Reply {
    Kept(Receipt),
    /// Writing has begun to fail, fails in another way, or with `None` works again.
    Trouble(Option<Trouble>),
    Game(Kept, Box<Record>),
    /// The library has no game with the id that was asked for.
    NoSuchGame,
    /// An id, and its game if the library has one that can be read.
    Found(u64, Option<(Kept, Box<Record>)>),
    Changed {
        asked: Kept,
        found: Kept,
        record: Box<Record>,
    },
    Catalogue(Arc<Catalogue>),
    /// The old and the new name of each game that has moved to `shelf`, and why any other has not.
    Shelved {
        shelf: Shelf,
        moved: Vec<(GameName, GameName)>,
        failure: Option<String>,
    },
    /// `notice` is a sentence on the file's encoding.
    Opened {
        study: Box<Study>,
        notice: Option<String>,
        is_reopening: bool,
    },
    NotOpened {
        path: PathBuf,
        cause: String,
        is_reopening: bool,
    },
    Saved(Box<Study>),
    Exported {
        path: PathBuf,
        games: usize,
    },
    /// The file holds games that would be replaced, and has been left alone.
    Taken {
        target: Target,
        games: usize,
        revision: Revision,
    },
    NotSaved {
        target: Target,
        cause: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub cause: String,
    /// Some change is in neither the library nor the autosave.
    pub loses_changes: bool,
}

/// What a file is being written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    SaveFile,
    /// The game on the board, which is in no open file.
    SaveGame,
    /// The games that are chosen in My Games.
    Export,
}

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub path: PathBuf,
    pub purpose: Purpose,
    pub on_others: OnOthers,
}
