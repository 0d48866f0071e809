//! What one window comes back to. Each window locks a numbered slot, so that two never write to the same file.

use std::cmp::Reverse;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sower_catalogue::Change;
use sower_files::create_private;
use sower_library::Library;
use sower_model::Session;
use sower_model::stored::StoredSession;
use sower_model::words::labels;

use super::{LoadError, damaged, load, migration, set_aside, store};

const FORMAT: u32 = 3;
/// The most windows that can be open and saving at once.
const SLOTS: usize = 100;

#[derive(Serialize, Deserialize)]
struct Slot {
    #[serde(flatten)]
    session: StoredSession,
    /// What could not be written to the library yet.
    pending: Vec<Change>,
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
    /// Takes the newest session that no other window has. The games of every such session go to the library, if they
    /// are not there yet. What can't be written stays in its slot, and the claimed slot's is also queued in `library`.
    pub(crate) fn claim(folder: &Path, library: &mut Library, notices: &mut Vec<String>) -> (Self, Option<Session>) {
        let mut saved: Vec<_> =
            slots(folder).filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        saved.sort_by_key(|&(modified, _)| Reverse(modified));
        let (mut autosave, mut claimed) = (Self { folder: folder.to_owned(), slot: None }, None);
        for (modified, path) in saved {
            let Some(lock) = lock(&path) else { continue };
            let mut own = library.sibling();
            match resume(&path, &mut own) {
                Ok((mut session, is_stale)) => {
                    if is_stale {
                        let mut receipts = Vec::new();
                        let _ = own.flush(&mut receipts).inspect_err(|cause| log::warn!("cannot keep a game: {cause}"));
                        for receipt in &receipts {
                            session.confirm(receipt);
                        }
                        // It keeps its time, which says which window was used last.
                        let written = write(&path, &session, own.pending());
                        let _ = written.and_then(|()| File::options().write(true).open(&path)?.set_modified(modified));
                    }
                    if claimed.is_none() {
                        (autosave.slot, claimed, *library) = (Some((path, lock)), Some(session), own);
                    }
                }
                Err(LoadError::Absent | LoadError::Newer) => {}
                Err(LoadError::Damaged(cause)) => {
                    // The games that could be read from it are kept all the same.
                    let _ = own.flush(&mut Vec::new());
                    notices.push(set_aside(&path, &cause));
                }
            }
        }
        (autosave, claimed)
    }

    pub(crate) fn save(&mut self, session: &Session, pending: &[Change]) -> io::Result<()> {
        let slot = self.slot.take().map_or_else(|| self.empty_slot(), Ok)?;
        write(&self.slot.insert(slot).0, session, pending)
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

fn write(path: &Path, session: &Session, pending: &[Change]) -> io::Result<()> {
    store(path, FORMAT, Slot { session: session.into(), pending: pending.to_vec() })
}

/// Reads a slot, and queues its games that are not in `library` yet. Says whether the slot must be written again.
fn resume(path: &Path, library: &mut Library) -> Result<(Session, bool), LoadError> {
    match load(path, migration::NEWEST_FORMAT) {
        Err(LoadError::Newer) => {}
        older => return Ok((migration::migrate(older?, library).map_err(damaged)?, true)),
    }
    let Slot { session, pending } = load(path, FORMAT)?;
    for change in pending {
        library.queue(change);
    }
    Ok((session.try_into().map_err(damaged)?, !library.pending().is_empty()))
}
