use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use sower_solver::memory::Words;

const FIRST_BUCKETS: usize = 256;
/// This much stays on small pages, so that a short search does not fault in a huge one.
const SMALL_BYTES: usize = 1 << 20;
/// Splitting more buckets in one step would delay the answer to a `stop`.
const MOST_SPLITS_AT_ONCE: usize = 4096;

/// An array of buckets that starts tiny and grows with the search, by linear hashing. So a small search touches few
/// pages and stays in the cache, growing loses no entry, and clearing takes no time.
pub(super) struct Buckets {
    words: Words,
    /// The words in each bucket.
    stride: usize,
    in_use: AtomicUsize,
}

impl Buckets {
    pub(super) fn new(bytes: usize) -> Option<Self> {
        Some(Self { words: Words::new(bytes, SMALL_BYTES).ok()?, stride: 1, in_use: AtomicUsize::new(FIRST_BUCKETS) })
    }

    /// Starts again with empty buckets of `stride` words.
    pub(super) fn reset(&mut self, stride: usize) {
        self.stride = stride;
        self.in_use = AtomicUsize::new(FIRST_BUCKETS);
        for word in &self.words.get()[..FIRST_BUCKETS * stride] {
            word.store(0, Relaxed);
        }
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> &[AtomicU64] {
        let in_use = self.in_use.load(Relaxed);
        let mask = usize::MAX >> in_use.leading_zeros();
        let index = hash as usize & mask;
        self.at(if index < in_use { index } else { index & mask >> 1 })
    }

    /// Takes a step toward `wanted` buckets. Each new one starts as a copy of the one whose load it will share.
    /// Only one thread may call this.
    pub(super) fn grow_toward(&self, wanted: usize) {
        let in_use = self.in_use.load(Relaxed);
        let goal = wanted.min(in_use + MOST_SPLITS_AT_ONCE).min(self.words.get().len() / self.stride);
        if goal > in_use {
            for index in in_use..goal {
                for (new, old) in self.at(index).iter().zip(self.at(index ^ 1 << index.ilog2())) {
                    new.store(old.load(Relaxed), Relaxed);
                }
            }
            self.in_use.store(goal, Relaxed);
        }
    }

    #[inline]
    fn at(&self, index: usize) -> &[AtomicU64] {
        &self.words.get()[index * self.stride..][..self.stride]
    }
}
