//! Lists the library. A file is read only if it has changed since it was last listed, by this process or an earlier one.
//! The cache that makes this so may be lost or damaged at any time, at no cost but time.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

use sower_catalogue::{Catalogue, Entry, Filed, GameName, Revision, Shelf};
use sower_files::Draft;
use sower_record::Record;

use crate::library::{name_of_file, open_plain, shelf_folder};
use crate::record_files;

/// The cache is written again once one file in so many has had to be read.
const STALE_SHARE: usize = 200;

/// When a file was last written, when its content or name last changed, and its length. An edit changes one of them.
type Stamp = [u64; 3];
type Key = (Shelf, GameName);

pub struct Index {
    folder: PathBuf,
    cache: Option<PathBuf>,
    /// They are nearly in the catalogue's order.
    files: Vec<Arc<Filed>>,
    stamps: HashMap<Key, Stamp>,
    /// How many files have been read since the cache was written.
    uncached: usize,
}

impl Index {
    /// `folder` is the library's. Each library has a cache of its own in `cache_folder`.
    pub fn new(folder: PathBuf, cache_folder: Option<PathBuf>) -> Self {
        let name = format!("games-{:016x}.index", Revision::of(&folder.to_string_lossy()).0);
        let cache = cache_folder.map(|cache| cache.join(name));
        let cached = cache.as_ref().and_then(|cache| decode(&fs::read(cache).ok()?)).unwrap_or_default();
        let stamps = cached.iter().map(|(stamp, file)| (key(file), *stamp)).collect();
        Self { folder, cache, files: cached.into_iter().map(|(_, file)| file).collect(), stamps, uncached: 0 }
    }

    /// `sower` in the user's folder for caches, if the user has one.
    pub fn usual_cache_folder() -> Option<PathBuf> {
        Some(dirs::cache_dir()?.join("sower"))
    }

    /// Looks at every file.
    pub fn scan(&mut self) -> Catalogue {
        let listed = [Shelf::Games, Shelf::Deleted].into_iter().flat_map(|shelf| {
            let files = record_files(&shelf_folder(&self.folder, shelf)).into_iter().flatten();
            files.map(move |file| (shelf, name_of_file(&file)))
        });
        let mut keys: Vec<_> = listed.collect();
        let listed: HashSet<_> = keys.iter().collect();
        let gone: Vec<_> = self.stamps.keys().filter(|key| !listed.contains(key)).cloned().collect();
        keys.extend(gone);
        self.update(&keys)
    }

    /// Looks only at these files, which may have come, gone or changed. None may be given twice.
    pub fn update(&mut self, keys: &[Key]) -> Catalogue {
        let share = keys.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get)).max(1);
        let look =
            |keys: &[Key]| keys.iter().filter_map(|key| Some((key.clone(), self.news_of(key)?))).collect::<Vec<_>>();
        let news: HashMap<_, _> = thread::scope(|scope| {
            let threads: Vec<_> = keys.chunks(share).map(|keys| scope.spawn(|| look(keys))).collect();
            threads.into_iter().flat_map(|thread| thread.join().unwrap_or_default()).collect()
        });
        let names: HashSet<_> = news.keys().map(|(shelf, name)| (*shelf, name)).collect();
        self.files.retain(|file| !names.contains(&(file.shelf, &file.name)));
        self.uncached += news.len();
        for (key, news) in news {
            if let News::Read(stamp, file) = news {
                self.stamps.insert(key, stamp);
                self.files.push(file);
            } else {
                self.stamps.remove(&key);
            }
        }
        let catalogue = Catalogue::new(std::mem::take(&mut self.files));
        self.files = catalogue.files().to_vec();
        catalogue
    }

    fn news_of(&self, key @ (shelf, name): &Key) -> Option<News> {
        let path = shelf_folder(&self.folder, *shelf).join(&name.0);
        let found = fs::metadata(&path).or_else(|_| fs::symlink_metadata(&path));
        // A name that is not Unicode is listed as near as can be, and leads to no file.
        if found.is_err() && !name.0.contains(char::REPLACEMENT_CHARACTER) {
            return self.stamps.contains_key(key).then_some(News::Gone);
        }
        let stamp = found.map_or_else(|_| Stamp::default(), |found| stamp(&found));
        (self.stamps.get(key) != Some(&stamp)).then(|| {
            let game = open_plain(&path).and_then(|games| games.only());
            let entry = game.map(|record| Entry::of(&record)).map_err(|cause| cause.to_string());
            News::Read(stamp, Arc::new(Filed { shelf: *shelf, name: name.clone(), modified: stamp[0], entry }))
        })
    }

    /// Writes the cache, if enough has changed to be worth it.
    pub fn write_cache(&mut self) -> io::Result<()> {
        let Some(cache) = self.cache.as_ref().filter(|_| self.uncached > self.files.len() / STALE_SHARE) else {
            return Ok(());
        };
        // The reason that a file is damaged is in the reader's language, and may pass.
        let sound = self.files.iter().filter(|file| file.entry.is_ok());
        let cached: Vec<_> = sound.filter_map(|file| Some((*self.stamps.get(&key(file))?, file))).collect();
        let body = postcard::to_allocvec(&cached).map_err(io::Error::other)?;
        sower_files::create_private(sower_files::folder_of(cache))?;
        let mut draft = Draft::new(cache)?;
        draft.write_all(&header(&body)).and_then(|()| draft.write_all(&body))?;
        self.uncached = 0;
        draft.commit_unsynced()
    }
}

enum News {
    Read(Stamp, Arc<Filed>),
    Gone,
}

fn key(file: &Filed) -> Key {
    (file.shelf, file.name.clone())
}

fn stamp(file: &Metadata) -> Stamp {
    let nanoseconds = |time: SystemTime| time.duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (file.ctime() as u64).wrapping_mul(1_000_000_000).wrapping_add(file.ctime_nsec() as u64) ^ file.ino()
    };
    #[cfg(not(unix))]
    let changed = file.created().map_or(0, nanoseconds);
    [file.modified().map_or(0, nanoseconds), changed, file.len()]
}

/// A checksum of the cache and of a sample entry. So a cache is dropped if it is damaged, and also if it is from a
/// build whose entries or hashes differ.
fn header(body: &[u8]) -> [u8; 4] {
    let sample = "[Variant Oware] [South a] [Result 1-0] [Termination \"North resigned\"] A".parse::<Record>();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&postcard::to_allocvec(&sample.ok().as_ref().map(Entry::of)).unwrap_or_default());
    checksum.update(body);
    checksum.finalize().to_le_bytes()
}

fn decode(cache: &[u8]) -> Option<Vec<(Stamp, Arc<Filed>)>> {
    let (_, body) = cache.split_first_chunk().filter(|(stored, body)| **stored == header(body))?;
    postcard::from_bytes(body).ok()
}
