//! A file that is too big to copy is mapped, and so can change under the solver. This notices when it has.
#![expect(unsafe_code, reason = "a mapped file")]

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use sower_platform::{FaultNotice, Mmap};

pub(crate) struct MappedFile {
    path: PathBuf,
    file: File,
    as_mapped: Metadata,
    _notice: FaultNotice,
}

impl MappedFile {
    pub(crate) fn new(path: &Path, file: File) -> io::Result<(Mmap, Self)> {
        let as_mapped = file.metadata()?;
        // SAFETY: Sower replaces its files by renaming, so only another program can change these bytes. They are
        // only ever read as shares, of which any is harmless, and no result is given out unless `is_intact` holds.
        let bytes = unsafe { Mmap::map(&file) }?;
        sower_platform::prefer_huge_file_pages(&bytes);
        let message = format!("sower-engine: {} was cut short or could not be read while in use", path.display());
        let notice = FaultNotice::new(&bytes, message);
        Ok((bytes, Self { path: path.to_owned(), file, as_mapped, _notice: notice }))
    }

    pub(crate) fn is_intact(&self) -> bool {
        let before = &self.as_mapped;
        let is_intact = self.file.metadata().is_ok_and(|now| {
            (now.len(), now.modified().ok()) == (before.len(), before.modified().ok())
                && sower_platform::change_time(&now)
                    .is_none_or(|time| Some(time) == sower_platform::change_time(before))
        });
        if !is_intact {
            log::warn!("{} has changed while in use", self.path.display());
        }
        is_intact
    }
}
