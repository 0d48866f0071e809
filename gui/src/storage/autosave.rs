//! The game in one window. Each window locks a numbered slot, so that two never write to the same file.

use std::cmp::Reverse;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sower_model::words::labels;

use super::{LoadError, create_private, damaged, load, set_aside, store};
use sower_model::game::GameState;
use sower_model::stored::StoredGame;

/// The most windows that can be open and saving at once.
const SLOTS: usize = 100;

#[derive(Serialize, Deserialize)]
struct StoredGames {
    game: StoredGame,
    set_aside: Vec<StoredGame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedGames {
    pub current: GameState,
    pub replaced: Vec<GameState>,
}

pub(crate) struct Autosave {
    folder: PathBuf,
    slot: Option<(PathBuf, Lock)>,
}

/// A locked file, which the system unlocks however the process ends. It is `None` where locks don't work.
struct Lock {
    _file: Option<File>,
}

impl Autosave {
    /// Takes the newest game that no other window has.
    pub(crate) fn claim(folder: &Path, notices: &mut Vec<String>) -> (Self, Option<SavedGames>) {
        let mut saved: Vec<_> =
            slots(folder).filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        saved.sort_by_key(|&(modified, _)| Reverse(modified));
        for (_, path) in saved {
            let Some(lock) = lock(&path) else { continue };
            match resume(&path) {
                Ok(resumed) => return (Self { folder: folder.to_owned(), slot: Some((path, lock)) }, Some(resumed)),
                Err(LoadError::Absent | LoadError::Newer) => {}
                Err(LoadError::Damaged(cause)) => notices.push(set_aside(&path, &cause)),
            }
        }
        (Self { folder: folder.to_owned(), slot: None }, None)
    }

    pub(crate) fn save(&mut self, games: &SavedGames) -> io::Result<()> {
        let slot = self.slot.take().map_or_else(|| self.empty_slot(), Ok)?;
        let (path, _) = self.slot.insert(slot);
        let set_aside = games.replaced.iter().map(Into::into).collect();
        store(path, StoredGames { game: (&games.current).into(), set_aside })
    }

    fn empty_slot(&self) -> io::Result<(PathBuf, Lock)> {
        create_private(&self.folder)?;
        for path in slots(&self.folder).filter(|path| !path.exists()) {
            // Another window may have come and gone between the look and the lock.
            if let Some(lock) = lock(&path).filter(|_| !path.exists()) {
                return Ok((path, lock));
            }
        }
        Err(io::Error::other(labels::autosaves_all_in_use(SLOTS)))
    }
}

fn slots(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1..=SLOTS).map(|number| folder.join(format!("game-{number}.json")))
}

/// `None` if another window has the slot. The lock is a file of its own, since each save replaces the game's.
fn lock(slot: &Path) -> Option<Lock> {
    let file = File::create(slot.with_extension("lock")).map_err(TryLockError::Error);
    match file.and_then(|file| file.try_lock().map(|()| file)) {
        Ok(file) => Some(Lock { _file: Some(file) }),
        Err(TryLockError::WouldBlock) => None,
        // As on some network drives. Two windows may then share a slot, which is better than a game that never returns.
        Err(TryLockError::Error(error)) => {
            log::warn!("cannot lock {}: {error}", slot.display());
            Some(Lock { _file: None })
        }
    }
}

fn resume(path: &Path) -> Result<SavedGames, LoadError> {
    let stored: StoredGames = load(path)?;
    let replaced = stored.set_aside.into_iter().map(GameState::try_from).collect::<Result<_, _>>().map_err(damaged)?;
    Ok(SavedGames { current: stored.game.try_into().map_err(damaged)?, replaced })
}
