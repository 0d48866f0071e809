use std::sync::atomic::Ordering::Relaxed;

use sower_platform::memory::prefetch;
use sower_rules::{Position, Rules};

use super::Entry;
use super::buckets::Buckets;
use super::entry::priority;
use crate::alpha_beta::PLY;

/// Four entries of two words fill a cache line.
const STRIDE: usize = 8;
const DEPTH_LOST_PER_SEARCH: i32 = 3 * PLY;

/// The transposition table of the selective search, shared by its threads with no lock. A slot holds the entry, and the
/// entry xor a 64-bit hash, so a slot that two threads wrote at once reads as a miss. Two positions can share a hash,
/// so no proof rests on this table.
pub(crate) type SelectiveTable = Buckets<(Rules, usize)>;

impl SelectiveTable {
    /// Gets ready for a search, keeping the entries only if they mean the same in it.
    pub(crate) fn prepare(&mut self, position: &Position) {
        self.begin_search((position.rules(), position.width()), STRIDE);
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(self.get(hash).as_ptr());
    }

    #[inline]
    pub(crate) fn probe(&self, hash: u64) -> Option<Entry> {
        self.get(hash)[..STRIDE].chunks_exact(2).find_map(|slot| {
            let data = slot[1].load(Relaxed);
            if slot[0].load(Relaxed) ^ data == hash { Entry::unpack(data) } else { None }
        })
    }

    #[inline]
    pub(crate) fn store(&self, hash: u64, entry: Entry) {
        let victim = self.get(hash)[..STRIDE].chunks_exact(2).min_by_key(|slot| {
            let data = slot[1].load(Relaxed);
            if slot[0].load(Relaxed) ^ data == hash {
                i32::MIN
            } else {
                priority(data, self.age, DEPTH_LOST_PER_SEARCH).saturating_add(1)
            }
        });
        if let Some(slot) = victim {
            let data = entry.pack(self.age);
            slot[0].store(hash ^ data, Relaxed);
            slot[1].store(data, Relaxed);
        }
    }
}
