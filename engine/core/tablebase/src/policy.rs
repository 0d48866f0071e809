//! The limits on a tablebase that grows by itself, and what the solvers that grow one together share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::thread;
use std::time::Duration;

use crate::builder::Builder;
use crate::file::Reading;
use crate::folder::Folder;
use crate::layer::Layer;
use crate::layout::layer_bytes;
use crate::mapped_file::MappedFile;
use crate::saver::Saver;
use sower_board::Ruleset;

/// Where tablebases are kept, and how much may be built unasked.
pub struct CachePolicy {
    pub(crate) folder: Option<Folder>,
    /// The limit for all the cached files together.
    pub(crate) cached_bytes: u64,
    /// The limit for the tablebase in memory.
    pub(crate) most_bytes: u64,
    /// Whether `most_bytes` also limits the layers that are read from files.
    pub(crate) is_strict: bool,
    saver: Option<Saver>,
    pub(crate) pool: Arc<Pool>,
}

/// What solvers on different threads share, so that each layer is built once and held in memory once.
#[derive(Default)]
pub(crate) struct Pool {
    layers: Mutex<Vec<Weak<Layer>>>,
    /// Held by the solver that is adding a layer. The others search on meanwhile.
    pub(crate) turn: Mutex<Workshop>,
}

/// The work on a next layer, which any of the solvers may go on with.
#[derive(Default)]
pub(crate) struct Workshop {
    pub(crate) ruleset: Option<Ruleset>,
    pub(crate) builder: Option<Builder>,
    pub(crate) reading: Option<Reading>,
}

impl Pool {
    /// `None` if another solver has the turn for longer than this one `waits`.
    pub(crate) fn take_turn(&self, waits: &mut dyn FnMut() -> bool) -> Option<MutexGuard<'_, Workshop>> {
        loop {
            match self.turn.try_lock() {
                Err(TryLockError::WouldBlock) if waits() => thread::sleep(Duration::from_millis(1)),
                Err(TryLockError::WouldBlock) => return None,
                Err(TryLockError::Poisoned(turn)) => return Some(turn.into_inner()),
                Ok(turn) => return Some(turn),
            }
        }
    }

    pub(crate) fn find(&self, ruleset: Ruleset, stones: usize) -> Option<Arc<Layer>> {
        let layers = self.layers.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |layer: &Arc<Layer>| (layer.ruleset, layer.layout.stones) == (ruleset, stones);
        let mut wanted = layers.iter().filter_map(Weak::upgrade).filter(is_wanted);
        wanted.find(|layer| layer.file.as_ref().is_none_or(MappedFile::is_intact))
    }

    pub(crate) fn offer(&self, layer: &Arc<Layer>) {
        let mut layers = self.layers.lock().unwrap_or_else(PoisonError::into_inner);
        layers.retain(|layer| layer.strong_count() > 0);
        layers.push(Arc::downgrade(layer));
    }
}

impl CachePolicy {
    pub fn new(folder: Option<Folder>, most_bytes: u64) -> Self {
        Self { folder, cached_bytes: most_bytes, most_bytes, is_strict: false, saver: None, pool: Arc::default() }
    }

    pub fn set_memory(&mut self, most_bytes: u64, is_strict: bool) {
        (self.most_bytes, self.is_strict) = (most_bytes, is_strict);
    }

    /// Waits for the layers that are being written, which are in memory until then.
    pub fn finish_saving(&mut self) {
        self.saver = None;
    }

    /// Gives up any layer that is half done, and frees the memory that building needs.
    pub fn rest(&self) {
        if let Some(mut workshop) = self.pool.take_turn(&mut || false) {
            *workshop = Workshop::default();
        }
    }

    /// Frees only the builder's scratch memory, which is quick to get again.
    pub fn free_scratch(&self) {
        if let Some(mut workshop) = self.pool.take_turn(&mut || false) {
            workshop.builder.iter_mut().for_each(Builder::free_scratch);
        }
    }

    /// How many layers it can build from nothing on one thread, with `scratch_bytes` beside its own limit.
    pub fn buildable_layers(&self, ruleset: Ruleset, scratch_bytes: u64) -> usize {
        let mut bytes = 0u64;
        let fits = |&stones: &usize| {
            bytes = bytes.saturating_add(layer_bytes(ruleset, stones));
            let left = self.most_bytes.checked_sub(bytes);
            left.is_some_and(|left| Builder::scratch_bytes(ruleset, stones, 1) <= left.saturating_add(scratch_bytes))
        };
        (0..=ruleset.max_in_play()).take_while(fits).count()
    }

    /// The same policy, for a solver that shares its layers with this one's.
    pub fn shared(&self) -> Self {
        Self { folder: self.folder.clone(), saver: None, pool: Arc::clone(&self.pool), ..*self }
    }

    /// How many solvers share the layers.
    pub fn users(&self) -> u64 {
        Arc::strong_count(&self.pool) as u64
    }

    pub fn limit(&self) -> u64 {
        self.most_bytes
    }

    pub(crate) fn save(&mut self, layer: &Arc<Layer>) {
        if self.saver.is_none() {
            self.saver = self.folder.clone().and_then(|folder| Saver::start(folder).ok());
        }
        // A failed write does no harm, except that the next process must build the layer again.
        if self.saver.as_ref().is_some_and(|saver| !saver.save(layer, Some(self.cached_bytes))) {
            self.saver = None;
        }
    }
}
