use std::cmp::Reverse;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sower_files::{Draft, remove_abandoned_drafts};

use crate::file::{self, Damage, OpenFile, Owner};
use crate::layer::Layer;
use crate::layout::layer_positions;
use sower_board::Ruleset;

const SUFFIX: &str = ".sowertab";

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
    modified: Option<SystemTime>,
}

impl LayerFile {
    pub fn positions(&self) -> u64 {
        layer_positions(self.ruleset, self.stones)
    }

    /// A file whose header is damaged counts as the user's.
    pub fn owner(&self) -> Owner {
        OpenFile::new(&self.path, self.ruleset, self.stones).map_or(Owner::User, |file| file.owner)
    }

    /// Checks the header, the length and the checksum.
    pub fn verify(&self) -> Result<(), Damage> {
        OpenFile::new(&self.path, self.ruleset, self.stones)?.map()?.finish().map(drop)
    }

    fn of(entry: &DirEntry) -> Option<Self> {
        let found = entry.file_name().into_string().ok()?;
        let (id, stones) = found.strip_suffix(SUFFIX)?.rsplit_once('-')?;
        let (ruleset, metadata) = (Ruleset::from_id(id)?, entry.metadata().ok()?);
        let stones =
            stones.parse().ok().filter(|&stones| stones <= ruleset.max_in_play() && found == name(ruleset, stones))?;
        Some(Self { ruleset, stones, bytes: metadata.len(), path: entry.path(), modified: metadata.modified().ok() })
    }
}

fn name(ruleset: Ruleset, stones: usize) -> String {
    format!("{}-{stones:03}{SUFFIX}", ruleset.id())
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The folder that `SOWER_TABLE_DIR` names, or else `sower/tables` in the user's cache, if the user has one.
    pub fn usual() -> Option<Self> {
        if let Some(path) = std::env::var_os("SOWER_TABLE_DIR").filter(|path| !path.is_empty()) {
            return Some(Self(path.into()));
        }
        Some(Self(dirs::cache_dir().filter(|cache| cache.is_absolute())?.join("sower").join("tables")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// In order of ruleset and then of stones. A folder that doesn't exist has none.
    pub fn files(&self) -> io::Result<Vec<LayerFile>> {
        let entries: Vec<_> = fs::read_dir(&self.0).and_then(Iterator::collect).or_else(ignore_absence)?;
        let mut files: Vec<_> = entries.iter().filter_map(LayerFile::of).collect();
        files.sort();
        Ok(files)
    }

    /// Removes the table files and nothing else, and says which they were.
    pub fn clear(&self) -> io::Result<Vec<LayerFile>> {
        remove_abandoned_drafts(&self.0);
        let files = self.files()?;
        for file in &files {
            fs::remove_file(&file.path).or_else(ignore_absence)?;
        }
        Ok(files)
    }

    pub(crate) fn file(&self, ruleset: Ruleset, stones: usize) -> PathBuf {
        self.0.join(name(ruleset, stones))
    }

    /// Nothing is synced to disk: a file that a crash leaves short or hollow fails its checks, and is built again.
    pub(crate) fn save(&self, layer: &Layer, owner: Owner) -> io::Result<()> {
        if sower_platform::max_file_bytes().is_some_and(|most| most < layer.layout.bytes as u64) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::create_dir_all(&self.0)?;
        let path = self.file(layer.ruleset, layer.layout.stones);
        // A link or a pipe that has a table's name is not written through.
        if path.symlink_metadata().is_ok_and(|old| !old.is_file()) {
            fs::remove_file(&path)?;
        }
        let mut draft = Draft::new(&path)?;
        file::write(layer, owner, &mut draft)?;
        draft.commit_unsynced()
    }

    /// Saves a layer that was built unasked, if such files can be kept within `most_bytes`. To make room, it removes
    /// those of the rulesets that were used longest ago, from the last layer down.
    pub(crate) fn cache(&self, layer: &Layer, most_bytes: u64) -> io::Result<()> {
        let path = self.file(layer.ruleset, layer.layout.stones);
        let (replaced, mut cached): (Vec<_>, Vec<_>) = self.files()?.into_iter().partition(|file| file.path == path);
        if replaced.iter().any(|file| file.owner() == Owner::User) {
            return self.save(layer, Owner::User);
        }
        cached.retain(|file| file.owner() == Owner::Cache);
        let last_use = |ruleset| cached.iter().filter(|file| file.ruleset == ruleset).map(|file| file.modified).max();
        let mut victims: Vec<_> = cached.iter().filter(|file| file.ruleset != layer.ruleset).collect();
        victims.sort_by_cached_key(|file| (last_use(file.ruleset), file.ruleset, Reverse(file.stones)));

        let mut total = layer.layout.bytes as u64 + cached.iter().map(|file| file.bytes).sum::<u64>();
        if total - victims.iter().map(|file| file.bytes).sum::<u64>() > most_bytes {
            return Ok(());
        }
        for victim in victims {
            if total > most_bytes {
                fs::remove_file(&victim.path).or_else(ignore_absence)?;
                total -= victim.bytes;
            }
        }
        self.save(layer, Owner::Cache)
    }

    /// A cached file's time of modification says when it was last used.
    pub(crate) fn note_use(&self, ruleset: Ruleset, stones: usize) {
        let file = File::options().write(true).open(self.file(ruleset, stones));
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

fn ignore_absence<T: Default>(error: io::Error) -> io::Result<T> {
    if error.kind() == io::ErrorKind::NotFound { Ok(T::default()) } else { Err(error) }
}
