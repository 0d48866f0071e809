use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};

use sower_rules::{Capture, Rules};

use super::file::{self, Damage};
use super::layer::Layer;
use super::layout::layer_positions;
use crate::{MAX_IN_PLAY, Ruleset};

const PART_PREFIX: &str = "kalah-";
const PART_SUFFIX: &str = ".sowertab-part";

/// A folder of table files. Any number of processes may share it, since a file appears whole or not at all.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

/// A file whose name says that it holds a layer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerFile {
    pub ruleset: Ruleset,
    /// The stones in play in each of its positions.
    pub stones: usize,
    pub bytes: u64,
    pub path: PathBuf,
}

impl LayerFile {
    pub fn positions(&self) -> u64 {
        layer_positions(self.ruleset, self.stones)
    }

    /// Checks the header, the length and the checksum.
    pub fn verify(&self) -> Result<(), Damage> {
        file::read(&self.path, self.ruleset, self.stones, &mut || true).map(drop)
    }

    fn of(entry: &DirEntry) -> Option<Self> {
        let found = entry.file_name().into_string().ok()?;
        let ["kalah", width, capture, stones, "sowertab"] = found.split(['-', '.']).collect::<Vec<_>>()[..] else {
            return None;
        };
        let ruleset = Ruleset::new(width.parse().ok()?, Rules::kalah(Capture::from_name(capture)?))?;
        let stones = stones.parse().ok().filter(|&stones| stones <= MAX_IN_PLAY && found == name(ruleset, stones))?;
        Some(Self { ruleset, stones, bytes: entry.metadata().ok()?.len(), path: entry.path() })
    }
}

fn name(ruleset: Ruleset, stones: usize) -> String {
    format!("kalah-{}-{}-{stones:03}.sowertab", ruleset.width(), ruleset.capture())
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The one that `SOWER_TABLE_DIR` names, or else `sower/tablebases` in the user's cache, if the user has one.
    pub fn usual() -> Option<Self> {
        if let Some(path) = std::env::var_os("SOWER_TABLE_DIR").filter(|path| !path.is_empty()) {
            return Some(Self(path.into()));
        }
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let cache = chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")).filter(|path| path.is_absolute()))?;
        Some(Self(cache.join("sower").join("tables")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// In order of ruleset and then of stones. A folder that doesn't exist has none.
    pub fn files(&self) -> io::Result<Vec<LayerFile>> {
        let mut files: Vec<_> = self.entries()?.iter().filter_map(LayerFile::of).collect();
        files.sort();
        Ok(files)
    }

    /// Removes the table files and nothing else, and says which they were.
    pub fn clear(&self) -> io::Result<Vec<LayerFile>> {
        self.remove_abandoned_parts();
        let files = self.files()?;
        for file in &files {
            fs::remove_file(&file.path).or_else(ignore_absence)?;
        }
        Ok(files)
    }

    pub(super) fn file(&self, ruleset: Ruleset, stones: usize) -> PathBuf {
        self.0.join(name(ruleset, stones))
    }

    /// Nothing is synced to disk: a file that a crash leaves short or hollow fails its checks, and is built again.
    pub(super) fn save(&self, layer: &Layer) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let create = |path: &Path| File::create_new(path);
        let mut part = tempfile::Builder::new().prefix(PART_PREFIX).suffix(PART_SUFFIX).make_in(&self.0, create)?;
        // Where locks don't work, nothing can take this one either.
        let _ = part.as_file().lock();
        file::write(layer, part.as_file_mut())?;
        part.persist(self.file(layer.ruleset, layer.layout.stones))?;
        Ok(())
    }

    /// A writer locks its part before the first byte, so one with bytes and no lock was left by a killed process.
    pub(super) fn remove_abandoned_parts(&self) {
        for entry in self.entries().unwrap_or_default() {
            let is_part = |name: &str| name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX);
            if entry.file_name().to_str().is_some_and(is_part)
                && entry.metadata().is_ok_and(|part| part.is_file() && part.len() > 0)
                && File::open(entry.path()).is_ok_and(|part| part.try_lock().is_ok())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn entries(&self) -> io::Result<Vec<DirEntry>> {
        fs::read_dir(&self.0).and_then(Iterator::collect).or_else(ignore_absence)
    }
}

fn ignore_absence<T: Default>(error: io::Error) -> io::Result<T> {
    if error.kind() == io::ErrorKind::NotFound { Ok(T::default()) } else { Err(error) }
}
