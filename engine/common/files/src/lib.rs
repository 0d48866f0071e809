//! Writes a file whole or not at all. Every program replaces its files through this, so a full disk, a kill or a loss
//! of power leaves the old file as it was. Whether a file may be replaced is for the caller to say, since only it knows
//! the kind of file.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

const DRAFT_SUFFIX: &str = ".sower-part";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write_all(contents.as_ref())?;
    draft.commit()
}

/// The next contents of a file. They are kept beside it until they are committed, and are removed if they never are.
pub struct Draft {
    file: File,
    /// The draft's own name, and the one that it will take. A pipe or a device has none, and is written directly.
    names: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, names: None });
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            // Renaming would go round the protection.
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let target = behind_links(path);
        // The draft gets the permissions of any new file, and not the private ones of a temporary file.
        let draft =
            tempfile::Builder::new().suffix(DRAFT_SUFFIX).make_in(folder_of(&target), |name| File::create_new(name));
        let (file, name) = draft?.into_parts();
        // Where locks don't work, `remove_abandoned_drafts` can't lock this draft either, and so leaves it alone.
        let _ = file.lock();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(Self { file, names: Some((name, target)) })
    }

    /// Waits for the disk now, so that the commit is quick.
    pub fn sync(&self) -> io::Result<()> {
        self.names.as_ref().map_or(Ok(()), |_| self.file.sync_all())
    }

    pub fn commit(self) -> io::Result<()> {
        let Some((name, target)) = self.names else { return Ok(()) };
        self.file.sync_all()?;
        name.persist(&target)?;
        // The new name survives a loss of power only once its folder is synced too. Some systems can't do that.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Does not wait for the disk. It is for a file that is checked when it is read, and can be made again.
    pub fn commit_unsynced(self) -> io::Result<()> {
        self.names.map_or(Ok(()), |(name, target)| Ok(name.persist(target)?))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Removes the drafts that killed processes have left in `folder`. It reads the whole folder, so only the writers of
/// big files call it.
pub fn remove_abandoned_drafts(folder: &Path) {
    let is_of_a_draft = |extension: &str| extension.starts_with("sower") && extension.ends_with("-part");
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // A draft is locked before its first byte, so one with bytes and no lock has no writer.
        if entry.path().extension().and_then(OsStr::to_str).is_some_and(is_of_a_draft)
            && entry.metadata().is_ok_and(|draft| draft.is_file() && draft.len() > 0)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Creates `folder` and its parents for the user alone, as the XDG specification asks.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A link stays a link, and its target is what is replaced or made.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn the_old_file_stands_until_the_commit_and_a_dropped_draft_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, "old").unwrap();
        let [mut kept, mut dropped] = [(); 2].map(|()| Draft::new(&path).unwrap());
        kept.write_all(b"new").and_then(|()| dropped.write_all(b"half")).unwrap();
        drop(dropped);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        kept.commit().unwrap();
        assert_eq!((fs::read(&path).unwrap(), names(folder.path())), (b"new".to_vec(), 1));
    }

    #[test]
    fn only_a_draft_with_no_writer_is_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let mut draft = Draft::new(&folder.path().join("file")).unwrap();
        draft.write_all(b"half").unwrap();
        fs::write(folder.path().join("killed.sower-part"), "half").unwrap();
        fs::write(folder.path().join("thesis.part"), "half").unwrap();
        remove_abandoned_drafts(folder.path());
        draft.commit().unwrap();
        assert_eq!(names(folder.path()), 2);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept_and_a_protected_file_is_refused() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        write(&link, "made").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, "replaced").unwrap();
        assert!(link.is_symlink() && target.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        assert_eq!(write(&link, "refused").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&target).unwrap(), b"replaced");
    }
}
