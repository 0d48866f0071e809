//! A tablebase that a user has asked for.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;

use crate::builder::Builder;
use crate::file::{OpenFile, Owner};
use crate::folder::Folder;
use crate::layout::{layer_bytes, layer_positions, tablebase_bytes};
use crate::saver::Saver;
use sower_board::Ruleset;
use sower_platform::Cpu;

#[derive(Clone, Copy, Debug)]
pub struct TablebaseBuild {
    pub ruleset: Ruleset,
    /// The most stones in play, up to [`Ruleset::max_in_play`].
    pub up_to: usize,
    pub threads: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("that table is too big for any machine: over {}", size(BEYOND_REACH))]
    BeyondReach,
    #[error("that table is too big for memory: it takes {}, building it needs {}, and {} is free", size(*.table), size(*.needed), size(*.free))]
    Memory { table: u64, needed: u64, free: u64 },
    #[error("that table is too big for the disk: it needs {} more, and {} has {} free", size(*.needed), .folder.display(), size(*.free))]
    Disk { folder: PathBuf, needed: u64, free: u64 },
    #[error("cannot get the memory for a table of {}: {source}", size(*.table))]
    Allocation { table: u64, source: io::Error },
    #[error("cannot write to {}: {source}", .folder.display())]
    Write { folder: PathBuf, source: io::Error },
}

const BEYOND_REACH: u64 = 10u64.pow(18);

fn size(bytes: u64) -> impl std::fmt::Display {
    ByteSize(bytes).display().si()
}

impl TablebaseBuild {
    pub fn positions(&self) -> u64 {
        self.layers().map(|stones| layer_positions(self.ruleset, stones)).fold(0, u64::saturating_add)
    }

    pub fn bytes(&self) -> u64 {
        tablebase_bytes(self.ruleset, *self.layers().end())
    }

    /// Builds the layers that `folder` lacks or has damaged, and gives the number of positions in them. Those that were
    /// cached become the user's.
    /// `progress` is told how many of [`Self::positions`] are done.
    pub fn build(&self, folder: &Folder, progress: &mut dyn FnMut(u64)) -> Result<u64, BuildError> {
        self.check_room(folder)?;
        let unwritable = |source| BuildError::Write { folder: folder.path().to_owned(), source };
        let mut saver = Saver::start(folder.clone()).map_err(unwritable)?;
        let mut builder = Builder::new(self.ruleset, Cpu::detect());
        let (mut layers, mut done, mut built) = (Vec::new(), 0, 0);
        for stones in self.layers() {
            let positions = layer_positions(self.ruleset, stones);
            let file = OpenFile::new(&folder.file(self.ruleset, stones), self.ruleset, stones).ok();
            let found = file.and_then(|file| Some((file.owner, file.copy().ok()?.finish().ok()?)));
            let is_users = matches!(found, Some((Owner::User, _)));
            if let Some((_, layer)) = found {
                layers.push(Arc::new(layer));
            } else {
                let mut report = |in_layer| {
                    progress(done + in_layer);
                    true
                };
                let no_memory = |source| BuildError::Allocation { table: self.bytes(), source };
                layers.extend(builder.next_layer(&layers, self.threads, &mut report).map_err(no_memory)?.map(Arc::new));
                built += positions;
            }
            if !is_users && !saver.save(&layers[stones], None) {
                break;
            }
            done += positions;
            progress(done);
        }
        saver.finish().map_err(unwritable)?;
        Ok(built)
    }

    fn layers(&self) -> std::ops::RangeInclusive<usize> {
        0..=self.up_to.min(self.ruleset.max_in_play())
    }

    fn check_room(&self, folder: &Folder) -> Result<(), BuildError> {
        let table = self.bytes();
        if table > BEYOND_REACH {
            return Err(BuildError::BeyondReach);
        }
        let needed = table + Builder::scratch_bytes(self.ruleset, *self.layers().end(), self.threads);
        if let Some(free) = sower_platform::free_memory().filter(|&free| free < needed) {
            return Err(BuildError::Memory { table, needed, free });
        }
        let missing = self.layers().filter(|&stones| !folder.file(self.ruleset, stones).exists());
        let needed = missing.map(|stones| layer_bytes(self.ruleset, stones)).sum();
        match sower_platform::free_disk(folder.path()) {
            Some(free) if free < needed => Err(BuildError::Disk { folder: folder.path().to_owned(), needed, free }),
            _ => Ok(()),
        }
    }
}
