//! The player's games, as one process writes and reads them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sower_catalogue::{Change, GameName, Keep, Kept, Receipt, Revision, Shelf};
use sower_files::{Draft, create_private};
use sower_record::{ReadError, Record};

use crate::{open, record_files};

/// `sower` in the user's folder for data, if the user has one.
pub fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("sower"))
}

pub struct Library {
    pub(crate) folder: PathBuf,
    /// What is still to be written, in order. Reading looks here first, so a full disk hides no change.
    pub(crate) pending: Vec<Change>,
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, pending: Vec::new() }
    }

    /// Another writer to the same library, with nothing pending.
    pub fn sibling(&self) -> Self {
        Self::new(self.folder.clone())
    }

    pub fn shelf(&self, which: Shelf) -> PathBuf {
        shelf_folder(&self.folder, which)
    }

    pub fn path(&self, name: &GameName) -> PathBuf {
        self.shelf(Shelf::Games).join(&name.0)
    }

    /// Nothing is written until [`Self::flush`].
    pub fn queue(&mut self, change: Change) {
        if let Change::Keep(keep) = &change {
            self.pending.retain(|old| !matches!(old, Change::Keep(old) if keep.supersedes(old)));
        }
        self.pending.push(change);
    }

    pub fn pending(&self) -> &[Change] {
        &self.pending
    }

    /// Writes what it can, and adds a receipt for each game. What fails stays pending, and the first cause is given.
    pub fn flush(&mut self, receipts: &mut Vec<Receipt>) -> io::Result<()> {
        let (mut failure, mut failed_links) = (None, Vec::new());
        for change in std::mem::take(&mut self.pending) {
            let result = match &change {
                Change::Keep(keep) => self.keep(keep).map(|receipt| receipts.push(receipt)),
                // The changes to one file's links must stay in order.
                Change::Relink(relink) if failed_links.contains(&relink.path) => Err(io::ErrorKind::Other.into()),
                Change::Relink(relink) => self.relink(relink).inspect_err(|_| failed_links.push(relink.path.clone())),
            };
            if let Err(error) = result {
                failure.get_or_insert(error);
                self.pending.push(change);
            }
        }
        failure.map_or(Ok(()), Err)
    }

    /// Keeps other processes of Sower from writing until it is dropped. Where locks don't work, as on some network
    /// drives, it does nothing.
    pub(crate) fn lock(&self) -> Option<File> {
        let lock = File::create(self.folder.join("library.lock")).and_then(|file| file.lock().map(|()| file));
        lock.inspect_err(|error| log::debug!("cannot lock the library: {error}")).ok()
    }

    fn keep(&self, Keep { kept, text }: &Keep) -> io::Result<Receipt> {
        create_private(&self.shelf(Shelf::Games))?;
        let (_lock, revision) = (self.lock(), Revision::of(text));
        let is_free = |path: &Path| -> io::Result<bool> {
            let is_ours = || open(path).is_ok_and(|old| kept.may_replace(Revision::of(old.text())));
            match fs::symlink_metadata(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
                found => Ok(!found?.permissions().readonly() && path.is_file() && is_ours()),
            }
        };
        for name in kept.name().versions() {
            let path = self.path(&name);
            if is_free(&path)? {
                let mut draft = Draft::new(&path)?;
                draft.write_all(text.as_bytes()).and_then(|()| draft.sync())?;
                // An editor takes no lock, and may have written while the disk was waited for.
                if is_free(&path)? {
                    return draft.commit().map(|()| Receipt { asked: kept.name().clone(), name, revision });
                }
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    pub fn read(&self, name: &GameName) -> Result<(Kept, Record), ReadError> {
        let pending = self.pending.iter().rev().find_map(|change| match change {
            Change::Keep(keep) if keep.kept.name() == name => Some(keep),
            _ => None,
        });
        if let Some(Keep { kept, text }) = pending {
            return Ok((kept.clone(), text.parse()?));
        }
        let games = open_plain(&self.path(name))?;
        Ok((Kept::new(name.clone(), Some(games.text())), games.only()?))
    }

    /// The first version of the game that has this id.
    pub fn name_of(&self, id: u64) -> Option<GameName> {
        let names = record_files(&self.shelf(Shelf::Games)).ok()?.map(|file| name_of_file(&file));
        names.filter(|name| name.id() == id).min_by_key(|name| name.0.len())
    }

    /// Moves a game from the other shelf `to` this one, and gives the name that it has there.
    pub fn shelve(&self, name: &GameName, to: Shelf) -> io::Result<GameName> {
        let from = self.shelf(to.other()).join(&name.0);
        let (folder, _lock) = (self.shelf(to), self.lock());
        create_private(&folder)?;
        let free = name.versions().find(|name| fs::symlink_metadata(folder.join(&name.0)).is_err());
        let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(from, folder.join(&free.0)).map(|()| free)
    }
}

pub(crate) fn shelf_folder(folder: &Path, shelf: Shelf) -> PathBuf {
    folder.join(match shelf {
        Shelf::Games => "games",
        Shelf::Deleted => "deleted",
    })
}

pub(crate) fn name_of_file(file: &fs::DirEntry) -> GameName {
    GameName(file.file_name().to_string_lossy().into_owned())
}

/// Opening a pipe would wait for ever.
pub(crate) fn open_plain(path: &Path) -> Result<sower_record::Collection, ReadError> {
    let kind = fs::metadata(path)?;
    if kind.is_file() || kind.is_dir() { open(path) } else { Err(ReadError::NotText) }
}
